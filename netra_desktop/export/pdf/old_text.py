"""Takes a PDF's own text out of search, without changing how it looks."""

from collections.abc import Container
from contextlib import nullcontext, suppress

import pymupdf

from netra_desktop.export.pdf.font import add_object, set_contents, unicode_map
from netra_desktop.intake.pdf import PDF_ERRORS

_SPACES = f"[{'<0020>' * 256}]"


def _is_drawn_by_its_unicode(extension: str, subtype: str) -> bool:
    """A composite font that is not embedded has nothing else by which a viewer could choose its glyphs."""
    return subtype == "Type0" and extension == "n/a"


def _replace_all_by_a_space(page: pymupdf.Page) -> None:
    """Mutes a page whose fonts' mapping must stay. Most readers heed replacement text, though not all."""
    opening, closing = (
        add_object(page.parent, "<<>>", each) for each in (b"/Span <</ActualText ( )>> BDC\n", b"\nEMC\n")
    )
    set_contents(page, [opening, *page.get_contents(), closing])


def _mute_page(pdf: pymupdf.Document, number: int, maps: dict[int, int]) -> None:
    """`maps` holds the mapping to spaces that has been made for each size of code."""
    fonts = pdf.get_page_fonts(number)
    for xref, extension, subtype, *_ in fonts:
        if xref and not _is_drawn_by_its_unicode(extension, subtype):
            size = 2 if subtype == "Type0" else 1
            if size not in maps:
                highs = [f"{high:02X}" for high in range(256)] if size == 2 else [""]
                ranges = [f"<{high}00> <{high}FF> {_SPACES}" for high in highs]
                maps[size] = add_object(pdf, "<<>>", unicode_map(size, "bfrange", ranges))
            pdf.xref_set_key(xref, "ToUnicode", f"{maps[size]} 0 R")
    forms = [xref for xref, *_ in pdf.get_page_xobjects(number)]
    for xref in (*pdf[number].get_contents(), *forms):
        # Replacement text overrules a font's own mapping, so its key is renamed to one that means nothing.
        if b"/ActualText" in (content := pdf.xref_stream(xref) or b""):
            pdf.update_stream(xref, content.replace(b"/ActualText", b"/FormerText"))
    if any(_is_drawn_by_its_unicode(extension, subtype) for _, extension, subtype, *_ in fonts):
        _replace_all_by_a_space(pdf[number])


def mute_old_text(pdf: pymupdf.Document, damaged: Container[int]) -> None:
    """Every glyph is declared to be a space. Where the old text was right, the new layer holds it."""
    maps: dict[int, int] = {}
    for number in range(pdf.page_count):
        # A damaged page is muted as far as it can be.
        with suppress(*PDF_ERRORS) if number in damaged else nullcontext():
            _mute_page(pdf, number, maps)
    # The tags describe the old text, and may carry replacement text too.
    for key in ("StructTreeRoot", "MarkInfo"):
        if pdf.xref_get_key(pdf.pdf_catalog(), key)[0] != "null":
            pdf.xref_set_key(pdf.pdf_catalog(), key, "null")
