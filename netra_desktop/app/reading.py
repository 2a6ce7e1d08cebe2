"""Has the reading process read what the library says is waiting, and saves what comes back."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from netra_desktop.app.editor import Editor
from netra_desktop.app.events import Event
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.notices import Action, Notices
from netra_desktop.app.repository import PageKey, Repository, not_written
from netra_desktop.app.settings import Settings
from netra_desktop.app.steps import Steps
from netra_desktop.document import edits
from netra_desktop.document.geometry import Quad
from netra_desktop.document.model import Flaw, Line, Page, Reading
from netra_desktop.errors import NetraError, PasswordError, ProcessDiedError, bad_original
from netra_desktop.library.summary import State
from netra_desktop.pipeline.scheduler import Scheduler, Task
from netra_desktop.pipeline.sequences import PAGES_CONSULTED, with_document_evidence
from netra_desktop.workers import reading
from netra_desktop.workers.process import Worker

PAGES_TIMED = 30
FEWEST_PAGES_TIMED = 4
"""Before the time left is estimated. With fewer, the first page's slow start would make it wild."""


class ReadingQueue:
    def __init__(
        self, repository: Repository, editor: Editor, settings: Settings, notices: Notices, steps: Steps, worker: Worker
    ) -> None:
        self._repository, self._editor, self._settings = repository, editor, settings
        self._notices, self._steps, self._worker = notices, steps, worker
        self._scheduler, self._setup = Scheduler(), settings.reader_setup
        self._is_loading = False
        self._finish_times: deque[float] = deque(maxlen=PAGES_TIMED)
        self.reader: reading.ReaderInfo | None = None
        """None until the models are loaded."""
        self.is_paused = False
        self.pages_done = 0
        """Since the queue was last empty."""
        self.progressed: Event[[]] = Event()
        self.flaw_found: Event[[PageKey, Flaw]] = Event()
        """A page has been read that should be photographed again."""
        editor.page_turned.connect(self._start_tasks)
        repository.rearranged.connect(self._requeue)

    @property
    def pages_left(self) -> int:
        return self._scheduler.pages_left

    @property
    def seconds_left(self) -> float | None:
        times = self._finish_times
        if len(times) < FEWEST_PAGES_TIMED:
            return None
        return self.pages_left * (times[-1] - times[0]) / (len(times) - 1)

    def _schedule(self, document: int) -> None:
        summary = self._repository.summary(document)
        if summary and summary.state is State.WAITING:
            self._scheduler.add(document, self._repository.pages_to_read(document) if summary.page_count else None)
            self._end_if_complete(document)

    def enqueue(self, document: int) -> None:
        """Call when a document has been set waiting."""
        self._schedule(document)
        self._start_tasks()

    def _requeue(self, documents: Sequence[int]) -> None:
        for document in documents:
            self._scheduler.remove(document)
            self._schedule(document)
        self._start_tasks()

    def retry(self, document: int) -> None:
        self._repository.set_state(document, State.WAITING)
        self.enqueue(document)

    def read_again(self, document: int, number: int | None = None) -> None:
        """One page, or every page that still has an unchecked line."""
        self._repository.mark_to_read_again(document, number)
        self.enqueue(document)

    def cancel(self, documents: Sequence[int]) -> None:
        """Reading stops at once. The library is told a few documents at a time."""

        def note(document: int) -> None:
            if document not in self._scheduler:
                self._repository.set_state(document, State.CANCELLED)

        waiting = [each for each in documents if each in self._scheduler]
        for document in waiting:
            self._scheduler.remove(document)
        self.progressed.emit()
        self._steps.each(waiting, note)

    def cancel_all(self) -> None:
        self.cancel(self._scheduler.documents)

    def set_paused(self, paused: bool) -> None:
        self.is_paused = paused
        self._finish_times.clear()
        self._start_tasks()

    def apply_settings(self) -> None:
        if self._settings.reader_setup != self._setup:
            self.restart()

    def restart(self) -> None:
        """Starts a new reading process, with the models that the settings now name."""
        self._worker.stop()
        self._setup, self.reader, self._is_loading = self._settings.reader_setup, None, False
        self._scheduler.release_all()
        self._start_tasks()

    def _start_tasks(self) -> None:
        if not self.pages_left:
            self.pages_done = 0
            self._finish_times.clear()
        elif self.reader and not self.is_paused:
            in_view = Task(*self._editor.key) if self._editor.key else None
            while task := self._scheduler.start_next(self.reader.pages_at_once, in_view):
                self._start(task)
        elif not (self.is_paused or self._is_loading):
            self._is_loading = True
            self._worker.submit(reading.load_models, self._setup, done=self._on_loaded, failed=self._on_not_loaded)
        self.progressed.emit()

    def _on_loaded(self, reader: reading.ReaderInfo) -> None:
        self.reader, self._is_loading = reader, False
        self._start_tasks()

    def _on_not_loaded(self, problem: NetraError) -> None:
        self._is_loading = False
        self._pause_for(problem)

    def _pause_for(self, problem: NetraError) -> None:
        self.set_paused(True)
        text = tr("Reading is paused. {problem}", problem=tr_error(problem))
        self._notices.warn("reading", text, Action(tr("Try again"), partial(self.set_paused, False)))

    def _start(self, task: Task) -> None:
        source = self._repository.source(key := PageKey(task.document, task.page or 0))
        failed = partial(self._on_failed, task, source)
        if source is None:
            self._scheduler.release(task)
            self._end(task.document, State.PROBLEM, bad_original())
        elif task.page is None:
            self._worker.submit(reading.inspect, source.original, done=partial(self._on_counted, task), failed=failed)
        else:
            corners = self._given_corners(key)
            done = partial(self._on_read, key, source, corners)
            self._worker.submit(reading.read_page, self._setup, source, corners, done=done, failed=failed)

    def _given_corners(self, key: PageKey) -> Quad | None:
        page = self._repository.page(key)
        return page.corners if page and page.framed_by_person else None

    def _on_counted(self, task: Task, extent: tuple[int, bool]) -> None:
        self._scheduler.release(task)
        if not self._scheduler.is_wanted(task):
            self._start_tasks()
        elif self._repository.set_extent(task.document, *extent):
            self.enqueue(task.document)
        else:
            self._pause_for(not_written())

    def _on_read(
        self, key: PageKey, source: reading.PageSource, corners: Quad | None, result: reading.PageResult
    ) -> None:
        self._scheduler.release(task := Task(*key))
        self.reader = self.reader and self.reader._replace(device=result.device)
        # If the page has been turned meanwhile, or another moved to its place, what lies there now stays waiting.
        if self._scheduler.is_wanted(task) and (source, corners) == (
            self._repository.source(key),
            self._given_corners(key),
        ):
            page = self._editor.take_reading(
                key, with_document_evidence(result.page, self._before(key)), result.thumbnail
            )
            if page is None:
                self._pause_for(not_written())
                return
            self._scheduler.finish(task)
            self.pages_done += 1
            self._finish_times.append(time.monotonic())
            if page.flaws:
                self.flaw_found.emit(key, page.flaws[0])
            self._end_if_complete(key.document)
        self._start_tasks()

    def _before(self, key: PageKey) -> list[Page]:
        """The pages that lead up to one, as far back as they have been read."""
        pages: list[Page] = []
        for number in range(max(key.number - PAGES_CONSULTED, 0), key.number):
            page = self._repository.page(key._replace(number=number))
            pages = [*pages, page] if page else []
        return pages

    def _end_if_complete(self, document: int) -> None:
        if self._scheduler.is_complete(document):
            self._end(document, State.READ)

    def _end(self, document: int, state: State, problem: NetraError | None = None) -> None:
        self._scheduler.remove(document)
        self.progressed.emit()
        self._repository.set_state(document, state, problem)

    def _on_failed(self, task: Task, source: reading.PageSource | None, problem: NetraError) -> None:
        if isinstance(problem, ProcessDiedError):
            self.reader = None
            if not self._scheduler.note_crash(task):
                self._notices.show("reading", tr("The reader stopped and was started again. Nothing was lost."))
                self._start_tasks()
                return
            page = (task.page or 0) + 1
            problem = NetraError("Page {page} stops the reader each time. The file may be damaged.", {"page": page})
        self._scheduler.release(task)
        if task.document in self._scheduler and source == self._repository.source(
            PageKey(task.document, task.page or 0)
        ):
            self._end(task.document, State.LOCKED if isinstance(problem, PasswordError) else State.PROBLEM, problem)
        self._start_tasks()

    def read_line(self, key: PageKey, line: Line) -> None:
        """Reads one box again. What a person typed or accepted there stays."""
        done, source = partial(self._on_line_read, key, line.id, line.quad), self._repository.source(key)
        self._worker.submit(
            reading.read_boxes, self._setup, source, [line.quad], done=done, failed=self._notices.report
        )

    def _on_line_read(self, key: PageKey, line_id: str, quad: Quad, readings: Sequence[Reading]) -> None:
        if (page := self._repository.page(key)) and (line := page.line(line_id)) and line.quad == quad:
            read = replace(line, reading=readings[0], person_text=line.text if line.check else line.person_text)
            self._editor.change(tr("Read again"), {key: edits.put_line(page, read)}, (key, line_id, quad))
