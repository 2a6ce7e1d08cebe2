"""A Word document with paragraphs and tables, in which Khmer is marked as a complex script."""

import re
from pathlib import Path

import docx
import docx.document
import docx.table
import docx.text.paragraph
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_COLOR_INDEX
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Length, Mm, Pt

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Document, Page
from netra_desktop.export.gaps import damaged_page_note, is_damaged, with_unread_marks
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.paragraphs import FilledTable, Paragraph, blocks_of, xml_text

KHMER_FONT = "Khmer OS Siemreap"
SIZE, TABLE_SIZE, WIDE_TABLE_SIZE = 11, 10, 8
TEXT_WIDTH = Mm(174)
UNREAD_NOTE = "[អានមិនបាន / not read]"
_UNREAD = "\ufffc"
"""Holds the note's place while lines are joined."""
_KHMER_RUN = re.compile("([\u1780-\u17ff][\u1780-\u17ff\u200b ]*)")


def _new_file(document: Document) -> docx.document.Document:
    file = docx.Document()
    properties = file.core_properties
    properties.title, properties.author, properties.comments = xml_text(document.name)[:255], "", ""
    section = file.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(18)
    normal = file.styles["Normal"]
    normal.font.name, normal.font.size = "Arial", Pt(SIZE)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(3), 1
    runs = normal.element.get_or_add_rPr()
    runs.rFonts.set(qn("w:cs"), KHMER_FONT)
    runs.append(OxmlElement("w:szCs", {qn("w:val"): str(2 * SIZE)}))
    runs.append(OxmlElement("w:lang", {qn("w:val"): "en-GB", qn("w:bidi"): "km-KH"}))
    return file


def _add_runs(paragraph: docx.text.paragraph.Paragraph, text: str, size: int | None, *, is_note: bool) -> None:
    for index, part in enumerate(_KHMER_RUN.split(xml_text(text))):
        if part:
            run = paragraph.add_run(part)
            if size:
                run.font.size = Pt(size)
                run.element.get_or_add_rPr().append(OxmlElement("w:szCs", {qn("w:val"): str(2 * size)}))
            if index % 2:
                run.font.complex_script = True
            if is_note:
                run.font.highlight_color = WD_COLOR_INDEX.YELLOW


def _fill(paragraph: docx.text.paragraph.Paragraph, text: str, size: int | None = None) -> None:
    for index, part in enumerate(text.split(_UNREAD)):
        if index:
            _add_runs(paragraph, UNREAD_NOTE, size, is_note=True)
        _add_runs(paragraph, part, size, is_note=False)


def _shape(paragraph: docx.text.paragraph.Paragraph, block: Paragraph, margins: Box) -> None:
    first, outline = block.boxes[0], Box.union(block.boxes)
    left, right = outline.left - margins.left, margins.right - outline.right
    if len(block.boxes) == 1 and left > 2 * first.height and abs(left - right) < 0.08 * margins.width:
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    elif len(block.boxes) == 1 and left > 0.3 * margins.width and right < 0.15 * margins.width:
        paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    elif first.left - margins.left < 0.3 * margins.width or len(block.boxes) == 1:
        paragraph.paragraph_format.first_line_indent = Length(
            round(TEXT_WIDTH * (first.left - margins.left) / margins.width)
        )


def _add_table(file: docx.document.Document, page: Page, block: FilledTable) -> docx.table.Table:
    rows = max(cell.row + cell.rows for cell in block.cells)
    columns = max(cell.column + cell.columns for cell in block.cells)
    table: docx.table.Table = file.add_table(rows, columns, "Table Grid")
    table.autofit = False
    widths = {cell.column: page.sheet.box(cell.quad).width for cell in block.cells if cell.columns == 1}
    shares = [widths.get(column, min(widths.values(), default=1)) for column in range(columns)]
    grid = [row.cells for row in table.rows]
    for index, column in enumerate(table.columns):
        column.width = Length(round(TEXT_WIDTH * shares[index] / sum(shares)))
        for row in grid:
            row[index].width = column.width
    for cell in block.cells:
        target = grid[cell.row][cell.column]
        if cell.rows > 1 or cell.columns > 1:
            target = target.merge(grid[cell.row + cell.rows - 1][cell.column + cell.columns - 1])
        _fill(target.paragraphs[0], block.text_in(cell), TABLE_SIZE if columns < 7 else WIDE_TABLE_SIZE)
    return table


def write_word(document: Document, path: Path, options: ExportOptions) -> None:
    file = _new_file(document)
    # Appending searches the whole body each time; inserting before a fixed paragraph does not.
    end = file.add_paragraph()
    for number, page in enumerate(with_unread_marks(each, _UNREAD) for each in document.pages):
        blocks = list(blocks_of(page))
        margins = Box.union(page.sheet.box(quad) for quad in [line.quad for line in page.lines] or [page.corners])
        opening = end.insert_paragraph_before() if not blocks or isinstance(blocks[0], FilledTable) else None
        for block in blocks:
            if isinstance(block, FilledTable):
                end._p.addprevious(_add_table(file, page, block)._tbl)
                end.insert_paragraph_before()
            else:
                paragraph = end.insert_paragraph_before()
                _fill(paragraph, block.text)
                _shape(paragraph, block, margins)
                opening = opening or paragraph
        if opening and is_damaged(page):
            _add_runs(opening, damaged_page_note(number), None, is_note=True)
        if opening and number:
            opening.paragraph_format.page_break_before = True
    file.element.body.remove(end._p)
    file.save(str(path))
