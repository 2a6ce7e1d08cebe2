"""The library's own copy of each file, named by its hash."""

import hashlib
import os
import secrets
from pathlib import Path
from typing import IO, NamedTuple

from netra_desktop.atomic import PART_PATTERN
from netra_desktop.intake.files import refuse_by_size


class Copy(NamedTuple):
    sha256: str
    name: str
    size: int


def store_stream(source: IO[bytes], name: str, folder: Path) -> Copy:
    """Hashed as it is copied, so that the two agree even if the file changes meanwhile."""
    digest, part = hashlib.sha256(), folder / PART_PATTERN.replace("*", secrets.token_hex(6))
    try:
        part.touch(0o600)
        with part.open("wb") as copy:
            while block := source.read(1 << 20):
                digest.update(block)
                copy.write(block)
            copy.flush()
            os.fsync(copy.fileno())
            size = copy.tell()
        if not (folder / digest.hexdigest()).exists():
            os.replace(part, folder / digest.hexdigest())
    finally:
        part.unlink(missing_ok=True)
    return Copy(digest.hexdigest(), name.encode(errors="replace").decode(), size)


def store_file(path: Path, folder: Path) -> Copy:
    refuse_by_size(path)
    with path.open("rb") as source:
        return store_stream(source, path.name, folder)
