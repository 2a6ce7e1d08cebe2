"""What a document's text lacks, so that an export does not pass for whole when it is not."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Document, Flaw, Line, Page
from netra_desktop.structure.document import Structure


class Gaps(NamedTuple):
    doubtful_lines: int = 0
    """The marks that nobody has checked."""
    unread_marks: int = 0
    damaged_pages: tuple[int, ...] = ()
    """Their numbers, from 1."""


def is_damaged(page: Page) -> bool:
    return Flaw.DAMAGED in page.flaws


def gaps_in(document: Document) -> Gaps:
    return Gaps(
        sum(line.doubtful for page in document.pages for line in page.lines),
        sum(len(page.unread) for page in document.pages),
        tuple(number for number, page in enumerate(document.pages, 1) if is_damaged(page)),
    )


def damaged_page_note(index: int) -> str:
    return f"[ទំព័រ {index + 1} ខូច អានមិនបាន / page {index + 1} is damaged and was not read]"


def _place_for(mark: Box, boxes: Sequence[Box]) -> int:
    """Beside the nearest line on its row, or else after the nearest line above it."""
    if level := [index for index, box in enumerate(boxes) if box.is_level_with(mark)]:
        nearest = max(level, key=lambda index: boxes[index].shared_width(mark))
        return nearest + (boxes[nearest].centre[0] < mark.centre[0])
    above = [index for index, box in enumerate(boxes) if box.centre[1] < mark.centre[1]]
    in_column = [index for index in above if boxes[index].shared_width(mark) > 0]
    if not above:
        return 0
    place = max(in_column or above, key=lambda index: boxes[index].bottom) + 1
    while place < len(boxes) and boxes[place].is_level_with(boxes[place - 1]):
        place += 1
    return place


def with_unread_marks(page: Page, mark: str) -> Page:
    """The page with `mark` as the text of each unread place, in reading order."""
    if not page.unread and all(line.text for line in page.lines):
        return page
    lines: list[Line] = list(page.lines)
    boxes = [page.sheet.box(line.quad) for line in lines] if page.unread else []
    for stop in page.stops[len(page.lines) :]:
        place = _place_for(box := page.sheet.box(stop.quad), boxes)
        lines.insert(place, stop)
        boxes.insert(place, box)
    marked = (replace(line, person_text=mark) if line.doubtful and not line.text else line for line in lines)
    return replace(page, lines=tuple(marked), unread=())


def marked_structure(document: Document, mark: str) -> Structure:
    return Structure([with_unread_marks(page, mark) for page in document.pages])
