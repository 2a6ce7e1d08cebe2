"""The history's table. Every function works within the caller's transaction."""

import json
import secrets
import sqlite3
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from netra_desktop.document.changes import Act, Difference, HistoryEntry

TYPING = Act.LINE_TYPED, Act.FIELD_TYPED
TYPING_PAUSE = timedelta(minutes=2)
"""Typing is saved several times a second. Until a pause this long, it is all one entry."""
_ENTRIES = """
    SELECT history.uid, at, clerk, act, subject, was, became, point, coalesce(pages.document, history.document), number
    FROM history LEFT JOIN pages ON pages.id = page WHERE {} ORDER BY at, history.id
"""
_WITH_MERGED = """
    WITH RECURSIVE own (id) AS (
        SELECT :document UNION SELECT documents.id FROM documents, own WHERE merged_into = own.id
    )
    SELECT id FROM own
"""


def new_uid() -> str:
    return secrets.token_hex(12)


def _stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def now() -> str:
    return _stamp(datetime.now(UTC))


def day_bounds(first: date, last: date) -> tuple[str, str]:
    """When the first day begins and the last ends on this PC, as times are stored."""
    return _stamp(datetime.combine(first, time())), _stamp(datetime.combine(last + timedelta(1), time()))


def _insert(
    database: sqlite3.Connection, uid: str, at: str, by: str, what: Difference, document: int | None, page: int | None
) -> None:
    database.execute(
        "INSERT INTO history (uid, document, page, at, clerk, act, subject, was, became, point)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        (uid, document, page, at, by, what.act, what.subject, what.before, what.after, json.dumps(what.point)),
    )


def note_for_document(database: sqlite3.Connection, document: int, by: str, difference: Difference) -> None:
    _insert(database, new_uid(), now(), by, difference, document, None)


def note_for_page(database: sqlite3.Connection, page: int, by: str, difference: Difference) -> None:
    """`page` is the id of its row. Typing that is then accepted is one entry, from what stood there before it."""
    last = database.execute(
        "SELECT id, act, was, clerk = ?4 AND at >= ?5 FROM history"
        " WHERE page = ?1 AND subject = ?2 AND point = ?3 ORDER BY id DESC LIMIT 1",
        (page, difference.subject, json.dumps(difference.point), by, _stamp(datetime.now(UTC) - TYPING_PAUSE)),
    ).fetchone()
    if last and last[3] and last[1] in TYPING and difference.act in (*TYPING, Act.LINE_ACCEPTED, Act.FIELD_ACCEPTED):
        database.execute("DELETE FROM history WHERE id = ?", (last[0],))
        difference = difference._replace(before=last[2])
    _insert(database, new_uid(), now(), by, difference, None, page)


def add_entries(database: sqlite3.Connection, document: int, entries: Iterable[HistoryEntry]) -> None:
    """Adds entries from another library to a document here, and to its pages by number. Known ones are passed over."""
    pages = dict(database.execute("SELECT number, id FROM pages WHERE document = ?", (document,)))
    for entry in entries:
        page = pages.get(entry.page)
        _insert(database, entry.uid, entry.at, entry.by, entry.difference, None if page else document, page)


def _entry(row: tuple[Any, ...]) -> HistoryEntry:
    uid, at, by, act, subject, before, after, point, document, page = row
    where = json.loads(point)
    return HistoryEntry(
        uid, at, by, Difference(Act(act), subject, before, after, where and tuple(where)), document, page
    )


def of_document(database: sqlite3.Connection, document: int) -> list[HistoryEntry]:
    """Oldest first, with that of its pages and of the documents that were joined to it."""
    condition = f"history.document IN ({_WITH_MERGED}) OR page IN (SELECT id FROM pages WHERE document = :document)"
    rows = database.execute(_ENTRIES.format(condition), {"document": document})
    return [_entry(row)._replace(document=document) for row in rows]


def of_day(database: sqlite3.Connection, day: date) -> list[HistoryEntry]:
    """Oldest first."""
    return [_entry(row) for row in database.execute(_ENTRIES.format("at >= ? AND at < ?"), day_bounds(day, day))]
