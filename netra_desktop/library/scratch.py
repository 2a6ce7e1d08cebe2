"""Room for the whole copies of the database that backing up, restoring and repairing need.

A killed process cannot remove its own, so each start, deletion and later use clears what nobody is using.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from netra_desktop.atomic import PART_PATTERN

_FOLDER, _LOCK, _ELSEWHERE = "scratch", "scratch.lock", "elsewhere"


def _remove(library: Path) -> None:
    with suppress(OSError):
        part = Path(os.fsdecode((library / _FOLDER / _ELSEWHERE).read_bytes()))
        if part.match(PART_PATTERN):
            part.unlink()
    shutil.rmtree(library / _FOLDER, ignore_errors=True)


def _remove_from_first_release(home: Path) -> None:
    """Version 0.1.0 left its copies in temporary folders beside the library."""
    for folder in filter(Path.is_dir, home.glob("tmp????????")):
        if (folder / "library.sqlite").is_file() and not any(folder.glob("originals/*")):
            shutil.rmtree(folder, ignore_errors=True)


def clear_scratch(library: Path) -> None:
    # The lock's time-out is an OSError too. It means that the scratch folder is in use.
    with suppress(OSError), FileLock(library / _LOCK, timeout=0, mode=0o600):
        _remove(library)
        _remove_from_first_release(library.parent)


@contextmanager
def scratch_folder(library: Path) -> Iterator[Path]:
    """An empty folder. A second user waits for the first."""
    with FileLock(library / _LOCK, mode=0o600):
        _remove(library)
        (library / _FOLDER).mkdir(0o700)
        try:
            yield library / _FOLDER
        finally:
            _remove(library)


def clear_with(scratch: Path, part: Path) -> None:
    """Has a half-written file elsewhere removed whenever the scratch folder is."""
    (scratch / _ELSEWHERE).write_bytes(os.fsencode(part.absolute()))
