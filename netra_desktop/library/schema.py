"""The library's tables. A released step is never changed: a new one is added after it."""

import sqlite3
from pathlib import Path

from netra_desktop.errors import DamagedLibraryError, NetraError, explain

MIGRATIONS = [
    """
    CREATE TABLE documents (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        added_at TEXT NOT NULL,
        state TEXT NOT NULL,
        problem TEXT,
        page_count INTEGER NOT NULL DEFAULT 0,
        signed INTEGER NOT NULL DEFAULT 0,
        fields_stale INTEGER NOT NULL DEFAULT 1,
        kind TEXT,
        chosen_kind TEXT,
        chosen_fields TEXT NOT NULL DEFAULT '{}',
        fields TEXT NOT NULL DEFAULT '{}',
        thumbnail BLOB
    );
    CREATE TABLE originals (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        position INTEGER NOT NULL,
        sha256 TEXT NOT NULL,
        name TEXT NOT NULL,
        size INTEGER NOT NULL,
        PRIMARY KEY (document, position)
    );
    CREATE INDEX originals_by_hash ON originals (sha256);
    CREATE INDEX originals_by_size ON originals (size);
    CREATE TABLE pages (
        id INTEGER PRIMARY KEY,
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        number INTEGER NOT NULL,
        lines INTEGER NOT NULL,
        doubtful INTEGER NOT NULL,
        checked INTEGER NOT NULL,
        trainable INTEGER NOT NULL,
        to_read_again INTEGER NOT NULL DEFAULT 0,
        UNIQUE (document, number)
    );
    CREATE TABLE page_records (page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, record TEXT NOT NULL);
    CREATE TABLE page_letters (
        page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
        letters BLOB NOT NULL,
        line_ends TEXT NOT NULL
    );
    CREATE TABLE watched (stamp TEXT PRIMARY KEY) WITHOUT ROWID;
    """,
]


def connect(path: Path) -> sqlite3.Connection:
    path.touch(0o600)
    database = sqlite3.connect(path, timeout=5)
    try:
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise NetraError("This library was made by a newer Netra Desktop. Install that version to open it.")
        # FULL makes each commit outlast a power cut, and deleted text is overwritten.
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        for number, step in enumerate(MIGRATIONS[version:], version + 1):
            database.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT")
    except (sqlite3.Error, NetraError) as error:
        database.close()
        if isinstance(problem := explain(error), DamagedLibraryError):
            raise problem from None
        raise
    return database
