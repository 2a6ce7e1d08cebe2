"""The application's one way to the library. It writes every change, and tells the views of it."""

import sqlite3
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from netra_desktop.app.events import Event
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.main_loop import MainLoop, Timer
from netra_desktop.app.notices import Notices
from netra_desktop.document.model import Original, Page, Record
from netra_desktop.errors import NetraError, explain
from netra_desktop.library.originals import Copy
from netra_desktop.library.store import Library
from netra_desktop.library.summary import Hit, State, Summary
from netra_desktop.workers.reading import PageSource

TYPING_DELAY_SECONDS = 0.25
"""The most typing that a power cut can lose. A commit for each keystroke would lag on a slow disk."""
RETRY_SECONDS = 2.0
CACHED_PAGES = 8
"""The page in view and its neighbours are asked for at every repaint."""


class PageKey(NamedTuple):
    document: int
    number: int


def not_written() -> NetraError:
    return NetraError("The library could not be written.")


class Repository:
    """A changed page is *pending* until it is on the disk: for a moment while it is typed, or while the disk is full.

    Nobody needs to save before reading or writing. `page` gives pending pages, and every write and every query that
    depends on text writes them first. A write that fails shows a notice and returns False.
    """

    def __init__(self, library: Library, loop: MainLoop, notices: Notices) -> None:
        self._library, self._notices = library, notices
        self.folder, self.originals_folder = library.folder, library.originals_folder
        self._passwords: dict[int, str] = {}
        self._pending: dict[PageKey, Page] = {}
        self._cache: OrderedDict[PageKey, Page | None] = OrderedDict()
        self._unannounced_pages: dict[PageKey, None] = {}
        self._unannounced_documents: dict[int, None] = {}
        self._is_failing = False
        self._typing_timer, self._retry_timer = Timer(loop, self.flush), Timer(loop, self.flush)
        self.page_changed: Event[[PageKey]] = Event()
        self.document_changed: Event[[int]] = Event()
        """Its name, state or counts have changed, or it has come or gone."""
        self.records_changed: Event[[int]] = Event()
        self.source_changed: Event[[int]] = Event()
        """A document's pictures must be drawn again: it has other originals or another password, or it has gone."""
        self.reloaded: Event[[]] = Event()
        """Any number of documents may have changed."""

    def close(self) -> None:
        self._library.close()

    # Reading

    def page(self, key: PageKey) -> Page | None:
        """None until it has been read."""
        if key in self._pending:
            return self._pending[key]
        if key not in self._cache:
            self._remember(key, self._library.page(*key))
        self._cache.move_to_end(key)
        return self._cache[key]

    def _remember(self, key: PageKey, page: Page | None) -> None:
        self._cache[key] = page
        if len(self._cache) > CACHED_PAGES:
            self._cache.popitem(last=False)

    @property
    def _current(self) -> Library:
        """The library with the pending pages in it, unless its disk is refusing them."""
        if not self._is_failing:
            self._write_pending()
        return self._library

    @property
    def pending_pages(self) -> dict[PageKey, Page]:
        return dict(self._pending)

    @property
    def passwords(self) -> dict[int, str]:
        """Those given for locked documents. They are never written to disk."""
        return dict(self._passwords)

    def summaries(self) -> list[Summary]:
        return self._current.summaries()

    def summary(self, document: int) -> Summary | None:
        return self._current.summary(document)

    def thumbnail(self, document: int) -> bytes | None:
        return self._library.thumbnail(document)

    def originals(self, document: int) -> tuple[Original, ...]:
        return self._library.originals(document, self._passwords.get(document))

    def source(self, key: PageKey) -> PageSource | None:
        """Where a page's picture comes from. None for a file that could not be copied."""
        originals = self.originals(key.document)
        if len(originals) > 1:
            return PageSource(originals[key.number], 0)
        return PageSource(originals[0], key.number) if originals else None

    def document_with_file(self, sha256: str) -> int | None:
        return self._library.holder_of(sha256)

    def pages_to_read(self, document: int) -> list[int]:
        return self._library.pages_to_read(document)

    def pages_with(self, lines: str) -> list[PageKey]:
        """The pages that have any `doubtful`, `unchecked` or `trainable` line."""
        return [PageKey(*each) for each in self._current.pages_with(lines)]

    def search(self, query: str, most: int, document: int | None = None, *, doubtful: bool = False) -> list[Hit]:
        return self._current.search(query, most, document, doubtful=doubtful)

    def records(self, document: int, page: int | None = None) -> list[Record]:
        """A document's records, or those that reach into one page, as they were last derived."""
        return self._library.records(document, None if page is None else range(page, page + 1))

    def records_with(self, fields: str) -> list[PageKey]:
        """The first pages of the records that have any `doubtful` or `unchecked` field."""
        return [PageKey(*each) for each in self._library.records_with(fields)]

    def documents_with_records(self) -> list[int]:
        return self._library.with_records()

    def documents_with_stale_records(self) -> list[int]:
        return self._current.with_stale_records()

    def stale_pages(self, document: int, most: int) -> list[int]:
        """The pages that have changed since their records were derived."""
        return self._current.stale_pages(document, most)

    def has_stale_records(self, document: int) -> bool:
        return bool(self.stale_pages(document, 1)) or any(key.document == document for key in self._pending)

    def encoded_pages(self, document: int, numbers: range) -> list[str]:
        """Pages as JSON, which is far quicker to hand to another process."""
        return self._current.stored_pages(document, numbers)

    def watched_stamps(self) -> set[str]:
        return self._library.watched_stamps()

    # Writing pages

    def save_pages(self, pages: Mapping[PageKey, Page], *, typing: bool = False) -> None:
        """Saves all of them or none. While `typing`, the disk and the views get them a moment later."""
        self._pending.update(pages)
        self._unannounced_pages.update(dict.fromkeys(pages))
        if typing:
            self._typing_timer.start(TYPING_DELAY_SECONDS)
        else:
            self.flush()

    def flush(self) -> bool:
        """Writes the pending pages and tells the views now. Returns whether everything is on the disk."""
        self._write_pending()
        self._announce()
        return not self._pending

    def _write_pending(self) -> None:
        if self._pending:
            try:
                self._library.save(self._pending)
            except (sqlite3.Error, OSError) as error:
                self._keep_trying(error)
                return
            for key, page in self._pending.items():
                self._remember(key, page)
                self._unannounced_documents[key.document] = None
            self._pending = {}
            # A query may have brought this about, and a query tells nobody.
            self._typing_timer.start(TYPING_DELAY_SECONDS)
        if self._is_failing:
            self._is_failing = False
            self._notices.show("saving", tr("Everything is saved."))

    def _keep_trying(self, error: Exception) -> None:
        if not self._is_failing:
            self._is_failing, problem = True, tr_error(explain(error))
            text = tr("Not saved yet. {problem} Netra keeps trying: leave this window open.", problem=problem)
            self._notices.warn("saving", text)
        self._retry_timer.start(RETRY_SECONDS)

    def _announce(self) -> None:
        pages, self._unannounced_pages = self._unannounced_pages, {}
        documents, self._unannounced_documents = self._unannounced_documents, {}
        for document in documents:
            self.document_changed.emit(document)
        for key in pages:
            self.page_changed.emit(key)

    def _write(self, write: Callable[[], object], *documents: int) -> bool:
        """Runs one write, which changes `documents`. It is tried even on a full disk, where deleting must work."""
        self._write_pending()
        try:
            write()
        except (sqlite3.Error, OSError) as error:
            problem = explain(error)
            if not self._is_failing:
                self._notices.report(problem, "saving")
            return False
        self._unannounced_documents.update(dict.fromkeys(documents))
        self._announce()
        return True

    def save_reading(self, key: PageKey, page: Page, thumbnail: bytes | None) -> bool:
        """Saves a page that has been read, and notes that it need not be read again."""

        def write() -> None:
            self._library.save_reading(*key, page, thumbnail)
            self._pending.pop(key, None)
            self._remember(key, page)
            self._unannounced_pages[key] = None

        return self._write(write, key.document)

    # Writing documents

    def add(self, name: str, copies: Sequence[Copy], problem: NetraError | None = None) -> int | None:
        """Returns the new document's id, or None if it could not be written."""
        added: list[int] = []

        def write() -> None:
            added.append(self._library.add(name, copies, problem))
            self._unannounced_documents[added[0]] = None

        return added[0] if self._write(write) else None

    def set_state(self, document: int, state: State, problem: NetraError | None = None) -> bool:
        return self._write(lambda: self._library.set_state(document, state, problem), document)

    def set_extent(self, document: int, page_count: int, signed: bool) -> bool:
        return self._write(lambda: self._library.set_extent(document, page_count, signed), document)

    def rename(self, document: int, name: str) -> bool:
        return self._write(lambda: self._library.rename(document, name), document)

    def mark_to_read_again(self, document: int, number: int | None = None) -> bool:
        """One page, or every page that still has an unchecked line."""
        return self._write(lambda: self._library.ask_to_read_again(document, number), document)

    def set_password(self, document: int, password: str) -> None:
        self._passwords[document] = password
        self.source_changed.emit(document)

    def group(self, documents: Sequence[int]) -> bool:
        """Makes photos the pages of the first. That renumbers them, so it is refused while any page is pending."""
        return self.flush() and self._restructure(lambda: self._library.group(documents), documents)

    def delete(self, documents: Sequence[int]) -> bool:
        def write() -> None:
            self._library.delete(documents)
            self._pending = {key: page for key, page in self._pending.items() if key.document not in gone}
            self._passwords = {each: word for each, word in self._passwords.items() if each not in gone}

        gone = set(documents)
        return self._restructure(write, documents)

    def _restructure(self, write: Callable[[], object], documents: Sequence[int]) -> bool:
        def write_and_forget() -> None:
            write()
            self._cache.clear()

        if not self._write(write_and_forget, *documents):
            return False
        for document in documents:
            self.source_changed.emit(document)
        return True

    def reload(self) -> None:
        """Call after a restore, which adds documents from a process of its own."""
        self._cache.clear()
        self.reloaded.emit()

    # Writing the rest

    def set_records(self, document: int, pages: range, records: Sequence[Record], fresh: range) -> bool:
        """Replaces the records that start in `pages`. The pages in `fresh` are then no longer stale."""
        if not self._write(lambda: self._library.set_records(document, pages, records, fresh)):
            return False
        self.records_changed.emit(document)
        return True

    def mark_records_stale(self) -> bool:
        return self._write(self._library.mark_records_stale)

    def note_watched(self, stamp: str) -> bool:
        return self._write(lambda: self._library.note_watched(stamp))
