"""Quick tasks for the process that draws pages and derives records, so that neither waits for reading."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from netra_desktop.document.geometry import Box, Quad
from netra_desktop.document.model import Record
from netra_desktop.fields import extract
from netra_desktop.fields.kinds import Kind
from netra_desktop.library.stored import decode_page
from netra_desktop.structure.headings import Heading
from netra_desktop.structure.pages import PageRows
from netra_desktop.workers.process import Report
from netra_desktop.workers.reading import PageSource

LONGEST_SIDE = 2600


class Picture(NamedTuple):
    """Rows of grey or RGB bytes, with no padding."""

    pixels: bytes
    width: int
    height: int
    channels: int


_rendered = lru_cache(1)(PageSource.render)


def draw(report: Report, where: PageSource, quad: Quad | None) -> Picture:
    from netra_desktop.pipeline.previews import view_of

    image = view_of(_rendered(where), quad, LONGEST_SIDE)
    return Picture(image.tobytes(), image.shape[1], image.shape[0], 1 if image.ndim == 2 else 3)


def draw_thumbnail(report: Report, where: PageSource, corners: Quad | None) -> bytes:
    from netra_desktop.pipeline.previews import thumbnail

    source = where.render()
    return thumbnail(source, corners or Box(0, 0, source.width, source.height).quad)


def find_records(
    report: Report, encoded_pages: Sequence[str], first: int, page_count: int, following: Sequence[str]
) -> list[Record]:
    pages = [decode_page(each) for each in encoded_pages]
    return extract.find_records(pages, first, page_count, lambda: map(decode_page, following))


def find_headings(report: Report, encoded_pages: Mapping[int, str]) -> dict[int, list[Heading]]:
    return {number: PageRows(decode_page(page)).survey().headings for number, page in encoded_pages.items()}


def try_kind(report: Report, kind: Kind, example: str, others: Sequence[str]) -> list[Record | None]:
    return extract.try_kind(kind, decode_page(example), map(decode_page, others))


def sample_file(report: Report) -> bytes:
    from netra_desktop.training.synth.sample import sample_png

    return sample_png()
