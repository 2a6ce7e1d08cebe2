"""Makes a new database from what can still be read of a damaged one. Nothing is deleted."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from netra_desktop.atomic import rename
from netra_desktop.errors import DamagedLibraryError, disk_full
from netra_desktop.library.backup import check_backup, restore
from netra_desktop.library.copying import copy_document, readable
from netra_desktop.library.health import SET_ASIDE, Fault, bad_text
from netra_desktop.library.rescue import open_copy
from netra_desktop.library.schema import connect
from netra_desktop.library.scratch import scratch_folder
from netra_desktop.library.store import DATABASE, Library


class Repaired(NamedTuple):
    documents: int
    faults: list[Fault]
    set_aside: Path
    """The folder that now holds the damaged database."""


def _names(damaged: Library) -> Iterator[tuple[int, str]]:
    """Each document's id and name, asked for one by one so that a bad block does not hide those after it."""

    def first(query: str, *values: int) -> object:
        return next((row[0] for row in damaged.database.execute(query, values)), None)

    highest = (
        readable(partial(first, query))
        for query in ("SELECT max(id) FROM documents", "SELECT max(seq) FROM sqlite_sequence")
    )
    for document in range(1, next((each for each in highest if isinstance(each, int)), 0) + 1):
        if isinstance(name := readable(partial(first, "SELECT name FROM documents WHERE id = ?", document)), str):
            yield document, name


def _pad_to_full_length(database: Path) -> None:
    """SQLite reads nothing of a file that is shorter than its header says."""
    with suppress(FileNotFoundError), database.open("rb+") as file:
        header = file.read(32)
        length = int.from_bytes(header[16:18]) * int.from_bytes(header[28:32])
        if header.startswith(b"SQLite") and database.stat().st_size < length < shutil.disk_usage(database.parent).free:
            file.truncate(length)


def _salvage(files: Path, library: Library) -> list[Fault]:
    # From a copy, since opening a database writes to it.
    with scratch_folder(library.folder) as scratch, suppress(DamagedLibraryError):
        shutil.copytree(files, scratch, dirs_exist_ok=True)
        _pad_to_full_length(scratch / DATABASE)
        with closing(open_copy(scratch)) as damaged:
            for stamp in readable(damaged.watched_stamps) or ():
                library.note_watched(stamp)
            return [
                bad_text(name)
                for document, name in _names(damaged)
                if readable(partial(damaged.copies, document)) != []
                and not copy_document(damaged, document, library, name)
            ]
    return []


def repair(folder: Path, kinds: Path, backup: Path | None = None) -> Repaired:
    """What is readable comes first, then what the backup adds. Originals that neither knows are read afresh."""
    files = list(folder.glob(f"{DATABASE}*"))
    # Room for the copy that is read and for the new database.
    if 2 * sum(each.stat().st_size for each in files) > shutil.disk_usage(folder).free:
        raise disk_full()
    if backup:
        check_backup(backup)
    aside = Path(tempfile.mkdtemp(prefix=f"{SET_ASIDE}{date.today()}-", dir=folder))
    for file in files:
        rename(file, aside / file.name)
    connect(folder / DATABASE).close()
    with closing(Library(folder)) as library:
        faults = _salvage(aside, library)
        if backup:
            faults += restore(library, kinds, backup).faults
        library.tidy()
        return Repaired(len(library.summaries()), faults, aside)
