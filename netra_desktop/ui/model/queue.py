"""Feeds pages to the reading process, the one on the desk first. What is left to read is in the library."""

import time
from collections import deque
from functools import partial

from PySide6.QtCore import QObject, Signal

from netra_desktop.document.geometry import Quad
from netra_desktop.document.rereading import take_new_reading
from netra_desktop.errors import NetraError, PasswordError
from netra_desktop.library.summary import State
from netra_desktop.ui.look.language import tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.model.desk import Desk
from netra_desktop.ui.model.ledger import PageKey
from netra_desktop.ui.model.settings import Settings
from netra_desktop.workers import reading
from netra_desktop.workers.process import Worker, WorkerDiedError

DOCUMENTS_LOOKED_INTO = 2
"""At once, to count their pages."""


class ReadingQueue(QObject):
    progressed = Signal()
    flawed = Signal(object, object)
    """A page, and why it should be photographed again."""

    def __init__(self, desk: Desk, settings: Settings, worker: Worker) -> None:
        super().__init__()
        self._desk, self._ledger, self._settings, self.worker = desk, desk.ledger, settings, worker
        self.setup = settings.setup
        self.ready: reading.Ready | None = None
        self.is_paused = self._is_starting = False
        self.pages_done = 0
        self._waiting: dict[int, list[int] | None] = {}
        """Each document's pages, or None until they have been counted."""
        self._counting: set[int] = set()
        self._under_way: set[PageKey] = set()
        self._suspects: set[PageKey] = set()
        """They were under way when the process died, so each is tried alone."""
        self._finish_times: deque[float] = deque(maxlen=30)

    @property
    def pages_left(self) -> int:
        return sum(1 if pages is None else len(pages) for pages in self._waiting.values())

    @property
    def seconds_left(self) -> float | None:
        times = self._finish_times
        return self.pages_left * (times[-1] - times[0]) / (len(times) - 1) if len(times) > 3 else None

    def take_up(self, document: int) -> None:
        """Call when a document has been set waiting."""
        summary = self._ledger.library.summary(document)
        if summary and summary.state is State.WAITING:
            self._waiting[document] = self._ledger.library.pages_to_read(document) if summary.page_count else None
            self._finish_if_done(document)
        self.feed()

    def retry(self, document: int) -> None:
        self._suspects = {key for key in self._suspects if key.document != document}
        self._ledger.attempt(lambda: self._ledger.library.set_state(document, State.WAITING), document)
        self.take_up(document)

    def read_again(self, document: int, number: int | None = None) -> None:
        self._desk.keep_typing()
        self._ledger.attempt(lambda: self._ledger.library.ask_to_read_again(document, number), document)
        self.take_up(document)

    def cancel(self, *documents: int) -> None:
        """With none named, all."""
        for document in documents or list(self._waiting):
            if document in self._waiting:
                self._set_aside(document, State.CANCELLED)

    def drop(self, document: int) -> None:
        self._waiting.pop(document, None)
        self.progressed.emit()

    def set_paused(self, paused: bool) -> None:
        self.is_paused = paused
        self._finish_times.clear()
        self.feed()

    def restart(self) -> None:
        """With the models that the settings now name."""
        self.worker.stop()
        self.setup, self.ready, self._is_starting = self._settings.setup, None, False
        self._under_way.clear()
        self._counting.clear()
        self.feed()

    def _next_page(self) -> PageKey | None:
        here = self._desk.key
        nearby = (
            sorted(self._waiting.get(here.document) or (), key=lambda number: (number < here.number, number))
            if here
            else []
        )
        first = (PageKey(here.document, number) for number in nearby) if here else ()
        rest = (PageKey(document, number) for document, pages in self._waiting.items() for number in pages or ())
        return next((key for keys in (first, rest) for key in keys if key not in self._under_way), None)

    def feed(self) -> None:
        if self._waiting and not self.is_paused:
            if self.ready:
                self._count_pages()
                self._start_pages(self.ready.pages_at_once + 1)
            elif not self._is_starting:
                self._is_starting = True
                self.worker.submit(reading.get_ready, self.setup, done=self._became_ready, failed=self._could_not_start)
        elif not self._waiting:
            self.pages_done = 0
            self._finish_times.clear()
        self.progressed.emit()

    def _became_ready(self, ready: reading.Ready) -> None:
        self.ready, self._is_starting = ready, False
        self.feed()

    def _could_not_start(self, problem: NetraError) -> None:
        self._is_starting = False
        self._halt(problem)

    def _halt(self, problem: NetraError) -> None:
        self.set_paused(True)
        text = tr("Reading is paused. {problem}", problem=worded(problem))
        self._ledger.said.emit(Message("reading", text, True, tr("Try again"), lambda: self.set_paused(False)))

    def _count_pages(self) -> None:
        here = self._desk.key.document if self._desk.key else None
        uncounted = [each for each, pages in self._waiting.items() if pages is None and each not in self._counting]
        for document in sorted(uncounted, key=lambda each: each != here)[: DOCUMENTS_LOOKED_INTO - len(self._counting)]:
            if (source := self._ledger.source(key := PageKey(document, 0))) and self._may_start(key):
                self._counting.add(document)
                self.worker.submit(
                    reading.inspect,
                    source.original,
                    done=partial(self._counted, document),
                    failed=partial(self._failed, key),
                )

    def _may_start(self, key: PageKey) -> bool:
        running = self._under_way | {PageKey(document, 0) for document in self._counting}
        return not running or (key not in self._suspects and self._suspects.isdisjoint(running))

    def _counted(self, document: int, extent: tuple[int, bool]) -> None:
        self._counting.discard(document)
        if self._ledger.attempt(lambda: self._ledger.library.set_extent(document, *extent), document):
            self.take_up(document)
        else:
            self._halt(NetraError("The library could not be written."))

    def _start_pages(self, most: int) -> None:
        while len(self._under_way) < most and (key := self._next_page()) and self._may_start(key):
            self._under_way.add(key)
            corners = self._given_corners(key)
            arguments = self.setup, self._ledger.source(key), corners, key.number == 0
            self.worker.submit(
                reading.read_page,
                *arguments,
                done=partial(self._was_read, key, corners),
                failed=partial(self._failed, key),
            )

    def _given_corners(self, key: PageKey) -> Quad | None:
        page = self._ledger.page(key)
        return page.corners if page and page.framed_by_person else None

    def _was_read(self, key: PageKey, corners: Quad | None, result: reading.ReadPage) -> None:
        self._under_way.discard(key)
        self._suspects.discard(key)
        self.ready = self.ready and self.ready._replace(device=result.device)
        pages = self._waiting.get(key.document)
        # If the page has been turned meanwhile, or a turn undone, it stays waiting and is read as it now lies.
        if pages and key.number in pages and corners == self._given_corners(key):
            if not self._store(key, result):
                self._halt(NetraError("The library could not be written."))
                return
            pages.remove(key.number)
            self.pages_done += 1
            self._finish_times.append(time.monotonic())
            self._finish_if_done(key.document)
        self.feed()

    def _store(self, key: PageKey, result: reading.ReadPage) -> bool:
        ledger = self._ledger
        if key == self._desk.key:
            self._desk.keep_typing()
        old = ledger.page(key)
        page = take_new_reading(old, result.page) if old else result.page
        # Undoing an earlier edit would otherwise bring the old reading back with it.
        if old and (key == self._desk.key or self._desk.history.touches(key)):
            self._desk.history.change(tr("Read again"), {key: page})
        if not ledger.attempt(lambda: ledger.library.save_reading(*key, page, result.thumbnail), key.document):
            return False
        ledger.page_changed.emit(key)
        if page.flaws:
            self.flawed.emit(key, page.flaws[0])
        return True

    def _finish_if_done(self, document: int) -> None:
        if self._waiting.get(document) == []:
            self._set_aside(document, State.READ)

    def _set_aside(self, document: int, state: State, problem: NetraError | None = None) -> None:
        self.drop(document)
        self._ledger.attempt(lambda: self._ledger.library.set_state(document, state, problem), document)

    def _failed(self, key: PageKey, problem: NetraError) -> None:
        self._under_way.discard(key)
        self._counting.discard(key.document)
        if isinstance(problem, WorkerDiedError):
            self.ready = None
            if key not in self._suspects:
                self._suspects.add(key)
                self._ledger.said.emit(
                    Message("reading", tr("The reader stopped and was started again. Nothing was lost."))
                )
                self.feed()
                return
            problem = NetraError(
                "Page {page} stops the reader each time. The file may be damaged.", {"page": key.number + 1}
            )
        if key.document in self._waiting:
            self._set_aside(
                key.document, State.LOCKED if isinstance(problem, PasswordError) else State.PROBLEM, problem
            )
        self.feed()
