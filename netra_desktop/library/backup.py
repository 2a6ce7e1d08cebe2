"""The library as one file. Restoring adds to the library and mends its originals, and replaces no text in it."""

import shutil
import sqlite3
import zipfile
from collections.abc import Collection, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from netra_desktop.atomic import part_beside, put_in_place, rename
from netra_desktop.errors import DamagedLibraryError, NetraError, bad_original, disk_full
from netra_desktop.hashing import is_intact, sha256_of
from netra_desktop.library import filing
from netra_desktop.library.archives import BAD_ARCHIVE, reads_back, unpack_kinds, unpack_original
from netra_desktop.library.copying import copy_document, readable
from netra_desktop.library.health import Fault, check_database, damaged_databases, text_faults
from netra_desktop.library.originals import HASH, Copy
from netra_desktop.library.rescue import open_copy
from netra_desktop.library.scratch import clear_with, scratch_folder
from netra_desktop.library.store import DATABASE, Library
from netra_desktop.library.summary import Detail, PageRow, State, Summary

SUFFIX = ".netra"


class Saved(NamedTuple):
    path: Path
    """Beside the file asked for, if a backup with faults would have replaced that."""
    faults: list[Fault]


class Restored(NamedTuple):
    added: int
    mended: int
    """Documents whose original was missing or damaged."""
    faults: list[Fault]


def _pack(snapshot: Library, originals: Path, kinds: Path, part: Path) -> tuple[dict[str, str], list[Fault]]:
    """Returns the hash that each member should have, and the documents that could not be saved whole."""
    members, faults = {DATABASE: sha256_of(snapshot.folder / DATABASE)}, list(text_faults(snapshot))
    part.touch(0o600)
    with zipfile.ZipFile(part, "w", strict_timestamps=False) as archive:
        archive.write(snapshot.folder / DATABASE, DATABASE, zipfile.ZIP_DEFLATED, 1)
        for summary in snapshot.summaries(with_bin=True):
            wanted = {f"originals/{each.sha256}": each.sha256 for each in snapshot.copies(summary.id)}
            for member, sha256 in wanted.items():
                if member not in members and is_intact(originals / sha256, sha256):
                    archive.write(originals / sha256, member)
                    members[member] = sha256
            if not wanted.keys() <= members.keys():
                faults.append(Fault(summary.name, bad_original()))
        for kind in kinds.glob("[!.]*.json"):
            archive.write(kind, f"kinds/{kind.name}")
    return members, faults


def _keep_if_from_before_a_repair(earlier: Path, library: Library) -> None:
    """Keeps a backup from before a repair. It may hold corrections that the repair lost."""
    for repair in damaged_databases(library.folder):
        if earlier.exists() and earlier.stat().st_mtime < repair.stat().st_mtime:
            kept = earlier.with_suffix(f".before-{repair.name}{SUFFIX}")
            if not kept.exists():
                rename(earlier, kept)


def back_up(library: Library, kinds: Path, target: Path) -> Saved:
    """An earlier file at `target` is replaced only by a backup that is whole and has been read back."""
    if not library.summaries(with_bin=True):
        raise NetraError("The library is empty, so there is nothing to back up.")
    with scratch_folder(library.folder) as scratch:
        with closing(sqlite3.connect(scratch / DATABASE)) as copy:
            library.database.backup(copy)
        clear_with(scratch, part := part_beside(target))
        with closing(Library(scratch)) as snapshot:
            check_database(snapshot)
            members, faults = _pack(snapshot, library.originals_folder, kinds, part)
        if not reads_back(part, members):
            raise NetraError("The backup did not read back as it was written. Try another disk.")
        if faults and target.exists():
            target = target.with_suffix(f".incomplete{SUFFIX}")
        _keep_if_from_before_a_repair(target, library)
        put_in_place(part, target)
    return Saved(target, faults)


