"""Handwriting: letters as strokes, bent by a writer's habits and drawn with a pen."""

import random
from itertools import islice, pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from netra_desktop.document.images import Floats, Grey
from netra_desktop.training.synth.fonts import BASELINE, LETTER_HEIGHT, ROW_HEIGHT, FontSet
from netra_desktop.training.synth.letterforms import USUAL_SLANT
from netra_desktop.training.synth.placing import Placer, Stroked

SUBPIXEL_BITS = 4

Stroke = NDArray[np.int32]


class Hand:
    """One writer with one pen."""

    def __init__(self, rng: random.Random, font_set: FontSet) -> None:
        self._rng, self._untidiness = rng, rng.uniform(0.35, 1.35)
        self._placer = Placer(rng, font_set, self._untidiness)
        self._slant, self._width = rng.gauss(USUAL_SLANT, 0.2), min(max(rng.lognormvariate(0.12, 0.26), 0.7), 2)
        self._haste, self._joining = rng.choice((0, 0, 0, 1, 1, 2, 4)), rng.choice((0, 0, 0, 0.15, 0.5))
        self._above, self._rising = rng.uniform(0.85, 1.3), rng.gauss(0.04, 0.08)
        # A broad pen would fill a narrow hand's loops.
        self._nib, self._skipping = rng.uniform(0.5, min(1.15 * self._width, 1.4)), rng.choice((0.05, 0.1, 0.22))

    def write(self, text: str) -> Grey:
        """Coverage of ROW_HEIGHT rows, on BASELINE, as wide as its ink."""
        letters = self._placer.place(text)
        if not letters:
            return np.zeros((ROW_HEIGHT, 1), np.uint8)
        noise = np.random.default_rng(self._rng.getrandbits(32))
        return self._ink(noise, *self._paths(noise, letters))

    def _bent(self, noise: np.random.Generator, letters: list[Stroked]) -> Floats:
        """Every letter's points, each letter changed in its own way, in letter heights."""
        counts = [len(letter.shape.points) for letter in letters]
        x, y = np.concatenate([letter.shape.points for letter in letters]).T
        left, raised, width, height, is_mark = np.array([each[1:6] for each in letters], np.float32).repeat(counts, 0).T
        x, y = x * width + left, y * height + raised
        starts = np.cumsum([0, *counts[:-1]])
        middle_x, middle_y = ((np.add.reduceat(each, starts) / counts).repeat(counts) for each in (x, y))
        x, y = x - middle_x, y - middle_y
        change = self._untidiness * noise.standard_normal((10, len(letters)), np.float32).clip(-2, 2).repeat(counts, 1)
        phase = noise.uniform(-5, 5, (12, len(letters))).astype(np.float32).repeat(counts, 1)
        drift, twist = 0.025 + 0.04 * is_mark, 0.07 + 0.1 * is_mark
        x, y = (
            x * (1 + 0.05 * change[0]) + twist * change[1] * y + drift * change[2],
            y * (1 + 0.06 * change[3]) + (self._rising + twist * change[4]) * x.clip(-0.7, 0.7) + drift * change[5],
        )
        # A round hand bows its straight strokes, and a square one flattens its curves.
        bow = self._rng.gauss(0.08, 0.14) * (1 - is_mark)
        x, y = x * (1 - bow * np.minimum(4 * y * y, 1)), y * (1 - bow * np.minimum(3 * x * x, 1) * (abs(y) < 0.6))
        for at in (0, 1):
            wave_x, wave_y = phase[6 * at : 6 * at + 3], phase[6 * at + 3 : 6 * at + 6]
            x = x + 0.035 * change[6 + at] * np.sin(wave_x[0] * x + wave_x[1] * y + wave_x[2])
            y = y + 0.035 * change[8 + at] * np.sin(wave_y[0] * x + wave_y[1] * y + wave_y[2])
        x, y, rng = x + middle_x, y + middle_y, self._rng
        y += (self._above - 1) * np.maximum(y - 1, 0)
        y += 0.1 * self._untidiness * np.sin(x / rng.uniform(1.5, 6) + rng.uniform(0, 7))
        y += rng.gauss(0, 0.3) * (x - x.mean()) / max(float(np.ptp(x)), 6)
        # Tall marks and long tails are squeezed, not cut, where the row ends.
        y = np.where(y > 2, 2 + 0.85 * np.tanh(y - 2), np.where(y < -1, -1 + 0.85 * np.tanh(y + 1), y))
        return np.stack([x * self._width + self._slant * y, y], 1)

    def _paths(self, noise: np.random.Generator, letters: list[Stroked]) -> tuple[list[Stroke], list[Stroke]]:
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
        points += noise.normal(0, 0.014 * self._untidiness, (len(lengths), 2)).repeat(lengths, 0)
        points[:] = (points - (points[:, 0].min(), 0)) * (LETTER_HEIGHT, -LETTER_HEIGHT) + (
            LETTER_HEIGHT // 4,
            BASELINE,
        )
        points[:, 1] = points[:, 1].clip(2, ROW_HEIGHT - 3)
        fixed = (points * 2**SUBPIXEL_BITS).astype(np.int32)
        strokes = [fixed[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
        return strokes, self._joins(letters, strokes) if self._joining else []

    def _joins(self, letters: list[Stroked], strokes: list[Stroke]) -> list[Stroke]:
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
        spread = cv2.GaussianBlur(track, (7, 7), self._nib * self._rng.uniform(0.85, 1.3), sigmaY=self._nib)
        coarse = 100 * np.exp(self._skipping * noise.standard_normal((ROW_HEIGHT // 9, width // 9 + 2), np.float32))
        pressure = cv2.resize(coarse.clip(55, 255).astype(np.uint8), (width, ROW_HEIGHT))
        ink = cv2.subtract(cv2.multiply(spread, pressure, scale=0.009 + 0.018 * self._nib), np.full_like(track, 45))
        ink = cv2.convertScaleAbs(ink, alpha=255 / 210)
        left, _, inked, _ = cv2.boundingRect(ink)
        return np.asarray(ink[:, left : left + max(inked, 1)], np.uint8)
