"""Reading order: down the page, columns one after the other, and forms and tables row by row."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from netra_desktop.detection.tables import GridCell
from netra_desktop.document.geometry import Box


class Item(NamedTuple):
    """A line, or a whole table."""

    box: Box
    lines: list[int]

    @property
    def core(self) -> Box:
        """Without the marks above and below, which overlap the next line's."""
        trim = self.box.height / 4 if len(self.lines) == 1 else 0
        return self.box._replace(top=self.box.top + trim, bottom=self.box.bottom - trim)


def _rows(items: Sequence[Item]) -> list[list[Item]]:
    rows: list[list[Item]] = []
    for item in sorted(items, key=lambda each: each.box.centre[1]):
        beside = [other for other in (rows[-1] if rows else ()) if other.box.is_level_with(item.box)]
        if beside and all(other.box.shared_width(item.box) < item.box.height for other in rows[-1]):
            rows[-1].append(item)
        else:
            rows.append([item])
    return [sorted(row, key=lambda each: each.box.left) for row in rows]


def _gutters(items: Sequence[Item]) -> list[float]:
    gutters, reached = [], None
    for box in sorted(item.box for item in items):
        if reached is not None and box.left > reached - 0.2 * min(box.height, box.width):
            gutters.append((reached + box.left) / 2)
        reached = box.right if reached is None else max(reached, box.right)
    return gutters


def _is_prose_column(items: Sequence[Item]) -> bool:
    width, height = Box.union(item.box for item in items).width, median(item.box.height for item in items)
    return len(items) >= 4 and width > 5 * height and median(item.box.width for item in items) > 0.8 * width


def _are_columns(left: Sequence[Item], right: Sequence[Item]) -> bool:
    """Labels and their values share rows; prose columns, letterheads and signature blocks only do so by chance."""
    fewer, more = sorted((left, right), key=len)
    paired = sum(any(item.core.is_level_with(other.core) for other in more) for item in fewer)
    first, second = (Box.union(item.box for item in side) for side in (left, right))
    height = median(item.box.height for item in fewer)
    # Headings that hang in the margin are out of step too, but close by and between the rows.
    beside = sum(any(item.box.shared_height(other.box) > 0.3 * height for other in more) for item in fewer)
    stand_apart = beside >= 0.6 * len(fewer) or second.left - first.right > 3 * height
    if len(fewer) >= 2 and paired < 0.6 * len(fewer) and stand_apart and first.shared_height(second) > 0:
        return True
    nearest = [_beside_gutter(left, -1), _beside_gutter(right, 0)]
    return all(map(_is_prose_column, nearest))


def _beside_gutter(items: Sequence[Item], end: int) -> list[Item]:
    gutters = _gutters(items)
    return [item for item in items if not gutters or (item.box.centre[0] > gutters[end]) == (end == -1)]


def _follows(block: Sequence[Item], row: Sequence[Item]) -> bool:
    return row[0].box.top - max(item.box.bottom for item in block) < 2.5 * min(item.box.height for item in row)


def _ordered(items: Sequence[Item]) -> list[Item]:
    rows = _rows(items)
    ordered: list[Item] = []
    start = 0
    while start < len(rows):
        block, end = list(rows[start]), start + 1
        # Take rows for as long as some gutter runs down through all of them.
        while end < len(rows) and _follows(block, rows[end]) and _gutters([*block, *rows[end]]):
            block, end = [*block, *rows[end]], end + 1
        for gutter in _gutters(block):
            left = [item for item in block if item.box.centre[0] < gutter]
            right = [item for item in block if item.box.centre[0] >= gutter]
            if left and right and _are_columns(left, right):
                ordered += _ordered(left) + _ordered(right)
                start = end
                break
        else:
            ordered += rows[start]
            start += 1
    return ordered


def reading_order(boxes: Sequence[Box], tables: Sequence[Sequence[GridCell]] = ()) -> list[int]:
    free = {index: Item(box, [index]) for index, box in enumerate(boxes)}
    blocks = []
    for table in tables:
        outline = Box.union(cell.box for cell in table)
        inside: dict[GridCell, list[Item]] = {cell: [] for cell in table}
        for index in [index for index, item in free.items() if outline.holds(item.box.centre)]:
            inside[max(table, key=lambda cell: boxes[index].share_within(cell.box))].append(free.pop(index))
        blocks.append(Item(outline, [item.lines[0] for cell in table for row in _rows(inside[cell]) for item in row]))
    return [index for item in _ordered([*free.values(), *blocks]) for index in item.lines]
