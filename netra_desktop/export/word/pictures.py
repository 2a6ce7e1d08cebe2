"""Emblems, seals and signatures, cut from the original to lie behind a Word file's text."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from netra_desktop.document.geometry import Box
from netra_desktop.document.images import Pixels
from netra_desktop.document.model import Line, Origin, Original, RegionKind
from netra_desktop.export.originals import require_intact
from netra_desktop.imaging.warp import cut_out, to_rgb
from netra_desktop.intake.files import open_source
from netra_desktop.intake.source import Source
from netra_desktop.structure.pages import PageStructure

KINDS = RegionKind.SEAL, RegionKind.SIGNATURE, RegionKind.PICTURE
PIXELS_PER_POINT = 200 / 72
EMU_PER_POINT = 12700
BORDER = 0.004
"""Of the sheet's width, since a region ends on the ink's outermost stroke."""
GRAIN = 0.12
"""Paler than this is the paper."""
OTHER_HUE = 0.35
"""How much two inks differ in what they take from one channel, when they are told apart."""
UNDER_TEXT = 0.2
"""What is left of black ink where a line was read. The line is typed over it, and must not show twice."""


class Place(NamedTuple):
    box: Box
    kind: RegionKind


def places_on(page: PageStructure) -> list[Place]:
    """Those that overlap are one, as a signature and its seal are."""
    border, places = BORDER * page.sheet.width, list[Place]()
    for region in (each for each in page.page.regions if each.kind in KINDS):
        left, top, right, bottom = Box.around(page.sheet.upright(region.quad))
        place = Place(Box(left - border, top - border, right + border, bottom + border), region.kind)
        while other := next((each for each in places if each.box.share_within(place.box)), None):
            places.remove(other)
            place = Place(Box.union([place.box, other.box]), min(place.kind, other.kind, key=KINDS.index))
        places.append(place)
    return places


def _mask(boxes: Iterable[Box], shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """The boxes are in shares of the picture's sides."""
    mask = np.zeros(shape, bool)
    for box in boxes:
        left, top, right, bottom = np.multiply(box, 2 * shape[::-1]).clip(0).round().astype(int)
        mask[top:bottom, left:right] = True
    return mask


def _encoded(pixels: Pixels, text: Mapping[Box, Line], kind: RegionKind) -> tuple[bytes, str]:
    """Ink on nothing, or a photograph as it is."""
    paper = np.maximum(np.percentile(to_rgb(pixels), 90, axis=(0, 1)), 1).astype(np.float32)
    taken = (1 - to_rgb(pixels) / paper).clip(0, 1)
    ink, packed = taken.max(2), io.BytesIO()
    if kind is RegionKind.PICTURE and not text and (ink > GRAIN).mean() > 0.7:
        Image.fromarray(pixels).save(packed, "JPEG", quality=85)
        return packed.getvalue(), "jpeg"
    opacity = ((ink - GRAIN) / (0.9 - GRAIN)).clip(0, 1)
    hue = taken / np.maximum(ink, 1e-3)[..., None]
    typed, is_black = _mask(text, ink.shape), np.ptp(hue, axis=2) < OTHER_HUE
    own_ink = hue[(opacity > 0.3) & ~typed]
    own_hue = np.median(own_ink, 0) if len(own_ink) else np.ones(3)
    written = _mask((box for box, line in text.items() if line.style.handwritten), ink.shape)
    opacity[written & (abs(hue - own_hue).max(2) > OTHER_HUE)] = 0
    opacity[typed & is_black] *= UNDER_TEXT if np.ptp(own_hue) < OTHER_HUE else 0
    colour = np.where(opacity[..., None] > 0, 1 - hue, 1)
    layers = (255 * np.dstack([colour, opacity])).astype(np.uint8)
    Image.fromarray(layers if pixels.ndim == 3 else layers[..., 2:]).save(packed, "PNG")
    return packed.getvalue(), "png"


class Cutter:
    """Keeps one original open, as most documents have only one."""

    def __init__(self) -> None:
        self._open: tuple[Original, Source] | None = None

    def close(self) -> None:
        if self._open:
            self._open[1].close()
        self._open = None

    def _source(self, original: Original) -> Source:
        if not self._open or self._open[0] != original:
            self.close()
            require_intact([original])
            self._open = original, open_source(original.path, original.password)
        return self._open[1]

    def cut(
        self, origin: Origin, page: PageStructure, places: Sequence[Place], scale: float
    ) -> Iterator[tuple[bytes, str]]:
        """Each picture's file and its extension. `scale` is the points in a pixel."""
        image = self._source(origin.original).render(origin.number).image
        reduction = image.shape[1] / page.page.width
        lines = {
            box: line
            for block in page.all_blocks
            for row in block.rows
            for box, line in zip(row.boxes, row.lines, strict=True)
        }
        for box, kind in places:
            quad = np.multiply(page.sheet.source(box.quad), reduction)
            pixels = cut_out(image, quad, min(1, scale * PIXELS_PER_POINT / reduction))
            size, corner = (box.width, box.height) * 2, box[:2] * 2
            text = {
                Box(*np.subtract(each, corner) / size): line for each, line in lines.items() if each.share_within(box)
            }
            yield _encoded(pixels, text, kind)


def anchor_xml(relationship: str, name: str, box: Box) -> str:
    """`box` is in points, from the left margin and from the top of the paragraph that holds it."""
    left, top, width, height = (round(EMU_PER_POINT * each) for each in (box.left, box.top, box.width, box.height))
    number, size = relationship.lstrip("r"), f'cx="{width}" cy="{height}"'
    return (
        f'<w:r><w:drawing><wp:anchor simplePos="0" relativeHeight="{number}" behindDoc="1" locked="0" layoutInCell="1"'
        ' allowOverlap="1"><wp:simplePos x="0" y="0"/>'
        f'<wp:positionH relativeFrom="margin"><wp:posOffset>{left}</wp:posOffset></wp:positionH>'
        f'<wp:positionV relativeFrom="paragraph"><wp:posOffset>{top}</wp:posOffset></wp:positionV>'
        f'<wp:extent {size}/><wp:wrapNone/><wp:docPr id="{number}" name="{name} {number}" descr="{name}"/>'
        '<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>'
        f'<pic:nvPicPr><pic:cNvPr id="{number}" name="{name}"/><pic:cNvPicPr/></pic:nvPicPr>'
        f'<pic:blipFill><a:blip r:embed="{relationship}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
        f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
        "</pic:spPr></pic:pic></a:graphicData></a:graphic></wp:anchor></w:drawing></w:r>"
    )
