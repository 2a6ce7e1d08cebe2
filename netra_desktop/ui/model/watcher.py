"""Brings in what the office scanner writes to its folder."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from netra_desktop.errors import NetraError
from netra_desktop.export.receipts import without_exports
from netra_desktop.intake.watching import FolderWatch
from netra_desktop.ui.look.language import tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.model.courier import Courier
from netra_desktop.ui.model.importer import Importer
from netra_desktop.ui.model.ledger import Ledger

POLL_MS = 1500
RETRY_MS = 15_000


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

    def _new_scans(self, watch: FolderWatch) -> tuple[list[tuple[Path, str]], list[str]]:
        """And the stamps of our own exports, which are not new scans."""
        files = watch.finished_files(self._known, time.monotonic())
        scans = set(without_exports(path for path, _ in files))
        return [each for each in files if each[0] in scans], [stamp for path, stamp in files if path not in scans]

    def _look(self) -> None:
        if watch := self._watch:
            self._courier.in_thread(partial(self._new_scans, watch), lambda found: self._found(*found), self._lost)

    def _note(self, stamp: str) -> None:
        self._ledger.attempt(partial(self._ledger.library.note_watched, stamp))

    def _taken_in(self, stamp: str) -> None:
        self._note(stamp)
        self._ledger.said.emit(Message("scan"))

    def _try_later(self, name: str, stamp: str, problem: NetraError) -> None:
        text = tr(
            "{name} could not be brought in yet. {problem} Netra keeps trying.", name=name, problem=worded(problem)
        )
        self._ledger.said.emit(Message("scan", text, urgent=True))
        QTimer.singleShot(RETRY_MS, self, lambda: self._known.discard(stamp))

    def _found(self, files: list[tuple[Path, str]], exports: list[str]) -> None:
        if self._is_unreachable:
            self._is_unreachable = False
            self._ledger.said.emit(Message("watching"))
        self._known.update(exports, (stamp for _, stamp in files))
        for stamp in exports:
            self._note(stamp)
        for path, stamp in files:
            self._importer.add_quietly(path, partial(self._taken_in, stamp), partial(self._try_later, path.name, stamp))
        self.timer.start()

    def _lost(self, problem: NetraError) -> None:
        if not self._is_unreachable:
            self._is_unreachable = True
            text = tr("The scanner's folder cannot be read. {problem}", problem=worded(problem))
            self._ledger.said.emit(Message("watching", text, urgent=True))
        self.timer.start()
