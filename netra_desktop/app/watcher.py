"""Brings in what the office scanner writes to its folder."""

import time
from functools import partial
from pathlib import Path

from netra_desktop.app.importer import Importer
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.main_loop import MainLoop, Timer
from netra_desktop.app.notices import Notices
from netra_desktop.app.repository import Repository
from netra_desktop.errors import NetraError
from netra_desktop.export.receipts import without_exports
from netra_desktop.intake.files import folders_of
from netra_desktop.intake.watching import FolderWatch

POLL_SECONDS = 1.5
RETRY_SECONDS = 15.0


class Watcher:
    def __init__(self, repository: Repository, importer: Importer, loop: MainLoop, notices: Notices) -> None:
        self._repository, self._importer, self._loop, self._notices = repository, importer, loop, notices
        self._watch: FolderWatch | None = None
        self._known: set[str] = set()
        """The stamps of the files that have been seen."""
        self._is_unreachable = False
        self._timer = Timer(loop, self._poll)

    def watch(self, folder: str) -> None:
        """An empty name stops the watching."""
        self._watch = FolderWatch(Path(folder)) if folder else None
        self._known = self._repository.watched_stamps() if folder else set()
        self._timer.start(POLL_SECONDS)

    def _new_files(self, watch: FolderWatch) -> tuple[list[tuple[Path, str]], list[str]]:
        """The new scans with their stamps, and the stamps of our own exports, which are not scans."""
        files = watch.finished_files(self._known, time.monotonic())
        scans = set(without_exports(path for path, _ in files))
        return [each for each in files if each[0] in scans], [stamp for path, stamp in files if path not in scans]

    def _poll(self) -> None:
        if watch := self._watch:
            self._loop.run_in_thread(
                partial(self._new_files, watch),
                lambda found: self._on_found(watch.folder, *found),
                self._on_unreachable,
            )

    def _on_found(self, folder: Path, scans: list[tuple[Path, str]], exports: list[str]) -> None:
        if self._is_unreachable:
            self._is_unreachable = False
            self._notices.dismiss("watching")
        self._known.update(exports, (stamp for _, stamp in scans))
        for stamp in exports:
            self._repository.note_watched(stamp)
        for path, stamp in scans:
            endings = partial(self._on_stored, stamp), partial(self._retry_later, path.name, stamp)
            self._importer.add_scan(path, folders_of(path, {folder}), *endings)
        self._timer.start(POLL_SECONDS)

    def _on_stored(self, stamp: str) -> None:
        self._repository.note_watched(stamp)
        self._notices.dismiss("scan")

    def _retry_later(self, name: str, stamp: str, problem: NetraError) -> None:
        text = tr(
            "{name} could not be brought in yet. {problem} Netra keeps trying.", name=name, problem=tr_error(problem)
        )
        self._notices.warn("scan", text)
        self._loop.call_later(RETRY_SECONDS, lambda: self._known.discard(stamp))

    def _on_unreachable(self, problem: NetraError) -> None:
        if not self._is_unreachable:
            self._is_unreachable = True
            text = tr("The scanner's folder cannot be read. {problem}", problem=tr_error(problem))
            self._notices.warn("watching", text)
        self._timer.start(POLL_SECONDS)
