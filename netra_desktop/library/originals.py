"""The library's own copy of each file, named by its hash."""

import hashlib
import os
import re
from collections.abc import Container, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from netra_desktop.atomic import PART_PATTERN, part_beside, rename
from netra_desktop.hashing import is_intact
from netra_desktop.intake.files import refuse_by_size

HASH = re.compile("[0-9a-f]{64}")
_DELETED = ".deleted"
"""Ends the name of an empty file that stands beside a copy which could not be removed yet."""


class Copy(NamedTuple):
    sha256: str
    name: str
    size: int


def store_stream(source: IO[bytes], name: str, folder: Path) -> Copy:
    """Hashed as it is copied, so that the two agree even if the file changes meanwhile. It mends a damaged copy."""
    digest, part = hashlib.sha256(), part_beside(folder / "copy")
    try:
        part.touch(0o600)
        with part.open("wb") as copy:
            while block := source.read(1 << 20):
                digest.update(block)
                copy.write(block)
            copy.flush()
            os.fsync(copy.fileno())
            size = copy.tell()
        (folder / f"{digest.hexdigest()}{_DELETED}").unlink(missing_ok=True)
        if not is_intact(folder / digest.hexdigest(), digest.hexdigest()):
            rename(part, folder / digest.hexdigest())
    finally:
        part.unlink(missing_ok=True)
    return Copy(digest.hexdigest(), name.encode(errors="replace").decode(), size)


def store_file(path: Path, folder: Path) -> Copy:
    refuse_by_size(path)
    with path.open("rb") as source:
        return store_stream(source, path.name, folder)


def remove_copies(folder: Path, hashes: Iterable[str]) -> None:
    for sha256 in hashes:
        mark = folder / f"{sha256}{_DELETED}"
        try:
            (folder / sha256).unlink(missing_ok=True)
        except PermissionError:
            # Windows refuses while a worker has it open. The next start removes it.
            mark.touch(0o600)
        else:
            mark.unlink(missing_ok=True)


def remove_leftovers(folder: Path, in_use: Container[str]) -> None:
    """Removes half-written copies, and those of deleted documents."""
    for part in folder.glob(PART_PATTERN):
        with suppress(PermissionError):
            part.unlink()
    remove_copies(folder, [mark.stem for mark in folder.glob(f"*{_DELETED}") if mark.stem not in in_use])


def stray_copies(folder: Path, in_use: Container[str] = ()) -> list[Copy]:
    """The copies that no document holds and nobody deleted, oldest first. Each may be the last of its file."""
    paths = (each for each in folder.iterdir() if HASH.fullmatch(each.name) and each.name not in in_use)
    kept = sorted((each for each in paths if not each.with_suffix(_DELETED).exists()), key=os.path.getmtime)
    return [Copy(each.name, f"Recovered {each.name[:8]}", each.stat().st_size) for each in kept]
