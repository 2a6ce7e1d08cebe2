"""The library. Every method that writes has committed when it returns."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from netra_desktop.document.model import Document, Original, Page, Record
from netra_desktop.errors import NetraError, damaged_library
from netra_desktop.library import search
from netra_desktop.library.originals import Copy, remove_copies, remove_leftovers, stray_copies
from netra_desktop.library.schema import connect
from netra_desktop.library.scratch import clear_scratch
from netra_desktop.library.stored import decode_page, decode_record, encode_page, encode_record
from netra_desktop.library.summary import Hit, State, Summary

DATABASE = "library.sqlite"
Key = TypeVar("Key", bound=tuple[int, int])
"""A document and a page's number."""
_SUMMARIES = """
    SELECT documents.id, name, state, problem, page_count, signed, count(number),
           total(lines), total(doubtful) FILTER (WHERE NOT EXISTS (
               SELECT 1 FROM records WHERE records.document = documents.id AND page = number
               AND json_valid(record) AND json_extract(record, '$.proofing') = 'fields'
           )), total(checked), total(trainable),
           (SELECT total(records.doubtful) FROM records WHERE records.document = documents.id)
    FROM documents LEFT JOIN pages ON document = documents.id {} GROUP BY documents.id
"""


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _summary(row: tuple[Any, ...]) -> Summary:
    identity, name, state, problem, page_count, signed, *counts = row
    problem = problem and NetraError(*json.loads(problem))
    return Summary(identity, name, State(state), problem, page_count, bool(signed), *map(int, counts))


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

    def holder_of(self, sha256: str) -> int | None:
        return next(iter(self._column("SELECT document FROM originals WHERE sha256 = ?", sha256)), None)

    def add(self, name: str, copies: Sequence[Copy], problem: NetraError | None = None) -> int:
        """A file that could not even be copied is added with its `problem`, so that it is not forgotten."""
        with self.database:
            return self.insert(name, copies, problem)

    def insert(self, name: str, copies: Sequence[Copy], problem: NetraError | None = None) -> int:
        """Adds a document within the caller's transaction."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        values = name, now, State.PROBLEM if problem else State.WAITING, problem and _json(problem.args)
        query = "INSERT INTO documents (name, added_at, state, problem) VALUES (?, ?, ?, ?) RETURNING id"
        identity: int = self._column(query, *values)[0]
        self.database.executemany(
            "INSERT INTO originals VALUES (?, ?, ?, ?, ?)", [(identity, at, *copy) for at, copy in enumerate(copies)]
        )
        return identity

    def summaries(self) -> list[Summary]:
        return [_summary(row) for row in self.database.execute(_SUMMARIES.format(""))]

    def summary(self, document: int) -> Summary | None:
        row = self.database.execute(_SUMMARIES.format("WHERE documents.id = ?"), (document,)).fetchone()
        return _summary(row) if row else None

    def set_state(self, document: int, state: State, problem: NetraError | None = None) -> None:
        self._write(
            "UPDATE documents SET state = ?, problem = ? WHERE id = ?", state, problem and _json(problem.args), document
        )

    def set_extent(self, document: int, page_count: int, signed: bool) -> None:
        self._write("UPDATE documents SET page_count = ?, signed = ? WHERE id = ?", page_count, signed, document)

    def rename(self, document: int, name: str) -> None:
        self._write("UPDATE documents SET name = ? WHERE id = ?", name, document)

    def thumbnail(self, document: int) -> bytes | None:
        return next(iter(self._column("SELECT thumbnail FROM documents WHERE id = ?", document)), None)

    def copies(self, document: int) -> list[Copy]:
        rows = self.database.execute(
            "SELECT sha256, name, size FROM originals WHERE document = ? ORDER BY position", (document,)
        )
        return [Copy(*row) for row in rows]

    def originals(self, document: int, password: str | None = None) -> tuple[Original, ...]:
        return tuple(
            Original(self.originals_folder / each.sha256, each.name, each.sha256, password)
            for each in self.copies(document)
        )

    def page(self, document: int, number: int) -> Page | None:
        query = "SELECT record FROM pages JOIN page_records ON page = id WHERE document = ? AND number = ?"
        return next((decode_page(record) for record in self._column(query, document, number)), None)

    def save(self, pages: Mapping[Key, Page]) -> None:
        """Saves all of the pages or none."""
        with self.database:
            for (document, number), page in pages.items():
                self.put_page(document, number, page)

    def save_reading(self, document: int, number: int, page: Page, thumbnail: bytes | None = None) -> None:
        with self.database:
            self.put_page(document, number, page)
            self.database.execute(
                "UPDATE pages SET to_read_again = 0 WHERE document = ? AND number = ?", (document, number)
            )
            self.database.execute(
                "UPDATE documents SET thumbnail = coalesce(?, thumbnail) WHERE id = ?", (thumbnail, document)
            )

    def put_page(self, document: int, number: int, page: Page) -> None:
        """Writes a page within the caller's transaction."""
        counts = [
            sum(map(bool, flags))
            for flags in zip(*((1, each.doubtful, each.check, each.is_trainable) for each in page.stops), strict=True)
        ]
        [identity] = self._column(
            "INSERT INTO pages (document, number, lines, doubtful, checked, trainable) VALUES (?, ?, ?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET lines = excluded.lines, doubtful = excluded.doubtful,"
            " checked = excluded.checked, trainable = excluded.trainable, records_stale = 1 RETURNING id",
            *(document, number, *(counts or [0] * 4)),
        )
        # A law's record begins on its first page, however far off it is dated.
        self.database.execute(
            "UPDATE pages SET records_stale = 1 WHERE document = ?1 AND number IN"
            " (SELECT page FROM records WHERE document = ?1 AND page < ?2 AND last_page >= ?2)",
            (document, number),
        )
        self.database.execute("REPLACE INTO page_records VALUES (?, ?)", (identity, encode_page(page)))
        self.database.execute("REPLACE INTO page_letters VALUES (?, ?, ?)", (identity, *search.index_page(page)))

    def pages_to_read(self, document: int) -> list[int]:
        done = set(self._column("SELECT number FROM pages WHERE document = ? AND NOT to_read_again", document))
        [count] = self._column("SELECT page_count FROM documents WHERE id = ?", document)
        return [number for number in range(count) if number not in done]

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

    def pages_with(self, count: str) -> list[tuple[int, int]]:
        """The document and number of each page that has any `doubtful`, `unchecked` or `trainable` line."""
        condition = {"doubtful": "doubtful", "unchecked": "checked < lines", "trainable": "trainable"}[count]
        return self.database.execute(f"SELECT document, number FROM pages WHERE {condition} ORDER BY 1, 2").fetchall()

    def stored_pages(self, document: int, numbers: range) -> list[str]:
        """Pages as JSON, which is far quicker to hand to another process than pages are."""
        query = "SELECT record FROM pages JOIN page_records ON page = id WHERE document = ? AND number BETWEEN ? AND ?"
        return self._column(f"{query} ORDER BY number", document, numbers.start, numbers.stop - 1)

    def records(self, document: int, pages: range | None = None) -> list[Record]:
        """A document's records, or those that reach into `pages`, as they were last derived."""
        within = () if pages is None else (pages.start, pages.stop)
        condition = "AND last_page >= ? AND page < ?" if within else ""
        query = f"SELECT record FROM records WHERE document = ? {condition} ORDER BY page, position"
        return [decode_record(each) for each in self._column(query, document, *within)]

    def set_records(self, document: int, pages: range, records: Sequence[Record], fresh: range) -> None:
        """Replaces the records that start in `pages`. The pages in `fresh` are no longer stale."""
        with self.database:
            self.database.execute(
                "DELETE FROM records WHERE document = ? AND page >= ? AND page < ?", (document, pages.start, pages.stop)
            )
            for position, record in enumerate(records):
                doubtful = sum(field.doubtful for field in record.stops.values())
                unchecked = sum(field.check is None for field in record.stops.values())
                place = document, record.page, position, record.last_page
                self.database.execute(
                    "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (*place, doubtful, unchecked, encode_record(record)),
                )
            self.database.execute(
                "UPDATE pages SET records_stale = 0 WHERE document = ? AND number >= ? AND number < ?",
                (document, fresh.start, fresh.stop),
            )

    def records_with(self, count: str) -> list[tuple[int, int]]:
        """The document and first page of the records that have any `doubtful` or `unchecked` field."""
        condition = {"doubtful": "doubtful", "unchecked": "unchecked"}[count]
        query = f"SELECT DISTINCT document, page FROM records WHERE {condition} ORDER BY 1, 2"
        return self.database.execute(query).fetchall()

    def with_records(self) -> list[int]:
        return self._column("SELECT DISTINCT document FROM records ORDER BY document")

    def with_stale_records(self) -> list[int]:
        return self._column("SELECT DISTINCT document FROM pages WHERE records_stale ORDER BY document")

    def stale_pages(self, document: int, most: int) -> list[int]:
        """The pages that have changed since their records were derived."""
        query = "SELECT number FROM pages WHERE document = ? AND records_stale ORDER BY number LIMIT ?"
        return self._column(query, document, most)

    def mark_records_stale(self) -> None:
        self._write("UPDATE pages SET records_stale = 1")

    def document(self, identity: int, password: str | None = None) -> Document:
        """A whole document with its pages, and no records yet."""
        summary = self.summary(identity)
        if summary is None or not summary.is_whole:
            raise NetraError("It has not been read to the end.")
        pages = tuple(page for number in range(summary.page_count) if (page := self.page(identity, number)))
        return Document(summary.name, self.originals(identity, password), pages)

    def search(self, query: str, most: int = 100, document: int | None = None, *, doubtful: bool = False) -> list[Hit]:
        return search.search(self.database, query, most, document, doubtful=doubtful)

    def group(self, documents: Sequence[int]) -> None:
        """Photos, each read, become the pages of the first."""
        first, *others = documents
        with self.database:
            for other in others:
                offset = len(self.copies(first))
                self.database.execute(
                    "UPDATE originals SET document = ?, position = position + ? WHERE document = ?",
                    (first, offset, other),
                )
                self.database.execute(
                    "UPDATE pages SET document = ?, number = number + ? WHERE document = ?", (first, offset, other)
                )
                self.database.execute("DELETE FROM documents WHERE id = ?", (other,))
            self.database.execute("UPDATE documents SET page_count = ? WHERE id = ?", (len(self.copies(first)), first))
            self.database.execute("UPDATE pages SET records_stale = 1 WHERE document = ?", (first,))

    def delete(self, documents: Sequence[int]) -> None:
        hashes = {copy.sha256 for document in documents for copy in self.copies(document)}
        with self.database:
            self.database.executemany("DELETE FROM documents WHERE id = ?", [(each,) for each in documents])
        # The log would keep the deleted text until it was overwritten.
        self.database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        remove_copies(self.originals_folder, [each for each in hashes if self.holder_of(each) is None])
        clear_scratch(self.folder)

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
