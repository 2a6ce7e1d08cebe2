"""Where a hand puts each piece of a cluster. Unlike type, it sizes and places every mark anew."""

import random
import re
from functools import cache
from typing import NamedTuple

import numpy as np

from netra_desktop.khmer import script
from netra_desktop.training.synth.fonts import FontSet
from netra_desktop.training.synth.letterforms import Letterforms
from netra_desktop.training.synth.strokes import Shape

SUBSCRIPT_RO = "្រ"
RISING_SUBSCRIPTS = ("្ឃ", "្ឈ", "្ឍ", "្ប", "្យ", "្ស")
"""They start below their letter and rise beside it."""
LOW_MARK_HEIGHT = 0.38
_PIECE = re.compile("្.|.", re.DOTALL)
_IN_TWO_PIECES = str.maketrans({"ើ": "េី", "ោ": "េា", "ៅ": "េាៅ", "ឿ": "េឿ", "ៀ": "េៀ"})
_BEFORE, _BELOW, _AFTER = frozenset("េែៃ"), frozenset("ុូួ"), frozenset("ះៈ")
_HIGH_VOWELS, _SHIFTERS = frozenset("ិីឹឺ"), frozenset("៉៊")
_ABOVE = _HIGH_VOWELS | _SHIFTERS | frozenset("ំ់៌៍៎៏័")


class Stroked(NamedTuple):
    """A shape in its place, in letter heights."""

    shape: Shape
    x: float
    y: float
    width: float
    height: float
    """What the shape's own are multiplied by."""
    is_mark: bool
    follows: bool
    """It is in the same word as the piece before."""


@cache
def _sampled_words(font_set: FontSet) -> dict[str, list[tuple[str, list[str]]]]:
    """Each with its clusters, by the first of them."""
    words: dict[str, list[tuple[str, list[str]]]] = {}
    for word in (text for text in font_set.samples if len(text) > 1):
        clusters = script.clusters(word)
        words.setdefault(clusters[0], []).append((word, clusters))
    return words


