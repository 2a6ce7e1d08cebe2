"""Tasks for the process that reads. Heavy imports are inside them, since the window imports this module too."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from netra_desktop.detection.detector import DetectorChoice
from netra_desktop.document.geometry import Quad
from netra_desktop.document.model import Original, Page, Reading
from netra_desktop.errors import DamagedPageError
from netra_desktop.intake.files import open_source
from netra_desktop.intake.source import DAMAGED_PAGE, SourcePage
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.recognition.runtime.devices import Device
from netra_desktop.workers.process import Report

if TYPE_CHECKING:
    from netra_desktop.pipeline.stream import ReadingPool


class Setup(NamedTuple):
    model: ModelChoice
    detector: DetectorChoice


class PageSource(NamedTuple):
    original: Original
    number: int
    """Within the original."""

    def render(self) -> SourcePage:
        with closing(open_source(self.original.path, self.original.password)) as source:
            return source.render(self.number)


class Ready(NamedTuple):
    model: str
    device: Device
    pages_at_once: int


class ReadPage(NamedTuple):
    page: Page
    thumbnail: bytes | None
    device: Device


@lru_cache(1)
def _pool(setup: Setup) -> "ReadingPool":
    from netra_desktop.pipeline.stream import ReadingPool

    return ReadingPool(*setup)


def get_ready(report: Report, setup: Setup) -> Ready:
    pool = _pool(setup)
    return Ready(pool.reader.recogniser.id, pool.engine.device, pool.width)


def inspect(report: Report, original: Original) -> tuple[int, bool]:
    with closing(open_source(original.path, original.password)) as source:
        return source.page_count, source.signed


def read_page(
    report: Report, setup: Setup, where: PageSource, corners: Quad | None, with_thumbnail: bool
) -> Future[ReadPage] | ReadPage:
    from netra_desktop.pipeline.previews import thumbnail

    pool = _pool(setup)
    try:
        source = where.render()
    except DamagedPageError:
        if inspect(report, where.original)[0] == 1:
            raise
        return ReadPage(DAMAGED_PAGE, None, pool.engine.device)

    def read() -> ReadPage:
        page = pool.reader.read(source, corners)
        return ReadPage(page, thumbnail(source, page.corners) if with_thumbnail else None, pool.engine.device)

    return pool.threads.submit(read)


def read_boxes(report: Report, setup: Setup, where: PageSource, quads: Sequence[Quad]) -> list[Reading]:
    return _pool(setup).reader.read_boxes(where.render(), quads)
