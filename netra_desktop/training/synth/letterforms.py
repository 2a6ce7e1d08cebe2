"""The forms that a hand may give to each piece of a cluster: a font's, a cursive one, or a copy of a real one.

A piece is a letter, a subscript with its COENG, a vowel or a sign, or a letter that is joined to a following ា.
"""

import random
from collections import Counter
from functools import cache

import numpy as np

from netra_desktop.khmer import script
from netra_desktop.training.synth.cursive import cursive_shapes
from netra_desktop.training.synth.fonts import LETTER_HEIGHT, Font, FontSet
from netra_desktop.training.synth.strokes import Shape, build_of, curled, shape_of, skeleton_of, skeleton_of_sample

HEAVIEST_STROKE = 0.165
"""In letter heights. Heavier type thins to shapes that no pen makes."""
HAND_LIKE = {
    "savuth": 14, "freehand": 4, "fasthand": 4, "moulpali": 3, "khao": 4, "phnom": 4, "timbre": 4, "metal": 1.5,
    "taprom": 2, "aphireak": 2, "kantumruy": 2, "bokor": 2, "comic": 4, "breip": 4, "humor": 4, "rufscript": 4,
}  # fmt: skip
"""How often a hand resembles these families, against 1 for any other."""
PLAIN_LATIN = (*HAND_LIKE, "sans", "carlito")
TALL_DIGITS = "២៤៥៦៧៨៩"
USUAL_WIDTH = 0.8
"""Of ក, ប and ម, in letter heights."""
USUAL_SLANT = 0.17
OWN_PIECES = ("ា", "ៅ")
"""Fonts join them to their letter. Here ៅ is only the stroke that rises from ា."""
CARRIER = "គ"
"""Fonts draw a mark only beside a letter."""


@cache
def _models(font_set: FontSet, *, khmer: bool) -> tuple[list[Font], list[float]]:
    """The fonts that a hand may resemble, and how often."""
    fonts = font_set.khmer if khmer else font_set.latin
    fit = [
        font
        for font in fonts
        if build_of(font).stroke < HEAVIEST_STROKE
        and not font.is_limon
        and (khmer or any(name in font.family for name in PLAIN_LATIN))
    ] or fonts
    members = Counter(font.family for font in fit)
    likeness = (next((often for name, often in HAND_LIKE.items() if name in font.family), 1) for font in fit)
    return fit, [often / members[font.family] for font, often in zip(fit, likeness, strict=True)]


def _upright(font: Font, piece: str) -> Shape | None:
    carrier = CARRIER if piece[0] in script.COENG + script.VOWELS + script.SIGNS else ""
    text, others = carrier + piece, set(map(font.index_of, f"{carrier}េ" if piece in "ឿៀ" else carrier))
    glyphs, strokes, pen = font.shape(text) if font.has(text) else [], [], 0.0
    if not others <= {each.glyph for each in glyphs}:
        return None
    for index, x, y, advance in glyphs:
        if index not in others and (shape := skeleton_of(font, index)):
            origin = np.array([(pen + x) / LETTER_HEIGHT, y / LETTER_HEIGHT], np.float32)
            strokes += [stroke + origin for stroke in shape.strokes]
        pen += advance
    return shape_of(strokes).upright(build_of(font).slant) if strokes else None


@cache
def _widening(font: Font) -> float:
    widths = [shape.right - shape.left for char in "កបម" if (shape := _upright(font, char))]
    return USUAL_WIDTH * len(widths) / sum(widths) if widths else 1


@cache
def _font_form(font: Font, piece: str) -> Shape | None:
    shape = _upright(font, piece)
    return shape and shape.scaled(_widening(font), 1)


@cache
def _real_forms(font_set: FontSet, text: str) -> list[Shape]:
    height = (1.6 if text in TALL_DIGITS else 1.15) if text.isdigit() else None
    shapes = (skeleton_of_sample(sample, height) for sample in font_set.samples.get(text, ()))
    return [shape.upright(USUAL_SLANT) for shape in shapes if shape]


class Letterforms:
    """One writer's. She keeps mostly to the form that she first gave a piece."""

    def __init__(self, rng: random.Random, font_set: FontSet) -> None:
        self._rng, self._font_set = rng, font_set
        self._khmer = rng.choices(*_models(font_set, khmer=True), k=3)
        self._latin = rng.choices(*_models(font_set, khmer=False))
        self._cursive, self._curling = rng.choice((0.1, 0.35, 0.6, 0.85)), rng.choice((0, 0.3, 0.8))
        self._habits: dict[str, Shape | None] = {}

    def of(self, piece: str) -> Shape | None:
        if piece not in self._habits or self._rng.random() < 0.3:
            self._habits[piece] = self._choose(piece)
        return self._habits[piece]

    def copy_of(self, text: str) -> Shape | None:
        """As some real hand wrote it, if there is a sample."""
        real = _real_forms(self._font_set, text)
        return self._rng.choice(real) if real else None

    def _choose(self, piece: str) -> Shape | None:
        rng, is_digit = self._rng, piece.isdigit()
        if rng.random() < (0.4 if is_digit else 0.1) and (real := self.copy_of(piece)):
            return real
        cursive = 1 if piece in OWN_PIECES else 0.5 + self._cursive / 2 if is_digit else self._cursive
        if (shapes := cursive_shapes(piece)) and rng.random() < cursive:
            shape: Shape | None = rng.choice(shapes)
        elif script.is_khmer(piece[0]):
            shape = self._from(piece, [rng.choice(self._khmer), *self._khmer, *self._font_set.khmer])
        else:
            shape = self._from(piece, [*self._latin, *self._khmer, *self._font_set.latin, *self._font_set.khmer])
        shape = shape or (shapes[0] if shapes else None)
        return curled(shape) if shape and script.is_khmer(piece[0]) and rng.random() < self._curling else shape

    @staticmethod
    def _from(piece: str, fonts: list[Font]) -> Shape | None:
        return next((shape for font in fonts if not font.is_limon and (shape := _font_form(font, piece))), None)
