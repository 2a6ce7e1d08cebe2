"""Finds damage in the database, the pages and the originals."""

import sqlite3
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from netra_desktop.errors import NetraError, bad_original, damaged_library
from netra_desktop.hashing import is_intact
from netra_desktop.library.store import Library
from netra_desktop.library.stored import UNREADABLE_RECORD
from netra_desktop.library.summary import Summary

SET_ASIDE = "damaged-"
"""Starts the name of each folder that holds a database from before a repair."""


class Fault(NamedTuple):
    name: str
    """The document's name."""
    problem: NetraError


def bad_text(name: str) -> Fault:
    return Fault(name, NetraError("Some of its text is damaged. Restore a backup, or read it again."))


def is_record_error(error: Exception) -> bool:
    """Whether stored bytes are to blame, and not the disk."""
    # Python raises OperationalError with no SQLite code for text that is not UTF-8.
    name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
    return isinstance(error, (*UNREADABLE_RECORD, sqlite3.DatabaseError)) and name.startswith("SQLITE_CORRUPT")


def damaged_databases(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{SET_ASIDE}*"))


def check_database(library: Library) -> None:
    if library.database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise damaged_library()


def _has_readable_text(library: Library, summary: Summary) -> bool:
    try:
        found = sum(library.page(summary.id, number) is not None for number in range(summary.page_count))
    except Exception as error:
        if not is_record_error(error):
            raise
        return False
    return found == summary.pages_read


def text_faults(library: Library) -> Iterator[Fault]:
    return (bad_text(each.name) for each in library.summaries(with_bin=True) if not _has_readable_text(library, each))


def check_library(library: Library) -> Iterator[Fault]:
    """Reads everything, and changes nothing."""
    check_database(library)
    yield from text_faults(library)
    # The parts of a split file share it.
    is_sound = cache(is_intact)
    for summary in library.summaries(with_bin=True):
        if not all(is_sound(each.path, each.sha256) for each in library.originals(summary.id)):
            yield Fault(summary.name, bad_original())
