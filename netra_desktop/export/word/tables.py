"""Word's tables: those of the paper, and the borderless ones that hold blocks side by side."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from netra_desktop.document.model import Cell
from netra_desktop.export.word.design import TIGHTEST_LINE
from netra_desktop.export.word.markup import WordParagraph, twips
from netra_desktop.export.word.package import CELL_MARGIN
from netra_desktop.export.word.setting import Frame, Setter, shrunk_to
from netra_desktop.structure.cells import paragraphs_in
from netra_desktop.structure.columns import Alignment
from netra_desktop.structure.rows import FilledTable, Row

NARROWEST_COLUMN = 6


def cell_xml(width: float, content: str, properties: str = "") -> str:
    return f'<w:tc><w:tcPr><w:tcW w:w="{twips(width)}" w:type="dxa"/>{properties}</w:tcPr>{content}</w:tc>'


def table_xml(edges: Sequence[float], rows: Sequence[str], *, is_ruled: bool) -> str:
    """`edges` are from the left of whatever holds the table."""
    columns = "".join(f'<w:gridCol w:w="{twips(right - left)}"/>' for left, right in pairwise(edges))
    style = '<w:tblStyle w:val="TableGrid"/>' if is_ruled else ""
    margins = "".join(
        f'<w:{edge} w:w="{twips(CELL_MARGIN if is_ruled else 0)}" w:type="dxa"/>' for edge in ("left", "right")
    )
    return (
        f'<w:tbl><w:tblPr>{style}<w:tblW w:w="{twips(edges[-1] - edges[0])}" w:type="dxa"/>'
        f'<w:tblInd w:w="{twips(edges[0])}" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
        f"<w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>{columns}</w:tblGrid>{''.join(rows)}</w:tbl>"
    )


def _edges(known: dict[int, float], count: int) -> list[float]:
    """An edge that only merged cells cross lies between its neighbours."""
    return list(np.interp(range(count + 1), sorted(known), [known[at] for at in sorted(known)]).tolist())


def _alignment(table: FilledTable, cell: Cell, rows: Sequence[Row]) -> Alignment:
    box = table.boxes[cell]
    lefts, rights = [row.box.left - box.left for row in rows], [box.right - row.box.right for row in rows]
    size = rows[0].size
    if all(abs(left - right) < 0.8 * size + 0.05 * box.width for left, right in zip(lefts, rights, strict=True)):
        return Alignment.CENTRE
    return Alignment.RIGHT if 1.5 * max(rights) < max(lefts) else Alignment.LEFT


def _content(setter: Setter, table: FilledTable, cell: Cell, width: float, height: float) -> str:
    style, rows = setter.design.styles["TableText"], table.cells[cell]
    paragraphs = []
    for own in paragraphs_in(table, cell):
        spans = setter.spans(own)
        room = (width if own[0].is_upright else height) - 2 * CELL_MARGIN
        spans = shrunk_to(spans, room * (1 if len(own) == 1 else 0.9 * len(own)))
        alignment = _alignment(table, cell, own) if own[0].is_upright else Alignment.CENTRE
        paragraph = setter.paragraph(style, spans, alignment)
        # As tight as the paper's rows, or the table outgrows its page.
        tightest = TIGHTEST_LINE * max(span.look.size for span in spans)
        paragraph.line = int(2 * max(min(paragraph.line, (height - 1) / len(rows)), 0.85 * tightest)) / 2
        paragraphs.append(paragraph)
    return "".join(each.xml for each in paragraphs or [WordParagraph(style, line=min(style.line, max(height - 1, 1)))])


def ruled_table(setter: Setter, table: FilledTable, frame: Frame, down: float) -> str:
    """`down` is the points in a pixel of height."""
    row_count, column_count = table.shape
    xs: dict[int, float] = {}
    ys: dict[int, float] = {}
    for each, box in table.boxes.items():
        xs |= {each.column: box.left, each.column + each.columns: box.right}
        ys |= {each.row: box.top, each.row + each.rows: box.bottom}
    edges = [setter.measures.x(x) - frame.left for x in _edges(xs, column_count)]
    for at in range(column_count):
        edges[at + 1] = max(edges[at + 1], edges[at] + NARROWEST_COLUMN)
    tops = [y * down for y in _edges(ys, row_count)]
    covering = {(row, cell.column): cell for cell in table.cells for row in range(cell.row, cell.row + cell.rows)}
    empty, rows = WordParagraph(setter.design.styles["TableText"], line=1).xml, []
    for row in range(row_count):
        cells, column = [], 0
        while column < column_count:
            cell = covering.get((row, column))
            span = cell.columns if cell else 1
            width, content = edges[column + span] - edges[column], empty
            properties = f'<w:gridSpan w:val="{span}"/>' if span > 1 else ""
            if cell and cell.row < row:
                properties += "<w:vMerge/>"
            elif cell:
                own = table.cells[cell]
                properties += '<w:vMerge w:val="restart"/>' if cell.rows > 1 else ""
                properties += '<w:textDirection w:val="btLr"/>' if own and not own[0].is_upright else ""
                is_high = own and own[0].box.top - table.boxes[cell].top < 0.4 * (
                    table.boxes[cell].bottom - own[-1].box.bottom
                )
                properties += "" if is_high else '<w:vAlign w:val="center"/>'
                content = _content(setter, table, cell, width, tops[row + cell.rows] - tops[row])
            cells.append(cell_xml(width, content, properties))
            column += span
        # A rule takes half a point of the height.
        height = f'<w:trHeight w:val="{twips(max(tops[row + 1] - tops[row] - 0.5, 1))}"/>'
        rows.append(f"<w:tr><w:trPr>{height}</w:trPr>{''.join(cells)}</w:tr>")
    return table_xml(edges, rows, is_ruled=True)
