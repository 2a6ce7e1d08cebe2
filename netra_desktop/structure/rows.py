"""A page's lines as printed rows and filled tables, on the upright sheet."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import median

from netra_desktop.document.geometry import Box, centre_of, encloses, quarter_turns, size_of, turned
from netra_desktop.document.model import Cell, Line, Page
from netra_desktop.document.sheet import Sheet

LINE_HEIGHT = 2.6
"""Of a line's box, in letter heights. It gives the size of a line that a person drew."""
TAB_GAP = 4
"""In letter heights. Justified text has narrower spaces."""
SENTENCE_ENDS = ("។", "៕", "៖", ":", ".", ";", "!", "?")


def letter_height(line: Line) -> float:
    return line.style.size or max(size_of(line.quad)[1] / LINE_HEIGHT, 1)


@dataclass(eq=False)
class Row:
    """Lines that stand level in one block, from the left."""

    lines: list[Line]
    boxes: list[Box]
    order: int
    """The place of its first line in the page's reading order."""
    is_upright: bool = True

    @cached_property
    def size(self) -> float:
        return letter_height(self.longest)

    @cached_property
    def longest(self) -> Line:
        return max(self.lines, key=lambda line: len(line.text))

    @cached_property
    def box(self) -> Box:
        """Round the plain letters. The marks above and below them reach into the next rows."""
        middle = median(box.centre[1] for box in self.boxes)
        left, right = min(box.left for box in self.boxes), max(box.right for box in self.boxes)
        return Box(left, middle - 0.6 * self.size, right, middle + 0.6 * self.size)

    @cached_property
    def gaps(self) -> list[str]:
        """What stands before each line."""
        return ["", *("\t" if b.left - a.right > TAB_GAP * self.size else " " for a, b in pairwise(self.boxes))]

    @cached_property
    def text(self) -> str:
        return "".join(gap + line.text for gap, line in zip(self.gaps, self.lines, strict=True))

    @property
    def is_prominent(self) -> bool:
        return self.longest.style.moul or self.longest.style.bold

    @property
    def ends_sentence(self) -> bool:
        return self.text.rstrip("\"”»)' ").endswith(SENTENCE_ENDS)


@dataclass(eq=False)
class FilledTable:
    boxes: dict[Cell, Box]
    cells: dict[Cell, list[Row]] = field(default_factory=dict)
    """The printed rows in each cell."""
    order: int = 0

    @cached_property
    def box(self) -> Box:
        return Box.union(self.boxes.values())

    @property
    def shape(self) -> tuple[int, int]:
        """Its numbers of rows and columns."""
        return max(each.row + each.rows for each in self.cells), max(each.column + each.columns for each in self.cells)

    @property
    def rows(self) -> list[Row]:
        return [row for rows in self.cells.values() for row in rows]

    def printed(self, cell: Cell) -> str:
        return "\n".join(" ".join(line.text for line in row.lines) for row in self.cells[cell])


Unit = Row | FilledTable


def reading_sheet(page: Page) -> Sheet:
    """The sheet, turned so that most of its text is upright, as for a table that is printed sideways."""
    letters: Counter[int] = Counter({0: 0})
    level = quarter_turns(page.corners)
    for line in page.lines:
        letters[(quarter_turns(line.quad) - level) % 4] += len(line.text)
    [(quarters, _)] = letters.most_common(1)
    return Sheet(turned(page.corners, quarters)) if quarters else page.sheet


def _extends(row: Row, line: Line, box: Box) -> bool:
    last, size = row.boxes[-1], letter_height(line)
    is_next = row.is_upright and last.is_level_with(box) and box.left > last.centre[0]
    blocks = {line.block, row.lines[-1].block} - {None}
    return is_next and (len(blocks) < 2 or box.left - last.right < TAB_GAP * size)


def _add(units: list[Row] | list[Unit], line: Line, order: int, sheet: Sheet) -> None:
    box, is_upright = sheet.box(line.quad), quarter_turns(line.quad) == quarter_turns(sheet.corners)
    if units and isinstance(last := units[-1], Row) and is_upright and _extends(last, line, box):
        last.lines.append(line)
        last.boxes.append(box)
    else:
        units.append(Row([line], [box], order, is_upright))


def _sorted_out(page: Page, sheet: Sheet) -> tuple[list[Unit], list[FilledTable]]:
    tables = [
        FilledTable({cell: Box.around(sheet.upright(cell.quad)) for cell in table}, {cell: [] for cell in table})
        for table in page.tables
        if table
    ]
    cells = [(Box.around(cell.quad), cell, table) for table in tables for cell in table.cells]
    units: list[Unit] = []
    for order, line in (each for each in enumerate(page.lines) if each[1].text):
        centre = centre_of(line.quad)
        homes = ((cell, table) for box, cell, table in cells if box.holds(centre) and encloses(cell.quad, centre))
        cell, table = next(homes, (None, None))
        if table and table not in units:
            table.order = order
            units.append(table)
        _add(table.cells[cell] if table and cell else units, line, order, sheet)
    return units, tables


def units_of(page: Page, sheet: Sheet) -> list[Unit]:
    """Its rows and tables in reading order. A table with no text is left out."""
    return _sorted_out(page, sheet)[0]


def tables_of(page: Page) -> list[FilledTable]:
    return _sorted_out(page, reading_sheet(page))[1] if page.tables else []


def upright_rows(units: Iterable[Unit]) -> list[Row]:
    return [each for each in units if isinstance(each, Row) and each.is_upright]


def usual_size(rows: Iterable[Row]) -> float:
    """The letter height of most of the text, or zero if there is none."""
    return median([row.size for row in rows for _ in range(1 + len(row.text) // 8)] or [0])
