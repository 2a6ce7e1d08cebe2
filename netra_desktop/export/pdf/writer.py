"""A searchable PDF: the original's pages, untouched, under hidden text."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

import pymupdf
from pymupdf import mupdf

from netra_desktop.document.geometry import quarter_turns
from netra_desktop.document.model import Document, Origin, Page
from netra_desktop.errors import NetraError
from netra_desktop.export.gaps import is_damaged
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.originals import require_intact
from netra_desktop.export.pdf.assembling import add_pdf_pages
from netra_desktop.export.pdf.bookmarks import add_bookmarks
from netra_desktop.export.pdf.font import HiddenFont
from netra_desktop.export.pdf.layer import add_text_layer, hidden_text, is_right_to_left
from netra_desktop.export.pdf.old_text import mute_old_text
from netra_desktop.export.pdf.other_scripts import with_foreign_words
from netra_desktop.export.pdf.picture_pages import add_picture_pages
from netra_desktop.intake.files import is_pdf
from netra_desktop.intake.pdf import open_pdf, signature_fields


def _remove_signatures(pdf: pymupdf.Document) -> None:
    """Signatures cannot hold for a changed file, and a broken signature looks like tampering."""
    if pdf.get_sigflags() > 0:
        for xref in signature_fields(pdf):
            pdf.xref_set_key(xref, "V", "null")
        pdf.xref_set_key(pdf.pdf_catalog(), "Perms", "null")


class _Output:
    """A file for MuPDF to write to. Given a path, it would remove the file first and hide a full disk's error."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self.seek, self.tell, self.truncate = file, file.seek, file.tell, file.truncate
        self.error: OSError | None = None

    def write(self, data: bytes) -> None:
        try:
            self._file.write(b"" if self.error else data)
        except OSError as error:
            # Raised here, it would have to cross MuPDF, which prints it and raises another.
            self.error = error


def save(pdf: pymupdf.Document, path: Path, *, unlock: bool, password: str | None) -> None:
    """`password` locks a new PDF. A copy of a whole one keeps its own lock."""
    lock = {"encryption": mupdf.PDF_ENCRYPT_AES_256, "user_pw": password, "owner_pw": password} if password else {}
    with path.open("wb") as file:
        output = _Output(file)
        pdf.save(output, garbage=1, **({} if unlock else lock or {"encryption": mupdf.PDF_ENCRYPT_KEEP}))
        if output.error:
            raise output.error


def _is_found(text: str, found: str) -> bool:
    """Readers differ in how they order a line that runs both ways, so of such a line only the characters count."""
    return set(text) <= set(found) if any(map(is_right_to_left, text)) else text in found


def read_back(document: Document, path: Path, password: str | None) -> None:
    with open_pdf(path, password) as pdf:
        for number, page in (each for each in enumerate(document.pages) if each[1].lines):
            text = pdf[number].get_textpage(pymupdf.INFINITE_RECT(), pymupdf.TEXT_PRESERVE_LIGATURES).extractText()
            found = "".join(text.split())
            if not all(_is_found(hidden_text(line).replace(" ", ""), found) for line in page.lines):
                raise NetraError("The text of page {page} did not read back from the new PDF.", {"page": number + 1})
            pymupdf.TOOLS.store_shrink(100)


def _without_old_text(pdf: pymupdf.Document, pages: Sequence[Page]) -> list[Page]:
    damaged = {index for index, page in enumerate(pages) if is_damaged(page)}
    # All of them before any is muted, since pages share fonts.
    pages = [page if index in damaged else with_foreign_words(page, pdf, index) for index, page in enumerate(pages)]
    mute_old_text(pdf, damaged)
    _remove_signatures(pdf)
    return pages


def make_searchable(pdf: pymupdf.Document, pages: Sequence[Page]) -> None:
    """Gives it its hidden text and its bookmarks, and turns its pages upright."""
    add_bookmarks(pdf, pages)
    font = HiddenFont(pdf)
    for index, page in enumerate(pages):
        if not is_damaged(page):
            add_text_layer(target := pdf[index], page, font)
            # Only now, since the lines fit the page as it came.
            if turns := quarter_turns(page.corners):
                target.set_rotation((target.rotation + 90 * turns) % 360)
    font.finish()


def by_original(document: Document) -> Iterator[list[tuple[Origin, Page]]]:
    """Each run of pages that come from one original."""
    pages = zip(document.page_sources, document.pages, strict=True)
    return (list(run) for _, run in groupby(pages, lambda each: each[0].original))


def open_whole(document: Document) -> pymupdf.Document | None:
    """The original, if the document is all of one PDF in its own order."""
    original = document.originals[0]
    if document.page_sources != [(original, number) for number in range(len(document.pages))] or not is_pdf(
        original.path
    ):
        return None
    pdf = open_pdf(original.path, original.password)
    if document.origins and pdf.page_count != len(document.pages):
        pdf.close()
        return None
    return pdf


def _assemble(pdf: pymupdf.Document, document: Document, straighten: bool) -> tuple[list[Page], str | None]:
    """Fills a new PDF. Returns its pages' lines, and the password of the first locked original."""
    pages: list[Page] = []
    password = None
    for run in by_original(document):
        if is_pdf(run[0][0].original.path):
            own_password = add_pdf_pages(pdf, run)
            pages, password = pages + [page for _, page in run], password or own_password
        else:
            pages += add_picture_pages(pdf, run, straighten)
    return pages, password


def write_pdf(document: Document, path: Path, options: ExportOptions) -> None:
    require_intact(document.originals)
    whole = open_whole(document)
    with whole or pymupdf.open() as pdf:
        pages, password = (list(document.pages), None) if whole else _assemble(pdf, document, options.straighten)
        make_searchable(pdf, _without_old_text(pdf, pages))
        save(pdf, path, unlock=options.unlock, password=password)
    read_back(document, path, password or document.originals[0].password)
