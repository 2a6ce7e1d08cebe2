"""Ink the size of a word that the page model passed over. It gets its own reading, so that a miss is never silent."""

from collections.abc import Sequence

import cv2
import numpy as np

from netra_desktop.detection.text_line import TextLine
from netra_desktop.document.geometry import Box
from netra_desktop.document.images import Grey
from netra_desktop.imaging.blobs import blob_boxes
from netra_desktop.imaging.warp import cut_out, resized, resized_to
from netra_desktop.pipeline.upright import Found

WORKING_LETTER = 8
WORKING_PIXELS = 3_000_000
LEAST_INK = 0.12
"""A mark's least area, in square letter heights: a thin digit."""
HEIGHTS = 0.6, 3.5
"""The range of a mark's height, in letter heights."""
MOST_BLOBS = 40


def ink_of(grey: Grey, palest: int = 185) -> Grey:
    small = cv2.morphologyEx(resized(grey, 0.25), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    paper = resized_to(np.asarray(small, np.uint8), (grey.shape[1], grey.shape[0]))
    return np.asarray(cv2.divide(grey, np.maximum(paper, 40), scale=255) < palest, np.uint8) * (paper > 70)


def residual_lines(grey: Grey, found: Found, lines: Sequence[TextLine]) -> list[TextLine]:
    """Level lines with no score, the largest first."""
    sheet = found.sheet
    scale = min(WORKING_LETTER / found.letter_height, (WORKING_PIXELS / (sheet.width * sheet.height)) ** 0.5, 1)
    size, ink = found.letter_height * scale, ink_of(cut_out(grey, sheet.corners, scale))
    quads = [*(line.quad for line in lines), *(region.quad for region in found.regions)]
    outlines = [(np.array(quad) * scale).astype(np.int32) for quad in quads]
    for outline in outlines:
        cv2.fillConvexPoly(ink, outline, 0)
    cv2.polylines(ink, [*outlines, *(found.rules * scale).astype(np.int32)], True, 0, max(3, round(size / 2)))
    words = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((round(0.3 * size) | 1, round(size) | 1), np.uint8))
    blobs = []
    for x, y, width, height in blob_boxes(np.asarray(words, np.uint8)).tolist():
        at_edge = min(x, y, ink.shape[1] - x - width, len(ink) - y - height) < size
        if HEIGHTS[0] < height / size < HEIGHTS[1] and not at_edge:
            blobs.append((int(ink[y : y + height, x : x + width].sum()), Box(x, y, x + width, y + height)))
    residual = []
    for amount, box in sorted(blobs, reverse=True)[:MOST_BLOBS]:
        if amount > max(LEAST_INK * size**2, 0.12 * box.width * box.height):
            middle, half = np.array([(box.left, box.centre[1]), (box.right, box.centre[1])]), box.height / 2 / scale
            residual.append(TextLine(middle / scale, min(found.letter_height, 2 * half), half, half, score=0))
    return residual
