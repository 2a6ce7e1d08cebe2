"""The ink that no line covers: missed words, handwriting, seals and pictures."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from netra_desktop.detection.bands import Band
from netra_desktop.detection.ink import Ink, boxes_of, morph, window
from netra_desktop.document.geometry import Box, Quad
from netra_desktop.document.images import Grey
from netra_desktop.intake.warp import resized

RING_SIDE = 400
MAX_BLOTS = 300


class Blot(NamedTuple):
    box: Box
    ink: float
    """In square bodies."""
    band: Band | None
    """Where it has the shape of a word."""


def find_blots(ink: Ink, lines: Sequence[Quad]) -> list[Blot]:
    mask = (ink.darkness > 0.45 * ink.strength).astype(np.uint8)
    for quad in lines:
        cv2.fillConvexPoly(mask, np.array(quad).round().astype(np.int32), 0)
    body, blots = ink.body, []
    height, width = mask.shape
    for box in boxes_of(morph(mask, cv2.MORPH_CLOSE, 1.2 * body, 0.6 * body)):
        at_edge = min(box.left, box.top, width - box.right, height - box.bottom) < body
        if box.height < 0.55 * body or at_edge or (amount := mask[window(box)].sum() / body**2) < 0.12:
            continue
        rows = mask[window(box)].sum(1)
        dense = np.flatnonzero(rows > 0.5 * rows.max())
        band = Band(box.left, box.right, box.top + (dense[0] + dense[-1] + 1) / 2, max(len(dense), 0.7 * body))
        blots.append(Blot(box, float(amount), band if box.height < 6 * body else None))
    return sorted(blots, key=lambda blot: -blot.ink)[:MAX_BLOTS]


def is_picture(blot: Blot, body: float) -> bool:
    """A portrait or an emblem is far more solid than a pen's stroke."""
    return (
        min(blot.box.width, blot.box.height) > 4 * body and blot.ink * body**2 > 0.2 * blot.box.width * blot.box.height
    )


def _is_inked_round(ink: Ink, x: float, y: float, radius: float) -> bool:
    """The circle finder also sees circles in a table's grid, and what lies in a ring may be dropped."""
    angles, radii = np.linspace(0, 2 * np.pi, 72, endpoint=False)[:, None], radius * np.linspace(0.96, 1.04, 7)
    rows = (y + radii * np.sin(angles)).clip(0, ink.darkness.shape[0] - 1).astype(int)
    columns = (x + radii * np.cos(angles)).clip(0, ink.darkness.shape[1] - 1).astype(int)
    return bool((ink.darkness[rows, columns].max(1) > 0.3 * ink.strength).mean() > 0.65)


def find_rings(grey: Grey, ink: Ink) -> list[Box]:
    """Round seals and emblems."""
    scale = RING_SIDE / max(grey.shape)
    small = resized(grey, scale)
    circles = cv2.HoughCircles(
        cv2.GaussianBlur(small, (3, 3), 0),
        cv2.HOUGH_GRADIENT_ALT,
        1.5,
        10,
        param1=100,
        param2=0.6,
        minRadius=12,
        maxRadius=70,
    )
    found = [] if circles is None else (circles[0] / scale).tolist()
    return [
        Box(x - radius, y - radius, x + radius, y + radius)
        for x, y, radius in found
        if _is_inked_round(ink, x, y, radius)
    ]
