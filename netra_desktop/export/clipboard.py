"""Tables for the clipboard: as text with tabs, and as HTML, which keeps merged cells and leading zeros."""

import html
from collections.abc import Sequence

from netra_desktop.document.model import Page
from netra_desktop.export.spreadsheet import DOUBT_COLOUR, without_formula
from netra_desktop.export.tables import Content, contents_of
from netra_desktop.structure.rows import FilledTable

Grid = list[list[Content | None]]
"""A merged cell is in each place that it covers."""


def _grid(page: Page, table: FilledTable) -> Grid:
    rows, columns = table.shape
    grid: Grid = [[None] * columns for _ in range(rows)]
    for content in contents_of(page, table):
        cell = content.cell
        for row in grid[cell.row : cell.row + cell.rows]:
            row[cell.column : cell.column + cell.columns] = [content] * cell.columns
    return grid


def _starts_at(content: Content, place: tuple[int, int]) -> bool:
    return (content.cell.row, content.cell.column) == place


def _text_cell(content: Content | None, place: tuple[int, int]) -> str:
    if not (content and _starts_at(content, place)):
        return ""
    text = " ".join(content.text.split())
    return text if content.number or text == "-" else without_formula(text)


def _html_cell(content: Content | None, place: tuple[int, int]) -> str:
    if not (content and _starts_at(content, place)):
        return "" if content else "<td></td>"
    cell, number = content.cell, content.number
    # Excel reads the first of each pair of attributes, and LibreOffice the second.
    value = f'x:num="{number.value:f}" sdval="{number.value:f}"' if number else 'x:str sdnum="1033;0;@"'
    style = "" if number else "mso-number-format:'\\@';"
    style += f"background:{DOUBT_COLOUR}" if content.is_doubtful else ""
    text = html.escape(content.text).replace("\n", '<br style="mso-data-placement:same-cell">')
    return f'<td rowspan="{cell.rows}" colspan="{cell.columns}" {value} style="{style}">{text}</td>'


def for_clipboard(page: Page, tables: Sequence[FilledTable]) -> tuple[str, str]:
    """The text and the HTML."""
    texts, markup = [], []
    for table in tables:
        grid = enumerate(_grid(page, table))
        rows = [[(content, (down, across)) for across, content in enumerate(row)] for down, row in grid]
        texts.append("".join("\t".join(_text_cell(*each) for each in row) + "\n" for row in rows))
        cells = ("".join(_html_cell(*each) for each in row) for row in rows)
        markup.append(f'<table border="1">{"".join(f"<tr>{row}</tr>" for row in cells)}</table>')
    opening = '<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><meta charset="utf-8"></head><body>'
    return "\n".join(texts), f"{opening}{'<br>'.join(markup)}</body></html>"