class _Restorer:
    """Restores one document after another. Each is compared only with what the library held before the first."""

    def __init__(self, library: Library, saved: Library, archive: zipfile.ZipFile) -> None:
        self._library, self._saved, self._archive = library, saved, archive
        [(self._last_own,)] = library.database.execute("SELECT coalesce(max(id), 0) FROM documents")
        self._intact: set[str] = set()
        """The originals that have been checked, which the parts of a split file share."""

    def _places_of(self, row: PageRow) -> list[tuple[int, int]]:
        """Wherever the library had this page of this original."""
        query = "SELECT document, number FROM pages WHERE sha256 = ? AND source_number = ? AND document <= ?"
        return self._library.database.execute(query, (row.sha256, row.source_number, self._last_own)).fetchall()

    def _holders_of_same(self, document: int, rows: Sequence[PageRow]) -> set[int] | None:
        """The documents that have its pages, split or joined as they may be. None if one is missing or differs."""
        holders = set()
        for number, row in enumerate(rows):
            page = readable(partial(self._saved.page, document, number))
            same = (
                each for each in self._places_of(row) if page in (None, readable(partial(self._library.page, *each)))
            )
            if (place := next(same, None)) is None:
                return None
            holders.add(place[0])
        return holders

    def _take_from_bin(self, documents: Collection[int]) -> bool:
        """Brings them back if all are in the bin. One that is there alone holds pages which were dropped on purpose."""
        if is_gone := not self._library.summaries(documents):
            with self._library.database as database:
                filing.set_details(database, Detail.BIN, dict.fromkeys(documents, ""), "")
        return is_gone

    def _unpack(self, copies: Sequence[Copy]) -> list[bool]:
        """For each original that is missing or damaged, whether the backup had it."""
        folder, unknown = self._library.originals_folder, [each for each in copies if each.sha256 not in self._intact]
        lacking = (each for each in unknown if not is_intact(folder / each.sha256, each.sha256))
        if all(unpacked := [unpack_original(self._archive, each, folder) for each in lacking]):
            self._intact.update(each.sha256 for each in unknown)
        return unpacked

    def restore(self, summary: Summary) -> Restored:
        library, saved = self._library, self._saved
        damaged = Fault(summary.name, NetraError("Part of it is missing or damaged in the backup."))
        copies = readable(partial(saved.copies, summary.id))
        if copies == []:
            return Restored(0, 0, [])
        if copies is None or not all(HASH.fullmatch(str(each.sha256)) for each in copies):
            return Restored(0, 0, [damaged])
        holders = [each for each in library.holders_of(copies[0].sha256) if each <= self._last_own]
        is_whole = all(unpacked := self._unpack(copies))
        is_mended = is_whole and bool(holders and unpacked)
        for known in library.summaries(holders if is_mended else ()):
            if known.state is State.PROBLEM:
                library.set_state(known.id, State.WAITING)
        rows, is_new = readable(partial(saved.page_rows, summary.id)) or [], not summary.binned_at
        if holders and (same := self._holders_of_same(summary.id, rows)) is not None:
            is_new = is_new and self._take_from_bin(same or holders)
        else:
            is_twin = any(library.summary(document) for row in rows for document, _ in self._places_of(row))
            name = f"{summary.name} (backup)" if is_twin else summary.name
            # Corrections are restored even without their original, which adding the file again brings back.
            is_whole &= copy_document(saved, summary.id, library, name)
        return Restored(is_new, is_mended, [] if is_whole else [damaged])


def _unusable(backup: Path) -> NetraError:
    return NetraError("{file} is not a Netra backup, or it is damaged.", {"file": backup.name})


def check_backup(backup: Path) -> None:
    """Refuses a file from which no database can be unpacked."""
    try:
        with zipfile.ZipFile(backup) as archive, archive.open(DATABASE) as packed:
            while packed.read(1 << 20):
                pass
    except BAD_ARCHIVE:
        raise _unusable(backup) from None


def restore(library: Library, kinds: Path, backup: Path) -> Restored:
    """A document that differs from its namesake is added beside it."""
    try:
        with zipfile.ZipFile(backup) as archive, scratch_folder(library.folder) as scratch:
            if archive.getinfo(DATABASE).file_size > shutil.disk_usage(scratch).free:
                raise disk_full()
            archive.extract(DATABASE, scratch)
            try:
                saved = open_copy(scratch)
            except DamagedLibraryError:
                raise _unusable(backup) from None
            with closing(saved):
                if (summaries := readable(partial(saved.summaries, with_bin=True))) is None:
                    raise _unusable(backup)
                in_order = sorted(summaries, key=lambda each: each.rank)
                results = list(map(_Restorer(library, saved, archive).restore, in_order))
            unpack_kinds(archive, kinds)
    except BAD_ARCHIVE:
        raise _unusable(backup) from None
    faults = [fault for each in results for fault in each.faults]
    return Restored(sum(each.added for each in results), sum(each.mended for each in results), faults)
