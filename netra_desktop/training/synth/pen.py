"""Handwriting: letters as strokes, bent by a writer's habits and drawn with a pen."""

import random
from functools import cache
from itertools import groupby, islice, pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from netra_desktop.document.images import Floats, Grey
from netra_desktop.khmer import script
from netra_desktop.training.synth.cursive import SHAPES, cursive_shapes
from netra_desktop.training.synth.fonts import BASELINE, LETTER_HEIGHT, ROW_HEIGHT, Font, FontSet
from netra_desktop.training.synth.strokes import Shape, build_of, skeleton_of, skeleton_of_sample

HEAVIEST_STROKE = 0.165
"""In letter heights. Heavier type thins to shapes that no pen makes."""
HAND_LIKE = (
    "hand", "metal", "taprom", "savuth", "aphireak", "kantumruy", "khao", "chenla", "comic", "breip", "humor",
    "rufscript",
)  # fmt: skip
PLAIN_LATIN = (*HAND_LIKE, "sans", "carlito")
SUBPIXEL_BITS = 4
TALL_DIGITS = "២៤៥៦៧៨៩"
SUBSCRIPT_RO = "្រ"

Stroke = NDArray[np.int32]


class _Letter(NamedTuple):
    shape: Shape
    x: float
    y: float
    width: float
    """What the shape's own is multiplied by."""
    slant: float
    """The shape's own."""
    is_mark: bool
    follows: bool
    """It is in the same word as the letter before."""


@cache
def _models(font_set: FontSet, *, khmer: bool) -> tuple[list[Font], list[int]]:
    """The fonts that a hand may resemble, and how often."""
    fonts = font_set.khmer if khmer else font_set.latin
    fit = [
        font
        for font in fonts
        if build_of(font).stroke < HEAVIEST_STROKE
        and not font.is_limon
        and (khmer or any(name in font.family for name in PLAIN_LATIN))
    ] or fonts
    return fit, [4 if any(name in font.family for name in HAND_LIKE) else 1 for font in fit]


@cache
def _plain_glyphs(font: Font) -> dict[int, str]:
    """Those that another font's, or a cursive shape, can stand in for."""
    chars = (*script.CONSONANTS.replace("ញ", ""), *(char for char in SHAPES if len(char) == 1))
    plain = {font.index_of(char): char for char in chars if font.has(char)}
    return plain | {font.shape(f"ក{SUBSCRIPT_RO}")[0].glyph: SUBSCRIPT_RO} if font.is_khmer else plain


@cache
def _real_shapes(font_set: FontSet, char: str) -> list[Shape]:
    height = 1.6 if char in TALL_DIGITS else 1.15
    return [shape for sample in font_set.samples.get(char, ()) if (shape := skeleton_of_sample(sample, height))]


