"""A searchable PDF: the original's pages, untouched, under hidden text."""

from pathlib import Path

import pymupdf

from netra_desktop.document.model import Document
from netra_desktop.errors import NetraError
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.pdf.font import HiddenFont
from netra_desktop.export.pdf.layer import add_text_layer, hidden_text
from netra_desktop.export.pdf.old_text import mute_old_text
from netra_desktop.export.pdf.picture_pages import add_picture_pages
from netra_desktop.intake.files import is_pdf
from netra_desktop.intake.pdf import open_pdf, signature_fields


def _remove_signatures(pdf: pymupdf.Document) -> None:
    """They cannot hold for a changed file, and a broken signature looks like tampering."""
    if pdf.get_sigflags() > 0:
        for xref in signature_fields(pdf):
            pdf.xref_set_key(xref, "V", "null")
        pdf.xref_set_key(pdf.pdf_catalog(), "Perms", "null")


def _read_back(document: Document, path: Path, password: str | None) -> None:
    with open_pdf(path, password) as pdf:
        for number, page in enumerate(document.pages):
            text = pdf[number].get_textpage(pymupdf.INFINITE_RECT(), pymupdf.TEXT_PRESERVE_LIGATURES).extractText()
            found = "".join(text.split())
            if not all(hidden_text(line).replace(" ", "") in found for line in page.lines):
                raise NetraError("The text of page {page} did not read back from the new PDF.", {"page": number + 1})
            pymupdf.TOOLS.store_shrink(100)


def write_pdf(document: Document, path: Path, options: ExportOptions) -> None:
    original = document.originals[0]
    from_pdf = is_pdf(original.path)
    with open_pdf(original.path, original.password) if from_pdf else pymupdf.open() as pdf:
        if from_pdf:
            mute_old_text(pdf)
            _remove_signatures(pdf)
        font = HiddenFont(pdf)
        pages = (
            zip(pdf.pages(), document.pages, strict=True)
            if from_pdf
            else add_picture_pages(pdf, document, options.straighten)
        )
        for target, page in pages:
            add_text_layer(target, page, font)
        font.finish()
        with path.open("wb") as file:
            pdf.save(
                file,
                garbage=1,
                encryption=pymupdf.mupdf.PDF_ENCRYPT_NONE if options.unlock else pymupdf.mupdf.PDF_ENCRYPT_KEEP,
            )
    _read_back(document, path, original.password)
