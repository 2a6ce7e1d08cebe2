"""Finds the small printed squares of a form, and how much ink is in each."""

import cv2
import numpy as np

from netra_desktop.document.geometry import Box
from netra_desktop.document.images import Grey
from netra_desktop.document.model import TickBox
from netra_desktop.imaging.blobs import blob_boxes
from netra_desktop.imaging.warp import cut_out
from netra_desktop.pipeline.residual_ink import ink_of
from netra_desktop.pipeline.upright import Found

WORKING_LETTER = 12
WORKING_PIXELS = 3_000_000
SIDES = 0.95, 3.2
"""The range of a box's side, in letter heights."""
WHOLE_SIDE = 0.92
"""The share of each side that is inked. A round letter or a zero has less."""


def _square(ink: Grey, strokes: tuple[Grey, Grey], box: Box, size: float) -> Box | None:
    """The square in a patch of straight strokes, to which a tick may have added."""
    left, top, right, bottom = map(int, box)
    level, plumb = (each[top:bottom, left:right] for each in strokes)
    rows, columns = (np.flatnonzero(each > 0.8 * SIDES[0] * size) for each in (level.sum(1), plumb.sum(0)))
    if not (len(rows) and len(columns)):
        return None
    patch = ink[top + rows[0] : top + rows[-1] + 1, left + columns[0] : left + columns[-1] + 1]
    sides = patch[:2].max(0), patch[-2:].max(0), patch[:, :2].max(1), patch[:, -2:].max(1)
    is_square = SIDES[0] * size < min(patch.shape) and max(patch.shape) < min(1.35 * min(patch.shape), SIDES[1] * size)
    if not is_square or min(side.mean() for side in sides) < WHOLE_SIDE:
        return None
    return Box(left + columns[0], top + rows[0], left + columns[-1] + 1, top + rows[-1] + 1)


def find_tick_boxes(grey: Grey, found: Found) -> list[TickBox]:
    """The tick boxes, in the upright sheet's pixels."""
    sheet = found.sheet
    scale = min(WORKING_LETTER / found.letter_height, (WORKING_PIXELS / (sheet.width * sheet.height)) ** 0.5)
    size, ink = found.letter_height * scale, ink_of(cut_out(grey, sheet.corners, scale), 180)
    length = round(0.8 * size) | 1
    level, plumb = (
        np.asarray(cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8)), np.uint8)
        for shape in ((1, length), (length, 1))
    )
    boxes = []
    for x, y, width, height in blob_boxes(level | plumb, 2 * size).tolist():
        is_sized = SIDES[0] * size < min(width, height) and max(width, height) < 2 * SIDES[1] * size
        if is_sized and (box := _square(ink, (level, plumb), Box(x, y, x + width, y + height), size)):
            inset = max(3, round(box.width / 5))
            inside = ink[int(box.top) + inset : int(box.bottom) - inset, int(box.left) + inset : int(box.right) - inset]
            if inside.size:
                boxes.append(TickBox(Box(*(float(each / scale) for each in box)).quad, round(100 * inside.mean())))
    return boxes
