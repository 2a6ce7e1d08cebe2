"""A PDF's page made again from pictures alone, since fonts, forms and colours of unknown origin are what fail PDF/A.

A scan's own pictures go over unchanged. Wherever the page then looks different, as under type or a stamp, a drawing
of that part is laid on top.
"""

import math
from collections.abc import Iterator

import numpy as np
import pymupdf
from pymupdf import mupdf

from netra_desktop.document.images import Pixels
from netra_desktop.export.pdf.font import add_object
from netra_desktop.export.pdf.picture_pages import add_image, encoded
from netra_desktop.imaging.warp import has_colour, to_grey
from netra_desktop.intake.limits import WORKING_PIXELS
from netra_desktop.layout.items import spans_of

SHORTEST_SIDE, LONGEST_SIDE = 3, 14400
"""Points, as PDF/A allows."""
DPI = 300
COMPARED_SIDE = 1200
"""Pixels. A full stop still shows at this size."""
VISIBLE = 12
"""Grey levels."""
NEAR = 12
"""Compared pixels. Differences nearer than this are one patch."""
MOSTLY = 0.6
_FILTERS = {"null", "/DCTDecode", "/FlateDecode", "/CCITTFaxDecode", "/JBIG2Decode", "/RunLengthDecode"}
_SPACES = {1: "/DeviceGray", 3: "/DeviceRGB"}


def _drawn(drawing: pymupdf.DisplayList, scale: float, clip: pymupdf.Rect | None = None) -> tuple[Pixels, pymupdf.Rect]:
    """With the part of the page that it shows, which ends on whole pixels."""
    pixmap = drawing.get_pixmap(matrix=pymupdf.Matrix(scale, scale), colorspace=pymupdf.csRGB, clip=clip)
    pixels = np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width, 3)
    return pixels, pymupdf.Rect(pixmap.irect) / scale


def _copied(pdf: pymupdf.Document, image: mupdf.FzImage) -> int | None:
    """The picture with its compressed bytes as they are, if PDF/A allows those."""
    own = image.m_internal
    if own.mask or own.use_colorkey or not (own.imagemask or own.n in _SPACES):
        return None
    xref: int = mupdf.pdf_add_image(mupdf.pdf_document_from_fz_document(pdf.this), image).pdf_to_num()
    if pdf.xref_get_key(xref, "Filter")[1] not in _FILTERS:
        return None
    space = pdf.xref_get_key(xref, "ColorSpace")[1]
    if "Indexed" in space:
        return xref if any(each in space for each in _SPACES.values()) else None
    if not own.imagemask:
        # Its own profile may be one that PDF/A forbids. If that changes how it looks, it is drawn again.
        pdf.xref_set_key(xref, "ColorSpace", _SPACES[own.n])
    return xref


def _own_pictures(pdf: pymupdf.Document, drawing: pymupdf.DisplayList) -> Iterator[tuple[int, pymupdf.Matrix]]:
    """Each with where it lies on the page as that is shown."""
    found = mupdf.FzStextPage(drawing.this, mupdf.FzStextOptions(mupdf.FZ_STEXT_PRESERVE_IMAGES))
    for block in found:
        if block.m_internal.type == mupdf.FZ_STEXT_BLOCK_IMAGE and (xref := _copied(pdf, block.i_image())):
            yield xref, pymupdf.Matrix(*(getattr(block.i_transform(), each) for each in "abcdef"))


def _show(page: pymupdf.Page, pictures: list[tuple[int, pymupdf.Matrix]], scale: float) -> None:
    pdf, flip = page.parent, pymupdf.Matrix(1, 0, 0, -1, 0, 1)
    to_user = pymupdf.Matrix(scale, 0, 0, -scale, 0, page.rect.height)
    steps = (
        f"q {' '.join(f'{each:.5f}' for each in flip * place * to_user)} cm /P{xref} Do Q" for xref, place in pictures
    )
    names = " ".join(f"/P{xref} {xref} 0 R" for xref in dict(pictures))
    pdf.xref_set_key(page.xref, "Resources", f"<< /XObject << {names} >> >>")
    pdf.xref_set_key(page.xref, "Contents", f"{add_object(pdf, '<<>>', ' '.join(['q', *steps, 'Q']).encode())} 0 R")


def _differences(first: Pixels, second: Pixels) -> Iterator[pymupdf.Rect]:
    height, width = np.minimum(first.shape[:2], second.shape[:2])
    first, second = first[:height, :width], second[:height, :width]
    differs = np.asarray((np.maximum(first, second) - np.minimum(first, second)).max(2) > VISIBLE)
    for top, bottom in spans_of((max(row - NEAR, 0), row + NEAR) for row in np.flatnonzero(differs.any(1)).tolist()):
        columns = np.flatnonzero(differs[int(top) : int(bottom)].any(0))
        yield pymupdf.Rect(columns[0] - NEAR, top, columns[-1] + NEAR, bottom)


def add_redrawn_page(pdf: pymupdf.Document, source: pymupdf.Page) -> None:
    drawing, area = source.get_displaylist(), source.rect
    scale = max(min(1, LONGEST_SIDE / max(area.width, area.height)), SHORTEST_SIDE / min(area.width, area.height))
    page = pdf.new_page(width=min(scale * area.width, LONGEST_SIDE), height=min(scale * area.height, LONGEST_SIDE))
    pictures, zoom = list(_own_pictures(pdf, drawing)), COMPARED_SIDE / max(area.width, area.height)
    _show(page, pictures, scale)
    copy = _drawn(page.get_displaylist(), zoom / scale)[0]
    patches = [each / zoom & area for each in _differences(_drawn(drawing, zoom)[0], copy)]
    scans = [each for each in source.get_image_info() if abs(pymupdf.Rect(each["bbox"])) > MOSTLY * abs(area)]
    if sum(map(abs, patches)) > MOSTLY * abs(area):
        pictures, patches = [], [area]
    for patch in patches:
        pixels, shown = _drawn(drawing, min(DPI / 72, math.sqrt(WORKING_PIXELS / abs(area))), patch)
        picture = encoded(
            pixels if has_colour(pixels) else to_grey(pixels), is_photo=any(each["bpc"] > 1 for each in scans)
        )
        pictures.append((add_image(pdf, picture), pymupdf.Matrix(shown.width, 0, 0, shown.height, shown.x0, shown.y0)))
    _show(page, pictures, scale)
    pymupdf.TOOLS.store_shrink(100)