class Placer:
    """One writer's spacing and proportions."""

    def __init__(self, rng: random.Random, font_set: FontSet, untidiness: float) -> None:
        self._rng, self._forms, self._untidiness = rng, Letterforms(rng, font_set), untidiness
        self._words = _sampled_words(font_set)
        self._gap, self._space = max(rng.gauss(0.21, 0.09), 0.07), rng.uniform(0.4, 1.3)
        marks = rng.uniform(0.75, 1.35)
        self._high_marks, self._low_marks = (marks * rng.uniform(0.88, 1.15) for _ in range(2))
        self._tails, self._drift = marks * rng.uniform(0.85, 1.25), rng.gauss(0, 0.1)
        self._small_e, self._joined_aa = rng.choice((1, 1, rng.uniform(0.7, 1))), rng.choice((0.1, 0.6))
        self._placed: list[Stroked] = []
        self._pen, self._size, self._follows = 0.0, 1.0, False

    def place(self, text: str) -> list[Stroked]:
        rng, clusters = self._rng, script.clusters(text)
        self._placed, self._pen, self._follows = [], 0, False
        while clusters:
            self._size = self._size**0.7 * rng.lognormvariate(0, 0.075 * self._untidiness)
            if clusters[0].isspace():
                self._pen, self._follows = self._pen + self._space * rng.uniform(0.7, 1.4), False
                del clusters[0]
            elif count := self._real_word(clusters):
                del clusters[:count]
            else:
                self._cluster(clusters.pop(0))
        return self._placed

    def _real_word(self, clusters: list[str]) -> int:
        """How many of the first clusters were written as a copy of a real word."""
        for word, own in self._words.get(clusters[0], ()):
            # A short one is also a syllable of many other words, which need other forms too.
            is_wanted = clusters[: len(own)] == own and self._rng.random() < 0.06 * len(word)
            if is_wanted and (shape := self._forms.copy_of(word)):
                self._beside(shape)
                return len(own)
        return 0

    def _put(self, shape: Shape, x: float, y: float, width: float, height: float, *, is_mark: bool = False) -> None:
        piece = Stroked(shape, x, y, width, height, is_mark, self._follows)
        # Now and then a writer goes over a letter again.
        self._placed += [piece, piece] if self._rng.random() < 0.008 else [piece]
        self._follows = True

    def _beside(self, shape: Shape, height: float = 1) -> tuple[float, float]:
        """Writes on along the line, and returns the left and right of what stands on it."""
        rng, (left, right) = self._rng, shape.body
        width = self._size * rng.lognormvariate(0, 0.09 * self._untidiness)
        start = self._pen + self._gap + rng.gauss(0, 0.06 * self._untidiness)
        self._put(shape, start - width * left, 0, width, self._size * height)
        self._pen = start + width * (right - left)
        return start, self._pen

    def _pieces(self, cluster: str) -> list[str]:
        pieces = _PIECE.findall(cluster.replace("្ដ", "្ត").translate(_IN_TWO_PIECES))
        # Under a high vowel a shifter is written as ុ, though not by everyone.
        if _HIGH_VOWELS.intersection(pieces) or "ាំ" in cluster:
            lowered = "៉" if pieces[0] == "ប" or self._rng.random() < 0.35 else "៉៊"
            return ["ុ" if piece in lowered else piece for piece in pieces]
        return pieces

    def _cluster(self, cluster: str) -> None:
        rng, forms, (letter, *marks) = self._rng, self._forms, self._pieces(cluster)
        shapes = {mark: shape for mark in marks if (shape := forms.of(mark))}
        low = [mark for mark in shapes if mark[0] == script.COENG and mark != SUBSCRIPT_RO]
        base = forms.of(letter)
        if base is None:
            return
        if letter == "ញ" and (low or SUBSCRIPT_RO in shapes):
            base = base.above(-0.1)
            if "្ញ" in shapes and rng.random() < 0.8:
                shapes["្ញ"] = base.scaled(0.6, 0.45)
        is_joined = "ា" in shapes and letter != "ញ" and not any(mark in RISING_SUBSCRIPTS for mark in low)
        joined = forms.of(f"{letter}ា") if is_joined and (letter == "ប" or rng.random() < self._joined_aa) else None
        for mark in (mark for mark in shapes if mark in _BEFORE):
            self._beside(shapes[mark], self._small_e if mark == "េ" else 1)
        ro_at = self._pen + self._gap
        if SUBSCRIPT_RO in shapes:
            self._pen = ro_at + rng.uniform(0.05, 0.3)
        left, right = self._beside(joined or base)
        right = max(right - 0.45, left + 0.3) if joined else right
        depth = self._write_below([(mark, shapes[mark]) for mark in low], left, right, min(base.bottom, 0))
        if ro := shapes.get(SUBSCRIPT_RO):
            sweep = rng.uniform(0.6, 1.2) * (right - ro_at) / (ro.right - ro.left)
            width = rng.choice((1, min(max(sweep, 1), 1.6)))
            reach = max(self._tails, rng.uniform(0.7, 1.2) * depth / min(ro.bottom, -0.3))
            self._put(ro.deepened(reach), ro_at - width * ro.left, 0, width, self._size)
            depth = min(depth, reach * ro.bottom * rng.uniform(0.3, 1))
        self._write_below([(mark, shape) for mark, shape in shapes.items() if mark in _BELOW], left, right, depth)
        self._write_above([(mark, shape) for mark, shape in shapes.items() if mark in _ABOVE], left, right, cluster)
        self._write_after(shapes, None if joined else base, depth)

    def _write_below(self, marks: list[tuple[str, Shape]], left: float, right: float, depth: float) -> float:
        """Returns how far down the ink then reaches."""
        rng = self._rng
        for mark, shape in marks:
            if mark in RISING_SUBSCRIPTS:
                depth = self._rising(shape, depth)
                continue
            width, height = (self._low_marks * rng.lognormvariate(0, 0.12) for _ in range(2))
            height *= (self._tails if mark in _BELOW else 1) * (0.8 if depth < -0.4 else 1)
            # Type makes its subscripts smaller than a pen can.
            grown = min(max(LOW_MARK_HEIGHT / max(shape.top - shape.bottom, 0.1), 0.85), 1.4)
            width, height = width * min(grown, 1.1), height * grown
            span = width * (shape.right - shape.left)
            middle = right - span / 2 - rng.random() * (right - left - span) / 2 + self._drift
            top = depth - rng.uniform(0.03, 0.25)
            self._put(
                shape, middle - span / 2 - width * shape.left, top - height * shape.top, width, height, is_mark=True
            )
            depth = top - height * (shape.top - shape.bottom)
        return depth

    def _rising(self, shape: Shape, depth: float) -> float:
        reach = self._tails + max(-depth - 0.3, 0)
        self._beside(shape.deepened(reach))
        return min(depth, reach * shape.bottom)

    def _write_above(self, marks: list[tuple[str, Shape]], left: float, right: float, cluster: str) -> None:
        rng, level = self._rng, self._size
        for mark, shape in marks:
            width, height = (self._high_marks * rng.lognormvariate(0, 0.13) for _ in range(2))
            if mark in _HIGH_VOWELS:
                width = min(max(right - left, 0.65), 1) * rng.uniform(0.8, 1.25) / max(shape.right - shape.left, 0.3)
            span = width * (shape.right - shape.left)
            middle = right - span / 2 - rng.random() * (right - left - span) / 2 + self._drift
            if "ា" in cluster and mark in "ំ់":
                middle = right + rng.uniform(0, 0.45)
            level += rng.uniform(0, 0.28)
            self._put(
                shape,
                middle - span / 2 - width * shape.left,
                level - height * shape.bottom,
                width,
                height,
                is_mark=True,
            )
            level += 0.8 * height * (shape.top - shape.bottom)

    def _write_after(self, shapes: dict[str, Shape], base: Shape | None, depth: float) -> None:
        """With no `base`, its ា has been written with it."""
        rng = self._rng
        if base and (aa := shapes.get("ា")):
            # It carries on from the letter's top right corner.
            x, y = base.points[base.points[:, 1] < 1.1].T
            overhang = min(float(x.max() - x[np.argmax(x + 2 * y)]), 0.3) if len(x) else 0
            start, end = self._pen - overhang - rng.uniform(-0.08, 0.08), self._pen + rng.uniform(0.3, 0.62)
            width = (end - start) / max(aa.right - aa.left, 0.2)
            self._put(aa, start - width * aa.left, 0, width, self._size)
            self._pen = end
        for mark, shape in shapes.items():
            if mark == "ៅ":
                self._put(shape, self._pen - 0.1 - shape.left, 0.85 * self._size, 1, self._high_marks)
            elif mark in "ឿៀ":
                self._pen -= 0.1
                self._rising(shape, depth)
            elif mark in _AFTER:
                self._beside(shape)
