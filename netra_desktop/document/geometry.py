"""Quadrilaterals on a page. Corners run top left, top right, bottom right, bottom left, as the text is read."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]
Quad = tuple[Point, Point, Point, Point]


class Box(NamedTuple):
    """A level rectangle, on the upright sheet."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Iterable[float]]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(float(min(xs)), float(min(ys)), float(max(xs)), float(max(ys)))

    @classmethod
    def union(cls, boxes: Iterable["Box"]) -> "Box":
        return cls.around(corner for box in boxes for corner in box.quad)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def quad(self) -> Quad:
        return (self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def shared_width(self, other: "Box") -> float:
        """Negative when there is a gap."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Box") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def share_within(self, other: "Box") -> float:
        return max(self.shared_width(other), 0) * max(self.shared_height(other), 0) / max(self.width * self.height, 1)

    def is_level_with(self, other: "Box") -> bool:
        return self.shared_height(other) > 0.5 * min(self.height, other.height)


def as_quad(points: Iterable[Iterable[float]]) -> Quad:
    first, second, third, fourth = ((round(10 * float(x)) / 10, round(10 * float(y)) / 10) for x, y in points)
    return first, second, third, fourth


def size_of(quad: Quad) -> tuple[float, float]:
    a, b, c, d = quad
    return (math.dist(a, b) + math.dist(d, c)) / 2, (math.dist(a, d) + math.dist(b, c)) / 2


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def centre_of(quad: Quad) -> Point:
    return between(between(quad[0], quad[2], 0.5), between(quad[1], quad[3], 0.5), 0.5)


def encloses(quad: Quad, point: Point) -> bool:
    """Whether a convex quad holds the point."""
    x, y = point
    turns = [(x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for (x0, y0), (x1, y1) in pairwise((*quad, quad[0]))]
    return min(turns) >= 0 or max(turns) <= 0


def stretch_of(quad: Quad, start: float, end: float) -> Quad:
    """The part of a line between two shares of its length."""
    a, b, c, d = quad
    return as_quad((between(a, b, start), between(a, b, end), between(d, c, end), between(d, c, start)))


def turned(quad: Quad, quarters: int) -> Quad:
    """The same outline, read so that what it holds appears turned clockwise."""
    return as_quad(quad[(corner - quarters) % 4] for corner in range(4))


def quarter_turns(quad: Quad) -> int:
    """How many clockwise quarter turns of the page bring this quad nearest to upright."""
    (x0, y0), (x1, y1) = quad[:2]
    return round(-math.atan2(y1 - y0, x1 - x0) / (math.pi / 2)) % 4
