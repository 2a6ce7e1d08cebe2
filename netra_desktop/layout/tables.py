"""Tables as blocks: lines put into ruled cells, or cells made from the lines' own rows and columns."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

import numpy as np

from netra_desktop.document.geometry import Box
from netra_desktop.layout.items import Block, GridCell, Item, columns_of, in_rows, is_centred, letter_height, rows_of

Cells = dict[GridCell, list[Item]]
FEWEST_ROWS = 3


def _as_block(cells: Cells) -> Block:
    ordered = {cell: in_rows(cells[cell]) for cell in sorted(cells, key=lambda cell: (cell.row, cell.column))}
    return Block([item for items in ordered.values() for item in items], ordered)


def _row_edges(items: Sequence[Item], top: float, bottom: float) -> list[float]:
    """Where a table's rows part when no rule says so. A printed row that only carries on words is no row."""
    rows = rows_of(items)
    counts = sorted(map(len, rows))
    full = max(2, 0.6 * counts[3 * len(counts) // 4])
    boxes = [Box.union(item.box for item in row) for row in rows]
    opens = [len(row) >= full or any(item.is_figure for item in row) for row in rows]
    edges = [
        (above.bottom + below.top) / 2 for (above, below), new in zip(pairwise(boxes), opens[1:], strict=True) if new
    ]
    return [top, *edges, bottom]


def _with_printed_rows(cells: Cells) -> Cells:
    """Parts each ruled row in which a cell holds several rows of figures."""
    edges: dict[int, list[float]] = {}
    for row, group in groupby(cells, key=lambda cell: cell.row):
        own = [cell for cell in group if cell.rows == 1]
        if any(len(rows_of(item for item in cells[cell] if item.is_figure)) > 1 for cell in own):
            edges[row] = _row_edges([item for cell in own for item in cells[cell]], -np.inf, np.inf)
    count = max(cell.row + cell.rows for cell in cells)
    firsts = np.cumsum([0, *(len(edges.get(row, "..")) - 1 for row in range(count))]).tolist()
    parted: Cells = {}
    for cell, items in cells.items():
        first = firsts[cell.row]
        if cell.rows > 1 or cell.row not in edges:
            parted[cell._replace(row=first, rows=firsts[cell.row + cell.rows] - first)] = items
            continue
        for step, (top, bottom) in enumerate(pairwise(edges[cell.row])):
            box = cell.box._replace(top=max(top, cell.box.top), bottom=min(bottom, cell.box.bottom))
            inside = [item for item in items if top <= item.box.centre[1] < bottom]
            parted[cell._replace(box=box, row=first + step)] = inside
    return parted


def _parted(cell: GridCell, items: list[Item], starts: Mapping[int, float], *, across: bool) -> Cells:
    """Cut at each of the table's own rows or columns that runs through the cell and through none of its lines."""
    axis, first, count = (0, cell.column, cell.columns) if across else (1, cell.row, cell.rows)
    cuts = [
        (at, starts[at])
        for at in range(first + 1, first + count)
        if at in starts and not any(item.box[axis] + 2 < starts[at] < item.box[axis + 2] - 2 for item in items)
    ]
    parts: Cells = {}
    for (at, start), (next_at, end) in pairwise([(first, cell.box[axis]), *cuts, (first + count, cell.box[axis + 2])]):
        if across:
            parts[cell._replace(box=cell.box._replace(left=start, right=end), column=at, columns=next_at - at)] = []
        else:
            parts[cell._replace(box=cell.box._replace(top=start, bottom=end), row=at, rows=next_at - at)] = []
    for item in items:
        list(parts.values())[bisect([place for _, place in cuts], item.box.centre[axis])].append(item)
    return parts


def _with_lost_rules(cells: Cells) -> Cells:
    """Parts a merged cell whose lines stand side by side in the table's columns, or one in each of its rows."""
    lefts, tops = {cell.column: cell.box.left for cell in cells}, {cell.row: cell.box.top for cell in cells}
    parted: Cells = {}
    for cell, items in cells.items():
        rows = rows_of(items)
        is_several_rows = len(rows) > 1 and (
            len(rows) == cell.rows or len(rows) > 4 or sum(item.is_figure for item in items) > 1
        )
        for part, inside in _parted(cell, items, tops if is_several_rows else {}, across=False).items():
            parted |= _parted(part, inside, lefts if any(len(row) > 1 for row in rows) else {}, across=True)
    return dict(sorted(parted.items(), key=lambda each: (each[0].row, each[0].column)))


def _goes_on_outside(inside: Sequence[Item], outside: Sequence[Item]) -> bool:
    """Whether most of its rows have more lines beside them, as when only some of a pale table's rules were seen."""
    middles = np.array([item.box.centre[1] for item in outside])
    rows = rows_of(inside)
    longer = sum(bool((abs(middles - row[0].box.centre[1]) < 0.4 * row[0].box.height).any()) for row in rows)
    return longer >= max(FEWEST_ROWS, 0.7 * len(rows))


def ruled_table(grid: Sequence[GridCell], items: Sequence[Item], outlines: Sequence[Box]) -> Block | None:
    """A table of the `items` that lie in its cells, if they are enough to call it a table.

    `outlines` are those of all the page's grids.
    """
    if not items:
        return None
    boxes, centres = np.array([cell.box for cell in grid]), np.array([item.box.centre for item in items])
    # How far inside each cell each line is, since the boxes of slanted cells overlap.
    depths = np.minimum(centres[:, None] - boxes[:, :2], boxes[:, 2:] - centres[:, None]).min(2)
    cells: Cells = {cell: [] for cell in grid}
    outline = Box.union(cell.box for cell in grid)
    for item, nearest in zip(items, depths.argmax(1).tolist(), strict=True):
        if outline.holds(item.box.centre):
            cells[grid[nearest]].append(item)
    filled = [cell for cell in grid if cells[cell]]
    if (len(filled) < 3 and sum(map(len, cells.values())) < 2 * FEWEST_ROWS) or len(
        {cell.column for cell in filled}
    ) < 2:
        return None
    outside = [item for item in items if not any(each.holds(item.box.centre) for each in outlines)]
    if _goes_on_outside([item for cell in filled for item in cells[cell]], outside):
        return None
    # Boxes for one character each are no table: their lines run across them.
    if 2 * sum(item.box.width > 1.5 * cell.box.width for cell in filled for item in cells[cell]) > len(filled):
        return None
    return _as_block(_with_printed_rows(_with_lost_rules(cells)))


def borderless_table(items: Sequence[Item]) -> Block | None:
    """`items` have gutters that run down through all of them."""
    columns, rows = columns_of(items), rows_of(items)
    shared = [row for row in rows if len(row) > 1]
    of_figures = sum(
        sum(item.is_figure for item in column) >= max(FEWEST_ROWS, 0.6 * len(column)) for column in columns
    )
    if len(shared) < max(FEWEST_ROWS, 0.35 * len(rows)):
        return None
    wide = sum(len(row) > 2 for row in rows) >= FEWEST_ROWS
    if not of_figures and (not wide or any(map(is_centred, columns))):
        return None
    margin, outline = letter_height(items), Box.union(item.box for item in items)
    ys = _row_edges(items, outline.top - margin, outline.bottom + margin)
    spans = [Box.union(item.box for item in column) for column in columns]
    xs = [outline.left - margin, *((a.right + b.left) / 2 for a, b in pairwise(spans)), outline.right + margin]
    cells: Cells = {}
    for at, (column, (left, right)) in enumerate(zip(columns, pairwise(xs), strict=True)):
        own = [GridCell(Box(left, top, right, bottom), row, at) for row, (top, bottom) in enumerate(pairwise(ys))]
        cells |= {cell: [] for cell in own}
        for item in column:
            cells[own[int(np.searchsorted(ys, item.box.centre[1])) - 1]].append(item)
    return _as_block(cells)