class Hand:
    """One writer with one pen."""

    def __init__(self, rng: random.Random, font_set: FontSet) -> None:
        self._rng, self._font_set = rng, font_set
        self._khmer, self._other_khmer = rng.choices(*_models(font_set, khmer=True), k=2)
        [self._latin] = rng.choices(*_models(font_set, khmer=False))
        self._slant, self._width = rng.gauss(0.2, 0.18), rng.lognormvariate(0.04, 0.17)
        self._spacing, self._space = rng.gauss(0.02, 0.08), rng.uniform(0.4, 1.3)
        self._untidiness, self._haste = rng.uniform(0.4, 1.45), rng.choice((0, 1, 1, 2, 3, 4))
        self._cursive, self._joining = rng.choice((0.1, 0.5, 0.8)), rng.choice((0, 0, 0.15, 0.5))
        self._above, self._below = rng.uniform(0.8, 1.55), rng.uniform(0.85, 1.9)
        self._nib, self._skipping = rng.uniform(0.55, 1.35), rng.choice((0.05, 0.1, 0.25))
        self._habits = rng.getrandbits(32)

    def write(self, text: str) -> Grey:
        """Coverage of ROW_HEIGHT rows, on BASELINE, as wide as its ink."""
        letters = self._letters(text)
        if not letters:
            return np.zeros((ROW_HEIGHT, 1), np.uint8)
        noise = np.random.default_rng(self._rng.getrandbits(32))
        return self._ink(noise, *self._paths(noise, letters))

    def _font_for(self, cluster: str) -> Font:
        is_khmer = script.is_khmer(cluster[0]) or cluster == " "
        own = (self._khmer, self._other_khmer) if is_khmer else (self._latin, self._khmer)
        fonts = (font for each in (own, self._font_set.latin, self._font_set.khmer) for font in each)
        return next((font for font in fonts if font.has(cluster) and not font.is_limon), own[0])

    def _stand_in(self, char: str) -> tuple[Shape | None, float]:
        """The writer's own form of a letter, and its slant."""
        if (real := _real_shapes(self._font_set, char)) and self._rng.random() < 0.4:
            return self._rng.choice(real), 0.15
        shapes, draw = cursive_shapes(char), self._rng.random()
        if shapes and draw < (0.5 + self._cursive / 2 if char.isdigit() else self._cursive):
            return shapes[(self._habits >> ord(char[0]) % 23) % len(shapes)], 0.05
        if draw > 0.75 and char.isalnum() and script.is_khmer(char):
            other = self._other_khmer
            return skeleton_of(other, other.index_of(char)), build_of(other).slant
        return None, 0

    def _letters(self, text: str) -> list[_Letter]:
        rng, letters, pen, follows = self._rng, [], 0.0, False
        for font, run in groupby(script.clusters(text), self._font_for):
            plain, slant = _plain_glyphs(font), build_of(font).slant
            for index, x, y, advance in font.shape("".join(run)):
                shape = skeleton_of(font, index)
                if shape is None:
                    pen, follows = pen + (advance > 0) * self._space * rng.uniform(0.7, 1.3), False
                    continue
                x, y, advance = x / LETTER_HEIGHT, y / LETTER_HEIGHT, advance / LETTER_HEIGHT
                pen += (self._spacing + rng.gauss(0, 0.05 * self._untidiness)) * (advance > 0)
                char = plain.get(index, "")
                own, own_slant = self._stand_in(char) if char else (None, 0)
                if own is None:
                    letters.append(_Letter(shape, pen + x, y, 1, slant, advance == 0, follows))
                elif char.isalpha():
                    # Its marks are placed for the font's letter, so it takes that one's room.
                    width = (shape.right - shape.left - 0.6 * abs(slant)) / (own.right - own.left)
                    left = pen + x + shape.left - width * own.left
                    letters.append(_Letter(own, left, y, width, own_slant, False, follows))
                else:
                    letters.append(_Letter(own, pen + 0.1 - own.left, y, 1, own_slant, False, follows))
                    if char != SUBSCRIPT_RO:
                        advance = float(own.points[own.points[:, 1] < 1.05, 0].max()) - own.left + 0.3
                pen, follows = pen + advance, True
        return letters

    def _bent(self, noise: np.random.Generator, letters: list[_Letter]) -> Floats:
        """Every letter's points, each letter changed in its own way, in letter heights."""
        counts = [len(letter.shape.points) for letter in letters]
        x, y = np.concatenate([letter.shape.points for letter in letters]).T
        own = np.array([letter[1:6] for letter in letters], np.float32)
        left, raised, width, slant, is_mark = own.repeat(counts, 0).T
        x, y = (x - slant * y) * width + left + 0.3 * slant, y + raised
        starts = np.cumsum([0, *counts[:-1]])
        middle_x, middle_y = ((np.add.reduceat(each, starts) / counts).repeat(counts) for each in (x, y))
        x, y = x - middle_x, y - middle_y
        change = self._untidiness * noise.standard_normal((11, len(letters)), np.float32).clip(-2, 2).repeat(counts, 1)
        phase = noise.uniform(-4, 4, (8, len(letters))).astype(np.float32).repeat(counts, 1)
        size, drift = 1 + 0.06 * change[0] + 0.08 * is_mark, 0.035 + 0.05 * is_mark
        x, y = (
            size * (x * (1 + 0.07 * change[1]) + 0.08 * change[2] * y) + drift * change[3],
            size * (y * (1 + 0.07 * change[4]) + 0.07 * change[5] * x) + drift * change[6],
        )
        x = x + 0.045 * change[7] * np.sin(phase[0] * x + phase[1] * y + phase[2])
        y = y + 0.045 * change[8] * np.sin(phase[3] * x + phase[4] * y + phase[5])
        x = x + 0.02 * change[9] * np.sin(8 * y + phase[6]) + middle_x
        y = y + 0.02 * change[10] * np.sin(8 * x + phase[7]) + middle_y
        y += (self._above - 1) * np.maximum(y - 1, 0) + (self._below - 1) * np.minimum(y, 0)
        rng = self._rng
        y *= 1 + 0.07 * self._untidiness * np.sin(x / rng.uniform(0.7, 3) + rng.uniform(0, 7))
        y += 0.1 * self._untidiness * np.sin(x / rng.uniform(1.5, 6) + rng.uniform(0, 7))
        return np.stack([(x + self._slant * y) * self._width, y], 1)

    def _paths(self, noise: np.random.Generator, letters: list[_Letter]) -> tuple[list[Stroke], list[Stroke]]:
        """The strokes, and the lighter ones where the pen is not lifted between them, in pixels."""
        points = self._bent(noise, letters)
        lengths = np.array([length for letter in letters for length in letter.shape.lengths])
        ends = lengths.cumsum()
        starts, inner = ends - lengths, np.full((len(points), 1), 0.3, np.float32)
        inner[starts] = inner[ends - 1] = 0
        # A quick hand rounds its corners, misses its joints and overshoots.
        for _ in range(self._haste):
            points[1:-1] += inner[1:-1] * (points[:-2] + points[2:] - 2 * points[1:-1])
        for tips, inward in ((starts, 1), (ends - 1, -1)):
            reach = self._untidiness * noise.exponential(0.7, (len(tips), 1)) - 0.3
            points[tips] += reach * (points[tips] - points[tips + inward])
        points += noise.normal(0, 0.018 * self._untidiness, (len(lengths), 2)).repeat(lengths, 0)
        points[:] = (points - (points[:, 0].min(), 0)) * (LETTER_HEIGHT, -LETTER_HEIGHT) + (
            LETTER_HEIGHT // 4,
            BASELINE,
        )
        points[:, 1] = points[:, 1].clip(2, ROW_HEIGHT - 3)
        fixed = (points * 2**SUBPIXEL_BITS).astype(np.int32)
        strokes = [fixed[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
        return strokes, self._joins(letters, strokes) if self._joining else []

    def _joins(self, letters: list[_Letter], strokes: list[Stroke]) -> list[Stroke]:
        remaining, joins = iter(strokes), []
        tips = [
            (letter, [stroke[at].tolist() for stroke in islice(remaining, len(letter.shape.lengths)) for at in (0, -1)])
            for letter in letters
        ]
        for (_, before), (letter, after) in pairwise(each for each in tips if len(each[0].shape.points) > 8):
            if letter.follows and self._rng.random() < self._joining:
                start, end = np.array(max(before)), np.array(min(after))
                if np.abs(end - start).max() < 1.1 * LETTER_HEIGHT * 2**SUBPIXEL_BITS:
                    sag = (start + end) // 2 + (0, self._rng.randint(-20, 50))
                    joins.append(np.array([start, sag, end], np.int32))
        return joins

    def _ink(self, noise: np.random.Generator, strokes: list[Stroke], joins: list[Stroke]) -> Grey:
        width = (int(np.concatenate(strokes)[:, 0].max()) >> SUBPIXEL_BITS) + LETTER_HEIGHT // 4
        track = np.zeros((ROW_HEIGHT, width), np.uint8)
        cv2.polylines(track, joins, False, 170, 1, cv2.LINE_AA, SUBPIXEL_BITS)
        cv2.polylines(track, strokes, False, 255, 1, cv2.LINE_AA, SUBPIXEL_BITS)
        # A pen that rests leaves more ink.
        cv2.polylines(track, [each for each in strokes if len(each) < 3], False, 255, 2, cv2.LINE_AA, SUBPIXEL_BITS)
        # The track is spread and then cut off, so that pressure changes both a stroke's width and its darkness.
        spread = cv2.GaussianBlur(track, (7, 7), self._nib * self._rng.uniform(1, 1.2), sigmaY=self._nib)
        coarse = 100 * np.exp(self._skipping * noise.standard_normal((ROW_HEIGHT // 9, width // 9 + 2), np.float32))
        pressure = cv2.resize(coarse.clip(55, 255).astype(np.uint8), (width, ROW_HEIGHT))
        ink = cv2.subtract(cv2.multiply(spread, pressure, scale=0.009 + 0.018 * self._nib), np.full_like(track, 45))
        ink = cv2.convertScaleAbs(ink, alpha=255 / 210)
        left, _, inked, _ = cv2.boundingRect(ink)
        return np.asarray(ink[:, left : left + max(inked, 1)], np.uint8)
