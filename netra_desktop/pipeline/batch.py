"""Reads a list of files in this process: one thread draws the pages, and the pool's threads read them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from netra_desktop.document.model import Flaw, Original, Page
from netra_desktop.errors import DamagedPageError, NetraError, PasswordError, damaged_page, explain
from netra_desktop.hashing import sha256_of
from netra_desktop.intake.files import open_source
from netra_desktop.intake.source import DAMAGED_PAGE, Source, SourcePage
from netra_desktop.pipeline.scheduler import Scheduler, Task
from netra_desktop.pipeline.sequences import with_document_evidence

Passwords = Callable[[Path], Iterable[str]]
"""Gives the passwords to try for a locked file."""


class Pool(Protocol):
    @property
    def pages_at_once(self) -> int: ...

    def submit(self, source: SourcePage) -> Future[Page]: ...


@dataclass
class FileReading:
    """One file's part in a batch. In the end it has its `original` and all its pages, or else a `problem`."""

    path: Path
    password: str | None = field(default=None, repr=False)
    page_count: int = 0
    signed: bool = False
    pages: list[Page] = field(default_factory=list)
    original: Original | None = None
    problem: NetraError | None = None

    @property
    def has_ended(self) -> bool:
        return bool(self.original or self.problem)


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


def _done(result: Page | Exception | None) -> Future[Page | None]:
    future: Future[Page | None] = Future()
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)
    return future


class Batch:
    """`open_pool` is told about how many pages there are. It is not called until a page needs a model."""

    def __init__(self, paths: Sequence[Path], open_pool: Callable[[int], Pool], passwords: Passwords) -> None:
        self._files = {index: FileReading(path) for index, path in enumerate(paths)}
        self._open_pool, self._passwords = open_pool, passwords
        self._pool: Pool | None = None
        self._scheduler = Scheduler()
        self._running: deque[tuple[Task, Future[Page] | Future[Page | None]]] = deque()
        self._open_file: tuple[FileReading, Source] | None = None
        for index in self._files:
            self._scheduler.add(index)

    @property
    def _pages_ahead(self) -> int:
        """One more than the pool reads at once: results are taken in order, so a slow page holds up the next start."""
        return self._pool.pages_at_once + 1 if self._pool else 0

    def run(self, on_page: Callable[[FileReading], None]) -> Iterator[FileReading]:
        """Yields each file when it has ended, in the order given. A file that fails does not stop the others."""
        try:
            for index in list(self._files):
                while not self._files[index].has_ended:
                    while task := self._scheduler.start_next(self._pages_ahead):
                        file = self._files[task.document]
                        self._running.append((task, self._count(file) if task.page is None else self._read(file, task)))
                    self._collect(*self._running.popleft(), on_page)
                yield self._files.pop(index)
        finally:
            for _, future in self._running:
                future.cancel()
            self._close_file()

    def _count(self, file: FileReading) -> Future[Page | None]:
        try:
            source, file.password = _unlock(file.path, self._passwords)
            with closing(source):
                file.page_count, file.signed = source.page_count, source.signed
        except Exception as error:
            return _done(error)
        return _done(None)

    def _close_file(self) -> None:
        if self._open_file:
            self._open_file[1].close()
        self._open_file = None

    def _render(self, file: FileReading, number: int) -> SourcePage:
        if self._open_file is None or self._open_file[0] is not file:
            self._close_file()
            self._open_file = file, open_source(file.path, file.password)
        try:
            return self._open_file[1].render(number)
        finally:
            if number == file.page_count - 1:
                self._close_file()

    def _read(self, file: FileReading, task: Task) -> Future[Page] | Future[Page | None]:
        try:
            source = self._render(file, task.page or 0)
        except DamagedPageError:
            return _done(DAMAGED_PAGE)
        except Exception as error:
            return _done(error)
        # With no model no file can be read, so that error ends the batch.
        self._pool = self._pool or self._open_pool(self._scheduler.pages_left)
        return self._pool.submit(source)

    def _collect(
        self, task: Task, future: Future[Page] | Future[Page | None], on_page: Callable[[FileReading], None]
    ) -> None:
        if not self._scheduler.is_wanted(task):
            future.cancel()
            self._scheduler.release(task)
            return
        file = self._files[task.document]
        try:
            self._take(file, task, future.result())
        except Exception as error:
            self._scheduler.release(task)
            file.problem = explain(error)
        if file.has_ended:
            self._scheduler.remove(task.document)
        if task.page is not None:
            on_page(file)

    def _take(self, file: FileReading, task: Task, page: Page | None) -> None:
        self._scheduler.finish(task)
        if page is None:
            self._scheduler.add(task.document, range(file.page_count))
        else:
            file.pages.append(with_document_evidence(page, file.pages))
        if self._scheduler.is_complete(task.document):
            if all(Flaw.DAMAGED in each.flaws for each in file.pages):
                raise damaged_page(0)
            file.original = Original(file.path, file.path.name, sha256_of(file.path), file.password)
