"""Files and folders that appear whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PART_PATTERN = ".netra-*.part"


def _part_beside(target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    return target.with_name(PART_PATTERN.replace("*", secrets.token_hex(6)))


def _flush(file: Path) -> None:
    # Offices lose power, and a rename can reach the disk before the bytes do.
    with file.open("rb+") as written:
        os.fsync(written.fileno())


@contextmanager
def atomic_file(target: Path) -> Iterator[Path]:
    """Yields the path to write; it replaces `target` when the block ends well."""
    part = _part_beside(target)
    try:
        yield part
        _flush(part)
        os.replace(part, target)
    finally:
        part.unlink(missing_ok=True)


@contextmanager
def atomic_folder(target: Path) -> Iterator[Path]:
    """Yields the folder to fill; it becomes `target`, which must be absent or empty, when the block ends well."""
    part = _part_beside(target)
    part.mkdir()
    try:
        yield part
        for file in filter(Path.is_file, part.rglob("*")):
            _flush(file)
        if target.is_dir():
            target.rmdir()
        part.rename(target)
    finally:
        shutil.rmtree(part, ignore_errors=True)
