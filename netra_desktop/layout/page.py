"""The layout of a whole sheet: its cards and sideways parts, each laid out the right way up."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netra_desktop.detection.text_line import TextLine
from netra_desktop.document.geometry import Box, Quad, as_quad, turned
from netra_desktop.document.model import Cell, Region, RegionKind
from netra_desktop.document.sheet import Matrix, Sheet, project
from netra_desktop.layout.items import Block, Item, letter_height
from netra_desktop.layout.margins import page_numbers, running_head
from netra_desktop.layout.order import Unit, arrange
from netra_desktop.layout.ruled_tables import find_grids
from netra_desktop.layout.tables import ruled_table

FEWEST_CARD_LINES = 3


class Table(NamedTuple):
    cells: list[Cell]
    block: Block


class Layout(NamedTuple):
    """A page's blocks and tables, in the sheet's pixels."""

    blocks: list[list[int]]
    """The lines' numbers, in reading order."""
    tables: list[Table]
    regions: list[Region]


class _Frame:
    """A part of the sheet as it looks when its own text is upright."""

    def __init__(self, corners: Quad, lines: Sequence[TextLine], texts: Sequence[str], rules: Matrix) -> None:
        self.sheet = Sheet(corners)
        self._lines, self._texts, self.rules = lines, texts, project(self.sheet.to_upright, rules)

    def line(self, number: int) -> TextLine:
        return self._lines[number].moved(self.sheet.to_upright)

    def items(self, numbers: Sequence[int]) -> list[Item]:
        return [Item(self.line(number).box, number, self._texts[number]) for number in numbers]

    def region(self, kind: RegionKind, items: Sequence[Item]) -> Region:
        box = Box.around(corner for item in items for corner in self.line(item.number).quad)
        return Region(kind, self.sheet.source(box.quad))

    def table(self, block: Block) -> Table:
        return Table([Cell(self.sheet.source(cell.box.quad), *cell[1:]) for cell in block.cells or ()], block)


def quarters_of(line: TextLine) -> int:
    """The turns of `geometry.turned` that make the line upright."""
    return round(-math.atan2(line.direction[1], line.direction[0]) / (math.pi / 2)) % 4


def _upright_cards(cards: Sequence[Region], lines: Sequence[TextLine]) -> list[tuple[Quad, list[int]]]:
    found, taken = [], set[int]()
    for card in cards:
        sheet = Sheet(card.quad)
        centres = project(sheet.to_upright, [line.centre for line in lines])
        inside = ((centres > 0) & (centres < (sheet.width, sheet.height))).all(1)
        numbers = [number for number in np.flatnonzero(inside).tolist() if number not in taken]
        if len(numbers) >= FEWEST_CARD_LINES:
            along = np.sum([lines[number].direction * lines[number].length for number in numbers], 0)
            ways = (turned(card.quad, quarters) for quarters in range(4))
            found.append((max(ways, key=lambda quad: np.subtract(quad[1], quad[0]) @ along), numbers))
            taken |= set(numbers)
    return found if len(found) > 1 else []


def _squared_by_rules(sheet: Box, rules: Matrix) -> Quad:
    """Corners between which the rules are level and plumb. A pasted-in table has a slant of its own."""
    along = rules[:, 1] - rules[:, 0]
    slopes = []
    for run, rise in (along.T, along.T[::-1]):
        own = abs(run) > abs(rise)
        slope = np.quantile(rise[own] / run[own], 0.5, weights=abs(run[own]), method="inverted_cdf") if own.any() else 0
        slopes.append(slope)
    return as_quad(np.array(sheet.quad) @ ((1, slopes[0]), (slopes[1], 1)))


