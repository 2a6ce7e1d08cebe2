"""Tells when a scanner has finished writing a file."""

import hashlib
import os
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path

from netra_desktop.intake.files import SUFFIXES, natural_key

STILL_SECONDS = 3
UNSEALED_SECONDS = 20
"""How long a file must stay unchanged, if its format has no closing mark."""
GIVE_UP_SECONDS = 300
"""A file that never gets its closing mark is taken in, and refused with the reason."""
_CLOSING_MARKS = {b"%PDF": b"%%EOF", b"\xff\xd8\xff": b"\xff\xd9", b"\x89PNG": b"IEND\xaeB`\x82"}


def _seconds_to_wait(path: Path) -> float:
    with path.open("rb") as file:
        start = file.read(8)
        file.seek(max(0, file.seek(0, os.SEEK_END) - 64))
        end = file.read().rstrip(b"\0\r\n ")
    for opening, closing in _CLOSING_MARKS.items():
        if start.startswith(opening):
            return STILL_SECONDS if end.endswith(closing) else GIVE_UP_SECONDS
    return UNSEALED_SECONDS if start.strip(b"\0") else GIVE_UP_SECONDS


def _scans_in(folder: Path) -> Iterator[Path]:
    """The scans in a folder and its subfolders, since scanners make one for each day or user."""
    with os.scandir(folder) as entries:
        for entry in (each for each in entries if not each.name.startswith((".", "~"))):
            if entry.is_dir(follow_symlinks=False):
                # One that is shut to us, or has just gone, must not stop the rest.
                with suppress(OSError):
                    yield from _scans_in(Path(entry.path))
            elif Path(entry.name).suffix.lower() in SUFFIXES:
                yield Path(entry.path)


class FolderWatch:
    """Watches a folder by polling, because scanners write to network shares, which send no notice of changes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._first_seen: dict[str, float] = {}

    def finished_files(self, known: Container[str], now: float) -> list[tuple[Path, str]]:
        """The new files that are fully written, each with a stamp that changes whenever the file does."""
        found, seen = [], {}
        for path in _scans_in(self.folder):
            try:
                stamp = _stamp_of(path, self.folder)
                seen[stamp] = self._first_seen.get(stamp, now)
                if stamp not in known and now - seen[stamp] >= _seconds_to_wait(path):
                    found.append((path, stamp))
            except OSError:
                # Windows scanners hold the file shut until it is whole.
                continue
        self._first_seen = seen
        return sorted(found, key=lambda each: natural_key(each[0]))


def _stamp_of(path: Path, folder: Path) -> str:
    """A hash, so that a deleted document's name does not stay in the library."""
    status = path.stat()
    name = path.relative_to(folder).as_posix()
    return hashlib.sha256(repr((name, status.st_size, status.st_mtime_ns)).encode()).hexdigest()[:24]
