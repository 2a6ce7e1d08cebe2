"""Copies files into the library, one after another, off the window's thread."""

import io
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from netra_desktop.errors import NetraError, RefusedSizeError
from netra_desktop.intake.files import gather_files, natural_key
from netra_desktop.library.originals import Copy, store_file, store_stream
from netra_desktop.library.summary import State
from netra_desktop.ui.look.language import tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.model.courier import Courier
from netra_desktop.ui.model.ledger import Ledger


class Arrival(NamedTuple):
    name: str
    copy: Callable[[], Copy]
    wants_attention: bool
    """The first of the files that a person has just added."""
    afterwards: Callable[[], object] = lambda: None
    if_not_stored: Callable[[NetraError], object] | None = None
    """For a file that can be tried again. Without it, one that cannot be copied is listed with its problem."""


class Importer(QObject):
    added = Signal(int)
    wanted = Signal(int)
    """A document that the person will want to see."""

    def __init__(self, ledger: Ledger, courier: Courier) -> None:
        super().__init__()
        self._ledger, self._courier, self._folder = ledger, courier, ledger.library.originals_folder
        self._arrivals: deque[Arrival] = deque()
        self._gathering = self._duplicates = 0

    @property
    def is_busy(self) -> bool:
        return bool(self._arrivals or self._gathering)

    def add(self, places: Sequence[Path]) -> None:
        def gathered(paths: list[Path]) -> None:
            self._gathering -= 1
            if not paths:
                self._ledger.said.emit(Message("import", tr("There are no PDFs or pictures there.")))
            for index, path in enumerate(paths):
                self._expect(Arrival(path.name, partial(store_file, path, self._folder), index == 0))

        def failed(problem: NetraError) -> None:
            self._gathering -= 1
            self._ledger.said.emit(Message("import", worded(problem), urgent=True))

        if places:
            self._gathering += 1
            self._courier.in_thread(lambda: gather_files(sorted(places, key=natural_key)), gathered, failed)

    def add_quietly(
        self, path: Path, afterwards: Callable[[], object], if_not_stored: Callable[[NetraError], object]
    ) -> None:
        self._expect(Arrival(path.name, partial(store_file, path, self._folder), False, afterwards, if_not_stored))

    def add_made(self, name: str, make: Callable[[], bytes]) -> None:
        self._expect(Arrival(name, lambda: store_stream(io.BytesIO(make()), name, self._folder), True))

    def _expect(self, arrival: Arrival) -> None:
        self._arrivals.append(arrival)
        if len(self._arrivals) == 1:
            self._duplicates = 0
            self._copy_next()

    def _copy_next(self) -> None:
        if self._arrivals:
            self._courier.in_thread(self._arrivals[0].copy, self._copied, partial(self._copied, None))

    def _welcome_back(self, document: int, name: str) -> None:
        """Copying has just mended its original, if that was why it could not be read."""
        self._duplicates += 1
        text = tr(
            "Already in the library, so not added again: {name} ({count} in all).", name=name, count=self._duplicates
        )
        self._ledger.said.emit(Message("import", text))
        library = self._ledger.library
        if (summary := library.summary(document)) and summary.state is State.PROBLEM:
            self._ledger.attempt(lambda: library.set_state(document, State.WAITING), document)
            self.added.emit(document)

    def _enter(self, name: str, copy: Copy | None, problem: NetraError | None) -> int | None:
        library, documents = self._ledger.library, []
        if copy and (known := library.holder_of(copy.sha256)) is not None:
            self._welcome_back(known, name)
            return known
        name = name.encode(errors="replace").decode()
        if not self._ledger.attempt(lambda: documents.append(library.add(name, [copy] if copy else [], problem))):
            return None
        self._ledger.document_changed.emit(documents[0])
        self.added.emit(documents[0])
        return documents[0]

    def _copied(self, copy: Copy | None, problem: NetraError | None = None) -> None:
        arrival = self._arrivals[0]
        may_pass = arrival.if_not_stored and problem and not isinstance(problem, RefusedSizeError)
        document = None if may_pass else self._enter(arrival.name, copy, problem)
        if document is not None:
            arrival.afterwards()
            if arrival.wants_attention:
                self.wanted.emit(document)
        elif arrival.if_not_stored:
            arrival.if_not_stored(problem or NetraError("The library could not be written."))
        self._arrivals.popleft()
        self._copy_next()
