"""A page's lines gathered into paragraphs and tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Cell, Line, Page
from netra_desktop.document.spacing import join_texts, seam

_LIST_MARKER = re.compile(r"[-–•+*]|\(?[0-9០-៩]{1,2} ?[.)-](?![0-9០-៩])|\(?[ក-អa-z] ?[.)-] |មាត្រា ?[០-៩]+ ?[.:-]")
_LABELLED = re.compile("[^:៖]{1,30}[:៖]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass
class Paragraph:
    lines: list[Line]
    boxes: list[Box]

    @property
    def text(self) -> str:
        text = self.lines[0].text
        for before, box, line in zip(self.boxes, self.boxes[1:], self.lines[1:], strict=False):
            text = join_texts(text, line.text, "\t" if before.is_level_with(box) else seam(text, line.text))
        return text


@dataclass
class FilledTable:
    cells: dict[Cell, list[Line]]

    @property
    def text(self) -> str:
        rows = groupby(self.cells, key=lambda cell: cell.row)
        return "\n".join("\t".join(self.text_in(cell) for cell in row) for _, row in rows)

    def text_in(self, cell: Cell) -> str:
        text = ""
        for line in self.cells[cell]:
            text = join_texts(text, line.text, seam(text, line.text))
        return text


def xml_text(text: str) -> str:
    """XML has no way to write control characters."""
    return _NOT_XML.sub("", text)


def _runs_on(paragraph: Paragraph, line: Line, box: Box, boxes: Sequence[Box]) -> bool:
    last, height = paragraph.boxes[-1], min(box.height, paragraph.boxes[-1].height)
    if last.is_level_with(box):
        return box.left > last.left
    if not -height < box.top - last.bottom < height or _LIST_MARKER.match(line.text) or _LABELLED.match(line.text):
        return False
    column = (
        each for each in boxes if abs(each.top - last.top) < 5 * height and each.shared_width(last) > 0.6 * each.width
    )
    reaches_margin = last.width > 6 * height and last.right > max(
        box.right, *(each.right for each in column), last.right
    ) - max(1.5 * height, 0.12 * last.width)
    hangs = len(paragraph.lines) == 1 and _LIST_MARKER.match(paragraph.lines[0].text)
    # Short centred lines, one under the other, are a heading's.
    is_alike = min(box.height, last.height) > 0.6 * max(box.height, last.height)
    is_centred = (
        last.width < 14 * height and abs(box.centre[0] - last.centre[0]) < 0.3 * height and len(paragraph.lines) == 1
    )
    return is_alike and not is_centred and reaches_margin and box.left < last.left + (3 if hangs else 0.7) * height


def blocks_of(page: Page) -> Iterator[Paragraph | FilledTable]:
    lines = [line for line in page.lines if line.text]
    boxes = [page.sheet.box(line.quad) for line in lines]
    tables = [FilledTable({cell: [] for cell in table}) for table in page.tables]
    cells = [(page.sheet.box(cell.quad), cell, table) for table in tables for cell in table.cells]
    blocks: list[Paragraph | FilledTable] = []
    for line, box in zip(lines, boxes, strict=True):
        if home := next(((cell, table) for outline, cell, table in cells if outline.holds(box.centre)), None):
            cell, table = home
            table.cells[cell].append(line)
            blocks += [] if any(table is block for block in blocks) else [table]
        elif blocks and isinstance(last := blocks[-1], Paragraph) and _runs_on(last, line, box, boxes):
            last.lines.append(line)
            last.boxes.append(box)
        else:
            blocks.append(Paragraph([line], [box]))
    return iter(blocks)
