"""Which boxes on a page lie over the same ink, whichever way their lines run."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import median
from typing import NamedTuple

from netra_desktop.document.geometry import Box, Point, Quad, between, size_of

CELLS_A_SIDE = 200
"""The most cells along a side of the grid, so that one box round a whole page of tiny ones stays cheap."""


class Grid:
    """Finds the quads near another, without looking at them all."""

    def __init__(self, quads: Sequence[Quad]) -> None:
        self._boxes = [Box.around(quad) for quad in quads]
        whole = Box.union(self._boxes) if quads else Box(0, 0, 0, 0)
        thickness = median(min(size_of(quad)) for quad in quads) if quads else 0
        self._step = max(2 * thickness, max(whole.width, whole.height) / CELLS_A_SIDE, 16)
        self._cells: dict[tuple[int, int], list[int]] = defaultdict(list)
        for index, box in enumerate(self._boxes):
            for cell in self._cells_of(box):
                self._cells[cell].append(index)

    def _cells_of(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(side // self._step) for side in box)
        return product(range(left, right + 1), range(top, bottom + 1))

    def near(self, quad: Quad) -> list[int]:
        """The indexes, in order, of those whose outlines meet that of `quad`."""
        box = Box.around(quad)
        found = {index for cell in self._cells_of(box) for index in self._cells.get(cell, ())}
        return sorted(
            index
            for index in found
            if box.shared_width(self._boxes[index]) > 0 and box.shared_height(self._boxes[index]) > 0
        )


class Overlap(NamedTuple):
    start: float
    end: float
    """Where it starts and ends, as shares of the line's length."""
    depth: float
    """The share of the line's height."""
    thickness: float
    """The thickness of the other box, across the line, in heights of the line."""

    @property
    def is_level(self) -> bool:
        """Lines that are set close overlap their neighbours too, but by less."""
        return self.depth > 0.5 * min(self.thickness, 1)


def _middle(quad: Quad) -> tuple[Point, Point]:
    return between(quad[0], quad[3], 0.5), between(quad[1], quad[2], 0.5)


def overlap(line: Quad, other: Quad) -> Overlap:
    """What `other` covers of `line`, measured along and across that line."""
    (x0, y0), (x1, y1) = _middle(line)
    length, height = max(math.hypot(x1 - x0, y1 - y0), 1), max(size_of(line)[1], 1)
    along, down = (x1 - x0) / length, (y1 - y0) / length

    def placed(point: Point) -> Point:
        x, y = point[0] - x0, point[1] - y0
        return x * along + y * down, y * along - x * down

    outline = Box.around(map(placed, other))
    start, end = max(outline.left, 0), min(outline.right, length)
    top, bottom = outline.top, outline.bottom
    (u0, v0), (u1, v1) = map(placed, _middle(other))
    if abs(u1 - u0) > abs(v1 - v0):
        # At the place where they meet: a slight angle between long lines would inflate the outline.
        centre, half = v0 + (v1 - v0) * ((start + end) / 2 - u0) / (u1 - u0), size_of(other)[1] / 2
        top, bottom = centre - half, centre + half
    depth = max(min(bottom, height / 2) - max(top, -height / 2), 0) if end > start else 0
    return Overlap(start / length, max(start, end) / length, depth / height, (bottom - top) / height)


def share_covered(quad: Quad, other: Quad) -> float:
    """The share of the area of `quad` that `other` covers."""
    found = overlap(quad, other)
    return (found.end - found.start) * found.depth
