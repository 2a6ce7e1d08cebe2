"""Copies files into the library, one after another, off the main thread."""

import io
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from netra_desktop.app.events import Event
from netra_desktop.app.filing import case_from
from netra_desktop.app.handover import HANDOVER_SUFFIX
from netra_desktop.app.language import tr
from netra_desktop.app.main_loop import MainLoop
from netra_desktop.app.notices import Action, Notices
from netra_desktop.app.repository import Repository, not_written
from netra_desktop.errors import NetraError, RefusedSizeError
from netra_desktop.intake.files import folders_of, gather_files, natural_key
from netra_desktop.library.originals import Copy, store_file, store_stream
from netra_desktop.library.summary import Detail, State
from netra_desktop.workers import viewing
from netra_desktop.workers.process import Worker


class _Import(NamedTuple):
    """One file that waits to be copied."""

    name: str
    copy: Callable[[], Copy]
    should_open: bool
    """True of the first of the files that a person has just added."""
    case: str = ""
    on_stored: Callable[[], object] = lambda: None
    on_not_stored: Callable[[NetraError], object] | None = None
    """Called if a file that can be tried again is not copied. Without it, the file is listed with its problem."""


class Importer:
    def __init__(self, repository: Repository, loop: MainLoop, notices: Notices, worker: Worker) -> None:
        self._repository, self._loop, self._notices, self._worker = repository, loop, notices, worker
        self._folder = repository.originals_folder
        self._imports: deque[_Import] = deque()
        self._searches = self._duplicates = 0
        self.added: Event[[int]] = Event()
        """A document is waiting to be read."""
        self.open_requested: Event[[int]] = Event()
        """A document has come that the person will want to see."""
        self.handover_found: Event[[Path]] = Event()
        """A file that was given is work from another PC."""

    @property
    def is_busy(self) -> bool:
        return bool(self._imports or self._searches)

    def add(self, places: Sequence[Path]) -> None:
        """Adds files, and the files in folders. A folder and those in it become their files' case."""

        def gather() -> list[tuple[Path, str]]:
            folders = {each for each in places if each.is_dir()}
            roots = {each.parent for each in folders}
            paths = gather_files(sorted(places, key=natural_key))
            return [(path, "" if folders.isdisjoint(path.parents) else folders_of(path, roots)) for path in paths]

        def found(files: list[tuple[Path, str]]) -> None:
            self._searches -= 1
            if not files:
                self.say_nothing_found()
            for index, (path, case) in enumerate(files):
                self._enqueue(_Import(path.name, partial(store_file, path, self._folder), index == 0, case))

        def failed(problem: NetraError) -> None:
            self._searches -= 1
            self._notices.report(problem, "import")

        for place in places:
            if place.suffix.lower() == HANDOVER_SUFFIX:
                self.handover_found.emit(place)
        if places := [each for each in places if each.suffix.lower() != HANDOVER_SUFFIX]:
            self._searches += 1
            self._loop.run_in_thread(gather, found, failed)

    def say_nothing_found(self) -> None:
        self._notices.show("import", tr("There are no PDFs or pictures there."))

    def add_scan(
        self, path: Path, case: str, on_stored: Callable[[], object], on_not_stored: Callable[[NetraError], object]
    ) -> None:
        """Adds a file without opening it, or listing it if it cannot be copied."""
        self._enqueue(
            _Import(path.name, partial(store_file, path, self._folder), False, case, on_stored, on_not_stored)
        )

    def add_bytes(self, name: str, make: Callable[[], bytes]) -> None:
        """Adds a file's content, which `make` gives on another thread."""
        self._enqueue(_Import(name, lambda: store_stream(io.BytesIO(make()), name, self._folder), True))

    def add_sample(self) -> None:
        self._worker.submit(
            viewing.sample_file,
            done=lambda content: self.add_bytes("sample.png", lambda: content),
            failed=self._notices.report,
        )

    def _enqueue(self, file: _Import) -> None:
        self._imports.append(file)
        if len(self._imports) == 1:
            self._duplicates = 0
            self._copy_next()

    def _copy_next(self) -> None:
        if self._imports:
            self._loop.run_in_thread(self._imports[0].copy, self._on_copied, partial(self._on_copied, None))

    def _offer_missing_pages(self, file: _Import, copy: Copy) -> Action | None:
        def add() -> None:
            by = self._repository.clerk()
            self._repository.rewrite(
                lambda library: library.insert_missing_pages(copy.name, copy, case_from(file.case), by)
            )

        return Action(tr("Add its erased pages again"), add) if self._repository.missing_pages(copy.sha256) else None

    def _on_duplicate(self, holders: Sequence[int], file: _Import, copy: Copy) -> int | None:
        """Copying has just mended their original, if that was why they could not be read."""
        if any(map(self._repository.summary, holders)):
            self._duplicates += 1
            text = tr(
                "Already in the library, so not added again: {name} ({count} in all).",
                name=file.name,
                count=self._duplicates,
            )
        else:
            self._repository.set_details(Detail.BIN, dict.fromkeys(holders, ""))
            text = tr("{name} was in the bin, and has been put back.", name=file.name)
        self._notices.show("import", text, self._offer_missing_pages(file, copy))
        summaries = [summary for each in holders if (summary := self._repository.summary(each))]
        for summary in (each for each in summaries if each.state is State.PROBLEM):
            self._repository.set_state(summary.id, State.WAITING)
            self.added.emit(summary.id)
        return summaries[0].id if summaries else None

    def _add_document(self, file: _Import, copy: Copy | None, problem: NetraError | None) -> int | None:
        if copy and (holders := self._repository.documents_with_file(copy.sha256)):
            return self._on_duplicate(holders, file, copy)
        name = file.name.encode(errors="replace").decode()
        document = self._repository.add(name, [copy] if copy else [], problem, case_from(file.case))
        if document is not None:
            self.added.emit(document)
        return document

    def _on_copied(self, copy: Copy | None, problem: NetraError | None = None) -> None:
        file = self._imports[0]
        can_retry = file.on_not_stored and problem and not isinstance(problem, RefusedSizeError)
        document = None if can_retry else self._add_document(file, copy, problem)
        if document is not None:
            file.on_stored()
            if file.should_open:
                self.open_requested.emit(document)
        elif file.on_not_stored:
            file.on_not_stored(problem or not_written())
        self._imports.popleft()
        self._copy_next()
