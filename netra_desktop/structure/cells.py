"""The text of a table's cells."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from netra_desktop.document.model import Cell
from netra_desktop.layout.items import Item
from netra_desktop.structure.labels import is_list_item
from netra_desktop.structure.paragraphs import Paragraph, flowed_text
from netra_desktop.structure.rows import FilledTable, Row


def _is_figure(row: Row) -> bool:
    return Item(row.box, row.order, row.text).is_figure


def paragraphs_in(table: FilledTable, cell: Cell) -> list[list[Row]]:
    """A cell's rows flow as one text, unless they are a list or stand beside figures that are one above another."""
    rows = table.cells[cell]
    beside = (own for other, own in table.cells.items() if other.row == cell.row)
    if len(rows) > 1 and any(sum(map(_is_figure, own)) > 1 for own in beside):
        return [[row] for row in rows]
    paragraphs: list[list[Row]] = []
    for row in rows:
        if not paragraphs or is_list_item(row.text):
            paragraphs.append([])
        paragraphs[-1].append(row)
    return paragraphs


def table_text(table: FilledTable) -> str:
    """A line for each row, with tabs between its cells."""
    texts = {cell: " ".join(" ".join(map(flowed_text, paragraphs_in(table, cell))).split()) for cell in table.cells}
    rows = groupby(table.cells, key=lambda cell: cell.row)
    return "\n".join("\t".join(texts[cell] for cell in row) for _, row in rows)


def flowing_texts(blocks: Iterable[Paragraph | FilledTable]) -> Iterator[str]:
    """A paragraph that runs on to another page is given whole where it starts."""
    for block in blocks:
        if isinstance(block, FilledTable):
            yield table_text(block)
        elif not block.is_continuation:
            yield block.text
