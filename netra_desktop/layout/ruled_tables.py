"""Ruled tables, from the spaces that rules enclose."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from netra_desktop.document.geometry import Box
from netra_desktop.document.images import Grey
from netra_desktop.document.sheet import Matrix
from netra_desktop.layout.items import GridCell

DRAWN_LETTER_HEIGHT = 6
"""Pixels, in the drawing of the rules."""
REACH = 0.75
"""In letter heights. Old copies break their rules, so each is drawn longer by this much."""


def _starts(edges: Iterable[float], tolerance: float) -> list[float]:
    ordered = sorted(edges)
    return [edge for before, edge in zip([-np.inf, *ordered], ordered, strict=False) if edge - before > tolerance]


def _grid(spaces: Sequence[Box], letter_height: float) -> list[GridCell]:
    lefts = _starts((space.left for space in spaces), 0.9 * letter_height)
    tops = _starts((space.top for space in spaces), 0.7 * letter_height)
    grid, taken = [], set[tuple[int, int]]()
    for space in sorted(spaces, key=lambda each: each.width * each.height):
        row, column = bisect(tops, space.top) - 1, bisect(lefts, space.left) - 1
        rows = max(bisect(tops, space.bottom - letter_height) - row, 1)
        columns = max(bisect(lefts, space.right - letter_height) - column, 1)
        places = {(row + down, column + across) for down in range(rows) for across in range(columns)}
        if not places & taken:
            grid.append(GridCell(space, row, column, rows, columns))
            taken |= places
    return sorted(grid, key=lambda cell: (cell.row, cell.column))


def _spaces(network: Grey, ends: NDArray[np.int32]) -> Iterator[Box]:
    """A table may be open at its sides, or run on to the next page, so its outline counts as a rule."""
    closed = cv2.dilate(network, np.ones((3, 3), np.uint8))
    hull = cv2.convexHull(ends)
    cv2.polylines(closed, [hull], True, 1, 2)
    inside = cv2.fillConvexPoly(np.zeros_like(closed), hull, 1)
    _, _, stats, _ = cv2.connectedComponentsWithStats(cv2.subtract(inside, closed), connectivity=4)
    for x, y, width, height, area in stats[1:].tolist():
        if min(width, height) > 0.85 * DRAWN_LETTER_HEIGHT and area > 0.6 * width * height:
            yield Box(x - 1.5, y - 1.5, x + width + 1.5, y + height + 1.5)


def find_grids(rules: Matrix, letter_height: float) -> list[list[GridCell]]:
    """`rules` is (rule, end, 2). A grid has two columns or more."""
    if len(rules) < 3:
        return []
    along = rules[:, 1] - rules[:, 0]
    reach = along / np.hypot(*along.T)[:, None] * REACH * letter_height
    longer = rules + np.stack([-reach, reach], 1)
    origin, scale = longer.min((0, 1)) - letter_height, DRAWN_LETTER_HEIGHT / letter_height
    ends = ((longer - origin) * scale).astype(np.int32)
    true_ends = ((rules.reshape(-1, 2) - origin) * scale).astype(np.int32)
    drawing = np.zeros(ends.max((0, 1))[::-1] + DRAWN_LETTER_HEIGHT, np.uint8)
    cv2.polylines(drawing, list(ends), False, 1)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(drawing, np.ones((3, 3), np.uint8)))
    grids = []
    for label in range(1, count):
        x, y, width, height, _ = stats[label].tolist()
        if min(width, height) > 2 * DRAWN_LETTER_HEIGHT:
            window = slice(y, y + height), slice(x, x + width)
            own = true_ends[labels[true_ends[:, 1], true_ends[:, 0]] == label]
            spaces = _spaces(drawing[window] & (labels[window] == label), own - (x, y))
            boxes = [Box.around(np.add(space.quad, (x, y)) / scale + origin) for space in spaces]
            grids.append(_grid(boxes, letter_height))
    return [grid for grid in grids if any(cell.column for cell in grid)]
