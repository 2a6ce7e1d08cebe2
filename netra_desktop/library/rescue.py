"""Opens a damaged database of an earlier format, whose upgrade would stop at the first bad block."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from netra_desktop.errors import DamagedLibraryError
from netra_desktop.library.schema import MIGRATIONS, add_functions
from netra_desktop.library.store import DATABASE, Library

MOST_MISSES = 10_000
"""Row numbers tried past a bad block. One block holds a few hundred rows at most."""


def _readable_rows(database: sqlite3.Connection, table: str) -> Iterator[list[Any]]:
    following, misses = 0, 0
    while misses < MOST_MISSES:
        try:
            row = database.execute(f"SELECT rowid, * FROM {table} WHERE rowid >= ? LIMIT 1", (following,)).fetchone()
        except sqlite3.DatabaseError:
            following, misses = following + 1, misses + 1
            continue
        if row is None or row[0] < following:
            return
        following, misses = row[0] + 1, 0
        yield row[1:]


def _rebuild(damaged: sqlite3.Connection, version: int, target: Path) -> None:
    with closing(sqlite3.connect(target)) as database, database:
        add_functions(database)
        database.executescript(f"{';'.join(MIGRATIONS[:version])}; PRAGMA user_version = {version}")
        tables = (
            "SELECT name, sql LIKE '%WITHOUT ROWID' FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        )
        for table, lacks_rowid in database.execute(tables).fetchall():
            with suppress(sqlite3.DatabaseError):
                for row in damaged.execute(f"SELECT * FROM {table}") if lacks_rowid else _readable_rows(damaged, table):
                    database.execute(f"INSERT OR IGNORE INTO {table} VALUES ({','.join('?' * len(row))})", row)


def open_copy(folder: Path) -> Library:
    """Opens a scratch copy, and never the library itself: rows that cannot be read are dropped from it."""
    try:
        return Library(folder)
    except DamagedLibraryError:
        rebuilt = folder / "rebuilt.sqlite"
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(folder / DATABASE)) as damaged:
            if 0 < (version := damaged.execute("PRAGMA user_version").fetchone()[0]) < len(MIGRATIONS):
                _rebuild(damaged, version, rebuilt)
        if not rebuilt.exists():
            raise
    rebuilt.replace(folder / DATABASE)
    return Library(folder)
