"""What backups and hand-over files share: both are zip files of originals and kinds."""

import hashlib
import io
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import cast

from netra_desktop.atomic import atomic_file
from netra_desktop.library.originals import Copy, store_stream

BAD_ARCHIVE = zipfile.BadZipFile, zlib.error, KeyError, EOFError, NotImplementedError


def holds(archive: zipfile.ZipFile, member: str, sha256: str) -> bool:
    with suppress(*BAD_ARCHIVE), archive.open(member) as packed:
        return hashlib.file_digest(cast(io.BufferedIOBase, packed), "sha256").hexdigest() == sha256
    return False


def reads_back(part: Path, members: dict[str, str]) -> bool:
    """Whether each member has its hash."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(part) as archive:
        return all(holds(archive, *each) for each in members.items())
    return False


def unpack_original(archive: zipfile.ZipFile, copy: Copy, originals: Path) -> bool:
    """Returns whether it was there, and sound."""
    if is_there := holds(archive, member := f"originals/{copy.sha256}", copy.sha256):
        with archive.open(member) as packed:
            store_stream(packed, copy.name, originals)
    return is_there


def unpack_kinds(archive: zipfile.ZipFile, kinds: Path) -> None:
    """Adds those that this PC lacks."""
    for member in archive.namelist():
        if (kind := re.fullmatch(r"kinds/([^/\\:]+\.json)", member)) and not (kinds / kind[1]).exists():
            with atomic_file(kinds / kind[1]) as part:
                part.write_bytes(archive.read(member))
