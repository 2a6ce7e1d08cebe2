"""One page's structure: its margins, and its body as paragraphs, tables and what stands side by side."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Page, RegionKind
from netra_desktop.document.sheet import Sheet
from netra_desktop.structure.bands import Band, arranged, stacks_in
from netra_desktop.structure.columns import FEWEST_COLUMN_ROWS, LONG_ROW, SLACK, is_centred_pair, text_edges
from netra_desktop.structure.headings import Heading, possible_headings
from netra_desktop.structure.labels import Division, is_list_item, label_of
from netra_desktop.structure.margins import Ends, Margins, Rim
from netra_desktop.structure.paragraphs import Paragraph, paragraphs_of
from netra_desktop.structure.rows import FilledTable, Row, Unit, reading_sheet, units_of, upright_rows
from netra_desktop.structure.signatures import mark_signatures

USUAL_MARGIN = 0.12
"""Of the sheet's width, on a page with too little text to show its own."""
LONGEST_STRAY = 8
"""Characters."""


class Side(NamedTuple):
    box: Box
    parts: list["Part"]
    is_prose: bool


@dataclass(eq=False)
class SideBySide:
    sides: list[Side]

    @property
    def box(self) -> Box:
        return Box.union(side.box for side in self.sides)

    @property
    def is_columns(self) -> bool:
        counts = (sum(len(block.rows) for block in blocks_in(side.parts)) for side in self.sides)
        return len(self.sides) > 1 and all(side.is_prose for side in self.sides) and min(counts) >= FEWEST_COLUMN_ROWS


Block = Paragraph | FilledTable
Part = Block | SideBySide


def blocks_in(parts: Sequence[Part]) -> Iterator[Block]:
    for part in parts:
        if isinstance(part, SideBySide):
            yield from blocks_in([each for side in part.sides for each in side.parts])
        else:
            yield part


@dataclass(eq=False)
class PageStructure:
    page: Page
    sheet: Sheet
    """What every box is measured on."""
    column: Box
    margins: Margins
    parts: list[Part]
    """From the top down."""

    @cached_property
    def blocks(self) -> list[Block]:
        """The body in reading order."""
        return sorted(blocks_in(self.parts), key=lambda block: block.order)

    @property
    def runs_on(self) -> bool:
        """Whether it starts inside a paragraph."""
        return any(isinstance(block, Paragraph) and block.is_continuation for block in self.blocks[:1])

    @property
    def all_blocks(self) -> list[Block]:
        """With a paragraph for each row in the margins."""
        head, foot, notes = ([Paragraph([row], self.column) for row in rows] for rows in self.margins)
        return [*head, *self.blocks, *notes, *foot]


def _is_article_label(row: Row) -> bool:
    label = label_of(row.text)
    return (
        label is not None and label.division is Division.ARTICLE and label.slips < 3 and label.length == len(row.text)
    )


def _holds_articles(table: FilledTable) -> bool:
    firsts = [rows[0] for cell, rows in table.cells.items() if rows and not cell.column]
    return table.shape[1] == 2 and 2 * sum(map(_is_article_label, firsts)) > len(firsts)


def _with_labels_joined(units: Sequence[Unit]) -> list[Unit]:
    """Articles' labels that hang in the margin can pass for a block, or for a table's first column."""
    loose: list[Unit] = []
    for unit in units:
        loose += unit.rows if isinstance(unit, FilledTable) and _holds_articles(unit) else [unit]
    for label in filter(_is_article_label, upright_rows(loose)):
        beside = (row for row in upright_rows(loose) if row.box.shared_height(label.box) > 0)
        after = [row for row in beside if 0 < row.box.left - label.box.right < 8 * label.size]
        if after and after[0].box.width > 2 * label.box.width and label.box.left < 0.3 * after[0].box.right:
            row = after[0]
            loose[loose.index(row)] = Row(label.lines + row.lines, label.boxes + row.boxes, row.order)
            loose.remove(label)
    return loose


def _column(units: Sequence[Unit], head: Sequence[Row], sheet: Sheet) -> Box:
    """The edges of the page's text. Where it has no full rows, they are those that it would have had."""
    rows = upright_rows(units)
    if not units:
        return Box(USUAL_MARGIN * sheet.width, 0, (1 - USUAL_MARGIN) * sheet.width, sheet.height)
    outline = Box.union(unit.box for unit in units)
    spans = [text_edges(rows)] if rows else []
    spans += [(unit.box.left, unit.box.right) for unit in units if isinstance(unit, FilledTable)]
    left, right = min(span[0] for span in spans), max(span[1] for span in spans)
    full = [row for row in rows if row.box.right > right - SLACK * row.size and row.box.width > 0.7 * (right - left)]
    if len(full) < 2 and right - left < (1 - 2 * USUAL_MARGIN) * sheet.width:
        wide = [row.box for row in head if row.is_upright]
        is_title = len(rows) > 1 and 2 * sum(map(is_centred_pair, rows, rows[1:])) >= len(rows) - 1
        if is_title:
            middle, half = (left + right) / 2, (0.5 - USUAL_MARGIN) * sheet.width
            left, right = max(middle - half, 2 * middle - sheet.width, 0), min(middle + half, 2 * middle, sheet.width)
        elif wide and Box.union(wide).width > 0.6 * sheet.width:
            left, right = min(left, Box.union(wide).left), max(right, Box.union(wide).right)
        else:
            margin = min(left, sheet.width - right, USUAL_MARGIN * sheet.width)
            left, right = (left if left < 0.25 * sheet.width else margin), sheet.width - margin
    return Box(left, outline.top, max(right, left + 1), outline.bottom)


