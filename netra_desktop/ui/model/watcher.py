"""Brings in what the office scanner writes to its folder."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from netra_desktop.errors import NetraError
from netra_desktop.intake.watching import FolderWatch, stamp_of
from netra_desktop.ui.look.language import tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.model.courier import Courier
from netra_desktop.ui.model.importer import Importer
from netra_desktop.ui.model.ledger import Ledger

POLL_MS = 1500


class Watcher(QObject):
    def __init__(self, ledger: Ledger, importer: Importer, courier: Courier) -> None:
        super().__init__()
        self._ledger, self._importer, self._courier = ledger, importer, courier
        self._watch: FolderWatch | None = None
        self._known: set[str] = set()
        self._is_unreachable = False
        self.timer = QTimer(self, singleShot=True, interval=POLL_MS)
        self.timer.timeout.connect(self._look)

    def watch(self, folder: str) -> None:
        self._watch = FolderWatch(Path(folder)) if folder else None
        self._known = self._ledger.library.watched_stamps() if folder else set()
        self.timer.start()

    def pass_over(self, path: Path) -> None:
        if self._watch and path.parent == self._watch.folder:
            self._known.add(stamp := stamp_of(path))
            self._ledger.attempt(partial(self._ledger.library.note_watched, stamp))

    def _look(self) -> None:
        if watch := self._watch:
            self._courier.in_thread(
                lambda: watch.finished_files(self._known, time.monotonic()), self._found, self._lost
            )

    def _found(self, files: list[tuple[Path, str]]) -> None:
        if self._is_unreachable:
            self._is_unreachable = False
            self._ledger.said.emit(Message("watching"))
        for path, stamp in files:
            self._known.add(stamp)
            self._importer.add_quietly(
                path, partial(self._ledger.attempt, partial(self._ledger.library.note_watched, stamp))
            )
        self.timer.start()

    def _lost(self, problem: NetraError) -> None:
        if not self._is_unreachable:
            self._is_unreachable = True
            text = tr("The scanner's folder cannot be read. {problem}", problem=worded(problem))
            self._ledger.said.emit(Message("watching", text, urgent=True))
        self.timer.start()
