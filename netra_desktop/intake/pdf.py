"""PDFs. PyMuPDF is not thread-safe, so one thread of a process does all of this."""

import math
import os
import re
from pathlib import Path

import numpy as np
import pymupdf

from netra_desktop.errors import NetraError, PasswordError, damaged_page
from netra_desktop.imaging.warp import has_colour, to_grey
from netra_desktop.intake.limits import WORKING_PIXELS, refuse_by_pages, refuse_by_pixels
from netra_desktop.intake.printed_text import glyphs_of, printed_chars
from netra_desktop.intake.source import SourcePage
from netra_desktop.own_process import is_own_process

TEXT_DPI = 200
MAX_SCAN_DPI = 300
MIN_LONG_SIDE = 1200
MAX_TEXT_LONG_SIDE = 3600
# MuPDF draws what it can of a broken page, and only warns.
_LOST_CONTENT = re.compile(
    # Whole pages often end their deflate stream early. A picture that does is reported as truncated too.
    "premature end of (?!data in flate)|truncated|corrupt jpeg|zlib error|read error"
    r"|cannot (load|decode|find) (image|xobject|page)|page may not be correct|not a stream \([1-9]",
    re.IGNORECASE,
)
PDF_ERRORS = (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase)


def _ends_properly(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 65536))
        tail = file.read()
    return tail.rfind(b"%%EOF") > tail.rfind(b"obj")


def open_pdf(path: Path, password: str | None) -> pymupdf.Document:
    if is_own_process():
        # Its messages may quote the file, and we word the errors ourselves.
        pymupdf.TOOLS.mupdf_display_errors(False)
    try:
        document = pymupdf.open(path, filetype="pdf")
    except PDF_ERRORS:
        raise NetraError("The PDF is damaged beyond repair. Copy or scan it again.") from None
    try:
        if document.needs_pass and not document.authenticate(password or ""):
            raise PasswordError("The password is wrong.") if password else PasswordError("It needs its password.")
        if document.is_repaired and not _ends_properly(path):
            raise NetraError("The PDF is cut short, so part of it is missing. Copy or download it again.")
        refuse_by_pages(document.page_count)
        if not document.page_count:
            raise NetraError("The PDF has no pages.")
    except NetraError:
        document.close()
        raise
    return document


def _pixels_per_point(page: pymupdf.Page, has_text: bool) -> float:
    """A scan's own resolution, since more adds nothing; for type, enough to draw Khmer's small marks."""
    long_side, area = max(page.rect.width, page.rect.height), abs(page.rect)
    pictures = [(abs(pymupdf.Rect(each["bbox"])), each["width"] * each["height"]) for each in page.get_image_info()]
    scale = min(TEXT_DPI / 72, MAX_TEXT_LONG_SIDE / long_side)
    if sum(covered for covered, _ in pictures) > 0.4 * area:
        native = max(math.sqrt(pixels / covered) for covered, pixels in pictures if covered >= max(pictures)[0] / 20)
        native = min(native, max(MAX_SCAN_DPI / 72, MAX_TEXT_LONG_SIDE / long_side))
        scale = max(native, scale) if has_text or page.first_annot or page.first_widget else native
    return min(max(scale, MIN_LONG_SIDE / long_side), math.sqrt(WORKING_PIXELS / area))


def _draw(page: pymupdf.Page) -> SourcePage:
    for _, _, width, height, *_ in page.get_images():
        refuse_by_pixels(width, height)
    # Its coordinates are those of the page as it is shown, with the crop box, the rotation and the unit applied.
    drawing = page.get_displaylist()
    glyphs = glyphs_of(drawing) if page.get_fonts() else []
    scale = _pixels_per_point(page, bool(glyphs))
    pixmap = drawing.get_pixmap(matrix=pymupdf.Matrix(scale, scale), colorspace=pymupdf.csRGB)
    # A view of MuPDF's own memory, which goes with the pixmap.
    drawn = np.frombuffer(pixmap.samples_mv, np.uint8).reshape(pixmap.height, pixmap.width, 3)
    image = drawn.copy() if has_colour(drawn) else to_grey(drawn)
    del drawn, pixmap
    return SourcePage(image, image.shape[1], image.shape[0], printed_chars(glyphs, drawing, scale, image))


def draw_page(document: pymupdf.Document, index: int) -> SourcePage:
    pymupdf.TOOLS.reset_mupdf_warnings()
    try:
        source = _draw(document[index])
    except PDF_ERRORS:
        raise damaged_page(index) from None
    finally:
        # MuPDF would keep every decoded scan, up to 256 MB.
        pymupdf.TOOLS.store_shrink(100)
    if _LOST_CONTENT.search(pymupdf.TOOLS.mupdf_warnings()):
        raise damaged_page(index)
    return source


class PdfFile:
    def __init__(self, path: Path, password: str | None) -> None:
        self._document = open_pdf(path, password)
        self.page_count: int = self._document.page_count
        self.signed = bool(self._document.get_sigflags() > 0 and signature_fields(self._document))

    def render(self, index: int) -> SourcePage:
        return draw_page(self._document, index)

    def close(self) -> None:
        self._document.close()


def signature_fields(document: pymupdf.Document) -> list[int]:
    """The objects of the signature fields that have been signed."""
    fields = (xref for xref in range(1, document.xref_length()) if document.xref_get_key(xref, "FT")[1] == "/Sig")
    return [xref for xref in fields if document.xref_get_key(xref, "V")[0] != "null"]
