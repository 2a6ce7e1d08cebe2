"""The check that an original is still the file that was read."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from netra_desktop.document.model import Original
from netra_desktop.errors import bad_original
from netra_desktop.hashing import is_intact


@lru_cache(1)
def _is_intact(path: Path, sha256: str, stamp: tuple[int, ...]) -> bool:
    """Remembered, as a scanned stack may be split into hundreds of documents."""
    return is_intact(path, sha256)


def require_intact(originals: Iterable[Original]) -> None:
    """A picture's bytes go into an export undecoded, so nothing later would notice damage."""
    for each in (each for each in originals if each.sha256):
        try:
            status = each.path.stat()
        except OSError:
            raise bad_original() from None
        if not _is_intact(each.path, each.sha256, (status.st_size, status.st_mtime_ns, status.st_ctime_ns)):
            raise bad_original()
