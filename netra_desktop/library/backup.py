"""The library as one file. Restoring adds to the library, and replaces nothing in it."""

import re
import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from netra_desktop.atomic import atomic_file
from netra_desktop.errors import NetraError
from netra_desktop.library.originals import store_stream
from netra_desktop.library.store import DATABASE, Library
from netra_desktop.library.summary import Summary


def back_up(library: Library, kinds: Path, target: Path) -> None:
    with tempfile.TemporaryDirectory(dir=library.folder.parent) as scratch, atomic_file(target) as part:
        with closing(sqlite3.connect(Path(scratch, DATABASE))) as snapshot:
            library.database.backup(snapshot)
            hashes = [row[0] for row in snapshot.execute("SELECT DISTINCT sha256 FROM originals")]
        part.touch(0o600)
        with zipfile.ZipFile(part, "w", strict_timestamps=False) as archive:
            archive.write(Path(scratch, DATABASE), DATABASE, zipfile.ZIP_DEFLATED, 1)
            for sha256 in hashes:
                archive.write(library.originals_folder / sha256, f"originals/{sha256}")
            for kind in kinds.glob("*.json"):
                archive.write(kind, f"kinds/{kind.name}")


def _is_the_same(library: Library, saved: Library, summary: Summary) -> bool:
    """Whether the library has this document with nothing missing that the backup holds."""
    copies = saved.copies(summary.id)
    holders = library.database.execute(
        "SELECT document FROM originals WHERE sha256 = ?", (copies[0].sha256,)
    ).fetchall()
    return any(
        library.copies(holder) == copies
        and library.choices(holder) == saved.choices(summary.id)
        and all(
            saved.page(summary.id, number) in (None, library.page(holder, number))
            for number in range(summary.page_count)
        )
        for (holder,) in holders
    )


def _restore_document(library: Library, saved: Library, archive: zipfile.ZipFile, summary: Summary) -> None:
    copies = saved.copies(summary.id)
    for copy in copies:
        with archive.open(f"originals/{copy.sha256}") as packed:
            if store_stream(packed, copy.name, library.originals_folder).sha256 != copy.sha256:
                raise zipfile.BadZipFile
    name = summary.name if library.holder_of(copies[0].sha256) is None else f"{summary.name} (backup)"
    columns = "added_at, state, problem, page_count, signed, kind, fields, thumbnail"
    values = saved.database.execute(f"SELECT {columns} FROM documents WHERE id = ?", (summary.id,)).fetchone()
    with library.database:
        identity = library.insert(name, copies)
        library.database.execute(
            f"UPDATE documents SET ({columns}) = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?", (*values, identity)
        )
        library.put_choices(identity, saved.choices(summary.id))
        for number in range(summary.page_count):
            if page := saved.page(summary.id, number):
                library.put_page(identity, number, page)


def restore(library: Library, kinds: Path, backup: Path) -> int:
    """Returns how many documents were added. One that differs from its namesake is added beside it."""
    try:
        with zipfile.ZipFile(backup) as archive, tempfile.TemporaryDirectory(dir=library.folder.parent) as scratch:
            if archive.getinfo(DATABASE).file_size > shutil.disk_usage(scratch).free:
                raise NetraError("The disk is full. Free some space and try again.")
            archive.extract(DATABASE, scratch)
            with closing(Library(Path(scratch))) as saved:
                wanted = [
                    each
                    for each in saved.summaries()
                    if saved.copies(each.id) and not _is_the_same(library, saved, each)
                ]
                for summary in wanted:
                    _restore_document(library, saved, archive, summary)
            for member in archive.namelist():
                if (kind := re.fullmatch(r"kinds/([^/\\:]+\.json)", member)) and not (kinds / kind[1]).exists():
                    with atomic_file(kinds / kind[1]) as part:
                        part.write_bytes(archive.read(member))
    except (zipfile.BadZipFile, KeyError):
        raise NetraError("{file} is not a Netra backup, or it is damaged.", {"file": backup.name}) from None
    return len(wanted)
