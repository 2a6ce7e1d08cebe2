"""Writes chosen documents to a hand-over file, with nothing of any other document."""

import hashlib
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from netra_desktop.atomic import part_beside, put_in_place
from netra_desktop.document.model import Original
from netra_desktop.errors import NetraError, bad_original
from netra_desktop.hashing import is_intact, sha256_of
from netra_desktop.library import history
from netra_desktop.library.archives import reads_back
from netra_desktop.library.handover.parcel import CONTENTS, FORMAT, Parcel, SentDocument, SentFile, SentPage
from netra_desktop.library.handover.versions import note_sent
from netra_desktop.library.scratch import clear_with, scratch_folder
from netra_desktop.library.store import Library, Passwords
from netra_desktop.library.summary import Summary

Place = tuple[str, int]
"""An original's hash, and a page's number in it."""
Extract = Callable[[Original, Sequence[int], Path], None]
"""Writes some pages of an original as a file of their own."""
_DROPPED = """
    SELECT pages.uid FROM documents JOIN pages ON document = documents.id
    WHERE binned_at != '' AND split_from = ? AND EXISTS (SELECT 1 FROM handed_versions WHERE page = pages.id)
"""


def _sent_pages(library: Library, document: int) -> Iterator[SentPage]:
    for number, row in enumerate(library.page_rows(document)):
        record = next(iter(library.stored_pages(document, range(number, number + 1))), None)
        versions = note_sent(library.database, row.id, record) if record else []
        yield SentPage(row.uid, row.sha256, row.source_number, record, versions, library.thumbnail(document, number))


def _sent_document(library: Library, summary: Summary) -> SentDocument:
    if not summary.page_count:
        raise NetraError("{name} has not been opened yet, so it cannot be sent.", {"name": summary.name})
    return SentDocument(
        summary.uid,
        summary.name,
        summary.case,
        list(summary.tags),
        summary.given_stage,
        list(_sent_pages(library, summary.id)),
        [uid for (uid,) in library.database.execute(_DROPPED, (summary.rank,))],
        history.of_document(library.database, summary.id),
    )


class _Packer:
    """Packs each original, or just the pages that are sent if other documents have the rest."""

    def __init__(self, archive: zipfile.ZipFile, library: Library, extract: Extract, scratch: Path) -> None:
        self._archive, self._library, self._extract, self._extracted = archive, library, extract, scratch / "extract"
        self.files: dict[str, SentFile] = {}
        self.places: dict[Place, Place] = {}
        """Where each page of the library's originals is in the parcel's."""

    def add(self, original: Original, numbers: list[int]) -> None:
        if not is_intact(original.path, original.sha256):
            raise bad_original()
        query = "SELECT page_count, signed FROM originals WHERE sha256 = ?"
        page_count, signed = self._library.database.execute(query, (original.sha256,)).fetchone()
        path, sha256, is_whole = original.path, original.sha256, len(numbers) == page_count
        if not is_whole:
            self._extract(original, numbers, path := self._extracted)
            sha256 = sha256_of(path)
        if sha256 not in self.files:
            self._archive.write(path, f"originals/{sha256}")
        self.files[sha256] = SentFile(original.name, path.stat().st_size, len(numbers), bool(signed and is_whole))
        self.places |= {(original.sha256, number): (sha256, at) for at, number in enumerate(numbers)}

    def repointed(self, document: SentDocument) -> SentDocument:
        places = [self.places[page.sha256, page.source_number] for page in document.pages]
        pages = zip(document.pages, places, strict=True)
        return replace(document, pages=[replace(page, sha256=file, source_number=at) for page, (file, at) in pages])


def _pages_used(documents: Sequence[SentDocument]) -> Mapping[str, list[int]]:
    used = defaultdict(set)
    for page in (page for document in documents for page in document.pages):
        used[page.sha256].add(page.source_number)
    return {sha256: sorted(numbers) for sha256, numbers in used.items()}


def send(
    library: Library, wanted: Sequence[int], target: Path, by: str, kinds: Path, passwords: Passwords, extract: Extract
) -> None:
    """The file is read back before it takes the place of any other."""
    summaries, documents = library.summaries(wanted), []
    for summary in summaries:
        with library.database:
            # The window goes on writing, and a document is taken as it is at one moment.
            library.database.execute("BEGIN IMMEDIATE")
            documents.append(_sent_document(library, summary))
    originals = {each.sha256: each for summary in summaries for each in library.originals(summary.id, passwords)}
    used_kinds = {kind for summary in summaries for kind in summary.kinds}
    with scratch_folder(library.folder) as scratch:
        clear_with(scratch, part := part_beside(target))
        part.touch(0o600)
        with zipfile.ZipFile(part, "w", strict_timestamps=False) as archive:
            packer = _Packer(archive, library, extract, scratch)
            for sha256, numbers in _pages_used(documents).items():
                packer.add(originals[sha256], numbers)
            contents = msgspec.json.encode(Parcel(FORMAT, by, packer.files, list(map(packer.repointed, documents))))
            archive.writestr(CONTENTS, contents, zipfile.ZIP_DEFLATED)
            for kind in (each for each in kinds.glob("*.json") if each.stem in used_kinds):
                archive.write(kind, f"kinds/{kind.name}")
        members = {f"originals/{each}": each for each in packer.files}
        if not reads_back(part, members | {CONTENTS: hashlib.sha256(contents).hexdigest()}):
            raise NetraError("The file did not read back as it was written. Try another disk.")
        put_in_place(part, target)
