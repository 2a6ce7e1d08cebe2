"""Files and folders that appear whole or not at all."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

PART_PATTERN = ".netra-*.part"
RETRY_SECONDS = 0.05, 0.1, 0.2, 0.4, 0.8, 1.6
_HELD = 5, 32
"""Windows' codes for access denied and for a file in use."""


def part_beside(target: Path) -> Path:
    """A free name for `target` while it is being written."""
    target.parent.mkdir(parents=True, exist_ok=True)
    return target.with_name(PART_PATTERN.replace("*", secrets.token_hex(6)))


def _flush(file: Path) -> None:
    # Offices lose power, and a rename can reach the disk before the bytes do.
    with file.open("rb+") as written:
        os.fsync(written.fileno())


def rename(source: Path, target: Path) -> None:
    """Replaces any file at `target`. On Windows it waits for an antivirus program that is still reading either."""
    for seconds in RETRY_SECONDS:
        try:
            os.replace(source, target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _HELD:
                raise
        time.sleep(seconds)
    os.replace(source, target)


def put_in_place(part: Path, target: Path) -> None:
    _flush(part)
    rename(part, target)


@contextmanager
def atomic_file(target: Path) -> Iterator[Path]:
    """Yields the path to write; it replaces `target` when the block ends well."""
    part = part_beside(target)
    try:
        yield part
        put_in_place(part, target)
    finally:
        part.unlink(missing_ok=True)


@contextmanager
def _holding(part: Path) -> Iterator[None]:
    """Claims the folder for as long as the block and the process last, then removes what is left of it."""
    lock = FileLock(part.with_suffix(".lock"), timeout=0)
    lock.acquire()
    try:
        yield
    finally:
        shutil.rmtree(part, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            os.unlink(lock.lock_file)


@contextmanager
def atomic_folder(target: Path) -> Iterator[Path]:
    """Yields the folder to fill; it becomes `target`, which must be absent or empty, when the block ends well."""
    part = part_beside(target)
    with _holding(part):
        part.mkdir()
        yield part
        for file in filter(Path.is_file, part.rglob("*")):
            _flush(file)
        if target.is_dir():
            target.rmdir()
        rename(part, target)


def remove_abandoned_folders(parent: Path) -> None:
    """Removes the half-filled folders of processes that were killed, and leaves those still being filled."""
    for part in filter(Path.is_dir, parent.glob(PART_PATTERN)):
        with suppress(Timeout), _holding(part):
            pass
