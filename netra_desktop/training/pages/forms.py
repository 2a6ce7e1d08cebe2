"""Blocks that people fill in, sign or carry. Each is set from the top of its room, and returns where it ends."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from netra_desktop.detection import channels
from netra_desktop.document.geometry import Box
from netra_desktop.fields.dates import KHMER_MONTHS
from netra_desktop.khmer.script import khmer_digits
from netra_desktop.training.pages.clutter import PageClutter
from netra_desktop.training.pages.prose import line_pitch
from netra_desktop.training.pages.scene import Scene
from netra_desktop.training.pages.typesetting import MIDDLE, PageTypesetter, Phrase, Type, trimmed
from netra_desktop.training.synth import marks, official, records
from netra_desktop.training.synth.fonts import LETTER_HEIGHT, ROW_HEIGHT
from netra_desktop.training.synth.texts import LABELS


def _number(setter: PageTypesetter, most_digits: int) -> str:
    return khmer_digits(records.digits(setter.rng, setter.rng.randint(1, most_digits)))


def _filled_line(setter: PageTypesetter, kind: Type) -> list[Phrase]:
    """A reference number or a date, with its blanks filled in by hand."""
    rng = setter.rng
    dotted = rng.random() < 0.4

    def blank(text: str) -> Phrase:
        return replace(setter.written(text, rng.uniform(0, 1.6)), leader=dotted)

    def label(text: str) -> Phrase:
        return replace(setter.printed(text, kind, rng.uniform(0, 2.2)), leader=dotted)

    match rng.randrange(4):
        case 0:
            return [label("លេខ :"), blank(_number(setter, 4)), label(rng.choice(("ច.ល", "អនក្រ.បក", "ប្រក")))]
        case 1:
            parts = rng.choice(("ពរល.", "នស/រកម/", "")), *(_number(setter, 4) + rng.choice("./") for _ in range(3))
            return [setter.written("".join(parts)[:-1])]
    day, month = blank(_number(setter, 2)), blank(rng.choice(KHMER_MONTHS))
    return [label(f"{setter.texts.word(rng)} ថ្ងៃទី"), day, label("ខែ"), month, label(f"ឆ្នាំ២០{_number(setter, 2)}")]


def signature_block(clutter: PageClutter, setter: PageTypesetter, scene: Scene, room: Box) -> float:
    rng, size, y = setter.rng, setter.body.size, room.top
    half = min(room.width / 2, 16 * size)
    x, pitch = rng.uniform(room.left + half, room.right - half), line_pitch(setter, setter.body)
    for _ in range(rng.randint(2, 5)):
        kind = setter.heading_type(1.15) if rng.random() < 0.5 else setter.body
        phrases = _filled_line(setter, kind) if rng.random() < 0.4 else []
        if not phrases or sum(phrase.width for phrase in phrases) * kind.x_scale > 2 * half:
            text = official.heading(rng) if rng.random() < 0.6 else setter.texts.prose(rng)
            phrases = setter.fitted(partial(setter.printed, text, kind), half * rng.uniform(0.8, 1.8), kind)[:1]
        setter.put(scene, phrases, kind, x, y + pitch / 2, 0.5)
        y += pitch
    gap = rng.choice((0, rng.uniform(2, 7) * size))
    if gap:
        clutter.signature(setter, scene, (x + rng.gauss(0, 3) * size, y + gap * rng.uniform(0.1, 0.8)))
    kind = setter.heading_type(1.2)
    name = [setter.printed(setter.texts.word(rng), kind, rng.uniform(0.5, 2.9)) for _ in range(2)]
    setter.put(scene, name, kind, x, y + gap + pitch / 2, 0.5)
    if rng.random() < 0.8:
        clutter.seal(setter, scene, (x + rng.gauss(-2, 4) * size, rng.uniform(room.top + 2 * size, y + gap)))
    return y + gap + pitch


def _value(setter: PageTypesetter) -> str:
    rng, texts = setter.rng, setter.texts
    return rng.choice((records.figure(rng), records.latin_name(rng), official.value(rng, texts.word)))


def form_rows(setter: PageTypesetter, scene: Scene, room: Box) -> float:
    rng, kind, y = setter.rng, setter.body, room.top
    pitch, by_hand, dotted = max(line_pitch(setter, kind), 2.5 * kind.size), rng.random() < 0.5, rng.random() < 0.6
    widest_gap = rng.choice((1.5, 5, 30 if dotted and not by_hand else 9))
    count = 0

    def phrase() -> Phrase:
        nonlocal count
        count += 1
        gap = rng.uniform(0.3, widest_gap)
        if count % 2:
            return replace(setter.printed(rng.choice(LABELS) + rng.choice(("", ":", "៖")), kind, gap), leader=dotted)
        text = _value(setter)
        return replace(setter.written(text, gap) if by_hand else setter.printed(text, kind, gap), leader=dotted)

    for _ in range(rng.randint(2, 7)):
        if y > room.bottom:
            break
        count = 0
        phrases = setter.fitted(phrase, room.width * rng.uniform(0.2, 1), kind)
        end = setter.put(scene, phrases, kind, room.left, y + pitch / 2)
        if dotted and end < room.right - kind.size:
            dots = np.zeros((ROW_HEIGHT, round((room.right - end) / kind.size * LETTER_HEIGHT)), np.uint8)
            marks.dots(rng, dots, 6, dots.shape[1])
            scale = kind.size / LETTER_HEIGHT
            small = np.asarray(cv2.resize(dots, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
            scene.stain(small, end, y + pitch / 2 - MIDDLE * scale, kind.colour)
        y += pitch
    return y


def handwritten_lines(setter: PageTypesetter, scene: Scene, room: Box) -> float:
    rng, kind, y = setter.rng, setter.body, room.top
    pitch, ruled = rng.uniform(3.4, 5) * kind.size, rng.random() < 0.4
    for _ in range(rng.randint(1, 4)):
        width = room.width * rng.uniform(0.3, 1)
        phrases = setter.fitted(lambda: setter.written(setter.texts.line(rng), rng.uniform(0.5, 2)), width, kind)
        if ruled:
            under = y + pitch / 2 + 0.6 * kind.size
            scene.rule((room.left, under), (room.right, under), (150, 160, 190), 1)
        setter.put(scene, phrases, kind, room.left, y + pitch / 2)
        y += pitch
    return y


def comb_boxes(setter: PageTypesetter, scene: Scene, room: Box) -> float:
    """A label, then one character to a box."""
    rng, kind, y = setter.rng, replace(setter.body, stretch=1), room.top
    side, by_hand, inset = rng.uniform(1.7, 3.3) * kind.size, rng.random() < 0.3, rng.choice((0, 0, 0.08))
    left, height = room.left + min(room.width / 2, rng.uniform(9, 16) * kind.size), side * rng.uniform(1, 1.4)
    boxes, spacing = min(int((room.right - left) / side), rng.randint(6, 16)), rng.uniform(1.3, 2.2)
    for _ in range(rng.randint(1, 4) if boxes > 2 else 0):
        label = partial(setter.printed, rng.choice(LABELS), kind)
        setter.put(scene, setter.fitted(label, (left - room.left) * 0.6, kind)[:1], kind, room.left, y + height / 2)
        digits = records.digits(rng, rng.randint(2, boxes))
        text = rng.choice((digits, khmer_digits(digits), records.latin_name(rng).replace(" ", "")[: len(digits)]))
        for at in range(boxes):
            box = Box(left + (at + inset) * side, y, left + (at + 1 - inset) * side, y + height)
            scene.frame(box, kind.colour, 1 + (side > 40))
        glyphs = [setter.written(char) if by_hand else setter.printed(char, kind) for char in text]
        widths, step = [glyph.ink.shape[1] for glyph in glyphs], side / kind.x_scale
        starts = [round(at * step + (max(widths) - width) / 2) for at, width in enumerate(widths)]
        row = np.zeros((ROW_HEIGHT, starts[-1] + max(widths) + LETTER_HEIGHT), np.uint8)
        for glyph, start, width in zip(glyphs, starts, widths, strict=True):
            row[:, start : start + width] |= glyph.ink
        whole = Phrase(row[:, starts[0] : starts[-1] + widths[-1]], handwritten=by_hand, boxed=True)
        setter.put(scene, [whole], kind, left + (side - widths[0] * kind.x_scale) / 2, y + height / 2)
        y += height * spacing
    return y


def machine_readable_zone(setter: PageTypesetter, scene: Scene, room: Box) -> float:
    """Draws a machine-readable zone. Its runs of chevrons look like an ornament, and are text."""
    rng, width = setter.rng, min(room.width, 50 * setter.body.size)
    font = setter.font_set.pick(rng, setter.font_set.machine_readable or setter.font_set.latin)
    size = min(width * rng.uniform(0.024, 0.036), max(room.height / 5.2, 8))
    pitch = size * rng.uniform(1.55, 1.75)
    for row in range(3):
        text = records.machine_readable_line(rng)
        ink = trimmed(setter.maker.typeset(rng, text, font))
        kind = replace(setter.body, size=size, stretch=width / (ink.shape[1] * size / LETTER_HEIGHT))
        setter.put(scene, [Phrase(ink)], kind, room.left, room.top + (row + 0.5) * pitch)
    return room.top + 3 * pitch


def card(clutter: PageClutter, setter: PageTypesetter, size: float) -> Scene:
    """An identity card, with letters `size` high."""
    rng = setter.rng
    width, level = size * rng.uniform(32, 48), rng.randint(200, 250)
    red, green, blue = (level - rng.choice((0, rng.randint(0, 30))) for _ in "rgb")
    scene = Scene.blank(width, width / 1.586, (red, green, blue))
    box, kind = scene.box, replace(setter.body, size=size)
    if rng.random() < 0.5:
        clutter.security_pattern(rng, scene)
    shade = rng.randint(40, level)
    cv2.rectangle(scene.image, (0, 0), (int(box.right) - 1, int(box.bottom) - 1), (shade,) * 3, rng.randint(1, 4))
    left, has_zone = 1.5 * size, rng.random() < 0.7
    bottom = box.bottom * (0.68 if has_zone else 0.95)
    if rng.random() < 0.8:
        portrait = Box(left, 0.14 * box.bottom, left + 0.2 * width, 0.6 * box.bottom)
        clutter.photo(rng, scene, portrait)
        left = portrait.right + rng.uniform(0.5, 2) * size
    setter.put(scene, [setter.printed(records.digits(rng, 9), kind)], kind, width - 2 * size, 1.6 * size, 1)
    for y in np.arange(3.8 * size, bottom - size, rng.uniform(1.9, 2.9) * size).tolist():
        room = (width - left - size) * rng.uniform(0.4, 1)
        phrases = setter.fitted(
            lambda: setter.printed(setter.texts.form_row(rng), kind, rng.uniform(0.6, 3)), room, kind
        )
        setter.put(scene, phrases, kind, left, y)
    if has_zone:
        machine_readable_zone(setter, scene, Box(0.04 * width, 0.7 * box.bottom, 0.96 * width, 0.97 * box.bottom))
    # Drawn in, so that cards that touch stay apart.
    inset = 0.03 * width
    scene.mark(channels.CARD, Box(inset, inset, box.right - inset, box.bottom - inset).quad)
    return scene
