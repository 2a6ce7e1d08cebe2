"""Fits a line's box to its ink, so that stacked marks are kept and its neighbours' are not."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from netra_desktop.detection.bands import Band, room_beside
from netra_desktop.detection.ink import Ink
from netra_desktop.document.geometry import Box, Quad
from netra_desktop.document.images import Grey
from netra_desktop.intake.levels import levels_at

# All in bodies: the height of a plain consonant.
REACH = 3.6
ABOVE, BELOW = 2.0, 2.3
WORD_GAP, DASH_GAP = 1.4, 2.6
MARGIN = 0.14
END_MARGIN = 0.4


def level_patch(ink: Ink, band: Band, left: float, right: float, half: int) -> Grey:
    """The ink round a band, sheared level."""
    shear = np.array([[1, 0, round(left)], [band.slope, 1, round(band.y_at(left)) - half]], float)
    size = max(1, round(right) - round(left)), 2 * half
    darkness = cv2.warpAffine(ink.darkness, shear, size, flags=cv2.WARP_INVERSE_MAP | cv2.INTER_NEAREST)
    core = np.asarray(darkness[half - half // 6 : half + half // 6 + 1], np.uint8)
    return (darkness > max(0.42 * levels_at(core, 97)[0], 0.15 * ink.strength)).astype(np.uint8)


def _body_rows(mask: Grey, half: int, guess: float) -> tuple[float, float]:
    """The middle and height of the rows with most ink."""
    rows = mask.sum(1)
    low, high = max(0, round(half - guess / 2)), round(half + guess / 2) + 1
    if not rows[low:high].any():
        return half, guess
    peak = low + int(rows[low:high].argmax())
    # Letters are hollow, so rows within the detector's own band are taken however thin their ink.
    dense = rows > 0.45 * rows[peak]
    dense[min(peak, round(half - guess / 4)) : max(peak, round(half + guess / 4))] = True
    top = peak - int(np.append(dense[peak::-1], False).argmin()) + 1
    bottom = peak + int(np.append(dense[peak:], False).argmin())
    return (top + bottom) / 2, float(np.clip(bottom - top, 0.7 * guess, 1.8 * guess))


def _room(band: Band, bands: Sequence[Band]) -> tuple[float, float, float, float]:
    """How far a band may grow left and right, and the distances to the middles of the lines above and below."""
    left, right = band.left - REACH * band.body, band.right + REACH * band.body
    above = below = 9 * band.body
    for other in bands:
        if other is band or other.right < left or other.left > right:
            continue
        x = (max(band.left, other.left) + min(band.right, other.right)) / 2
        offset, beside = other.y_at(x) - band.y_at(x), other.left >= band.right or other.right <= band.left
        # A row of upper vowels is sometimes found as a thin line of its own.
        if not beside and other.body < 0.65 * band.body and abs(offset) < 2 * band.body:
            continue
        if beside and abs(offset) < band.body:
            left, right = (left, min(right, x)) if other.left >= band.right else (max(left, x), right)
        elif (
            not beside
            and abs(offset) > 1.2 * band.body
            and (other.width > 4 * other.body or other.body > 0.8 * band.body)
        ):
            above, below = (min(above, -offset), below) if offset < 0 else (above, min(below, offset))
    return left, right, above, below


def fit_to_ink(band: Band, bands: Sequence[Band], ink: Ink, cells: Sequence[Box]) -> Quad | None:
    left, right, above, below = _room(band, bands)
    cell = next((each for each in cells if each.holds(band.box.centre)), None)
    left, right = room_beside(band, ink.upright_rules, max(left, 0), min(right, ink.darkness.shape[1]))
    half = max(4, round(REACH * band.body))
    mask = level_patch(ink, band, left, right, half)
    start, end = band.left - left, band.right - left
    middle, body = _body_rows(mask[:, max(0, round(start)) : round(end) + 1], half, band.body)
    stats = cv2.connectedComponentsWithStats(mask)[2][1:].astype(float)
    x0, x1, area = stats[:, 0], stats[:, 0] + stats[:, 2], stats[:, 4]
    y0, y1 = stats[:, 1] - middle, stats[:, 1] + stats[:, 3] - middle
    solid = area >= max(0.018 * body**2, 2)
    on_line = solid & (y0 < 0.45 * body) & (y1 > -0.35 * body)
    own = on_line & (x1 > start - body / 3) & (x0 < end + body / 3)
    if not own.any():
        return None
    start, end = x0[own].min(), x1[own].max()
    # Detectors miss a list's dash and a closing sign. Ink at the patch's edge belongs to something larger.
    letters = on_line & (area > 0.05 * body**2) & (x0 > 0) & (x1 < mask.shape[1]) & (y1 - y0 < 3.5 * body)
    dashes = (
        solid
        & (x1 - x0 > 1.7 * (y1 - y0))
        & (x1 - x0 > 0.25 * body)
        & (x1 - x0 < 1.5 * body)
        & (abs(y0 + y1) < 1.5 * body)
    )
    letters |= dashes & (x0 > 0) & (x1 < mask.shape[1])
    before = np.where(dashes & on_line, DASH_GAP, WORD_GAP) * body
    while (nearby := letters & ~own & (x1 > start - before) & (x0 < end + WORD_GAP * body)).any():
        own |= nearby
        start, end = x0[own].min(), x1[own].max()
    centre = (y0 + y1) / 2
    if cell:
        solid &= (centre > cell.top - band.middle) & (centre < cell.bottom - band.middle)
    marks = solid & (x1 > start) & (x0 < end) & (y0 > -2.6 * body) & (y1 < 2.9 * body)
    marks &= (centre > -min(ABOVE * body, 0.5 * above)) & (centre < min(BELOW * body, 0.56 * below))
    # A mark stands close to the letter or mark that it belongs to; a speck need not.
    for _ in range(2):
        loose = np.flatnonzero(marks & ~own)
        gaps_x = np.maximum(x0[loose, None] - x1[own], x0[own] - x1[loose, None])
        gaps_y = np.maximum(y0[loose, None] - y1[own], y0[own] - y1[loose, None])
        own[loose[((gaps_x < 0.3 * body) & (gaps_y < 0.6 * body)).any(1)]] = True
    top = min(-y0[own].min(), 2.4 * body, max(above - 0.9 * body, 1.2 * body))
    bottom = min(y1[own].max(), 2.6 * body, max(below - 0.8 * body, 1.2 * body))
    shift = middle - half + round(band.y_at(left)) - band.y_at(left)
    if cell:
        top, bottom = min(top, band.middle + shift - cell.top - 2), min(bottom, cell.bottom - band.middle - shift - 2)
    first = max(round(left) + x0[own].min() - END_MARGIN * body, left)
    last = min(round(left) + x1[own].max() + END_MARGIN * body, max(right, first + 1))
    fitted = replace(band, middle=band.middle + shift).between(first, last)
    return fitted.quad(max(top, body / 2) + MARGIN * body + 0.5, max(bottom, body / 2) + MARGIN * body + 0.5)
