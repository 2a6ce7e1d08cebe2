"""A new PDF from any pages of any originals, for a document that is not one whole file."""

from collections.abc import Sequence
from contextlib import suppress

import pymupdf

from netra_desktop.document.model import Origin, Page
from netra_desktop.export.gaps import is_damaged
from netra_desktop.intake.pdf import PDF_ERRORS, open_pdf


def _copy_page(pdf: pymupdf.Document, source: pymupdf.Document, number: int) -> None:
    # Pages often share one list of pictures, which would bring other people's papers along, unseen.
    source[number].clean_contents(sanitize=True)
    pdf.insert_pdf(source, from_page=number, to_page=number, final=False)


def add_pdf_pages(pdf: pymupdf.Document, pages: Sequence[tuple[Origin, Page]]) -> str | None:
    """Appends pages of one PDF, with their pictures unchanged. Returns its password, if it is locked."""
    original = pages[0][0].original
    with open_pdf(original.path, original.password) as source:
        if source.is_form_pdf:
            # A form's fields and signatures belong to the whole file, so only their looks go with a page.
            source.bake(annots=False, widgets=True)
        for origin, page in pages:
            count = pdf.page_count
            if is_damaged(page):
                with suppress(*PDF_ERRORS):
                    _copy_page(pdf, source, origin.number)
                if pdf.page_count == count:
                    pdf.new_page()
            else:
                _copy_page(pdf, source, origin.number)
        return original.password if source.metadata["encryption"] else None
