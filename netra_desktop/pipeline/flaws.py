"""Says when a page should be photographed again."""

from collections.abc import Sequence

import cv2
import numpy as np

from netra_desktop.document.images import Grey
from netra_desktop.document.model import Flaw, Reading
from netra_desktop.imaging.warp import cut_out
from netra_desktop.pipeline.upright import Found

SMALLEST_LETTER = 6.5
"""Pixels of the original, below which marks merge."""
SOFTEST_EDGE = 0.21
"""The width of a stroke's edge, in letter heights."""
WORKING_LETTER = 12
"""Pixels."""


def _edge_width(grey: Grey) -> float:
    """How many pixels the strongest strokes take to go from paper to ink."""
    contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((WORKING_LETTER | 1,) * 2, np.uint8))
    inked = contrast > max(0.5 * np.percentile(contrast[::3, ::3], 99), 12)
    if not inked.any():
        return 0
    steepness = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return float(np.median(contrast[inked]) / max(np.percentile(steepness[inked], 95), 1))


def find_flaws(grey: Grey, found: Found, readings: Sequence[Reading], unread: int) -> tuple[Flaw, ...]:
    """The flaws that are worth a second photo. Only a page that reads badly has any."""
    letters = b"".join(reading.confidences for reading in readings)
    if letters and sum(percent < 90 for percent in letters) < 0.08 * len(letters) and unread <= len(readings):
        return ()
    if found.lines and found.letter_height < SMALLEST_LETTER:
        return (Flaw.TOO_SMALL,)
    # In a very blurred photo whole paragraphs are taken for one huge line.
    size = (
        found.letter_height if readings else min(found.letter_height, max(found.sheet.width, found.sheet.height) / 60)
    )
    upright = cut_out(grey, found.sheet.corners, min(WORKING_LETTER / size, 2))
    return (Flaw.BLURRED,) if _edge_width(upright) > SOFTEST_EDGE * WORKING_LETTER else ()
