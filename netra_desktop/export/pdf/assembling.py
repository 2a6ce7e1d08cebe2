"""A new PDF from any pages of any originals, for a document that is not one whole file."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress

import pymupdf

from netra_desktop.document.model import Origin, Page
from netra_desktop.export.gaps import is_damaged
from netra_desktop.intake.pdf import PDF_ERRORS, open_pdf


def _as_far_as_possible(page: Page) -> AbstractContextManager[None]:
    return suppress(*PDF_ERRORS) if is_damaged(page) else nullcontext()


def add_pdf_pages(pdf: pymupdf.Document, pages: Sequence[tuple[Origin, Page]]) -> str | None:
    """Appends pages of one PDF, with their pictures unchanged. Returns its password, if it is locked."""
    original = pages[0][0].original
    with open_pdf(original.path, original.password) as source:
        if source.is_form_pdf:
            # A form's fields and signatures belong to the whole file, so only their looks go with a page.
            source.bake(annots=False, widgets=True)
        # Pages often share one list of pictures, which would bring other people's papers along, unseen. All are
        # cleaned first, since MuPDF cannot copy an object that was made after the copying began.
        for origin, page in pages:
            with _as_far_as_possible(page):
                source[origin.number].clean_contents(sanitize=True)
        for origin, page in pages:
            count = pdf.page_count
            with _as_far_as_possible(page):
                pdf.insert_pdf(source, from_page=origin.number, to_page=origin.number, final=False)
            if pdf.page_count == count:
                pdf.new_page()
        return original.password if source.metadata["encryption"] else None
