"""Lines of print and handwriting, set on a scene."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import cv2
import numpy as np

from netra_desktop.document.images import Floats, Grey
from netra_desktop.training.pages.scene import Colour, Scene, TextLine
from netra_desktop.training.synth import marks
from netra_desktop.training.synth.fonts import BASELINE, LETTER_HEIGHT, ROW_HEIGHT, Font
from netra_desktop.training.synth.lines import LineMaker
from netra_desktop.training.synth.pen import Hand
from netra_desktop.training.synth.texts import LEADER

WIDEST_SPACE = 3 * LETTER_HEIGHT
"""A wider gap with no leader in it parts a line in two."""
MIDDLE = BASELINE - LETTER_HEIGHT // 2
_MOUL_FAMILIES = ("moul", "muol", "limonr", "khmer m1", "khmer m2")


def is_moul(font: Font) -> bool:
    return any(name in font.family for name in _MOUL_FAMILIES)


@dataclass(frozen=True)
class Type:
    font: Font
    size: float
    """The letters' height on the scene."""
    colour: Colour
    stretch: float = 1
    slant: float = 0
    weight: int = 0
    """Pixels added to each stroke, or taken from it, while the letters are LETTER_HEIGHT high."""

    @property
    def x_scale(self) -> float:
        return self.stretch * self.size / LETTER_HEIGHT


@dataclass(frozen=True)
class Phrase:
    ink: Grey
    """ROW_HEIGHT rows, cut to its own width."""
    gap: int = 0
    """Before it."""
    leader: bool = False
    """Whether dots fill that gap, and run on under handwriting."""
    handwritten: bool = False
    moul: bool = False
    underlined: bool = False
    struck_out: bool = False
    boxed: bool = False

    @property
    def width(self) -> int:
        return self.gap + int(self.ink.shape[1])


def trimmed(ink: Grey) -> Grey:
    left, _, width, _ = cv2.boundingRect(ink)
    return ink[:, left : left + max(width, 1)]