class _Builder:
    def __init__(self, lines: Sequence[TextLine], texts: Sequence[str], rules: Matrix, sheet: Box) -> None:
        self._lines, self._texts, self._rules, self._sheet = lines, texts, rules, sheet
        self.free = set(range(len(lines)))
        self.tables: list[Table] = []
        self.regions: list[Region] = []

    def frame(self, corners: Quad) -> _Frame:
        return _Frame(corners, self._lines, self._texts, self._rules)

    def running(self, quarters: int) -> list[int]:
        return [number for number in sorted(self.free) if quarters_of(self._lines[number]) == quarters]

    def ruled_tables(self, quarters: int) -> list[Unit]:
        """The ruled tables whose lines mostly run one way. They take their sideways headings with them."""
        own = set(self.running(quarters))
        if not own or len(self._rules) < 3:
            return []
        frame = self.frame(turned(_squared_by_rules(self._sheet, self._rules), quarters))
        items, units = frame.items(sorted(self.free)), []
        grids = find_grids(frame.rules, letter_height(item for item in items if item.number in own))
        outlines = [Box.union(cell.box for cell in grid) for grid in grids]
        for grid in grids:
            table = ruled_table(grid, [item for item in items if item.number in self.free], outlines)
            if table and 2 * sum(item.number in own for item in table.items) >= len(table.items):
                self.tables.append(frame.table(table))
                units.append([table])
                self.free -= {item.number for item in table.items}
        return units

    def arranged(self, frame: _Frame, numbers: Sequence[int], units: Sequence[Unit] = ()) -> list[Block]:
        self.free -= set(numbers)
        placed = [[Block(frame.items([item.number for item in block.items])) for block in unit] for unit in units]
        blocks = arrange(frame.items(numbers), placed)
        self.tables += [frame.table(block) for block in blocks if block.cells]
        return blocks

    def margins(self, frame: _Frame) -> tuple[list[Block], list[Block]]:
        """The running head, and the page's numbers at its foot."""
        items = frame.items(self.running(0))
        level = frame.rules[np.ptp(frame.rules[..., 0], axis=1) > np.ptp(frame.rules[..., 1], axis=1)]
        head = running_head(items, level, self._sheet)
        numbers = [item for item in page_numbers(items, self._sheet) if item not in head]
        self.regions += [frame.region(RegionKind.RUNNING_HEAD, head)] if head else []
        self.regions += [frame.region(RegionKind.PAGE_NUMBER, [item]) for item in numbers]
        self.free -= {item.number for item in (*head, *numbers)}
        at_top = [item for item in numbers if item.box.top < self._sheet.centre[1]]
        return [Block(each) for each in (at_top, head) if each], [
            Block([item]) for item in numbers if item not in at_top
        ]


def lay_out(
    lines: Sequence[TextLine], texts: Sequence[str], rules: Matrix, cards: Sequence[Region], sheet: Box
) -> Layout:
    if not lines:
        return Layout([], [], [])
    builder = _Builder(lines, texts, rules, sheet)
    main, units = builder.frame(sheet.quad), []
    for corners, numbers in _upright_cards(cards, lines):
        units.append(builder.arranged(builder.frame(corners), numbers))
        builder.regions.append(Region(RegionKind.CARD, corners))
    units += builder.ruled_tables(0)
    body = [line.box for line in lines if not quarters_of(line)]
    notes: list[Block] = []
    for quarters in (each for each in (1, 2, 3) if builder.running(each)):
        tables, frame = builder.ruled_tables(quarters), builder.frame(turned(sheet.quad, quarters))
        inside = []
        for block in builder.arranged(frame, builder.running(quarters), tables):
            box = Box.union(lines[item.number].box for item in block.items)
            if body and not tables and box.shared_width(Box.union(body)) < 0:
                builder.regions.append(frame.region(RegionKind.MARGIN_NOTE, block.items))
                notes.append(block)
            else:
                inside.append(block)
        units += [inside] if inside else []
    opening, closing = builder.margins(main)
    blocks = [*opening, *builder.arranged(main, builder.running(0), units), *notes, *closing]
    return Layout([[item.number for item in block.items] for block in blocks], builder.tables, builder.regions)
