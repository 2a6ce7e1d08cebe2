"""The edges between which text is set, and how a row stands between them."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from statistics import median

from netra_desktop.document.geometry import Box
from netra_desktop.structure.rows import Row, usual_size

SLACK = 1.5
"""In letter heights: edges this near are one, on a page that is skewed or curved."""
LONG_ROW = 14
"""In letter heights. Shorter rows are not the wrapped lines of a paragraph."""
FEWEST_COLUMN_ROWS = 5
ASIDE = 0.36
"""Of the column's width. A row that starts farther in is placed, not indented."""


class Alignment(Enum):
    LEFT = auto()
    CENTRE = auto()
    RIGHT = auto()
    JUSTIFIED = auto()


def _shared_edge(edges: Sequence[float], slack: float) -> float:
    """The first that another row shares, so that a stray mark in the margin does not count."""
    for edge in edges[: 1 + len(edges) // 4]:
        if len(near := [each for each in edges if abs(each - edge) < slack]) > 1:
            return median(near)
    return edges[0]


def text_edges(rows: Sequence[Row]) -> tuple[float, float]:
    slack = SLACK * usual_size(rows)
    left = _shared_edge(sorted(row.box.left for row in rows), slack)
    right = _shared_edge(sorted((row.box.right for row in rows), reverse=True), slack)
    long = [row.box for row in rows if row.box.width > 0.8 * (right - left) and "\t" not in row.text]
    return min([left, *(box.left for box in long)]), max([right, *(box.right - 2 * slack for box in long)])


def share_axis(first: Row, second: Row) -> bool:
    return abs(first.box.centre[0] - second.box.centre[0]) < SLACK * max(first.size, second.size)


def is_centred_pair(first: Row, second: Row) -> bool:
    """Whether they share a middle though their lengths differ, which rarely happens by chance."""
    return share_axis(first, second) and abs(first.box.width - second.box.width) > 3 * SLACK * first.size


def centred_rows(rows: Sequence[Row], column: Box) -> set[Row]:
    def off_centre(row: Row) -> float:
        return abs(row.box.centre[0] - column.centre[0]) / max(column.width, 1)

    def starts_with_others(row: Row) -> bool:
        """It stands at a paragraph's or a list's indent, and ends where it does by chance."""
        aligned = (each for each in rows if abs(each.box.left - row.box.left) < 0.7 * row.size)
        return any(not share_axis(each, row) for each in aligned) and row.box.left < column.left + 0.3 * column.width

    def has_centred_neighbour(at: int) -> bool:
        return any(
            is_centred_pair(rows[at], each) and each.box.width < 0.9 * column.width
            for each in rows[max(at - 1, 0) : at + 2]
        )

    # A paragraph's first row, indented and a little short, is in the middle by chance.
    clear = (
        row
        for at, row in enumerate(rows)
        if row.is_prominent or row.box.width < 0.7 * column.width or has_centred_neighbour(at)
    )
    inset = (row for row in clear if row.box.left > column.left + 2 * row.size and "\t" not in row.text)
    centred = {
        row
        for row in inset
        if row.box.right < column.right - 2 * row.size
        and off_centre(row) < (0.07 if row.is_prominent else 0.035)
        and (not starts_with_others(row) or (row.is_prominent and off_centre(row) < 0.02))
    }
    # A heading's longest rows fill the column.
    for run in (rows, rows[::-1]):
        for before, row in pairwise(run):
            if before in centred and before.is_prominent and row.is_prominent and share_axis(before, row):
                centred.add(row)
    return centred
