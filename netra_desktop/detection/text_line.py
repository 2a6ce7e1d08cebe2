"""A line of text as it is found, before it is read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from netra_desktop.document.geometry import Box, Quad, as_quad
from netra_desktop.document.sheet import Matrix, project

MARGIN = 0.14
END_MARGIN = 0.4
"""The room round the ink that the readers are used to, in letter heights."""
SURE_TEXT = 0.7
"""The score above which the page model is taken at its word that a line is text."""
LEAST_TRAIT = 0.9
"""The shortest struck-out or handwritten stretch, in letter heights. Less than a letter is noise."""


class Traits(NamedTuple):
    """The length, in letter heights, over which each holds."""

    handwritten: float = 0
    moul: float = 0
    underlined: float = 0
    struck_out: float = 0
    boxed: float = 0


PLAIN = Traits()


@dataclass(frozen=True, eq=False)
class TextLine:
    middle: Matrix
    """(point, 2), half way up the letters from the ink's start to its end. A straight line has two points."""
    letter_height: float
    ascent: float
    descent: float
    """The distance from the middle to the farthest ink."""
    score: float = 1
    """How sure the page model is that this is text."""
    traits: Traits = PLAIN

    @cached_property
    def length(self) -> float:
        return float(np.hypot(*(self.middle[-1] - self.middle[0])))

    @property
    def span(self) -> float:
        """Its length in letter heights."""
        return self.length / self.letter_height

    @property
    def has_handwriting(self) -> bool:
        return self.traits.handwritten > min(LEAST_TRAIT, self.span / 2)

    @property
    def is_all_handwritten(self) -> bool:
        return self.traits.handwritten > self.span / 2

    @property
    def is_moul(self) -> bool:
        return self.traits.moul > self.span / 2

    @property
    def is_underlined(self) -> bool:
        return self.traits.underlined > self.span / 2

    @property
    def is_struck_out(self) -> bool:
        """Whether any part of it is struck out."""
        return self.traits.struck_out > LEAST_TRAIT

    @property
    def is_boxed(self) -> bool:
        return self.traits.boxed > self.span / 3

    @cached_property
    def direction(self) -> Matrix:
        return np.asarray((self.middle[-1] - self.middle[0]) / max(self.length, 1e-6))

    @property
    def down(self) -> Matrix:
        return np.array([-self.direction[1], self.direction[0]])

    @cached_property
    def centre(self) -> Matrix:
        return np.asarray(self.middle.mean(0))

    @cached_property
    def box(self) -> Box:
        """Round the plain letters, as if the line were level or plumb."""
        (left, top), (right, bottom), (x, y) = self.middle.min(0), self.middle.max(0), self.centre
        half = self.letter_height / 2
        if right - left >= bottom - top:
            return Box(float(left), float(y - half), float(right), float(y + half))
        return Box(float(x - half), float(top), float(x + half), float(bottom))

    @property
    def quad(self) -> Quad:
        """Round all of its ink, with the margin above and below."""
        sag, margin = (self.middle - self.middle[0]) @ self.down, MARGIN * self.letter_height
        top, bottom = (sag.min() - self.ascent - margin) * self.down, (sag.max() + self.descent + margin) * self.down
        start, end = self.middle[0], self.middle[-1]
        return as_quad((start + top, end + top, end + bottom, start + bottom))

    def moved(self, matrix: Matrix) -> "TextLine":
        points = project(matrix, [*self.middle, self.centre, self.centre + self.down])
        scale = float(np.hypot(*(points[-1] - points[-2])))
        return TextLine(
            points[:-2], self.letter_height * scale, self.ascent * scale, self.descent * scale, self.score, self.traits
        )

    def inverted(self) -> "TextLine":
        """The same ink, read from its other end. Which side reaches farther was judged the wrong way up."""
        reach = max(self.ascent, self.descent)
        return replace(self, middle=self.middle[::-1], ascent=reach, descent=reach)

    def between(self, start: float, end: float) -> "TextLine":
        """The stretch between two distances from its start, either of which may lie beyond it."""
        offsets = self.middle - self.middle[0]
        along = np.linspace(start, end, len(self.middle))
        sag = np.interp(along, offsets @ self.direction, offsets @ self.down)
        return replace(self, middle=self.middle[0] + along[:, None] * self.direction + sag[:, None] * self.down)


def smooth_middle(along: Matrix, across: Matrix, start: float, end: float, letter_height: float) -> Matrix:
    """(point, 2) as distances along and across: a straight line through the samples, or a gentle curve if need be."""
    span = (end - start) / letter_height
    shares = (along - start) / (end - start)
    straight = np.polyfit(shares, across, 1)
    if degree := min(int(span / 9), 5, len(along) // 3):
        curve = np.polyfit(shares, across, degree + 1)
        steps = np.linspace(0, 1, int(span / 2))
        if abs(np.polyval(curve, steps) - np.polyval(straight, steps)).max() > 0.22 * letter_height:
            return np.stack([start + steps * (end - start), np.polyval(curve, steps)], 1)
    return np.stack([(start, end), np.polyval(straight, (0, 1))], 1)


def joined(parts: Sequence[TextLine]) -> TextLine:
    """Fragments, in the order that they are read, as one line."""
    if len(parts) == 1:
        return parts[0]
    longest, lengths = max(parts, key=lambda part: part.length), [part.length for part in parts]
    height, score = np.average([(part.letter_height, part.score) for part in parts], 0, lengths).tolist()
    samples = np.concatenate(
        [
            np.linspace(part.middle[0], part.middle[-1], 2 + int(part.span / 2))
            if len(part.middle) == 2
            else part.middle
            for part in parts
        ]
    )
    axes = np.array([longest.direction, longest.down])
    along, across = axes @ (samples - longest.centre).T
    middle = smooth_middle(along, across, along.min(), along.max(), height)
    # A fragment that stands off the common middle must keep its ink.
    places = np.array([axes @ (part.centre - longest.centre) for part in parts])
    drops = places[:, 1] - np.interp(places[:, 0], *middle.T)
    return TextLine(
        longest.centre + middle @ axes,
        height,
        max(part.ascent - drop for part, drop in zip(parts, drops.tolist(), strict=True)),
        max(part.descent + drop for part, drop in zip(parts, drops.tolist(), strict=True)),
        score,
        Traits(*np.sum([part.traits for part in parts], 0).tolist()),
    )
