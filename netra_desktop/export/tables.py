"""A workbook with a sheet for each table."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from netra_desktop.document.geometry import centre_of, encloses
from netra_desktop.document.model import Cell, Document, Page
from netra_desktop.export.gaps import damaged_page_note, is_damaged
from netra_desktop.export.numbers import Figures, Number
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.spreadsheet import DOUBT_COLOUR, FONT, LINE_HEIGHT, new_workbook
from netra_desktop.export.xml_text import xml_text
from netra_desktop.structure.rows import FilledTable, tables_of, usual_size

if TYPE_CHECKING:
    import xlsxwriter

NO_TABLES = "[រកមិនឃើញតារាងទេ / no table was found]"
UNREAD_NOTE = "អានមិនបាន / not read"
WIDTH_PER_LETTER = 1.25
"""A column's width in Excel's characters, for each letter height of the paper's."""


class Content(NamedTuple):
    """What a spreadsheet's cell gets."""

    cell: Cell
    text: str
    """With its lines as they are printed."""
    number: Number | None
    is_doubtful: bool
    has_unread: bool
    is_heavy: bool


def contents_of(page: Page, table: FilledTable) -> Iterator[Content]:
    texts = {cell: xml_text(table.printed(cell)) for cell in table.cells}
    figures = Figures(part for text in texts.values() for part in text.splitlines())
    unread = [centre_of(stop.quad) for stop in page.stops if stop.doubtful and not stop.text]
    for cell, rows in table.cells.items():
        has_unread = any(encloses(cell.quad, point) for point in unread)
        is_doubtful = has_unread or any(line.doubtful for row in rows for line in row.lines)
        is_heavy = bool(rows) and all(row.is_prominent for row in rows)
        yield Content(cell, texts[cell], figures.number(texts[cell]), is_doubtful, has_unread, is_heavy)


def _add_sheet(book: "xlsxwriter.Workbook", name: str, page: Page, table: FilledTable, format_for: Any) -> None:
    sheet, size, heights = book.add_worksheet(name), usual_size(table.rows), dict[int, float]()
    for content in contents_of(page, table):
        cell, number = content.cell, content.number
        look = format_for(number.format if number else "@", content.is_doubtful, content.is_heavy, cell.columns > 1)
        if cell.rows > 1 or cell.columns > 1:
            sheet.merge_range(cell.row, cell.column, cell.row + cell.rows - 1, cell.column + cell.columns - 1, "", look)
        if number:
            sheet.write_number(cell.row, cell.column, number.value, look)
        elif content.text:
            sheet.write_string(cell.row, cell.column, content.text, look)
        else:
            sheet.write_blank(cell.row, cell.column, None, look)
        if content.has_unread:
            sheet.write_comment(cell.row, cell.column, UNREAD_NOTE)
        if cell.columns == 1 and size:
            sheet.set_column(cell.column, cell.column, min(2 + WIDTH_PER_LETTER * table.boxes[cell].width / size, 80))
        for row in range(cell.row, cell.row + cell.rows):
            heights[row] = max(heights.get(row, 1), (content.text.count("\n") + 1) / cell.rows)
    for row, lines in heights.items():
        # Excel makes no room for Khmer's marks, nor for the lines of a merged cell. It allows 409 points.
        sheet.set_row(row, min(LINE_HEIGHT * lines, 409))
    sheet.fit_to_pages(1, 0)


def write_tables(document: Document, path: Path, options: ExportOptions) -> None:
    with new_workbook(path) as book:

        @cache
        def format_for(number_format: str, is_doubtful: bool, is_heavy: bool, is_wide: bool) -> Any:
            look = {"font_name": FONT, "font_size": 10, "border": 1, "text_wrap": True, "valign": "vcenter"}
            extras = ({"bg_color": DOUBT_COLOUR} if is_doubtful else {}) | ({"align": "center"} if is_wide else {})
            return book.add_format({**look, **extras, "num_format": number_format, "bold": is_heavy})

        for index, page in enumerate(document.pages):
            if is_damaged(page):
                book.add_worksheet(f"Page {index + 1}").write_string(0, 0, damaged_page_note(index))
            for number, table in enumerate(tables_of(page), 1):
                _add_sheet(book, f"Page {index + 1}{f' ({number})' if number > 1 else ''}", page, table, format_for)
        if not book.worksheets():
            book.add_worksheet().write_string(0, 0, NO_TABLES)
