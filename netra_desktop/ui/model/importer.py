"""Copies files into the library, one after another, off the window's thread."""

import io
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from netra_desktop.errors import NetraError
from netra_desktop.intake.files import gather_files, natural_key
from netra_desktop.library.originals import Copy, store_file, store_stream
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

    def add_quietly(self, path: Path, afterwards: Callable[[], object]) -> None:
        self._expect(Arrival(path.name, partial(store_file, path, self._folder), False, afterwards))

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

    def _copied(self, copy: Copy | None, problem: NetraError | None = None) -> None:
        arrival, library = self._arrivals[0], self._ledger.library
        known = library.holder_of(copy.sha256) if copy else None
        documents = [] if known is None else [known]
        if known is not None:
            self._duplicates += 1
            text = tr(
                "Already in the library, so not added again: {name} ({count} in all).",
                name=arrival.name,
                count=self._duplicates,
            )
            self._ledger.said.emit(Message("import", text))
        else:
            name = arrival.name.encode(errors="replace").decode()
            if self._ledger.attempt(lambda: documents.append(library.add(name, [copy] if copy else [], problem))):
                self._ledger.document_changed.emit(documents[0])
                self.added.emit(documents[0])
        if documents:
            arrival.afterwards()
            if arrival.wants_attention:
                self.wanted.emit(documents[0])
        self._arrivals.popleft()
        self._copy_next()
