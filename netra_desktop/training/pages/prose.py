"""Blocks of running text. Each is set from the top of its room, and returns where it ends."""

from dataclasses import replace

from netra_desktop.document.geometry import Box
from netra_desktop.khmer.script import khmer_digits
from netra_desktop.training.pages.scene import WHITE, Scene
from netra_desktop.training.pages.typesetting import PageTypesetter, Phrase, Type
from netra_desktop.training.synth import official, records
from netra_desktop.training.synth.fonts import LETTER_HEIGHT


def line_pitch(setter: PageTypesetter, kind: Type) -> float:
    rng = setter.rng
    return kind.size * rng.choices((rng.uniform(1.8, 2.4), rng.uniform(2.4, 3.6), rng.uniform(3.6, 4.5)), (3, 7, 1))[0]


def _prose(
    setter: PageTypesetter, kind: Type, width: float, *, latin: bool = False, edited: bool = False
) -> list[Phrase]:
    rng, texts = setter.rng, setter.texts
    usual_gap = rng.choices((rng.uniform(0.3, 0.9), rng.uniform(0.9, 2), rng.uniform(2, 3.6)), (12, 4, 1))[0]

    def phrase() -> Phrase:
        gap, draw = usual_gap * rng.uniform(0.85, 1.15), rng.random()
        if latin:
            text = rng.choice((records.latin_name(rng).lower(), records.latin_name(rng).title(), texts.latin(rng)))
        else:
            text = texts.line(rng) if draw < 0.2 else texts.prose(rng)
        if edited and draw < 0.4:
            short = setter.printed(
                rng.choice((texts.word(rng), texts.short(rng), records.figure(rng), text)), kind, gap
            )
            return replace(short, struck_out=True) if rng.random() < 0.7 else replace(short, underlined=True)
        return setter.printed(text, kind, gap)

    return setter.fitted(phrase, width, kind)


def paragraph(setter: PageTypesetter, scene: Scene, room: Box) -> float:
    rng, kind = setter.rng, setter.body
    if rng.random() < 0.15:
        kind = replace(kind, size=max(kind.size * rng.uniform(0.55, 1), 8), slant=rng.choice((0, 0.22)))
    latin, edited = rng.random() < 0.15, rng.random() < 0.35
    pitch, y, count = line_pitch(setter, kind) * (0.8 if latin else 1), room.top, rng.randint(1, 7)
    for number in range(count):
        if y > room.bottom:
            break
        indent = rng.uniform(0, min(6 * kind.size, room.width / 3)) if number == 0 else 0
        width = (room.width - indent) * (rng.uniform(0.05, 1) if number == count - 1 else 1)
        phrases = _prose(setter, kind, width, latin=latin, edited=edited)
        if number == count - 1 and width < room.width - indent - 3 * kind.size and not latin:
            phrases.append(setter.printed("។", kind, rng.uniform(0.1, 2)))
        setter.put(scene, phrases, kind, room.left + indent, y + pitch / 2)
        y += pitch
    return y


def listing(setter: PageTypesetter, scene: Scene, room: Box) -> float:
    """Items after dashes or numbers. Lists of recipients are small and tight."""
    rng, kind, y = setter.rng, setter.body, room.top
    small = rng.random() < 0.45
    kind = replace(kind, size=max(8, kind.size * rng.uniform(0.5, 0.85))) if small else kind
    pitch, gap = kind.size * rng.uniform(1.6, 2.5) if small else line_pitch(setter, kind), rng.uniform(0.2, 2.9)
    marker = rng.choice(("-", "-", "-", "-", "_", "•", "+", "{}.", "{}-", "{})", "☐", "☒"))
    for number in range(1, rng.randint(3, 10)):
        if y > room.bottom:
            break
        width = max(room.width - 5 * kind.size, kind.size) * rng.uniform(0.15, 1)
        first, *rest = _prose(setter, kind, min(width, rng.uniform(5, 22) * kind.size) if small else width)
        opening = setter.printed(marker.format(khmer_digits(str(number))), kind)
        setter.put(
            scene, [opening, replace(first, gap=round(gap * LETTER_HEIGHT)), *rest], kind, room.left, y + pitch / 2
        )
        y += pitch
    return y


def heading(setter: PageTypesetter, scene: Scene, room: Box) -> float:
    rng, y = setter.rng, room.top
    kind = setter.heading_type(rng.choices((1.3, 2.2, 9), (12, 5, 1))[0])
    kind = replace(kind, size=min(kind.size, room.width / 4), slant=0.22 if rng.random() < 0.06 else 0)
    anchor, pitch, underlined = rng.choice((0, 0.5, 0.5)), line_pitch(setter, kind), rng.random() < 0.2
    count = rng.randint(1, 3)
    if rng.random() < 0.08:
        band = rng.choice((setter.bright_colour(), (30, 30, 30), (20, 35, 100)))
        scene.fill(room._replace(top=y, bottom=y + count * pitch), band)
        kind, anchor = replace(kind, colour=WHITE), 0.5
    for _ in range(count):
        text = rng.choice(
            (setter.texts.short, setter.texts.short, setter.texts.prose, official.heading, records.latin_name)
        )(rng)
        phrase = replace(setter.printed(text, kind), underlined=underlined)
        phrases = setter.fitted(iter([phrase] * 9).__next__, min(room.width, (phrase.width + 1) * kind.x_scale), kind)
        setter.put(scene, phrases, kind, room.left + anchor * room.width, y + pitch / 2, anchor)
        y += pitch
    return y


def running_head(setter: PageTypesetter, scene: Scene, room: Box) -> float:
    rng = setter.rng
    kind = setter.heading_type(1.1) if rng.random() < 0.5 else setter.body

    def phrase() -> Phrase:
        text = rng.choice((setter.texts.word, setter.texts.short, records.date))(rng)
        return setter.printed(text, kind, rng.choice((rng.uniform(0.5, 2.5), rng.uniform(2, 9))))

    setter.put(scene, setter.fitted(phrase, room.width, kind), kind, room.left, room.top + 1.5 * kind.size)
    y = room.top + rng.uniform(2.2, 3.6) * kind.size
    for _ in range(rng.choice((0, 1, 1, 2))):
        scene.rule((room.left, y), (room.right, y + rng.gauss(0, 3)), kind.colour, rng.randint(1, 4))
        y += rng.uniform(4, 8)
    return y + kind.size


def page_number(setter: PageTypesetter, scene: Scene, room: Box) -> float:
    rng, kind = setter.rng, setter.body
    number = str(rng.randint(1, rng.choice((9, 99, 9999))))
    text = rng.choice(("{}", "{}", "- {} -", "{}/5")).format(number)
    text, anchor = khmer_digits(text) if rng.random() < 0.6 else text, rng.choice((0, 0.5, 0.5, 1))
    y = room.top + rng.uniform(2, 7) * kind.size
    setter.put(scene, [setter.printed(text, kind)], kind, room.left + anchor * room.width, y, anchor)
    return y + rng.uniform(2, 7) * kind.size
