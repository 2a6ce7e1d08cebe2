"""Tables: ruled, pale or borderless, with figures that may touch their rules."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, pairwise

from netra_desktop.document.geometry import Box
from netra_desktop.khmer.script import khmer_digits
from netra_desktop.training.pages.scene import WHITE, Colour, Scene
from netra_desktop.training.pages.typesetting import PageTypesetter, Phrase, Type
from netra_desktop.training.synth import records


@dataclass(frozen=True)
class Column:
    holds: str
    width: float
    """Its width in letter heights."""
    anchor: float
    filled: float
    """The share of its cells that are not empty."""


def _column(setter: PageTypesetter) -> Column:
    rng = setter.rng
    holds = rng.choices(("words", "figures", "marks", "any"), (3, 7, 2, 1))[0]
    least, most = {"words": (7, 24), "figures": (4.5, 10), "marks": (2, 6), "any": (9, 16)}[holds]
    anchor = rng.choice((0, 0, 0.5) if holds == "words" else (1, 1, 0.5, 0))
    return Column(holds, rng.uniform(least, most), anchor, rng.choice((1, 1, 0.9, 0.4)))


class _Table:
    def __init__(self, setter: PageTypesetter, scene: Scene, room: Box) -> None:
        rng = self.rng = setter.rng
        self.setter, self.scene = setter, scene
        self.kind = replace(setter.body, size=max(8, setter.body.size * rng.uniform(0.6, 1.05)))
        size, self.columns = self.kind.size, [_column(setter)]
        while (sum(each.width for each in self.columns) + 6) * size < room.width and rng.random() < 0.95:
            self.columns.append(_column(setter))
        total = sum(each.width for each in self.columns) * size
        widening = min(room.width / total, rng.uniform(1, 1.5))
        self.xs = list(accumulate((each.width * size * widening for each in self.columns), initial=room.left))
        self.has_uprights, self.has_levels = rng.random() < 0.72, rng.random() < 0.6
        shade = rng.choice((self.kind.colour[0], self.kind.colour[0], rng.randint(120, 225)))
        self.rule_colour: Colour = (shade, shade, shade)
        self.thickness = rng.choice((1, 1, 1, 2, 2, 3, 4))
        tight = rng.uniform(-0.08, 0.3) if rng.random() < 0.55 else rng.uniform(0.3, 1.2)
        self.padding = size * (tight if self.has_uprights else rng.uniform(0.7, 1.5))
        self.pitch = size * rng.choice((rng.uniform(1.6, 2.3), rng.uniform(2.1, 3), rng.uniform(2.4, 4)))
        self.in_khmer, self.by_hand = rng.random() < 0.35, rng.random() < 0.16
        self.separator, self.sag = rng.choice((" ", " ", ",", ".", "")), rng.choice((0, 0, rng.uniform(-0.25, 0.3)))

    def _text(self, column: Column, room: float) -> str:
        rng, texts = self.rng, self.setter.texts
        if column.holds == "words":
            return rng.choice((texts.prose, texts.prose, texts.word, records.latin_name))(rng)
        if column.holds == "any":
            return records.figure(rng)
        if rng.random() < 0.07:
            return rng.choice("--0")
        if column.holds == "marks":
            text = rng.choice((*[records.digits(rng, 1)] * 3, records.digits(rng, 2), rng.choice("ABCDEFMX")))
        else:
            most = max(2, int(room / self.kind.size / 0.85))
            text = f"{rng.randrange(10 ** rng.randint(max(1, most - 4), most)):,}"[-most:].strip(",")
            text = rng.choices(("{}", "-{}", "+{}", "- {}", "{}%", "({})"), (20, 2, 2, 1, 1, 1))[0].format(text)
        text = text.replace(",", self.separator)
        return khmer_digits(text) if self.in_khmer else text

    def _write(self, text: str, kind: Type, left: float, right: float, y: float, anchor: float, hand: bool) -> None:
        setter, room = self.setter, right - left - 2 * self.padding
        phrase: Phrase = setter.written(text, 0) if hand else setter.printed(text, kind, 0)
        phrase = replace(phrase, struck_out=len(text) > 2 and self.rng.random() < 0.015)
        phrases = setter.fitted(partial(replace, phrase), min(room, (phrase.width + 1) * kind.x_scale), kind)
        setter.put(self.scene, phrases, kind, left + self.padding + anchor * room, y + self.sag * self.pitch, anchor)

    def heading_row(self, top: float) -> float:
        rng, kind = self.rng, replace(self.setter.heading_type(1), size=self.kind.size)
        sideways, rows = rng.random() < 0.15, rng.randint(1, 3)
        height = rng.uniform(6, 11) * kind.size if sideways else (rows + 0.3) * max(self.pitch, 2.2 * kind.size)
        if not sideways and rng.random() < 0.3:
            dark = rng.random() < 0.5
            shade = rng.choice(((40, 40, 40), self.setter.bright_colour())) if dark else (rng.randint(170, 235),) * 3
            self.scene.fill(Box(self.xs[0], top, self.xs[-1], top + height), shade)
            if dark:
                kind = replace(kind, colour=WHITE)
                self.scene.frame(Box(self.xs[0], top, self.xs[-1], top + height), shade, 1)
        for left, right in pairwise(self.xs):
            if sideways and right - left < 11 * kind.size:
                cell = Scene.blank(height, 4 * kind.size)
                word = partial(self.setter.printed, self.setter.texts.word(rng), kind)
                phrases = self.setter.fitted(word, height - kind.size, kind)[:1]
                self.setter.put(cell, phrases, kind, height / 2, 2 * kind.size, 0.5)
                self.scene.paste(cell, ((left + right) / 2, top + height / 2), 90)
                continue
            for row in range(rng.randint(1, rows)):
                y = top + (row + 0.65) * height / (rows + 0.3)
                self._write(self.setter.texts.word(rng), kind, left, right, y, 0.5, False)
        return top + height

    def row(self, top: float) -> float:
        rng = self.rng
        rows, several = rng.choices((1, 2, 4), (8, 2, 1))[0], rng.random() < 0.5
        kind = replace(self.kind, weight=self.kind.weight + 2) if rng.random() < 0.15 else self.kind
        pitch = max(self.pitch, 3 * kind.size) if self.by_hand else self.pitch
        if rng.random() < 0.05:
            self.scene.fill(Box(self.xs[0], top, self.xs[-1], top + rows * pitch), (rng.randint(190, 240),) * 3)
        for at, (column, (left, right)) in enumerate(zip(self.columns, pairwise(self.xs), strict=True)):
            for row in range(rows if column.holds == "words" or several else 1):
                if rng.random() < column.filled:
                    text, y = self._text(column, right - left - 2 * self.padding), top + (row + 0.5) * pitch
                    self._write(text, kind, left, right, y, column.anchor, self.by_hand and at > 0)
        return top + rows * pitch

    def draw_rules(self, ys: list[float]) -> None:
        levels = ys if self.has_levels else [*ys[:2], ys[-1]] if self.rng.random() < 0.7 else []
        for y in levels:
            self.scene.rule((self.xs[0], y), (self.xs[-1], y), self.rule_colour, self.thickness)
        for x in self.xs if self.has_uprights else ():
            self.scene.rule((x, ys[0]), (x, ys[-1]), self.rule_colour, self.thickness)


def table(setter: PageTypesetter, scene: Scene, room: Box) -> float:
    """Set from the top of its room. Returns where it ends."""
    drawn = _Table(setter, scene, room)
    ys = [room.top + 0.5 * setter.body.size]
    ys.append(drawn.heading_row(ys[-1]) if setter.rng.random() < 0.7 else drawn.row(ys[-1]))
    for _ in range(setter.rng.randint(2, 14)):
        if ys[-1] < room.bottom:
            ys.append(drawn.row(ys[-1]))
    drawn.draw_rules(ys)
    return ys[-1] + 0.5 * setter.body.size
