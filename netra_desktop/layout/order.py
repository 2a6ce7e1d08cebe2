"""Reading order: down the page, columns and blocks one after the other, and forms and tables row by row."""

from collections.abc import Iterator, Sequence

from netra_desktop.document.geometry import Box
from netra_desktop.layout.items import (
    Block,
    Item,
    columns_of,
    is_prose,
    is_recipients,
    letter_height,
    rows_of,
    spans_of,
)
from netra_desktop.layout.stacks import is_letterhead, stacked_blocks
from netra_desktop.layout.tables import borderless_table

WIDEST_ROW_GAP = 9
"""The widest gap between two rows of one table or column, in letter heights."""
SAME_START = 1.6
"""How many letter heights higher a block may start and still be read after the one to its left."""
LETTERHEAD_HEIGHT = 6
SIGNATURE_GAP = 12
RETRIES = 6
NEARBY = 20
"""Blocks that are considered for the next place."""

Unit = list[Block]
"""Blocks whose order among themselves is fixed."""


def _gutter_run(rows: Sequence[list[Item]], start: int) -> int:
    """The end of the rows from `start` on that keep most of their gutters open."""
    spans = spans_of((item.box.left, item.box.right) for item in rows[start])
    end = start + 1
    while end < len(rows) and rows[end][0].box.top - rows[end - 1][0].box.bottom < WIDEST_ROW_GAP * letter_height(
        rows[end]
    ):
        wider = spans_of([*spans, *((item.box.left, item.box.right) for item in rows[end])])
        if len(wider) < max(2, 0.7 * len(spans)):
            break
        spans, end = wider, end + 1
    return end


def _prose_columns(items: Sequence[Item]) -> Unit | None:
    columns = columns_of(items)
    if sum(map(is_prose, columns)) < 2 or sum(item.is_figure for item in items) >= 0.2 * len(items):
        return None
    return [block for column in columns for block in arrange(column)]


def _columns_or_table(rows: Sequence[list[Item]]) -> tuple[Unit, list[Item]] | None:
    """What the rows form, and the lines that are left over."""
    items = [item for row in rows for item in row]
    if prose := _prose_columns(items):
        return prose, []
    columns = columns_of(items)
    shared = [at for at, row in enumerate(rows) if len(row) > 1]
    if not shared:
        return None
    # The last row's wrapped words belong to the table; a caption or a closing line further down does not.
    end = shared[-1] + 1
    while (
        end < len(rows)
        and rows[end][0].box.left > columns[0][0].box.right
        and _is_close_under(rows[end - 1], rows[end])
    ):
        end += 1
    inner = [item for row in rows[shared[0] : end] for item in row]
    left_over = [item for row in (*rows[: shared[0]], *rows[end:]) for item in row]
    # A caption above them may have spanned the columns' gutter.
    if prose := _prose_columns(inner):
        return prose, left_over
    table = borderless_table(inner)
    return table and ([table], left_over)


def _is_close_under(above: Sequence[Item], row: Sequence[Item]) -> bool:
    return row[0].box.top - above[0].box.bottom < 2.5 * row[0].box.height


def _units(items: Sequence[Item]) -> Iterator[Unit]:
    rows, start, tried, reached = rows_of(items), 0, 0, 0
    loose: list[Item] = []
    while start < len(rows):
        # Trying every row of a long run that is neither would take quadratic time.
        end = _gutter_run(rows, start) if start < tried + RETRIES or start >= reached else start
        if end > reached:
            tried, reached = start, end
        if end - start >= 3 and (found := _columns_or_table(rows[start:end])):
            yield found[0]
            loose += found[1]
            start = end
        else:
            loose += rows[start]
            start += 1
    yield from ([block] for block in stacked_blocks(loose))


def _carries_on(last: Box, box: Box, rival: Box, size: float) -> bool:
    """Whether `box` finishes the block before it, as a name does under a signature, while `rival` stands beside."""
    is_under = last.left < box.centre[0] < last.right + 3 * size and 0 < box.top - last.bottom < SIGNATURE_GAP * size
    is_beside = rival.shared_width(box) < 0 and rival.bottom > box.top and rival.shared_width(last) < 0.3 * last.width
    return is_under and is_beside and box.top > rival.top + SAME_START * size


def _place(unit: Unit) -> Box:
    box = Box.union(block.box for block in unit)
    return box._replace(top=box.bottom) if is_recipients(unit[0].items) else box


def _comes_first(left: Box, highest: Box, size: float, *, heads_title: bool) -> bool:
    """Whether a block is read before the highest one. An issuer must not part a motto from its title."""
    is_beside = left.top + size / 2 < highest.bottom and left.shared_width(highest) < 0
    in_letterhead = heads_title and is_beside and highest.height < LETTERHEAD_HEIGHT * size
    return left.right < highest.centre[0] and (in_letterhead or left.top < highest.top + SAME_START * size)


def _in_reading_order(units: Sequence[Unit]) -> list[Block]:
    waiting = sorted(((_place(unit), unit) for unit in units), key=lambda each: each[0].top)
    ordered: list[Block] = []
    while waiting:
        boxes, size = [box for box, _ in waiting[:NEARBY]], letter_height(waiting[0][1][0].items)
        first = boxes[0]
        heads_title = not ordered and any(abs(box.centre[0] - first.centre[0]) < 2 * size for box in boxes[1:3])
        chosen = min((box for box in boxes if _comes_first(box, first, size, heads_title=heads_title)), default=first)
        if ordered:
            last = Box.union(item.box for item in ordered[-1].items[-3:])
            size = letter_height(ordered[-1].items)
            if not is_letterhead(chosen, last, boxes, size):
                names = (box for box, unit in waiting[:NEARBY] if len(unit) == 1 and len(unit[0].items) <= 2)
                chosen = next((box for box in names if _carries_on(last, box, chosen, size)), chosen)
        ordered += waiting.pop(boxes.index(chosen))[1]
    return ordered


def arrange(items: Sequence[Item], arranged: Sequence[Unit] = ()) -> list[Block]:
    """Blocks in reading order. `arranged` are ruled tables and the like, which only need their place."""
    return _in_reading_order([*arranged, *_units(items)])
