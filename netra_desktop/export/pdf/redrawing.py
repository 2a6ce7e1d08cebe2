"""A PDF's page made again from pictures alone, since fonts, forms and colours of unknown origin are what fail PDF/A.

A scan's own pictures go over unchanged. Wherever the page then looks different, as under type or a stamp, a drawing
of that part is laid on top.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
import pymupdf
from pymupdf import mupdf

from netra_desktop.document.images import Pixels
from netra_desktop.export.pdf.font import add_object
from netra_desktop.export.pdf.picture_pages import add_image, encoded
from netra_desktop.imaging.warp import has_colour, to_grey
from netra_desktop.intake.limits import WORKING_PIXELS

SHORTEST_SIDE, LONGEST_SIDE = 3, 14400
"""Points, as PDF/A allows."""
DPI = 300
COMPARED_SIDE = 1200
"""Pixels. A full stop still shows at this size."""
VISIBLE = 12
"""Grey levels."""
NEAR = 25
"""Compared pixels. Differences nearer than this are one patch."""
MOSTLY, MOST_PATCHES = 0.6, 40
_LOSSY = mupdf.FZ_IMAGE_JPEG, mupdf.FZ_IMAGE_JPX
_SPACES = {1: "/DeviceGray", 3: "/DeviceRGB"}


def _pixels(pixmap: pymupdf.Pixmap) -> Pixels:
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width, pixmap.n)[..., :3]


def _drawn(drawing: pymupdf.DisplayList, scale: float, clip: pymupdf.Rect | None = None) -> tuple[Pixels, pymupdf.Rect]:
    """With the part of the page that it shows, which ends on whole pixels."""
    pixmap = drawing.get_pixmap(matrix=pymupdf.Matrix(scale, scale), colorspace=pymupdf.csRGB, clip=clip)
    return _pixels(pixmap), pymupdf.Rect(pixmap.irect) / scale


class Placed(NamedTuple):
    xref: int
    place: pymupdf.Matrix
    """From its unit square to the page as that is shown."""
    colour: tuple[float, ...] = (0, 0, 0)
    """What a stencil is painted in."""


def _packed(pdf: pymupdf.Document, pixels: Pixels, *, is_photo: bool) -> int:
    return add_image(pdf, encoded(pixels if has_colour(pixels) else to_grey(pixels), is_photo=is_photo))


def _copied(pdf: pymupdf.Document, image: mupdf.FzImage) -> int | None:
    """The picture with its compressed bytes as they are if PDF/A allows those, and otherwise with its own pixels."""
    own = image.m_internal
    if own.mask or own.use_colorkey:
        return None
    packing = mupdf.fz_compressed_image_type(image)
    space = image.colorspace()
    is_plain = own.imagemask or mupdf.fz_colorspace_is_gray(space) or mupdf.fz_colorspace_is_rgb(space)
    if is_plain and packing not in (mupdf.FZ_IMAGE_JPX, mupdf.FZ_IMAGE_LZW):
        xref: int = mupdf.pdf_add_image(mupdf.pdf_document_from_fz_document(pdf.this), image).pdf_to_num()
        if not own.imagemask:
            # Its own profile may be one that PDF/A forbids. If that changes how it looks, it is drawn again.
            pdf.xref_set_key(xref, "ColorSpace", _SPACES[own.n])
        return xref
    if own.imagemask:
        return None
    pixmap = pymupdf.Pixmap(pymupdf.csRGB, pymupdf.Pixmap("raw", mupdf.fz_get_unscaled_pixmap_from_image(image)))
    return _packed(pdf, _pixels(pixmap), is_photo=packing in _LOSSY)


def _own_pictures(drawing: pymupdf.DisplayList) -> Iterator[tuple[mupdf.FzImage, pymupdf.Matrix]]:
    found = mupdf.FzStextPage(drawing.this, mupdf.FzStextOptions(mupdf.FZ_STEXT_PRESERVE_IMAGES))
    for block in found:
        if block.m_internal.type == mupdf.FZ_STEXT_BLOCK_IMAGE:
            yield block.i_image(), pymupdf.Matrix(*(getattr(block.i_transform(), each) for each in "abcdef"))


def _ink(drawing: pymupdf.DisplayList, image: mupdf.FzImage, place: pymupdf.Matrix) -> tuple[float, ...]:
    """A stencil's colour: the commonest dark one where it lies. Scanning software often makes it not quite black."""
    area = pymupdf.Rect(0, 0, 1, 1) * place & drawing.rect
    if not image.m_internal.imagemask or area.is_empty:
        return 0, 0, 0
    pixels = _drawn(drawing, min(DPI / 72, 2 * COMPARED_SIDE / max(area.width, area.height)), area)[0].reshape(-1, 3)
    colours, counts = np.unique(pixels[::7][pixels[::7].min(1) < 128], axis=0, return_counts=True)
    return tuple((colours[counts.argmax()] / 255).tolist()) if len(colours) else (0, 0, 0)


