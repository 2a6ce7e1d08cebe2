"""Files to documents, a page at a time and several pages at once."""

import gc
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import cv2

from netra_desktop.detection.detector import DetectorChoice, open_detector
from netra_desktop.document.model import Document, Original, Page
from netra_desktop.errors import DamagedPageError, NetraError, PasswordError, explain
from netra_desktop.fields.extract import with_fields
from netra_desktop.intake.files import open_source, sha256_of
from netra_desktop.intake.source import DAMAGED_PAGE, Source, SourcePage
from netra_desktop.pipeline.capacity import cores, pages_at_once
from netra_desktop.pipeline.page import PageReader
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.recognition.opening import open_recogniser
from netra_desktop.recognition.runtime.engine import Engine
from netra_desktop.recognition.store.download import Progress


class ReadingPool:
    """The models, loaded once, and the threads that share them."""

    def __init__(
        self,
        model: ModelChoice,
        detector: DetectorChoice,
        most_pages: int | None = None,
        progress: Progress | None = None,
        without_netra: Callable[[NetraError], None] = lambda _: None,
    ) -> None:
        self.width = min(pages_at_once(), most_pages or pages_at_once())
        threads = cores() // self.width
        cv2.setNumThreads(threads)
        self.engine = Engine(model.device, threads)
        found = open_detector(detector, self.engine)
        recogniser = open_recogniser(model, self.engine, progress, without_netra)
        self.reader = PageReader(found, recogniser)
        self.threads = ThreadPoolExecutor(self.width)
        # A page goes in and out of native code hundreds of times, and each return waits this long for Python's lock.
        sys.setswitchinterval(0.0005)
        # What is loaded by now stays, so the collector need not go through it again and again.
        gc.freeze()


class Opened(NamedTuple):
    path: Path
    page_count: int
    signed: bool


class PageDone(NamedTuple):
    path: Path


class Finished(NamedTuple):
    path: Path
    document: Document


class Failed(NamedTuple):
    path: Path
    problem: NetraError


Event = Opened | PageDone | Finished | Failed
Passwords = Callable[[Path], Iterable[str]]
_Step = tuple[Path, Opened | Original | NetraError | Future[Page]]


def _unlock(path: Path, passwords: Passwords) -> tuple[Source, str | None]:
    try:
        return open_source(path), None
    except PasswordError as error:
        problem = error
    for password in passwords(path):
        try:
            return open_source(path, password), password
        except PasswordError as error:
            problem = error
    raise problem


def _at_once(page: Page) -> Future[Page]:
    future: Future[Page] = Future()
    future.set_result(page)
    return future


def _steps(
    paths: Iterable[Path], submit: Callable[[SourcePage, int], Future[Page]], passwords: Passwords
) -> Iterator[_Step]:
    for path in paths:
        try:
            source, password = _unlock(path, passwords)
            with closing(source):
                yield path, Opened(path, source.page_count, source.signed)
                damaged = []
                for index in range(source.page_count):
                    try:
                        yield path, submit(source.render(index), source.page_count)
                    except DamagedPageError as error:
                        damaged.append(error)
                        yield path, _at_once(DAMAGED_PAGE)
                if len(damaged) == source.page_count:
                    raise damaged[0]
            yield path, Original(path, path.name, sha256_of(path), password)
        except ModelsUnavailableError:
            raise
        except Exception as error:
            yield path, explain(error)


class ModelsUnavailableError(NetraError):
    """No file can be read, so there is no use in going on."""


def _ahead(steps: Iterator[_Step], pages: Callable[[], int]) -> Iterator[_Step]:
    """The same steps, held back until enough later pages are under way."""
    waiting: deque[_Step] = deque()
    for step in steps:
        waiting.append(step)
        while waiting and (
            not isinstance(waiting[0][1], Future) or sum(isinstance(each, Future) for _, each in waiting) > pages()
        ):
            yield waiting.popleft()
    yield from waiting


def read_files(
    paths: Iterable[Path],
    open_pool: Callable[[int], ReadingPool],
    passwords: Passwords = lambda _: (),
    *,
    single_line: bool = False,
) -> Iterator[Event]:
    """Each file ends in Finished or Failed, in the order given. No model is loaded until a page needs it."""
    pools: list[ReadingPool] = []

    def submit(source: SourcePage, pages_in_file: int) -> Future[Page]:
        if not pools:
            try:
                pools.append(open_pool(pages_in_file))
            except (NetraError, OSError) as error:
                raise ModelsUnavailableError(explain(error).wording, explain(error).values) from None
        reader = pools[0].reader
        return pools[0].threads.submit(reader.read_as_one_line if single_line else reader.read, source)

    pages: list[Page] = []
    problem: BaseException | None = None
    for path, step in _ahead(_steps(paths, submit, passwords), lambda: pools[0].width + 1 if pools else 0):
        if isinstance(step, Opened):
            yield step
        elif isinstance(step, Future):
            problem = problem or step.exception()
            pages += [] if problem else [step.result()]
            yield PageDone(path)
        else:
            if isinstance(step, Original) and problem is None:
                yield Finished(path, with_fields(Document(path.name, (step,), tuple(pages))))
            else:
                yield Failed(path, step if isinstance(step, NetraError) else explain(problem or NetraError("")))
            pages, problem = [], None
