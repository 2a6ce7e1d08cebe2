"""The application's one way to the library. It writes every change, and tells the views of it."""

import sqlite3
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple, TypeVar

from netra_desktop.app.events import Event
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.main_loop import MainLoop, Timer
from netra_desktop.app.notices import Notices
from netra_desktop.app.summaries import SummaryCache
from netra_desktop.document.changes import Difference, HistoryEntry
from netra_desktop.document.model import Original, Page, Record
from netra_desktop.errors import NetraError, explain
from netra_desktop.library import filing, history, register, summaries
from netra_desktop.library.originals import Copy
from netra_desktop.library.store import Library
from netra_desktop.library.summary import Detail, Hit, PageRow, State, Summary
from netra_desktop.workers.reading import PageSource

Result = TypeVar("Result")
Query = Callable[[sqlite3.Connection], Result]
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

    def __init__(self, library: Library, loop: MainLoop, notices: Notices, clerk: Callable[[], str]) -> None:
        """`clerk` says whose name goes in the history."""
        self._library, self._loop, self._notices, self.clerk = library, loop, notices, clerk
        self._summaries = SummaryCache(library)
        self.folder, self.originals_folder = library.folder, library.originals_folder
        self._passwords: dict[str, str] = {}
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
        """A document's pictures must be drawn again: it has other pages or another password, or it is erased."""
        self.rearranged: Event[[Sequence[int]]] = Event()
        """These documents have other pages, or have gone to the bin or come from it. It precedes the other events."""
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

    def _bring_up_to_date(self) -> None:
        """Writes the pending pages, unless the disk is refusing them."""
        if not self._is_failing:
            self._write_pending()

    @property
    def _current(self) -> Library:
        self._bring_up_to_date()
        return self._library

    @property
    def pending_pages(self) -> dict[PageKey, Page]:
        return dict(self._pending)

    @property
    def passwords(self) -> dict[str, str]:
        """Those given for locked originals, by their hashes. They are never written to disk."""
        return dict(self._passwords)

    def summaries(self, *, binned: bool = False) -> list[Summary]:
        """The documents in the order of their adding, or those in the bin."""
        self._bring_up_to_date()
        return self._summaries.in_order(binned=binned)

    def summaries_of(self, documents: Iterable[int], *, binned: bool = False) -> list[Summary]:
        """Without those in the bin, or with `binned` without the others."""
        self._bring_up_to_date()
        return [each for each in self._summaries.of(documents) if bool(each.binned_at) == binned]

    def summary(self, document: int, *, binned: bool = False) -> Summary | None:
        return next(iter(self.summaries_of([document], binned=binned)), None)

    def details(self, detail: Detail, documents: Iterable[int]) -> dict[int, str]:
        return filing.details(self._current.database, detail, documents)

    def page_rows(self, document: int) -> list[PageRow]:
        return self._current.page_rows(document)

    def arrangement_of(self, documents: Iterable[int]) -> dict[int, list[int]]:
        return filing.arrangement_of(self._library.database, documents)

    def history_of(self, document: int) -> list[HistoryEntry]:
        return history.of_document(self._current.database, document)

    def thumbnail(self, document: int, number: int = 0) -> bytes | None:
        return self._library.thumbnail(document, number)

    def originals(self, document: int) -> tuple[Original, ...]:
        return self._library.originals(document, self._passwords)

    def source(self, key: PageKey) -> PageSource | None:
        """Where a page's picture comes from. None for a file that could not be copied."""
        origin = self._library.origin(*key, self._passwords)
        return PageSource(*origin) if origin else None

    def documents_with_file(self, sha256: str) -> list[int]:
        """Those in the bin too."""
        return self._library.holders_of(sha256)

    def read_in_thread(
        self,
        read: Callable[[Library], Result],
        done: Callable[[Result], object],
        failed: Callable[[NetraError], object],
    ) -> None:
        """For what would hold up the window. It gets a connection of its own, and must not write."""

        def run() -> Result:
            with closing(Library(self.folder)) as library:
                return read(library)

        self._bring_up_to_date()
        self._loop.run_in_thread(run, done, failed)

    def query_in_thread(
        self, query: Query[Result], done: Callable[[Result], object], failed: Callable[[], object] = tuple
    ) -> None:
        """The same for a query of the database, whose failure is shown in a notice."""

        def report(problem: NetraError) -> None:
            self._notices.report(problem)
            failed()

        self.read_in_thread(lambda library: query(library.database), done, report)

    def pages_to_read(self, document: int) -> list[int]:
        return self._library.pages_to_read(document)

    def pages_with(self, lines: str, document: int | None = None) -> list[PageKey]:
        """The pages that have any `doubtful`, `unchecked` or `trainable` line, in one document or in all."""
        return [PageKey(*each) for each in self._current.pages_with(lines, document)]

    def next_document_with(self, stops: str, after: int) -> int | None:
        """The next by id that has any `doubtful` or `unchecked` line or field."""
        return self._current.next_document_with(stops, after)

    def search(self, query: str, most: int, document: int | None = None, *, doubtful: bool = False) -> list[Hit]:
        return self._current.search(query, most, document, doubtful=doubtful)

    def records(self, document: int, page: int | None = None) -> list[Record]:
        """A document's records, or those that reach into one page, as they were last derived."""
        return self._library.records(document, None if page is None else range(page, page + 1))

    def register_cells(self, row: register.RowKey) -> register.Cells | None:
        return register.cells_of(self._library.database, row)

    def record_at(self, row: register.RowKey) -> Record | None:
        return register.record_at(self._library.database, row)

    def records_with(self, fields: str, document: int | None = None) -> list[PageKey]:
        """The first pages of the records that have any `doubtful` or `unchecked` field."""
        return [PageKey(*each) for each in self._library.records_with(fields, document)]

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
                self._library.save(self._pending, self.clerk())
            except (sqlite3.Error, OSError) as error:
                self._keep_trying(error)
                return
            for key, page in self._pending.items():
                self._remember(key, page)
                self._unannounced_documents[key.document] = None
            self._summaries.outdate(key.document for key in self._pending)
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

    def _try(self, write: Callable[[], object], documents: Iterable[int] = ()) -> bool:
        """Runs one write, which changes `documents`. It is tried even on a full disk, where erasing must work."""
        self._write_pending()
        try:
            with self._library.database:
                write()
        except (sqlite3.Error, OSError) as error:
            problem = explain(error)
            if not self._is_failing:
                self._notices.report(problem, "saving")
            return False
        self._summaries.outdate(documents)
        return True

    def _write(self, write: Callable[[], object], *documents: int) -> bool:
        """The same, and tells the views."""
        if is_written := self._try(write, documents):
            self._unannounced_documents.update(dict.fromkeys(documents))
            self._announce()
        return is_written

    def save_reading(self, key: PageKey, page: Page, thumbnail: bytes | None) -> bool:
        """Saves a page that has been read, and notes that it need not be read again."""

        def write() -> None:
            self._library.save_reading(*key, page, thumbnail, self.clerk())
            self._pending.pop(key, None)
            self._remember(key, page)
            self._unannounced_pages[key] = None

        return self._write(write, key.document)

    def save_thumbnail(self, key: PageKey, picture: bytes) -> bool:
        return self._try(lambda: self._library.put_thumbnail(*key, picture))

    # Writing documents

    def add(self, name: str, copies: Sequence[Copy], problem: NetraError | None = None, case: str = "") -> int | None:
        """Returns the new document's id, or None if it could not be written."""
        added: list[int] = []

        def write() -> None:
            added.append(self._library.add(name, copies, problem, case, self.clerk()))
            self._summaries.outdate(added)
            self._unannounced_documents[added[0]] = None

        return added[0] if self._write(write) else None

    def set_state(self, document: int, state: State, problem: NetraError | None = None) -> bool:
        return self._write(lambda: self._library.set_state(document, state, problem), document)

    def set_extent(self, document: int, page_count: int, signed: bool) -> bool:
        return self._write(lambda: self._library.set_extent(document, page_count, signed), document)

    def set_details(self, detail: Detail, values: Mapping[int, str]) -> bool:
        if not self._try(lambda: filing.set_details(self._library.database, detail, values, self.clerk()), values):
            return False
        if detail is Detail.BIN:
            self.rearranged.emit(list(values))
        self._unannounced_documents.update(dict.fromkeys(values))
        self._announce()
        return True

    def note(self, documents: Sequence[int], difference: Difference) -> bool:
        """Adds to the history something that changes nothing, such as an export."""

        def write() -> None:
            for summary in self._summaries.of(documents):
                history.note_for_document(self._library.database, summary.id, self.clerk(), difference)

        return self._try(write)

    def mark_to_read_again(self, document: int, number: int | None = None) -> bool:
        """One page, or every page that still has an unchecked line."""
        return self._write(lambda: self._library.ask_to_read_again(document, number), document)

    def set_password(self, original: Original, password: str) -> None:
        self._passwords[original.sha256] = password
        for document in self.documents_with_file(original.sha256):
            self.source_changed.emit(document)

    def missing_pages(self, sha256: str) -> list[int]:
        """The pages of an original that have been erased, while others of it are still here."""
        return filing.missing_pages(self._library.database, sha256)

    def add_parts(self, parent: int, names: Sequence[str], *, binned: bool = False) -> list[int] | None:
        """New documents that are filed like `parent`, and unseen until `arrange` gives them pages."""
        parts: list[int] = []
        added = (filing.add_part(self._library.database, parent, name, binned=binned) for name in names)
        return parts if self._try(lambda: parts.extend(added)) else None

    def arrange(self, wanted: filing.Arrangement, stages: Mapping[int, str]) -> bool:
        """Shares the pages of some documents out anew, and then gives them `stages`."""

        def write(library: Library) -> Iterable[int]:
            filing.arrange(library.database, wanted, self.clerk())
            filing.set_details(library.database, Detail.STAGE, stages, self.clerk())
            return wanted

        return self.rewrite(write)

    def rewrite(self, write: Callable[[Library], Iterable[int]]) -> bool:
        """One transaction that may change anything about the documents that `write` returns.

        Pages may get other numbers, so it is refused while any is pending.
        """
        documents: list[int] = []
        if not (self.flush() and self._try(lambda: documents.extend(write(self._library)), documents)):
            return False
        self._announce_other_pages(documents)
        return True

    def erase(self, documents: Sequence[int]) -> set[str] | None:
        """Returns the originals that stay for other documents' sake, or None if nothing could be erased."""
        shared: set[str] = set()
        if not self._try(lambda: shared.update(self._library.erase(documents)), documents):
            return None
        self._pending = {key: page for key, page in self._pending.items() if key.document not in documents}
        self._passwords = {each: word for each, word in self._passwords.items() if self.documents_with_file(each)}
        self._announce_other_pages(documents)
        return shared

    def _announce_other_pages(self, documents: Sequence[int]) -> None:
        self._cache.clear()
        self.rearranged.emit(documents)
        for document in documents:
            self.source_changed.emit(document)
        self._unannounced_documents.update(dict.fromkeys(documents))
        self._announce()

    def reload(self, then: Callable[[], object] = tuple) -> None:
        """Call after a restore, which adds documents from a process of its own. `reloaded` and `then` follow."""

        def done(found: list[Summary]) -> None:
            self._cache.clear()
            self._summaries.end_reload(found)
            self.reloaded.emit()
            then()

        self._summaries.begin_reload()
        self.query_in_thread(lambda database: summaries.summaries(database, None, with_bin=True), done)

    # Writing the rest

    def set_records(self, document: int, pages: range, records: Sequence[Record], fresh: range) -> bool:
        """Replaces the records that start in `pages`. The pages in `fresh` are then no longer stale."""
        if not self._try(lambda: self._library.set_records(document, pages, records, fresh), [document]):
            return False
        self._announce()
        self.records_changed.emit(document)
        return True

    def mark_records_stale(self) -> bool:
        return self._write(self._library.mark_records_stale)

    def note_watched(self, stamp: str) -> bool:
        return self._write(lambda: self._library.note_watched(stamp))
