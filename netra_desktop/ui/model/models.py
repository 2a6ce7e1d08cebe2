"""Which model reads: fetching Netra on first use, switching, and rolling back."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from netra_desktop.errors import NetraError
from netra_desktop.library.summary import State
from netra_desktop.recognition.choice import Effort
from netra_desktop.recognition.store import shelf
from netra_desktop.recognition.store.catalogue import PUBLISHED_NETRA
from netra_desktop.ui.look.language import tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.model.ledger import Ledger
from netra_desktop.ui.model.queue import ReadingQueue
from netra_desktop.ui.model.settings import Settings
from netra_desktop.workers import errands
from netra_desktop.workers.process import Worker


class Models(QObject):
    changed = Signal()
    downloading = Signal(float)
    """The share done; 1 when it has ended."""
    import_wanted = Signal()

    def __init__(self, ledger: Ledger, settings: Settings, queue: ReadingQueue, worker: Worker) -> None:
        super().__init__()
        self._ledger, self._settings, self._queue, self._worker = ledger, settings, queue, worker
        self._has_tried = False

    def fetch_on_first_use(self) -> None:
        if not self._has_tried and PUBLISHED_NETRA not in shelf.installed() and self._settings.effort != Effort.QUICK:
            self.fetch()

    def fetch(self) -> None:
        """Reading goes on with swift meanwhile."""

        def failed(problem: NetraError) -> None:
            self.downloading.emit(1)
            self._stop_if_idle()
            text = tr("Pages are read with swift alone, which makes more mistakes. {problem}", problem=worded(problem))
            self._ledger.said.emit(Message("models", text, False, tr("Import a model…"), self.import_wanted.emit))

        def done(folder: Path) -> None:
            self.downloading.emit(1)
            self._arrived([folder])

        self._has_tried = True
        self._worker.submit(
            errands.fetch_model,
            PUBLISHED_NETRA,
            done=done,
            failed=failed,
            progress=lambda share: self.downloading.emit(min(share, 0.99)),
        )

    def import_from(self, place: Path) -> None:
        self._worker.submit(errands.import_models, place, done=self._arrived, failed=self._complain)

    def export_to(self, name: str, target: Path) -> None:
        done = Message("models", tr("Saved {name}.", name=target.name))
        self._worker.submit(
            errands.export_model,
            shelf.find_model(name),
            target,
            done=lambda _: self._ledger.said.emit(done),
            failed=self._complain,
        )

    def _complain(self, problem: NetraError) -> None:
        self._ledger.said.emit(Message("models", worded(problem), urgent=True))

    def _stop_if_idle(self) -> None:
        """Its memory is given back, unless an import or export waits its turn."""
        if not self._worker.is_busy:
            self._worker.stop()

    def _arrived(self, folders: list[Path]) -> None:
        self._stop_if_idle()
        if any(folder.name == PUBLISHED_NETRA for folder in folders):
            self._switched(tr("Netra is installed, and now checks what swift reads."))
        else:
            self._ledger.said.emit(
                Message("models", tr("Added {name}. Choose it in the list to use it.", name=folders[0].name))
            )
            self.changed.emit()

    def activate(self, name: str) -> None:
        if name != self._settings.active_model:
            self._settings.previous_model, self._settings.model = self._settings.active_model, name
            self._switched(tr("Pages are now read with {name}.", name=name))

    @property
    def can_roll_back(self) -> bool:
        return self._settings.previous_model in shelf.installed().keys() - {self._settings.active_model}

    def roll_back(self) -> None:
        if self.can_roll_back:
            self.activate(self._settings.previous_model)

    def remove(self, name: str) -> None:
        was_active = name in (self._settings.active_model, PUBLISHED_NETRA)
        try:
            shelf.remove_model(name)
        except NetraError as problem:
            self._complain(problem)
        if was_active:
            self._queue.restart()
        self.changed.emit()

    def _switched(self, text: str) -> None:
        self._queue.restart()
        self.changed.emit()
        offer = (
            (tr("Read unchecked lines again"), self.read_unchecked_again)
            if self._ledger.library.pages_with("unchecked")
            else ("", None)
        )
        self._ledger.said.emit(Message("models", text, False, *offer))

    def read_unchecked_again(self) -> None:
        for summary in self._ledger.library.summaries():
            if summary.checked < summary.lines and summary.state in (State.READ, State.WAITING):
                self._queue.read_again(summary.id)
