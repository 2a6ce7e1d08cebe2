"""A page's tables for a spreadsheet: as a workbook, or for the clipboard."""

import html
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from netra_desktop.document.geometry import centre_of, encloses
from netra_desktop.document.model import Cell, Document, Page
from netra_desktop.export.gaps import damaged_page_note, is_damaged
from netra_desktop.export.numbers import Figures, Number
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.spreadsheet import DOUBT_COLOUR, FONT, LINE_HEIGHT, new_workbook, without_formula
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


def _contents(page: Page, table: FilledTable) -> Iterator[Content]:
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
    for content in _contents(page, table):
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


def _html_cell(content: Content) -> str:
    cell, number = content.cell, content.number
    # Excel reads the first of each pair of attributes, and LibreOffice the second.
    value = f'x:num="{number.value:f}" sdval="{number.value:f}"' if number else 'x:str sdnum="1033;0;@"'
    style = ("" if number else "mso-number-format:'\\@';") + (
        f"background:{DOUBT_COLOUR}" if content.is_doubtful else ""
    )
    text = html.escape(content.text).replace("\n", '<br style="mso-data-placement:same-cell">')
    return f'<td rowspan="{cell.rows}" colspan="{cell.columns}" {value} style="{style}">{text}</td>'


def for_clipboard(page: Page, tables: Sequence[FilledTable]) -> tuple[str, str]:
    """The tables as text with tabs, and as HTML, which keeps merged cells and leading zeros."""
    texts, markup = [], []
    for table in tables:
        (rows, columns), contents = (
            table.shape,
            {(each.cell.row, each.cell.column): each for each in _contents(page, table)},
        )
        covered = {
            (cell.row + down, cell.column + across)
            for cell in table.cells
            for down in range(cell.rows)
            for across in range(cell.columns)
        }
        plain = {
            place: " ".join(each.text.split()) if each.number else without_formula(" ".join(each.text.split()))
            for place, each in contents.items()
        }
        places = [[(row, column) for column in range(columns)] for row in range(rows)]
        texts.append("".join("\t".join(plain.get(place, "") for place in row) + "\n" for row in places))
        cells = (
            "".join(
                _html_cell(contents[place]) if place in contents else "" if place in covered else "<td></td>"
                for place in row
            )
            for row in places
        )
        markup.append(f'<table border="1">{"".join(f"<tr>{row}</tr>" for row in cells)}</table>')
    opening = '<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><meta charset="utf-8"></head><body>'
    return "\n".join(texts), f"{opening}{'<br>'.join(markup)}</body></html>"