def ink_reach(inked: Grey, middle: float, letter_height: float) -> Floats:
    """(step, 2): how far the ink near each step along a line reaches above and below its middle, in letter heights."""
    steps = max(1, round(inked.shape[1] / letter_height))
    rows = np.maximum.reduceat(inked, np.arange(steps) * inked.shape[1] // steps, axis=1) > 0
    offsets = (np.arange(len(rows))[:, None] + 0.5 - middle) * rows
    reach = (np.stack([-offsets.min(0), offsets.max(0)], 1) + 0.5).astype(np.float32) / np.float32(letter_height)
    return np.asarray(cv2.dilate(reach.clip(0.5), np.ones((3, 1), np.uint8)), np.float32)


class PageTypesetter:
    """One page's type, ink and hand."""

    def __init__(self, rng: random.Random, maker: LineMaker, size: float) -> None:
        self.rng, self.maker, self.texts, self.font_set = rng, maker, maker.texts, maker.font_set
        grey = rng.randint(0, 70) if rng.random() < 0.85 else rng.randint(70, 140)
        plain = [font for font in self.font_set.khmer if not is_moul(font) or rng.random() < 0.1]
        weight = rng.choices((-1, 0, 1, 2), (1, 6, 2, 1))[0]
        self.body = Type(self.font_set.pick(rng, plain), size, (grey,) * 3, rng.lognormvariate(-0.04, 0.12), 0, weight)
        self._moul = self.font_set.pick(
            rng, [font for font in self.font_set.khmer if is_moul(font)] or self.font_set.khmer
        )
        self.latin = self.font_set.pick(rng, self.font_set.latin)
        self._hand, self._hand_scale = Hand(rng, self.font_set), rng.uniform(0.8, 1.6)
        self.pen: Colour = rng.choice(((20, 20, 25), (70, 70, 70), (25, 40, 150), (70, 50, 170), (50, 100, 200)))

    def bright_colour(self) -> Colour:
        return self.rng.choice(((200, 30, 40), (225, 80, 100), (25, 50, 150), (70, 120, 200), (20, 100, 60)))

    def heading_type(self, largest: float = 1.6) -> Type:
        rng = self.rng
        kind = replace(self.body, size=self.body.size * largest ** rng.random())
        kind = replace(kind, font=self._moul) if rng.random() < 0.7 else replace(kind, weight=kind.weight + 2)
        return replace(kind, colour=self.bright_colour()) if rng.random() < 0.12 else kind

    def printed(self, text: str, kind: Type, gap: float = 0.6) -> Phrase:
        font = self.latin if text.isascii() and self.rng.random() < 0.85 else kind.font
        ink = self.maker.typeset(self.rng, text.replace(LEADER, " "), font)
        if kind.weight:
            kernel = np.ones((1 + max(kind.weight, 0) // 2, 1 + abs(kind.weight)), np.uint8)
            changed = cv2.dilate(ink, kernel) if kind.weight > 0 else np.maximum(cv2.erode(ink, kernel), ink // 2)
            ink = np.asarray(changed, np.uint8)
        return Phrase(trimmed(ink), round(gap * LETTER_HEIGHT), moul=is_moul(font))

    def written(self, text: str, gap: float = 0.6) -> Phrase:
        rng, ink, scale = self.rng, self._hand.write(text.replace(LEADER, " ")), self._hand_scale
        placing = np.array([[scale, 0, 0], [0, scale, MIDDLE * (1 - scale) - rng.uniform(-0.15, 0.45) * LETTER_HEIGHT]])
        ink = np.asarray(cv2.warpAffine(ink, placing, (round(scale * ink.shape[1]) + 1, ROW_HEIGHT)), np.uint8)
        return Phrase(trimmed(ink), round(gap * LETTER_HEIGHT), handwritten=True)

    def fitted(self, make: Callable[[], Phrase], width: float, kind: Type) -> list[Phrase]:
        """As many phrases as fill `width` on the scene. The last is cut off between two letters."""
        phrases: list[Phrase] = []
        room = width / kind.x_scale
        while room > 1.5 * LETTER_HEIGHT or not phrases:
            phrase = make() if phrases else replace(make(), gap=0)
            if phrases and room - phrase.gap < 1.5 * LETTER_HEIGHT:
                break
            if phrase.width > room:
                end = max(int(room) - phrase.gap, LETTER_HEIGHT)
                start = max(end - LETTER_HEIGHT, 2 * LETTER_HEIGHT // 3)
                columns = phrase.ink[:, start : end + 1].sum(0)
                end = start + int(columns.argmin()) if len(columns) else end
                return [*phrases, replace(phrase, ink=trimmed(phrase.ink[:, :end]))]
            phrases.append(phrase)
            room -= phrase.width
        return phrases

    def put(self, scene: Scene, phrases: Sequence[Phrase], kind: Type, x: float, y: float, anchor: float = 0) -> float:
        """Sets a line with its middle at `y`, and the share `anchor` of it left of `x`. Returns where it ends."""
        phrases = [replace(phrases[0], gap=0), *phrases[1:]]
        ends = np.cumsum([phrase.width for phrase in phrases]) + LETTER_HEIGHT
        letters, pen, extras = np.zeros((3, ROW_HEIGHT, ends[-1] + LETTER_HEIGHT), np.uint8)
        traits = np.zeros((ends[-1], 5), np.float32)
        for phrase, end in zip(phrases, ends.tolist(), strict=True):
            start = end - phrase.ink.shape[1]
            (pen if phrase.handwritten else letters)[:, start:end] = phrase.ink
            traits[start:end] = phrase.handwritten, phrase.moul, phrase.underlined, phrase.struck_out, phrase.boxed
            self._decorate(extras, phrase, start, end)
        left = x - kind.x_scale * (LETTER_HEIGHT + anchor * (ends[-1] - LETTER_HEIGHT))
        for ink, colour in ((np.maximum(letters, extras), kind.colour), (pen, self.pen)):
            if ink.any():
                scene.stain(_scaled(ink, kind), left, y - MIDDLE * kind.size / LETTER_HEIGHT, colour)
        inked = (np.maximum(letters, pen) > 90).astype(np.uint8)
        parts = np.cumsum([phrase.gap > WIDEST_SPACE and not phrase.leader for phrase in phrases])
        for _, group in groupby(range(len(phrases)), parts.__getitem__):
            own = list(group)
            start, end = ends[own[0]] - phrases[own[0]].ink.shape[1], ends[own[-1]]
            if inked[:, start:end].any():
                reach = ink_reach(inked[:, start:end], MIDDLE, LETTER_HEIGHT)
                steps = start + (2 * np.arange(len(reach)) + 1) * (end - start) // (2 * len(reach))
                points = np.array([(left + kind.x_scale * each, y) for each in (start, end)], np.float32)
                scene.lines.append(TextLine(points, kind.size, np.hstack([reach, traits[steps]])))
        return float(left + kind.x_scale * ends[-1])

    def _decorate(self, ink: Grey, phrase: Phrase, start: int, end: int) -> None:
        rng = self.rng
        if phrase.leader:
            marks.dots(rng, ink, start - phrase.gap + 4, end if phrase.handwritten else start - 4)
        if phrase.underlined:
            y = BASELINE + rng.randint(3, LETTER_HEIGHT)
            cv2.line(ink, (start, y), (end, y), 255, rng.randint(1, 3))
        for _ in range(rng.choice((1, 1, 1, 2)) * phrase.struck_out):
            y, tilt = MIDDLE + rng.randint(-5, 5), rng.choice((0, rng.randint(-7, 7)))
            cv2.line(ink, (start - 3, y + tilt), (end + 3, y - tilt), 255, rng.randint(1, 3), cv2.LINE_AA)


def _scaled(ink: Grey, kind: Type) -> Grey:
    if kind.slant:
        ink = np.asarray(
            cv2.warpAffine(ink, np.array([[1, -kind.slant, kind.slant * MIDDLE], [0, 1, 0]]), ink.shape[::-1])
        )
    if kind.size < 0.7 * LETTER_HEIGHT:
        ink = np.asarray(cv2.blur(ink, (3, 3) if kind.size < 0.45 * LETTER_HEIGHT else (2, 2)), np.uint8)
    return np.asarray(cv2.resize(ink, None, fx=kind.x_scale, fy=kind.size / LETTER_HEIGHT), np.uint8)
