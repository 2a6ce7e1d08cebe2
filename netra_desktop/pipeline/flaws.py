"""Says when a page should be photographed again."""

from collections.abc import Sequence

import cv2
import numpy as np

from netra_desktop.detection.layout import Layout
from netra_desktop.document.model import Flaw, Reading

SMALLEST_BODY = 6.5
"""Pixels of the original, below which marks merge."""
SOFTEST_EDGE = 0.21
"""The width of a stroke's edge, in bodies."""


def _edge_width(layout: Layout, body: float) -> float:
    """How many pixels the strongest strokes take to go from paper to ink."""
    grey = layout.grey
    contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((round(body) | 1,) * 2, np.uint8))
    inked = contrast > max(0.5 * np.percentile(contrast[::3, ::3], 99), 12)
    if not inked.any():
        return 0
    steepness = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return float(np.median(contrast[inked]) / max(np.percentile(steepness[inked], 95), 1))


def find_flaws(layout: Layout, readings: Sequence[Reading]) -> tuple[Flaw, ...]:
    """Only a page that reads badly has a flaw worth a second photo."""
    letters = b"".join(reading.confidences for reading in readings)
    lost = len(layout.lines) - len(readings)
    if letters and sum(percent < 90 for percent in letters) < 0.08 * len(letters) and lost <= len(readings):
        return ()
    if layout.lines and layout.ink.body / layout.scale < SMALLEST_BODY:
        return (Flaw.TOO_SMALL,)
    # In a very blurred photo whole paragraphs are taken for one huge line.
    body = layout.ink.body if readings else min(layout.ink.body, max(layout.grey.shape) / 60)
    return (Flaw.BLURRED,) if _edge_width(layout, body) > SOFTEST_EDGE * body else ()