def _show(page: pymupdf.Page, pictures: Sequence[Placed], scale: float) -> None:
    pdf, flip = page.parent, pymupdf.Matrix(1, 0, 0, -1, 0, 1)
    to_user = pymupdf.Matrix(scale, 0, 0, -scale, 0, page.rect.height)

    def numbers(values: Iterable[float]) -> str:
        return " ".join(f"{each:.5f}" for each in values)

    steps = (
        f"q {numbers(colour)} rg {numbers(flip * place * to_user)} cm /P{xref} Do Q" for xref, place, colour in pictures
    )
    names = " ".join(f"/P{xref} {xref} 0 R" for xref in dict.fromkeys(each.xref for each in pictures))
    pdf.xref_set_key(page.xref, "Resources", f"<< /XObject << {names} >> >>")
    pdf.xref_set_key(page.xref, "Contents", f"{add_object(pdf, '<<>>', ' '.join(['q', *steps, 'Q']).encode())} 0 R")


def _differences(first: Pixels, second: Pixels) -> list[pymupdf.Rect]:
    height, width = np.minimum(first.shape[:2], second.shape[:2])
    # The same picture is scaled a little differently once it is packed in another way.
    blurred = [cv2.GaussianBlur(each[:height, :width], (0, 0), 2) for each in (first, second)]
    differs = cv2.absdiff(blurred[0], blurred[1]).max(2) > VISIBLE
    near = cv2.dilate(np.asarray(differs, np.uint8), np.ones((NEAR, NEAR), np.uint8))
    boxes = cv2.connectedComponentsWithStats(near)[2][1:, :4].tolist()
    return [pymupdf.Rect(left, top, left + across, top + down) for left, top, across, down in boxes]


def add_redrawn_page(pdf: pymupdf.Document, source: pymupdf.Page) -> None:
    drawing, area = source.get_displaylist(), source.rect
    scale = max(min(1, LONGEST_SIDE / max(area.width, area.height)), SHORTEST_SIDE / min(area.width, area.height))
    page = pdf.new_page(width=min(scale * area.width, LONGEST_SIDE), height=min(scale * area.height, LONGEST_SIDE))
    own, zoom = list(_own_pictures(drawing)), COMPARED_SIDE / max(area.width, area.height)
    pictures = [
        Placed(xref, place, _ink(drawing, image, place)) for image, place in own if (xref := _copied(pdf, image))
    ]
    _show(page, pictures, scale)
    copy = _drawn(page.get_displaylist(), zoom / scale)[0]
    patches = [each / zoom & area for each in _differences(_drawn(drawing, zoom)[0], copy)]
    if sum(map(abs, patches)) > MOSTLY * abs(area) or len(patches) > MOST_PATCHES:
        pictures, patches = [], [area]
    is_photo = any(
        mupdf.fz_compressed_image_type(image) in _LOSSY and abs(pymupdf.Rect(0, 0, 1, 1) * place) > MOSTLY * abs(area)
        for image, place in own
    )
    for patch in patches:
        pixels, shown = _drawn(drawing, min(DPI / 72, math.sqrt(WORKING_PIXELS / abs(area))), patch)
        place = pymupdf.Matrix(shown.width, 0, 0, shown.height, shown.x0, shown.y0)
        pictures.append(Placed(_packed(pdf, pixels, is_photo=is_photo), place))
    _show(page, pictures, scale)
    pymupdf.TOOLS.store_shrink(100)