def _strays(rows: Sequence[Row], column: Box) -> list[Row]:
    """Initials and pencilled numbers outside the text, which would otherwise part the paragraph beside them."""
    outside = (row for row in rows if row.box.shared_width(column) < -row.size / 2)
    return [
        row
        for row in outside
        if len(row.text) <= LONGEST_STRAY and not is_list_item(row.text) and not label_of(row.text)
    ]


def _side(units: Sequence[Unit], headings: Mapping[str, Heading]) -> Side:
    box, rows = Box.union(unit.box for unit in units), upright_rows(units)
    parts = arranged(units)
    full = [row for row in rows if row.box.width > max(0.8 * box.width, 0.7 * LONG_ROW * row.size)]
    is_nested = any(isinstance(part, Band) for part in parts)
    is_prose = len(full) >= max(FEWEST_COLUMN_ROWS, len(rows) / 2) or any(
        row.box.width > 2.5 * LONG_ROW * row.size and not row.is_prominent for row in full
    )
    if is_prose or is_nested:
        return Side(box, _parts(parts, box, headings), is_prose and not is_nested)
    on_axis = {row for row in rows if abs(row.box.centre[0] - box.centre[0]) < SLACK * row.size + 0.04 * box.width}
    at_left = [row for row in rows if row.box.left < box.left + 2 * SLACK * row.size]
    stacks = [[each for each in run if not isinstance(each, Band)] for run in stacks_in(parts)]
    if len(on_axis) == len(rows) or len(stacks) == 1:
        # A centred block's rows are set one by one, whatever their length.
        return Side(box, _parts(parts, box, headings, set(rows)), False)
    if len(at_left) > 0.7 * len(rows):
        # Only a list's items wrap in so small a block. A dateline's two rows are two.
        is_list = any(is_list_item(row.text) for row in rows)
        groups = [parts] if is_list else [[part] for part in parts]
        return Side(box, [each for group in groups for each in _parts(group, box, headings)], False)
    return Side(box, [SideBySide([_side(stack, headings)]) for stack in stacks], False)


def _parts(
    placed: Sequence[Unit | Band], column: Box, headings: Mapping[str, Heading], centred: set[Row] | None = None
) -> list[Part]:
    parts: list[Part] = []
    for is_row, group in groupby(placed, key=lambda each: isinstance(each, Row)):
        run = list(group)
        if is_row:
            parts += paragraphs_of([each for each in run if isinstance(each, Row)], column, headings, centred)
        for each in run:
            if isinstance(each, Band):
                parts.append(SideBySide([_side(side, headings) for side in each.sides]))
            elif isinstance(each, FilledTable):
                parts.append(each)
    return parts


def _freed(part: Unit | Band, headings: Mapping[str, Heading]) -> Sequence[Unit | Band]:
    """A heading belongs to the page's own text, however far aside it stands."""
    alone = part.sides[0] if isinstance(part, Band) and len(part.sides) == 1 else []
    return alone if any(row.lines[0].id in headings for row in upright_rows(alone)) else [part]


class Survey(NamedTuple):
    """The little that the whole document needs to know of each page."""

    ends: Ends
    headings: list[Heading]


class PageRows:
    """A page's rows and tables, before the other pages have shown which are headings and which recur."""

    def __init__(self, page: Page) -> None:
        self._page, self.sheet = page, reading_sheet(page)
        self.units = _with_labels_joined(units_of(page, self.sheet))
        self._rim = Rim(page, self.units)

    def _body(self, margins: Margins) -> tuple[list[Unit], Box]:
        outside = {row for rows in margins for row in rows}
        body = [unit for unit in self.units if unit not in outside]
        level = [unit for unit in body if isinstance(unit, FilledTable) or unit.is_upright]
        return body, _column(level, margins.head, self.sheet)

    def survey(self) -> Survey:
        body, column = self._body(self._rim.margins())
        width = min(self.sheet.width, self.sheet.height)
        return Survey(self._rim.ends, possible_headings(upright_rows(body), column, width))

    def structure(self, nearby: Sequence[Ends], headings: Sequence[Heading]) -> PageStructure:
        margins = self._rim.margins(nearby)
        body, column = self._body(margins)
        if strays := _strays(upright_rows(body), column):
            margins = margins._replace(notes=[*margins.notes, *strays])
            body, column = self._body(margins)
        by_line = {line_id: heading for heading in headings for line_id in heading.line_ids}
        turned = [unit for unit in body if isinstance(unit, Row) and not unit.is_upright]
        level = [unit for unit in body if unit not in turned]
        pictures = [self.sheet.box(each.quad) for each in self._page.regions if each.kind is RegionKind.PICTURE]
        placed: Sequence[Unit | Band] = level if self._page.ordered_by_person else arranged(level, column, pictures)
        placed = [each for part in placed for each in _freed(part, by_line)]
        structure = PageStructure(self._page, self.sheet, column, margins, _parts([*placed, *turned], column, by_line))
        mark_signatures(structure.blocks, column)
        return structure
