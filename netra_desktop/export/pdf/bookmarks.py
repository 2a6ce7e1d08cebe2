"""Bookmarks for a law's chapters and articles."""

from collections.abc import Sequence

import pymupdf

from netra_desktop.document.model import Page
from netra_desktop.export.pdf.layer import to_user_space
from netra_desktop.export.xml_text import xml_text
from netra_desktop.structure.document import Structure
from netra_desktop.structure.outline import depths_of

LONGEST_TITLE = 120


def add_bookmarks(pdf: pymupdf.Document, pages: Sequence[Page]) -> None:
    """Leaves any that the PDF has. `pages` lie on the PDF's as those are shown now."""
    if pdf.xref_get_key(pdf.pdf_catalog(), "Outlines/First")[0] != "null":
        return
    headings = Structure(pages).outline
    # A letter's one title is nowhere to jump to.
    if len(headings) < 2:
        return
    pairs = zip(headings, depths_of(headings), strict=True)
    pdf.set_toc([[depth + 1, xml_text(each.text)[:LONGEST_TITLE], each.page + 1] for each, depth in pairs], collapse=0)
    for xref, heading in zip(pdf.get_outline_xrefs(), headings, strict=True):
        page, target = pages[heading.page], pdf[heading.page]
        line = page.line(heading.line_ids[0])
        assert line
        # PyMuPDF's own points are wrong on a turned or cropped page.
        x, y = pymupdf.Point(page.sheet.source(page.sheet.box(line.quad)._replace(left=0).quad)[0]) * to_user_space(
            target, page
        )
        pdf.xref_set_key(xref, "A", f"<< /S /GoTo /D [{target.xref} 0 R /XYZ {x:.1f} {y:.1f} null] >>")
