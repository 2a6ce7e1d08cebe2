"""A whole document's structure, which every format is written from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from netra_desktop.document.model import Page
from netra_desktop.structure.headings import Heading
from netra_desktop.structure.margins import NEIGHBOURS
from netra_desktop.structure.outline import outline_of
from netra_desktop.structure.pages import Block, PageRows, PageStructure, SideBySide
from netra_desktop.structure.paragraphs import Paragraph, carries_on

FULL_PAGE = 0.72
"""Of the height down to the page's foot. Text that stops higher up does not run on to the next page."""


def _joins(last: Block, first: Block) -> bool:
    if not (isinstance(last, Paragraph) and isinstance(first, Paragraph)) or first.heading or last.is_signature:
        return False
    is_titled = first.is_centred and first.rows[0].is_prominent
    return not is_titled and carries_on(last, first.rows[0], first.column)


def _column_seams(page: PageStructure) -> Iterator[tuple[Block, Block]]:
    for part in page.parts:
        if isinstance(part, SideBySide) and part.is_columns:
            for left, right in pairwise(part.sides):
                last, first = left.parts[-1], right.parts[0]
                # A column that starts lower down has a picture or a heading over it.
                if (
                    isinstance(last, Paragraph)
                    and isinstance(first, Paragraph)
                    and right.box.top < part.box.top + 3 * first.rows[0].size
                ):
                    yield last, first


def _page_seam(before: PageStructure | None, page: PageStructure) -> Iterator[tuple[Block, Block]]:
    if before and before.blocks and page.blocks:
        end = min((row.box.top for row in before.margins.foot), default=before.sheet.height)
        if before.blocks[-1].box.bottom > FULL_PAGE * end:
            yield before.blocks[-1], page.blocks[0]


class Structure:
    """It keeps only the headings. Pages are worked out as they are asked for, so that memory stays level."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self._pages = pages
        surveys = [PageRows(page).survey() for page in pages]
        self._ends = [survey.ends for survey in surveys]
        self.outline = outline_of(survey.headings for survey in surveys)
        self._headings: dict[int, list[Heading]] = defaultdict(list)
        for heading in self.outline:
            self._headings[heading.page].append(heading)

    def __len__(self) -> int:
        return len(self._pages)

    def page(self, number: int) -> PageStructure:
        """One page, with no paragraph joined to another."""
        nearby = self._ends[max(number - NEIGHBOURS, 0) : number] + self._ends[number + 1 : number + 1 + NEIGHBOURS]
        return PageRows(self._pages[number]).structure(nearby, self._headings.get(number, ()))

    def __iter__(self) -> Iterator[PageStructure]:
        """Each page, once the paragraphs that start on it have all their rows."""
        waiting: list[PageStructure] = []
        starts: dict[Block, Paragraph] = {}
        for page in map(self.page, range(len(self))):
            for last, first in (*_page_seam(waiting[-1] if waiting else None, page), *_column_seams(page)):
                if isinstance(last, Paragraph) and isinstance(first, Paragraph) and _joins(last, first):
                    starts[first] = starts.get(last, last)
                    starts[first].later_rows += first.rows
                    first.is_continuation = True
            start = starts.get(page.blocks[-1]) if page.blocks else None
            if start is None or start in page.blocks:
                yield from waiting
                waiting = []
            starts = {page.blocks[-1]: start} if start else {}
            waiting.append(page)
        yield from waiting
