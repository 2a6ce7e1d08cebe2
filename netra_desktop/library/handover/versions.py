"""The versions of each page that were sent or received. The latest that two PCs share is the base of their merge.

Every function works within the caller's transaction, and `page` is the id of a page's row.
"""

import sqlite3
from collections.abc import Sequence

from netra_desktop.library.history import new_uid

Versions = dict[str, str | None]
"""Each version's page as it is stored, oldest first. None for one that this PC has only heard of."""


def versions_of(database: sqlite3.Connection, page: int) -> Versions:
    return dict(database.execute("SELECT version, data FROM handed_versions WHERE page = ? ORDER BY id", (page,)))


def add_versions(database: sqlite3.Connection, page: int, versions: Versions) -> None:
    rows = [(page, *each) for each in versions.items()]
    database.executemany("INSERT OR IGNORE INTO handed_versions (page, version, data) VALUES (?, ?, ?)", rows)


def note_sent(database: sqlite3.Connection, page: int, record: str) -> list[str]:
    """Returns the ids of all the page's versions, with that of `record` last."""
    if [*versions_of(database, page).values()][-1:] != [record]:
        add_versions(database, page, {new_uid(): record})
    return list(versions_of(database, page))


def note_received(database: sqlite3.Connection, page: int, ids: Sequence[str], record: str) -> None:
    add_versions(database, page, dict.fromkeys(ids) | {ids[-1]: record})


def latest_shared(known: Versions, ids: Sequence[str]) -> str | None:
    return next(filter(None, map(known.get, reversed(ids))), None)
