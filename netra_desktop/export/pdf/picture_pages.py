"""PDF pages for photos and scans. A JPEG's or PNG's own compressed picture goes in unchanged, with no metadata."""

import io
import struct
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pymupdf
from PIL import ExifTags, Image

from netra_desktop.document.geometry import Box
from netra_desktop.document.images import Pixels
from netra_desktop.document.model import Origin, Page
from netra_desktop.export.gaps import is_damaged
from netra_desktop.export.pdf.font import add_object
from netra_desktop.export.pdf.jpeg import without_metadata
from netra_desktop.imaging.warp import cut_out
from netra_desktop.intake.pictures import PictureFile

LONG_SIDE = 842
"""Points, as on A4."""
_COLOURS = {"1": ("/DeviceGray", 1), "L": ("/DeviceGray", 1), "RGB": ("/DeviceRGB", 3)}
# How each EXIF orientation lays the stored picture on the unit square.
_ORIENTATIONS = {
    2: (-1, 0, 0, 1, 1, 0), 3: (-1, 0, 0, -1, 1, 1), 4: (1, 0, 0, -1, 0, 1), 5: (0, -1, -1, 0, 1, 1),
    6: (0, -1, 1, 0, 0, 1), 7: (0, 1, 1, 0, 0, 0), 8: (0, 1, -1, 0, 1, 0),
}  # fmt: skip


class Picture(NamedTuple):
    keys: dict[str, str]
    stream: bytes
    orientation: int


def _png_pixels(data: bytes) -> bytes:
    parts, at = [], 8
    while at + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IDAT":
            parts.append(data[at + 8 : at + 8 + length])
        at += length + 12
    return b"".join(parts)


def _as_stored(data: bytes) -> Picture | None:
    """The picture in the file's own bytes, or None when a PDF cannot hold those."""
    image = Image.open(io.BytesIO(data))
    if image.mode not in _COLOURS or image.has_transparency_data or image.info.get("interlace"):
        return None
    space, channels = _COLOURS[image.mode]
    bits = data[24] if image.format == "PNG" else 8
    keys = {"Width": str(image.width), "Height": str(image.height), "ColorSpace": space, "BitsPerComponent": str(bits)}
    orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    if image.format != "PNG":
        return Picture(keys | {"Filter": "/DCTDecode"}, without_metadata(data), orientation)
    predictor = f"<< /Predictor 15 /Colors {channels} /BitsPerComponent {bits} /Columns {image.width} >>"
    return Picture(keys | {"Filter": "/FlateDecode", "DecodeParms": predictor}, _png_pixels(data), orientation)


def encoded(pixels: Pixels, *, is_photo: bool) -> Picture:
    image = Image.fromarray(pixels)
    if image.mode == "L" and not any(image.histogram()[1:255]):
        image = image.convert("1")
    is_photo = is_photo and image.mode != "1"
    image.save(packed := io.BytesIO(), "JPEG" if is_photo else "PNG", quality=90)
    picture = _as_stored(packed.getvalue())
    assert picture is not None
    return picture


def add_image(pdf: pymupdf.Document, picture: Picture) -> int:
    image = add_object(pdf, "<< /Type /XObject /Subtype /Image >>", picture.stream, compress=False)
    for key, value in picture.keys.items():
        pdf.xref_set_key(image, key, value)
    return image


def _straightened(pixels: Pixels, page: Page) -> tuple[Picture, Page]:
    sheet = page.sheet
    upright = cut_out(pixels, np.multiply(page.corners, pixels.shape[1] / page.width), sharp=True)
    lines = tuple(replace(line, quad=sheet.upright(line.quad)) for line in page.lines)
    width, height = round(sheet.width), round(sheet.height)
    return encoded(upright, is_photo=True), Page(width, height, Box(0, 0, width, height).quad, lines)


def _pictures(pages: Sequence[tuple[Origin, Page]], straighten: bool) -> Iterator[tuple[Picture, Page]]:
    path = pages[0][0].original.path
    with closing(PictureFile(path)) as source:
        kind = source.image.format
        for (_, index), page in pages:
            if is_damaged(page):
                yield encoded(np.full((1, 1), 255, np.uint8), is_photo=False), page
            elif straighten:
                yield _straightened(source.render(index).image, page)
            else:
                stored = _as_stored(path.read_bytes()) if kind in ("JPEG", "MPO", "PNG") else None
                is_photo = kind in ("JPEG", "MPO", "WEBP", "HEIF") or "jpeg" in str(
                    source.image.info.get("compression")
                )
                yield stored or encoded(source.render(index).image, is_photo=is_photo), page


def add_picture_pages(pdf: pymupdf.Document, pages: Sequence[tuple[Origin, Page]], straighten: bool) -> Iterator[Page]:
    """Appends pages of one picture file, as they came, and yields each one's lines as they lie there."""
    for picture, page in _pictures(pages, straighten):
        width, height = (LONG_SIDE * side / max(page.width, page.height) for side in (page.width, page.height))
        target = pdf.new_page(width=width, height=height)
        image = add_image(pdf, picture)
        matrix = pymupdf.Matrix(_ORIENTATIONS.get(picture.orientation, pymupdf.Identity)) * pymupdf.Matrix(
            width, height
        )
        drawing = f"q {' '.join(f'{each:.3f}' for each in matrix)} cm /Scan Do Q".encode()
        pdf.xref_set_key(target.xref, "Resources", f"<< /XObject << /Scan {image} 0 R >> >>")
        pdf.xref_set_key(target.xref, "Contents", f"{add_object(pdf, '<<>>', drawing)} 0 R")
        yield page
