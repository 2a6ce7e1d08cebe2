"""A PDF page's own text, with whether each character can be seen on the page as it is drawn."""

from typing import NamedTuple

import cv2
import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from netra_desktop.document.geometry import Quad, as_quad
from netra_desktop.document.images import Pixels
from netra_desktop.imaging.warp import to_grey
from netra_desktop.intake.source import PrintedChar
from netra_desktop.khmer.script import COENG, is_khmer

ABOVE, BELOW = 0.7, 0.1
"""A letter's body, from its baseline, in font sizes. It stays clear of the lines above and below."""
LEAST_INK = 80
"""How fully, out of 255, a glyph must cover a pixel for that to count as its ink."""
LEAST_CONTRAST = 16
"""Grey levels by which ink must differ from what would be there without it."""
LEAST_SHOWING = 0.75
"""The share of a character's ink that must show. A rule through a letter hides less than the rest."""
RIM = 2
_TEXT = "fill_text", "stroke_text"
_ALL_BUT_TEXT = "fill_path", "stroke_path", "fill_shade", "fill_image", "fill_image_mask"


class Glyph(NamedTuple):
    char: str
    body: Quad
    line: int
    is_letter: bool
    """Whether it is a letter or a digit. Marks and subscripts stand outside the body, and are not."""


def glyphs_of(drawing: pymupdf.DisplayList) -> list[Glyph]:
    """Text that is not drawn at all is some other program's guess, so it is left out."""
    blocks = pymupdf.TextPage(drawing.get_textpage(pymupdf.TEXT_MEDIABOX_CLIP)).extractRAWDICT()["blocks"]
    drawn = mupdf.FZ_STEXT_FILLED | mupdf.FZ_STEXT_STROKED
    found: list[Glyph] = []
    for number, line in enumerate(line for block in blocks for line in block["lines"]):
        across, down = line["dir"]
        for span in (span for span in line["spans"] if span["alpha"] and span["char_flags"] & drawn):
            above, below = -ABOVE * span["size"], BELOW * span["size"]
            for char in span["chars"]:
                # MuPDF guesses a space at each gap, and shaped Khmer is full of gaps that are none.
                if char["synthetic"] and found and is_khmer(found[-1].char):
                    continue
                (left, top, right, bottom), (x, y) = char["bbox"], char["origin"]
                length = abs((right - left) * across + (bottom - top) * down)
                a, b, c, d = (
                    (x + across * along - down * off, y + down * along + across * off)
                    for along, off in ((0, above), (length, above), (length, below), (0, below))
                )
                is_letter = char["c"].isalnum() and not (found and found[-1].char == COENG)
                found.append(Glyph(char["c"], (a, b, c, d), number, is_letter))
    return found


def _drawn_without(
    drawing: pymupdf.DisplayList, scale: float, left_out: tuple[str, ...], *, on_paper: bool
) -> NDArray[np.uint8]:
    """The grey levels on white paper, or else how fully each pixel is covered."""
    matrix = mupdf.FzMatrix(scale, 0, 0, scale, 0, 0)
    # Made as `get_pixmap` makes it. PyMuPDF's own constructor turns on overprinting, which changes the colours.
    bounds = mupdf.fz_round_rect(mupdf.fz_transform_rect(mupdf.fz_bound_display_list(drawing.this), matrix))
    raw = mupdf.fz_new_pixmap_with_bbox(pymupdf.csRGB.this, bounds, mupdf.FzSeparations(), int(not on_paper))
    pixmap = pymupdf.Pixmap("raw", raw)
    pixmap.clear_with(255 if on_paper else None)
    device = mupdf.fz_new_draw_device(matrix, raw)
    for name in left_out:
        # A MuPDF device passes over the calls for which it has no function.
        setattr(device.m_internal, name, None)
    everything = mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE)
    mupdf.fz_run_display_list(drawing.this, device, mupdf.FzMatrix(), everything, mupdf.FzCookie())
    mupdf.fz_close_device(device)
    pixels = np.frombuffer(pixmap.samples_mv, np.uint8).reshape(pixmap.height, pixmap.width, -1)
    return to_grey(pixels) if on_paper else pixels[..., 3].copy()


def _overprinted(glyphs: list[Glyph], areas: list[tuple[slice, slice]], shape: tuple[int, ...]) -> set[int]:
    """The glyphs that lie on others, as when a word was painted out and retyped. One's ink would vouch for both."""
    owners, found = np.full(shape, -1, np.int32), set()
    for index in (index for index, glyph in enumerate(glyphs) if glyph.is_letter):
        rows, columns = areas[index]
        middle = owners[(rows.start + rows.stop) // 2 :, (columns.start + columns.stop) // 2 :][:1, :1]
        under = int(middle.max(initial=-1))
        # The same letter twice over is how some programs make bold.
        if under >= 0 and glyphs[under].line != glyphs[index].line and glyphs[under].char != glyphs[index].char:
            found |= {under, index}
        owners[rows, columns] = index
    return found


def _is_flat(patch: NDArray[np.uint8]) -> bool:
    """Whether a patch is one colour, but for its rim, which may hold the edge of the box that covers it."""
    inside = patch[RIM:-RIM, RIM:-RIM]
    return not inside.size or int(np.ptp(inside)) < LEAST_CONTRAST


def printed_chars(glyphs: list[Glyph], drawing: pymupdf.DisplayList, scale: float, image: Pixels) -> list[PrintedChar]:
    """`image` is the page drawn at `scale`. A character is seen if the page would look different without its ink."""
    if not glyphs:
        return []
    ink = _drawn_without(drawing, scale, _ALL_BUT_TEXT, on_paper=False) >= LEAST_INK
    contrast = cv2.absdiff(grey := to_grey(image), _drawn_without(drawing, scale, _TEXT, on_paper=True))
    showing = ink & (contrast >= LEAST_CONTRAST)
    bodies = scale * np.array([glyph.body for glyph in glyphs])
    bounds = np.hstack([bodies.min(1), bodies.max(1)]).round().clip(0, max(ink.shape)).astype(int).tolist()
    areas = [(slice(top, bottom), slice(left, right)) for left, top, right, bottom in bounds]
    overprinted, found, is_seen = _overprinted(glyphs, areas, ink.shape), [], True
    for index, (glyph, area, body) in enumerate(zip(glyphs, areas, bodies.tolist(), strict=True)):
        amount = 0 if glyph.char.isspace() else int(np.count_nonzero(ink[area]))
        # A letter with no ink is clipped away. Anything else with none shares the lot of what comes before it.
        if amount or (glyph.is_letter and ink[area].size):
            is_seen = int(np.count_nonzero(showing[area])) > LEAST_SHOWING * amount and index not in overprinted
        shows = is_seen or glyph.char.isspace()
        found.append(PrintedChar(glyph.char, as_quad(body), shows, not shows and _is_flat(grey[area])))
    return found
