"""The one writer of pages. What cannot be saved is kept, shown and tried again."""

import sqlite3
from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from netra_desktop.document.model import Page
from netra_desktop.errors import explain
from netra_desktop.library.store import Library
from netra_desktop.ui.look.language import tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.workers.reading import PageSource

RETRY_MS = 2000


class PageKey(NamedTuple):
    document: int
    number: int


class Ledger(QObject):
    page_changed = Signal(object)
    document_changed = Signal(int)
    """Its name, state or counts; or it has come or gone."""
    fields_changed = Signal(int)
    said = Signal(object)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.passwords: dict[int, str] = {}
        """Never written to disk."""
        self._pages: dict[tuple[int, int], Page] = {}
        self._retry = QTimer(self, interval=RETRY_MS)
        self._retry.timeout.connect(self.flush)

    @property
    def has_unsaved(self) -> bool:
        return bool(self._pages)

    @property
    def unsaved_pages(self) -> dict[tuple[int, int], Page]:
        return dict(self._pages)

    def page(self, key: PageKey) -> Page | None:
        return self._pages.get(key) or self.library.page(*key)

    def source(self, key: PageKey) -> PageSource | None:
        originals = self.library.originals(key.document, self.passwords.get(key.document))
        if len(originals) > 1:
            return PageSource(originals[key.number], 0)
        return PageSource(originals[0], key.number) if originals else None

    def save(self, pages: Mapping[PageKey, Page]) -> None:
        self._pages.update(pages.items())
        self.flush()
        for key in pages:
            self.page_changed.emit(key)

    def flush(self) -> bool:
        documents = {document for document, _ in self._pages}
        if not self.attempt(lambda: self.library.save(self._pages)):
            return False
        self._pages = {}
        if self._retry.isActive():
            self._retry.stop()
            self.said.emit(Message("saving", tr("Everything is saved.")))
        for document in documents:
            self.document_changed.emit(document)
        return True

    def attempt(self, write: Callable[[], object], document: int | None = None) -> bool:
        """Runs one write to the library, about `document`, and says so if it fails."""
        try:
            write()
        except (sqlite3.Error, OSError) as error:
            if not self._retry.isActive():
                text = tr(
                    "Not saved yet. {problem} Netra keeps trying: leave this window open.",
                    problem=worded(explain(error)),
                )
                self.said.emit(Message("saving", text if self.has_unsaved else worded(explain(error)), urgent=True))
            if self.has_unsaved:
                self._retry.start()
            return False
        if document is not None:
            self.document_changed.emit(document)
        return True

    def forget(self, document: int) -> None:
        self._pages = {key: page for key, page in self._pages.items() if key[0] != document}
        self.passwords.pop(document, None)

    def close(self) -> None:
        self._retry.stop()
        self.library.close()
