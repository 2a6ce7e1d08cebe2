"""What layout works on: bare boxes on an upright sheet, and the rows and gutters that they form."""

import re
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from netra_desktop.document.geometry import Box

_FIGURE = re.compile(r"[-+(]*[ )]*[$€£]? ?\d[-\d .,/%()*]*[$៛€£]?|[-–_]")
_RECIPIENTS = re.compile(r"\W*(កន្លែងទទួល|ច(ម្|ំ)លងជូន)")


class Item(NamedTuple):
    """A line's plain letters, without the marks above and below them."""

    box: Box
    number: int
    text: str = ""

    @property
    def is_figure(self) -> bool:
        """A number or date alone, or the dash that stands for none."""
        return bool(_FIGURE.fullmatch(self.text))


class GridCell(NamedTuple):
    box: Box
    row: int
    column: int
    rows: int = 1
    columns: int = 1


class Block(NamedTuple):
    """Lines that are read together, in their order."""

    items: list[Item]
    cells: dict[GridCell, list[Item]] | None = None
    """Its cells, if it is a table."""

    @property
    def box(self) -> Box:
        return Box.union(each.box for each in self.cells or self.items)


def letter_height(items: Iterable[Item]) -> float:
    return median(min(item.box.height, max(item.box.width, item.box.height / 2)) for item in items)


def rows_of(items: Iterable[Item]) -> list[list[Item]]:
    """Printed rows from the top, each from the left."""
    rows: list[list[Item]] = []
    for item in sorted(items, key=lambda each: each.box.centre[1]):
        row = rows[-1] if rows else []
        nearest = max(row, key=lambda other: other.box.shared_width(item.box), default=None)
        if (
            nearest
            and nearest.box.shared_width(item.box) < 0.5 * item.box.height
            and nearest.box.shared_height(item.box) > 0.15 * min(nearest.box.height, item.box.height)
        ):
            row.append(item)
        else:
            rows.append([item])
    return [sorted(row, key=lambda each: each.box.left) for row in rows]


def in_rows(items: Iterable[Item]) -> list[Item]:
    return [item for row in rows_of(items) for item in row]


def spans_of(spans: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """The stretches that `spans` cover, from the left. What lies between two of them is a gutter."""
    merged: list[tuple[float, float]] = []
    for left, right in sorted(spans):
        if merged and left < merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], right)
        else:
            merged.append((left, right))
    return merged


def columns_of(items: Sequence[Item]) -> list[list[Item]]:
    spans = spans_of((item.box.left, item.box.right) for item in items)
    return [[item for item in items if left <= item.box.centre[0] <= right] for left, right in spans]


def is_centred(items: Sequence[Item]) -> bool:
    """Whether lines of different lengths share a middle, and no edge."""
    if len(items) < 2:
        return False

    def spread(places: list[float]) -> float:
        usual = median(places)
        return sum(abs(place - usual) for place in places) / len(places)

    lefts, rights = spread([item.box.left for item in items]), spread([item.box.right for item in items])
    middles = spread([item.box.centre[0] for item in items])
    return min(lefts, rights) > max(1.3 * middles, 0.25 * letter_height(items))


def is_recipients(items: Sequence[Item]) -> bool:
    """The list that closes a letter. It stands beside the signature, and is read after it."""
    return len(items) > 1 and bool(_RECIPIENTS.match(items[0].text))


def is_prose(items: Sequence[Item]) -> bool:
    """Whether most lines fill a column that is many letters wide."""
    width = Box.union(item.box for item in items).width
    full = sum(item.box.width > 0.8 * width and not item.is_figure for item in items)
    return full >= max(3, 0.5 * len(items)) and width > 13 * letter_height(items)
