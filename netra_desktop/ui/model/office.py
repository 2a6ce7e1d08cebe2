"""Makes the window's working parts and wires them together."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer

from netra_desktop.document import edits
from netra_desktop.document.geometry import Quad
from netra_desktop.document.model import Reading
from netra_desktop.errors import NetraError
from netra_desktop.folders import user_folder
from netra_desktop.library.store import Library
from netra_desktop.library.summary import State
from netra_desktop.ui.look.language import tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.model.courier import Courier
from netra_desktop.ui.model.desk import Desk
from netra_desktop.ui.model.forms import Forms
from netra_desktop.ui.model.importer import Importer
from netra_desktop.ui.model.ledger import Ledger, PageKey
from netra_desktop.ui.model.models import Models
from netra_desktop.ui.model.pictures import Pictures
from netra_desktop.ui.model.queue import ReadingQueue
from netra_desktop.ui.model.review import Review
from netra_desktop.ui.model.settings import Settings
from netra_desktop.ui.model.watcher import Watcher
from netra_desktop.workers import reading, viewing
from netra_desktop.workers.process import Worker


class Office(QObject):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, self.courier = settings, Courier()
        self.library = Library(user_folder("library"))
        self.library.tidy()
        self.viewer, self.errands, self._fetcher = (Worker(self.courier.deliver) for _ in range(3))
        # Typing comes before reading, and reading before learning.
        self.reader = Worker(self.courier.deliver, niceness=5)
        self.trainer = Worker(self.courier.deliver, niceness=15)
        self.ledger = Ledger(self.library)
        self.desk = Desk(self.ledger, settings)
        self.review = Review(self.desk, settings)
        self.queue = ReadingQueue(self.desk, settings, self.reader)
        self.importer = Importer(self.ledger, self.courier)
        self.watcher = Watcher(self.ledger, self.importer, self.courier)
        self.pictures = Pictures(self.ledger, self.viewer)
        self.forms = Forms(self.desk, settings, self.viewer)
        self.models = Models(self.ledger, settings, self.queue, self._fetcher)
        self.importer.added.connect(self._take_up)
        self.importer.wanted.connect(lambda document: self.desk.go_to(PageKey(document, 0)))
        self.desk.turned.connect(self.queue.feed)
        QTimer.singleShot(0, self, self._resume)

    def say(self, topic: str, text: str) -> None:
        self.ledger.said.emit(Message(topic, text))

    def complain(self, problem: NetraError) -> None:
        self.ledger.said.emit(Message("problem", worded(problem), urgent=True))

    def _resume(self) -> None:
        if self.courier.is_closed:
            return
        place = [int(each) for each in self.settings.place.split() if each.isdecimal()]
        if self.desk.key is None and len(place) == 2 and self.library.summary(place[0]):
            self.desk.go_to(PageKey(*place))
        self.take_stock()
        self.watcher.watch(self.settings.watched_folder)

    def take_stock(self) -> None:
        """Picks up whatever the library says is unfinished."""
        for summary in self.library.summaries():
            if summary.state is State.WAITING:
                self._take_up(summary.id)
        self.forms.take_stock()

    def _take_up(self, document: int) -> None:
        self.models.fetch_on_first_use()
        self.queue.take_up(document)

    def run_errand(
        self,
        task: Callable[..., object],
        *arguments: object,
        done: Callable[[Any], None],
        progress: Callable[[Any], None] = lambda _: None,
        failed: Callable[[NetraError], None] | None = None,
    ) -> None:
        """It reads the library for itself, so everything is saved first."""
        self.desk.keep_typing()
        failed = failed or self.complain
        if self.ledger.flush():
            self.errands.submit(task, *arguments, done=done, failed=failed, progress=progress)
        else:
            failed(NetraError("The library could not be written."))

    def add_sample(self) -> None:
        self.viewer.submit(
            viewing.sample_file,
            done=lambda made: self.importer.add_made("sample.png", lambda: made),
            failed=self.complain,
        )

    def unlock(self, document: int, password: str) -> None:
        self.ledger.passwords[document] = password
        self.pictures.forget(document)
        self.queue.retry(document)
        self.pictures.arrived.emit()

    def read_line_again(self) -> None:
        self.desk.keep_typing()
        if (key := self.desk.key) and (line := self.desk.line):
            arguments = self.queue.setup, self.ledger.source(key), [line.quad]
            self.reader.submit(
                reading.read_boxes,
                *arguments,
                done=partial(self._line_was_read, key, line.id, line.quad),
                failed=self.complain,
            )

    def _line_was_read(self, key: PageKey, line_id: str, quad: Quad, readings: Sequence[Reading]) -> None:
        self.desk.keep_typing()
        if (page := self.ledger.page(key)) and (line := page.line(line_id)) and line.quad == quad:
            read = replace(line, reading=readings[0], person_text=line.text if line.check else line.person_text)
            self.desk.history.change(tr("Read again"), {key: edits.put_line(page, read)}, burst=(key, line_id, quad))

    def _let_go_of(self, documents: Sequence[int]) -> None:
        self.desk.go_to(None if self.desk.key and self.desk.key.document in documents else self.desk.key)
        # Its commands hold the documents' pages.
        self.desk.history.clear()
        for document in documents:
            self.queue.drop(document)
            self.pictures.forget(document)

    def delete(self, documents: Sequence[int]) -> None:
        self._let_go_of(documents)
        if self.ledger.attempt(lambda: self.library.delete(documents)):
            for document in documents:
                self.ledger.forget(document)
                self.ledger.document_changed.emit(document)
            if not self.trainer.is_busy:
                self.discard_unfinished_tuning()

    def discard_unfinished_tuning(self) -> None:
        """Its cache was made from the library's lines."""
        for workshop in user_folder("models").glob(".*.training"):
            shutil.rmtree(workshop, ignore_errors=True)
        self.settings.unfinished_tuning = ""

    def group(self, documents: Sequence[int]) -> None:
        self._let_go_of(documents)
        if self.ledger.flush() and self.ledger.attempt(lambda: self.library.group(documents)):
            for document in documents:
                self.ledger.document_changed.emit(document)
            self.desk.go_to(PageKey(documents[0], 0))

    def close(self) -> None:
        if self.courier.is_closed:
            return
        self.desk.keep_typing()
        self.ledger.flush()
        self.courier.is_closed = True
        self.watcher.timer.stop()
        for worker in (self.reader, self.viewer, self.errands, self._fetcher, self.trainer):
            worker.stop()
        self.settings.store.sync()
        self.ledger.close()
