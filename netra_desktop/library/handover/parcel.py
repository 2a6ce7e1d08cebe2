"""The hand-over file: a zip of `parcel.json`, the originals, and the office's own kinds that its documents use."""

import zipfile
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec

from netra_desktop.document.changes import HistoryEntry
from netra_desktop.errors import NetraError
from netra_desktop.intake.limits import MAX_BYTES, MAX_PAGES
from netra_desktop.library.archives import BAD_ARCHIVE
from netra_desktop.library.originals import HASH
from netra_desktop.library.stored import UNREADABLE_RECORD, decode_page
from netra_desktop.library.summary import Stage

SUFFIX = ".netrawork"
CONTENTS = "parcel.json"
FORMAT = 1
Uid = Annotated[str, msgspec.Meta(min_length=1)]


class SentFile(msgspec.Struct, frozen=True):
    name: str
    size: int
    page_count: Annotated[int, msgspec.Meta(ge=1, le=MAX_PAGES)]
    signed: bool


class SentPage(msgspec.Struct, frozen=True):
    uid: Uid
    sha256: str
    source_number: int
    record: str | None
    """The page as the library stores it, or None if it has not been read."""
    versions: list[str]
    """The ids of the versions that it descends from, oldest first, and last its own."""
    thumbnail: bytes | None


class SentDocument(msgspec.Struct, frozen=True):
    uid: Uid
    name: str
    case: str
    tags: list[str]
    stage: Stage | None
    pages: Annotated[list[SentPage], msgspec.Meta(min_length=1, max_length=MAX_PAGES)]
    dropped: list[str]
    """The uids of pages that were handed over with it, and have been put in the bin."""
    history: list[HistoryEntry]


class Parcel(msgspec.Struct, frozen=True):
    format: int
    by: str
    files: dict[str, SentFile]
    """The originals, by their hashes."""
    documents: list[SentDocument]


class _Header(msgspec.Struct):
    format: int


def unusable(path: Path) -> NetraError:
    return NetraError("{file} is not a hand-over file, or it is damaged. Ask for it again.", {"file": path.name})


def _check(parcel: Parcel) -> None:
    """Raises ValueError for anything that the library could not hold."""
    pages = [page for document in parcel.documents for page in document.pages]
    uids = [each.uid for each in pages] + [each.uid for each in parcel.documents]
    # A hash becomes a path, so nothing else may pass for one.
    if len(set(uids)) < len(uids) or not all(map(HASH.fullmatch, parcel.files)):
        raise ValueError("a uid is doubled, or a hash is none")
    for page in pages:
        if page.source_number not in range(parcel.files[page.sha256].page_count):
            raise ValueError("a page is not in its file")
        if page.record is not None:
            decode_page(page.record)
            if not page.versions:
                raise ValueError("a page has no version")
    for document in parcel.documents:
        for entry in document.history:
            datetime.fromisoformat(entry.at)
            if entry.page is not None and entry.page not in range(len(document.pages)):
                raise ValueError("an entry's page is not in its document")


def read_parcel(path: Path) -> Parcel:
    try:
        with zipfile.ZipFile(path) as archive:
            if any(each.file_size > MAX_BYTES for each in archive.infolist()):
                raise unusable(path)
            contents = archive.read(CONTENTS)
        if msgspec.json.decode(contents, type=_Header).format > FORMAT:
            raise NetraError("{file} was made by a newer Netra Desktop. Install that version.", {"file": path.name})
        _check(parcel := msgspec.json.decode(contents, type=Parcel))
    except (*BAD_ARCHIVE, *UNREADABLE_RECORD, ValueError):
        raise unusable(path) from None
    return parcel
