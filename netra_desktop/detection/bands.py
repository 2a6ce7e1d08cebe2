"""A band is the stretch of an upright sheet that holds a line's consonants. This joins fragments into lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from netra_desktop.document.geometry import Box, Quad, as_quad
from netra_desktop.document.images import Floats

MAX_GAP = 3.0
"""In bodies, as are the other measures here."""
MAX_SLOPE = 0.35


@dataclass(frozen=True)
class Band:
    left: float
    right: float
    middle: float
    body: float
    slope: float = 0

    @classmethod
    def of(cls, quad: Floats) -> "Band":
        start, end = sorted(((quad[0] + quad[3]) / 2, (quad[1] + quad[2]) / 2), key=lambda point: point[0])
        across, down = (end - start).tolist()
        thickness = float(np.linalg.norm(quad[3] - quad[0]))
        # A blob that is not clearly long has no direction to speak of.
        if across < 3.5 * thickness or abs(down) > MAX_SLOPE * across:
            box = Box.around(quad)
            return cls(box.left, box.right, box.centre[1], max(thickness, 0.6 * abs(down)))
        return cls(float(start[0]), float(end[0]), float(start[1] + end[1]) / 2, thickness, down / across)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def box(self) -> Box:
        return Box(self.left, self.middle - self.body / 2, self.right, self.middle + self.body / 2)

    def y_at(self, x: float) -> float:
        return self.middle + self.slope * (x - (self.left + self.right) / 2)

    def between(self, left: float, right: float) -> "Band":
        return replace(self, left=left, right=right, middle=self.y_at((left + right) / 2))

    def split(self, cuts: Sequence[float]) -> list["Band"]:
        return [self.between(left, right) for left, right in pairwise([self.left, *cuts, self.right])]

    def quad(self, above: float, below: float) -> Quad:
        """With its ends square to its slope."""
        sides = ((self.left, -above), (self.right, -above), (self.right, below), (self.left, below))
        return as_quad((x - self.slope * down, self.y_at(x) + down) for x, down in sides)


def with_steady_slopes(bands: Sequence[Band]) -> list[Band]:
    """A short band's own slope is mostly the shape of its letters, so it follows the long bands near it."""
    long = [band for band in bands if band.width > 14 * band.body]

    def steadied(band: Band) -> Band:
        nearest = sorted(long, key=lambda other: abs(other.middle - band.middle))[:3]
        slope = float(np.median([other.slope for other in nearest])) if nearest else 0
        return replace(band, slope=slope) if abs(band.slope - slope) * band.width < 0.7 * band.body else band

    return [band if band.width > 14 * band.body else steadied(band) for band in bands]


def _crosses(rule: Box, band: Band, left: float, right: float) -> bool:
    x = rule.centre[0]
    return left < x < right and rule.top < band.y_at(x) - band.body / 2 and rule.bottom > band.y_at(x) + band.body / 2


def room_beside(band: Band, rules: Sequence[Box], left: float, right: float) -> tuple[float, float]:
    """`left` and `right`, drawn in to the upright rules on either side of the band."""
    centre = (band.left + band.right) / 2
    near = [rule for rule in rules if _crosses(rule, band, left, right)]
    return (
        max([left, *(rule.right for rule in near if rule.centre[0] < centre)]),
        min([right, *(rule.left for rule in near if rule.centre[0] >= centre)]),
    )


def split_at_rules(bands: Sequence[Band], rules: Sequence[Box]) -> list[Band]:
    parts = []
    for band in bands:
        cuts = sorted(rule.centre[0] for rule in rules if _crosses(rule, band, band.left, band.right))
        parts += [part for part in band.split(cuts) if not cuts or part.width > 0.6 * band.body]
    return parts


def _joined(first: Band, second: Band) -> Band:
    weights = np.repeat([first.width, second.width], 2) + 1
    xs = np.array([first.left, first.right, second.left, second.right])
    ys = np.array(
        [first.y_at(first.left), first.y_at(first.right), second.y_at(second.left), second.y_at(second.right)]
    )
    left, right = first.left, max(first.right, second.right)
    body = float(np.average(np.repeat([first.body, second.body], 2), weights=weights))
    x, y = np.average(xs, weights=weights), np.average(ys, weights=weights)
    slope = first.slope
    if right - left > 14 * body:
        slope = float((weights * (xs - x)) @ (ys - y) / ((weights * (xs - x)) @ (xs - x)))
    return Band(left, right, float(y + slope * ((left + right) / 2 - x)), body, slope)


def join_fragments(bands: Sequence[Band], rules: Sequence[Box]) -> list[Band]:
    lines: list[Band] = []
    for band in sorted(bands, key=lambda each: each.left):
        for index, line in enumerate(lines):
            small, large = sorted((line.body, band.body))
            gap = band.left - line.right
            if gap > MAX_GAP * large or abs(line.y_at(band.left) - band.y_at(band.left)) > 0.55 * large:
                continue
            ruled = any(_crosses(rule, band, line.right - small / 2, band.left + small / 2) for rule in rules)
            if not ruled and (large < 2 * small or gap < small):
                lines[index] = _joined(line, band)
                break
        else:
            lines.append(band)
    return lines
