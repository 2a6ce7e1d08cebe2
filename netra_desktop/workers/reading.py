"""Tasks for the process that reads. Heavy imports are inside them, since the window imports this module too."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import lru_cache
from typing import NamedTuple

from netra_desktop.api import Observer, Reader
from netra_desktop.detection.detector import DetectorChoice
from netra_desktop.document.geometry import Quad
from netra_desktop.document.model import Original, Page, Reading
from netra_desktop.errors import DamagedPageError, NetraError
from netra_desktop.intake.files import open_source
from netra_desktop.intake.source import DAMAGED_PAGE, SourcePage
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.runtime.devices import Device
from netra_desktop.workers.process import Report


class ReaderSetup(NamedTuple):
    model: ModelChoice
    detector: DetectorChoice


class PageSource(NamedTuple):
    """Where a page's picture comes from."""

    original: Original
    number: int
    """The page's number within the original."""

    def render(self) -> SourcePage:
        with closing(open_source(self.original.path, self.original.password)) as source:
            return source.render(self.number)


class ReaderInfo(NamedTuple):
    model: str
    device: Device
    pages_at_once: int


class PageResult(NamedTuple):
    page: Page
    thumbnail: bytes | None
    device: Device


class _Silent(Observer):
    def without_netra(self, problem: NetraError) -> None:
        """The window fetches Netra itself, and says so if it cannot."""


@lru_cache(1)
def _reader(setup: ReaderSetup) -> Reader:
    return Reader.from_choices(*setup, download=False, observer=_Silent())


def load_models(report: Report, setup: ReaderSetup) -> ReaderInfo:
    reader = _reader(setup)
    return ReaderInfo(reader.model, reader.device, reader.pages_at_once)


def inspect(report: Report, original: Original) -> tuple[int, bool]:
    """The number of its pages, and whether it is signed."""
    with closing(open_source(original.path, original.password)) as source:
        return source.page_count, source.signed


def read_page(
    report: Report, setup: ReaderSetup, where: PageSource, corners: Quad | None
) -> Future[PageResult] | PageResult:
    """Draws the page here, and reads it on one of the reader's threads."""
    from netra_desktop.pipeline.previews import thumbnail

    reader = _reader(setup)
    try:
        source = where.render()
    except DamagedPageError:
        if inspect(report, where.original)[0] == 1:
            raise
        return PageResult(DAMAGED_PAGE, None, reader.device)
    result: Future[PageResult] = Future()

    def finish(reading: Future[Page]) -> None:
        try:
            page = reading.result()
            result.set_result(PageResult(page, thumbnail(source, page.corners), reader.device))
        except Exception as error:
            result.set_exception(error)

    reader.submit(source, corners).add_done_callback(finish)
    return result


def read_boxes(report: Report, setup: ReaderSetup, where: PageSource, quads: Sequence[Quad]) -> list[Reading]:
    return _reader(setup).read_boxes(where.render(), quads)
