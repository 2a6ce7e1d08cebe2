"""Parts a scanner's stack into its papers."""

from collections.abc import Container, Iterator, Sequence
from itertools import count
from pathlib import PurePosixPath

from netra_desktop.document.geometry import Box, Quad
from netra_desktop.document.model import Page, Record

LONGEST_SUFFIX = 5
"""As in `.jpeg`. What follows a dot in a longer ending is part of the name."""
LARGEST_HOLE, HOLE_MARGIN = 0.045, 0.08
"""Shares of a page's long side: the box round a punch hole or a staple, and how far from an edge its centre lies."""


def _is_a_hole(mark: Quad, page: Page) -> bool:
    box, side = Box.around(mark), max(page.width, page.height)
    x, y = box.centre
    is_at_edge = min(x, y, page.width - x, page.height - y) < HOLE_MARGIN * side
    return is_at_edge and max(box.width, box.height) < LARGEST_HOLE * side


def is_blank(page: Page) -> bool:
    """Whether nothing was found on it but holes. A page with a flaw may only look empty."""
    is_empty = not (page.lines or page.regions or page.qr_codes or page.flaws or page.chosen_values)
    return is_empty and all(_is_a_hole(mark, page) for mark in page.unread)


def _papers_by_page(records: Sequence[Record]) -> dict[int, int]:
    """For each page that a record lies on, the first page of its paper. Records that share a page are one paper."""
    papers: dict[int, set[int]] = {}
    for record in records:
        own = {side.anchor.page for side in record.sides}
        joined = own.union(*(papers.get(page, ()) for page in own))
        papers |= dict.fromkeys(joined, joined)
    return {page: min(pages) for page, pages in papers.items()}


def parts_of(page_count: int, blanks: Container[int], records: Sequence[Record]) -> list[list[int]]:
    """The page numbers of each paper, without the blanks. A page with no record goes with the one before it.

    A file with one paper is not cut, and one with nothing but blanks is left whole.
    """
    papers = _papers_by_page(records)
    kept = [page for page in range(page_count) if page in papers or page not in blanks]
    if len(set(papers.values())) < 2:
        return [kept or list(range(page_count))]
    parts: dict[int, list[int]] = {}
    paper = kept[0]
    for page in kept:
        paper = papers.get(page, paper)
        parts.setdefault(paper, []).append(page)
    return list(parts.values())


def with_ending(name: str, ending: str) -> str:
    """`scan.pdf` with `-2` is `scan-2.pdf`."""
    suffix = PurePosixPath(name).suffix
    suffix = suffix if len(suffix) <= LONGEST_SUFFIX and suffix[1:].isalpha() else ""
    return f"{name.removesuffix(suffix)}{ending}{suffix}"


def part_names(name: str, taken: Container[str] = ()) -> Iterator[str]:
    """Names for the parts after the first, which keeps its own."""
    return (each for number in count(2) if (each := with_ending(name, f"-{number}")) not in taken)
