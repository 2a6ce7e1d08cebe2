"""The library. A method that writes has committed when it returns, unless it says otherwise."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from netra_desktop.document.changes import Act, Difference, differences
from netra_desktop.document.model import ChosenValue, Document, Origin, Original, Page, Record
from netra_desktop.document.stacks import is_blank
from netra_desktop.errors import NetraError, damaged_library
from netra_desktop.library import filing, history, records, search, summaries
from netra_desktop.library.letters import PageIndex, index_page
from netra_desktop.library.originals import Copy, remove_copies, remove_leftovers, stray_copies
from netra_desktop.library.schema import connect
from netra_desktop.library.scratch import clear_scratch
from netra_desktop.library.stored import UNREADABLE_RECORD, decode_page, encode_page
from netra_desktop.library.summary import Hit, PageRow, State, Summary

DATABASE = "library.sqlite"
Key = TypeVar("Key", bound=tuple[int, int])
"""A document and a page's number."""
Passwords = Mapping[str, str]
"""Those of locked originals, by their hashes."""
_PAGES_WITH = {"doubtful": "doubtful", "unchecked": "checked < lines", "trainable": "trainable"}
_RECORDS_WITH = {"doubtful": "doubtful", "unchecked": "unchecked"}


def _within(document: int | None) -> str:
    return summaries.NOT_BINNED if document is None else f"document = {document:d}"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder, self.originals_folder = folder, folder / "originals"
        for each in (folder, self.originals_folder):
            each.mkdir(0o700, parents=True, exist_ok=True)
        path = folder / DATABASE
        # SQLite would take a missing or empty file for a new library, and drop the log beside it.
        if not (path.is_file() and path.stat().st_size) and stray_copies(self.originals_folder):
            raise damaged_library()
        self.database = connect(path)

    def close(self) -> None:
        self.database.close()

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.database.execute(query, values)]

    def _write(self, query: str, *values: object) -> None:
        with self.database:
            self.database.execute(query, values)

    def holders_of(self, sha256: str) -> list[int]:
        """The documents that have pages of an original, in the bin or not."""
        return self._column("SELECT document FROM originals WHERE sha256 = ? ORDER BY document", sha256)

    def add(
        self, name: str, copies: Sequence[Copy], problem: NetraError | None = None, case: str = "", by: str = ""
    ) -> int:
        """A file that could not even be copied is added with its `problem`, so that it is not forgotten."""
        with self.database:
            document = self.insert(name, copies, problem, case)
            history.note_for_document(self.database, document, by, Difference(Act.ADDED, after=name))
        return document

    def insert(self, name: str, copies: Sequence[Copy], problem: NetraError | None = None, case: str = "") -> int:
        """Adds a document with no pages yet, within the caller's transaction."""
        [identity] = self._column(
            "INSERT INTO documents (uid, name, case_path, added_at, state, problem) VALUES (?, ?, ?, ?, ?, ?)"
            " RETURNING id",
            *(history.new_uid(), name, case, history.now()),
            *(State.PROBLEM if problem else State.WAITING, problem and _json(problem.args)),
        )
        self.database.executemany(
            "INSERT INTO originals (document, position, sha256, name, size) VALUES (?, ?, ?, ?, ?)",
            [(identity, at, *copy) for at, copy in enumerate(copies)],
        )
        filing.index_document(self.database, identity)
        return int(identity)

    def insert_page(self, document: int, sha256: str, source_number: int, uid: str = "") -> int:
        """Adds an unread last page, within the caller's transaction. It keeps `uid` unless that is taken."""
        [count] = self._column(
            "UPDATE documents SET page_count = page_count + 1 WHERE id = ? RETURNING page_count", document
        )
        uid = uid if uid and not self.place_of(uid) else history.new_uid()
        self.database.execute(
            "INSERT INTO pages (document, number, uid, sha256, source_number, lines, doubtful, checked, trainable,"
            " to_read_again) VALUES (?, ?, ?, ?, ?, 0, 0, 0, 0, 1)",
            (document, count - 1, uid, sha256, source_number),
        )
        return int(count - 1)

    def insert_missing_pages(self, name: str, copy: Copy, case: str, by: str) -> list[int]:
        """Makes a document of an original's erased pages, if there are any, within the caller's transaction."""
        if not (numbers := filing.missing_pages(self.database, copy.sha256)):
            return []
        document = self.insert(name, [copy], case=case)
        self.database.execute(
            "UPDATE originals SET (page_count, signed) ="
            " (SELECT max(page_count), max(signed) FROM originals WHERE sha256 = ?) WHERE document = ?",
            (copy.sha256, document),
        )
        for number in numbers:
            self.insert_page(document, copy.sha256, number)
        history.note_for_document(self.database, document, by, Difference(Act.ADDED, after=name))
        return [document]

    def place_of(self, page_uid: str) -> tuple[int, int] | None:
        """The document that has a page now, which may be in the bin, and the page's number there."""
        return next(self.database.execute("SELECT document, number FROM pages WHERE uid = ?", (page_uid,)), None)

    def summaries(self, documents: Iterable[int] | None = None, *, with_bin: bool = False) -> list[Summary]:
        """Those of some documents, or of all."""
        return summaries.summaries(self.database, documents, with_bin=with_bin)

    def summary(self, document: int, *, with_bin: bool = False) -> Summary | None:
        return next(iter(self.summaries([document], with_bin=with_bin)), None)

    def set_state(self, document: int, state: State, problem: NetraError | None = None) -> None:
        self._write(
            "UPDATE documents SET state = ?, problem = ? WHERE id = ?", state, problem and _json(problem.args), document
        )

    def set_extent(self, document: int, page_count: int, signed: bool) -> None:
        """Gives a new document the pages of its file, once they are counted."""
        with self.database:
            if not self.page_rows(document):
                [sha256] = self._column(
                    "UPDATE originals SET page_count = ?, signed = ? WHERE document = ? AND position = 0"
                    " RETURNING sha256",
                    *(page_count, signed, document),
                )
                for number in range(page_count):
                    self.insert_page(document, sha256, number)

    def page_rows(self, document: int, number: int | None = None) -> list[PageRow]:
        """Its pages in order, or one of them."""
        query = "SELECT id, uid, sha256, source_number, is_read, is_blank FROM pages WHERE document = ?"
        if number is None:
            return [PageRow(*row) for row in self.database.execute(f"{query} ORDER BY number", (document,))]
        return [PageRow(*row) for row in self.database.execute(f"{query} AND number = ?", (document, number))]

    def thumbnail(self, document: int, number: int = 0) -> bytes | None:
        query = "SELECT picture FROM pages JOIN page_thumbnails ON page = id WHERE document = ? AND number = ?"
        return next(iter(self._column(query, document, number)), None)

    def put_thumbnail(self, document: int, number: int, picture: bytes) -> None:
        """Within the caller's transaction."""
        self.database.execute(
            "REPLACE INTO page_thumbnails SELECT id, ? FROM pages WHERE document = ? AND number = ?",
            (picture, document, number),
        )

    def copies(self, document: int) -> list[Copy]:
        rows = self.database.execute(
            "SELECT sha256, name, size FROM originals WHERE document = ? ORDER BY position", (document,)
        )
        return [Copy(*row) for row in rows]

    def _original(self, sha256: str, name: str, passwords: Passwords | None) -> Original:
        return Original(self.originals_folder / sha256, name, sha256, (passwords or {}).get(sha256))

    def originals(self, document: int, passwords: Passwords | None = None) -> tuple[Original, ...]:
        return tuple(self._original(each.sha256, each.name, passwords) for each in self.copies(document))

    def origin(self, document: int, number: int, passwords: Passwords | None = None) -> Origin | None:
        """Where a page's picture is. Before the pages are counted, it is in the document's one file."""
        row = self.database.execute(
            "SELECT originals.sha256, name, coalesce(source_number, ?2) FROM originals"
            " LEFT JOIN pages ON pages.document = originals.document AND number = ?2"
            " WHERE originals.document = ?1 AND originals.sha256 = coalesce(pages.sha256, originals.sha256)",
            (document, number),
        ).fetchone()
        return Origin(self._original(row[0], row[1], passwords), row[2]) if row else None

    def page(self, document: int, number: int) -> Page | None:
        query = "SELECT record FROM pages JOIN page_records ON page = id WHERE document = ? AND number = ?"
        return next((decode_page(record) for record in self._column(query, document, number)), None)

    def _page_before(self, document: int, number: int) -> Page | None:
        """A damaged page must not stop a sound one from taking its place."""
        with suppress(*UNREADABLE_RECORD):
            return self.page(document, number)
        return None

    def _shown_value(self, document: int, number: int, chosen: ChosenValue) -> str:
        found = self.records(document, range(number, number + 1))
        fields = (each.fields[chosen.key] for each in found if chosen.key in each.fields)
        return next((each.value or "" for each in fields if each.anchor == (number, chosen.point)), chosen.printed)

    def save(self, pages: Mapping[Key, Page], by: str = "") -> None:
        """Saves all of the pages or none, and notes in the history what `by` changed on them."""
        with self.database:
            for (document, number), page in pages.items():
                old = self._page_before(document, number)
                changes = list(differences(old, page, partial(self._shown_value, document, number))) if old else []
                identity = self.put_page(document, number, page)
                for change in changes:
                    history.note_for_page(self.database, identity, by, change)
                if changes:
                    filing.withdraw_approval(self.database, document, by)
                if old and old.corners != page.corners:
                    self.database.execute("DELETE FROM page_thumbnails WHERE page = ?", (identity,))

    def save_reading(
        self, document: int, number: int, page: Page, thumbnail: bytes | None = None, by: str = ""
    ) -> None:
        with self.database:
            old = self._page_before(document, number)
            identity = self.put_page(document, number, page)
            self.database.execute("UPDATE pages SET to_read_again = 0 WHERE id = ?", (identity,))
            if thumbnail:
                self.put_thumbnail(document, number, thumbnail)
            if old and (
                changes := [each for each in differences(old, page, lambda _: "") if each.before != each.after]
            ):
                for change in changes:
                    history.note_for_page(self.database, identity, by, change._replace(act=Act.PAGE_READ))
                filing.withdraw_approval(self.database, document, by)

    def put_page(self, document: int, number: int, page: Page, index: PageIndex | None = None) -> int:
        """Writes a page within the caller's transaction, with no history. Returns the id of its row.

        Most of its time goes on the index for search, which may therefore be made beforehand.
        """
        counts = [
            sum(map(bool, flags))
            for flags in zip(*((1, each.doubtful, each.check, each.is_trainable) for each in page.stops), strict=True)
        ]
        [identity] = self._column(
            "UPDATE pages SET (lines, doubtful, checked, trainable, is_blank, has_checks) = (?, ?, ?, ?, ?, ?),"
            " records_stale = 1, to_read_again = to_read_again AND is_read, is_read = 1"
            " WHERE document = ? AND number = ? RETURNING id",
            *(*(counts or [0] * 4), is_blank(page), page.has_checks, document, number),
        )
        # A law's record begins on its first page, however far off it is dated.
        self.database.execute(
            "UPDATE pages SET records_stale = 1 WHERE document = ?1 AND number IN"
            " (SELECT page FROM records WHERE document = ?1 AND page < ?2 AND last_page >= ?2)",
            (document, number),
        )
        self.database.execute("REPLACE INTO page_records VALUES (?, ?)", (identity, encode_page(page)))
        self.database.execute("REPLACE INTO page_letters VALUES (?, ?, ?)", (identity, *(index or index_page(page))))
        return int(identity)

    def pages_to_read(self, document: int) -> list[int]:
        return self._column("SELECT number FROM pages WHERE document = ? AND to_read_again ORDER BY number", document)

    def ask_to_read_again(self, document: int, number: int | None = None) -> None:
        """Marks for reading one page, or every page that still has an unchecked line."""
        which = "(checked < lines OR lines = 0 OR ?)" if number is None else "number = ?"
        with self.database:
            self.database.execute(
                f"UPDATE pages SET to_read_again = 1 WHERE document = ? AND {which}", (document, number or 0)
            )
            self.database.execute(
                "UPDATE documents SET state = ?, problem = NULL WHERE id = ?", (State.WAITING, document)
            )

    def pages_with(self, count: str, document: int | None = None) -> list[tuple[int, int]]:
        """The document and number of each page that has any `doubtful`, `unchecked` or `trainable` line."""
        query = f"SELECT document, number FROM pages WHERE {_PAGES_WITH[count]} AND {_within(document)} ORDER BY 1, 2"
        return self.database.execute(query).fetchall()

    def next_document_with(self, count: str, after: int) -> int | None:
        """The next by id that has any `doubtful` or `unchecked` line or field."""
        found = (
            self._column(f"SELECT min(document) FROM {rows} AND document > ? AND {summaries.NOT_BINNED}", after)[0]
            for rows in (f"pages WHERE {_PAGES_WITH[count]}", f"records WHERE {_RECORDS_WITH[count]}")
        )
        return min(filter(None, found), default=None)

    def stored_pages(self, document: int, numbers: range) -> list[str]:
        """Pages as JSON, which is far quicker to hand to another process than pages are."""
        query = "SELECT record FROM pages JOIN page_records ON page = id WHERE document = ? AND number BETWEEN ? AND ?"
        return self._column(f"{query} ORDER BY number", document, numbers.start, numbers.stop - 1)

    def records(self, document: int, pages: range | None = None) -> list[Record]:
        """A document's records, or those that reach into `pages`, as they were last derived."""
        return records.records_of(self.database, document, pages)

    def set_records(self, document: int, pages: range, found: Sequence[Record], fresh: range) -> None:
        """Replaces the records that start in `pages`. The pages in `fresh` are no longer stale."""
        with self.database:
            records.replace_records(self.database, document, pages, found)
            self.database.execute(
                "UPDATE pages SET records_stale = 0 WHERE document = ? AND number >= ? AND number < ?",
                (document, fresh.start, fresh.stop),
            )

    def records_with(self, count: str, document: int | None = None) -> list[tuple[int, int]]:
        """The document and first page of the records that have any `doubtful` or `unchecked` field."""
        condition = f"{_RECORDS_WITH[count]} AND {_within(document)}"
        return self.database.execute(
            f"SELECT DISTINCT document, page FROM records WHERE {condition} ORDER BY 1, 2"
        ).fetchall()

    def with_records(self) -> list[int]:
        return self._column(f"SELECT DISTINCT document FROM records WHERE {summaries.NOT_BINNED} ORDER BY document")

    def with_stale_records(self) -> list[int]:
        query = f"SELECT DISTINCT document FROM pages WHERE records_stale AND {summaries.NOT_BINNED} ORDER BY document"
        return self._column(query)

    def stale_pages(self, document: int, most: int) -> list[int]:
        """The pages that have changed since their records were derived."""
        query = "SELECT number FROM pages WHERE document = ? AND records_stale ORDER BY number LIMIT ?"
        return self._column(query, document, most)

    def mark_records_stale(self) -> None:
        self._write("UPDATE pages SET records_stale = 1")

    def document(self, identity: int, passwords: Passwords | None = None) -> Document:
        """A whole document with its pages, and no records yet."""
        summary, rows = self.summary(identity), self.page_rows(identity)
        pages = tuple(page for number in range(len(rows)) if (page := self.page(identity, number)))
        if summary is None or not summary.is_whole or len(pages) < len(rows):
            raise NetraError("It has not been read to the end.")
        originals = {each.sha256: each for each in self.originals(identity, passwords)}
        origins = tuple(Origin(originals[row.sha256], row.source_number) for row in rows)
        return Document(summary.name, tuple(originals.values()), pages, origins=origins, case=summary.case)

    def search(self, query: str, most: int = 100, document: int | None = None, *, doubtful: bool = False) -> list[Hit]:
        return search.search(self.database, query, most, document, doubtful=doubtful)

    def erase(self, documents: Sequence[int]) -> set[str]:
        """For good, with their history. Returns the originals that stay, since other documents have pages of them."""
        hashes = {copy.sha256 for document in documents for copy in self.copies(document)}
        with self.database:
            self.database.executemany("DELETE FROM documents WHERE id = ?", [(each,) for each in documents])
        # The log would keep the deleted text until it was overwritten.
        self.database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        shared = set(filter(self.holders_of, hashes))
        remove_copies(self.originals_folder, hashes - shared)
        clear_scratch(self.folder)
        return shared

    def tidy(self) -> None:
        """Clears what a crash left. A copy that belongs to no document becomes one, since it may be the last."""
        in_use = set(self._column("SELECT sha256 FROM originals"))
        remove_leftovers(self.originals_folder, in_use)
        clear_scratch(self.folder)
        # On a full disk they wait for a later start.
        with suppress(sqlite3.OperationalError):
            for copy in stray_copies(self.originals_folder, in_use):
                self.add(copy.name, [copy])

    def watched_stamps(self) -> set[str]:
        return set(self._column("SELECT stamp FROM watched"))

    def note_watched(self, stamp: str) -> None:
        self._write("INSERT OR IGNORE INTO watched VALUES (?)", stamp)
