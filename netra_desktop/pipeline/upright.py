"""Finds the sheet in a page image, which way up it lies, and the text on it."""

import math
from typing import NamedTuple

import numpy as np

from netra_desktop.detection.detector import Detector
from netra_desktop.detection.layout import typical_body
from netra_desktop.document.geometry import Box, Quad, as_quad, turned
from netra_desktop.document.images import Floats, Grey, Pixels
from netra_desktop.document.sheet import Sheet, project
from netra_desktop.intake.outline import find_outlines
from netra_desktop.intake.warp import cut_out, line_crop
from netra_desktop.recognition.choice import Recogniser

FIRST_LOOK = 450_000
QUICK_LOOK = 320_000
CLOSEST_LOOK = 2_400_000
"""Pixels that the detector sees."""
SMALLEST_BODY, GOOD_BODY = 4.6, 7
"""In the detector's pixels."""
CLEARLY_LEGIBLE = 0.85


class Located(NamedTuple):
    sheet: Sheet
    cores: Floats


def _lengths(cores: Floats) -> Floats:
    """In bodies."""
    along, across = (np.linalg.norm(cores[:, corner] - cores[:, 0], axis=1) for corner in (1, 3))
    return np.asarray(along / across, np.float32)


def _text_angle(cores: Floats) -> float:
    """The direction of most of the text, within a half turn."""
    weights = np.maximum(_lengths(cores) - 2, 1e-3)
    across, down = (cores[:, 1] - cores[:, 0]).T
    doubled = np.exp(2j * np.arctan2(down, across))
    mean = weights @ doubled
    offset = np.quantile(np.angle(doubled * mean.conjugate()), 0.5, weights=weights, method="inverted_cdf")
    return float(np.angle(mean) + offset) / 2 if weights.sum() > 3 else 0


def _samples(grey: Grey, cores: Floats, angle: float) -> list[Grey]:
    """The middles of the longest lines, taken as running at `angle`."""
    crops = []
    for a, b, c, d in cores[np.argsort(-_lengths(cores))[:3]]:
        body = float(np.linalg.norm(d - a))
        along = (b - a) / np.linalg.norm(b - a)
        along *= math.copysign(1, along @ (math.cos(angle), math.sin(angle)))
        across = np.array([-along[1], along[0]]) * 1.5 * body
        along *= min(float(np.linalg.norm(b - a)) / 2 + body, 14 * body)
        crops.append(
            line_crop(grey, (a + c) / 2 + np.array([-along - across, along - across, along + across, across - along]))
        )
    return crops


def _reading_angle(grey: Grey, cores: Floats, recogniser: Recogniser) -> float:
    angle = _text_angle(cores)
    samples = _samples(grey, cores, angle)
    as_it_lies = recogniser.legibility(samples)
    # Most pages come upright, so turning one over needs clear evidence.
    margin = 0.12 if abs(angle) < math.pi / 4 else 0
    if (
        as_it_lies < CLEARLY_LEGIBLE
        and recogniser.legibility([each[::-1, ::-1] for each in samples]) > as_it_lies + margin
    ):
        return angle + math.pi
    return angle


def _whole_image(width: int, height: int, angle: float) -> Quad:
    """The smallest rectangle at `angle` that loses none of the image."""
    quarter = round(angle / (math.pi / 2)) * math.pi / 2
    angle = quarter if abs(angle - quarter) < math.radians(0.2) else angle
    axes = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    return as_quad(np.array(Box.around(np.array(Box(0, 0, width, height).quad) @ axes.T).quad) @ axes)


def _sheet_round_text(image: Pixels, grey: Grey, cores: Floats, angle: float, recogniser: Recogniser) -> Quad | None:
    """An outline is believed only if it levels the text and leaves nothing legible outside."""
    direction = (math.cos(angle), math.sin(angle))
    for outline in find_outlines(image)[:3]:
        corners = max((turned(outline, turns) for turns in range(4)), key=lambda q: np.subtract(q[1], q[0]) @ direction)
        sheet = Sheet(corners)
        moved = project(sheet.to_upright, cores).astype(np.float32)
        inside = ((moved >= 0) & (moved <= (sheet.width, sheet.height))).all((1, 2))
        if _lengths(cores[inside]).sum() < 0.8 * _lengths(cores).sum() or abs(
            _text_angle(moved[inside])
        ) > math.radians(2):
            continue
        if not any(recogniser.legibility([each]) > 0.6 for each in _samples(grey, cores[~inside], angle)):
            return corners
    return None


def look_at_sheet(image: Pixels, sheet: Sheet, detector: Detector, pixels: float) -> Floats:
    scale = min(1, math.sqrt(2 * pixels / (sheet.width * sheet.height)))
    cores = detector.find(cut_out(image, sheet.corners, scale), round(pixels))
    return project(sheet.to_source, cores / scale).astype(np.float32)


def _pixels_needed(cores: Floats, sheet: Sheet, first_look: int) -> float:
    """More than the first look's when the text is too small for that."""
    area = sheet.width * sheet.height
    body = typical_body(cores) * math.sqrt(first_look / area)
    return first_look if body >= SMALLEST_BODY else min(first_look * (GOOD_BODY / body) ** 2, CLOSEST_LOOK, 4 * area)


def locate(
    image: Pixels, grey: Grey, detector: Detector, recogniser: Recogniser, first_look: int, corners: Quad | None
) -> Located:
    """`corners`, where a person has set them, are taken as they are."""
    height, width = grey.shape
    sheet = Sheet(corners or Box(0, 0, width, height).quad)
    cores = look_at_sheet(image, sheet, detector, first_look) if corners else detector.find(image, first_look)
    # Type may be too small for a first look to find at all.
    if _lengths(cores).sum() < 30 and width * height > CLOSEST_LOOK and np.ptp(grey[::7, ::7]) > 40:
        closer = look_at_sheet(image, sheet, detector, CLOSEST_LOOK / 1.5)
        cores = closer if _lengths(closer).sum() > 2 * _lengths(cores).sum() else cores
    if not len(cores):
        return Located(sheet, cores)
    seen_well = True
    if corners is None:
        angle = _reading_angle(grey, cores, recogniser)
        outline = _sheet_round_text(image, grey, cores, angle, recogniser)
        sheet = Sheet(outline or _whole_image(width, height, angle))
        seen_well = outline is None and abs(angle) < math.radians(2.5)
    pixels = _pixels_needed(cores, sheet, first_look)
    if pixels > first_look or not seen_well:
        again = look_at_sheet(image, sheet, detector, pixels)
        cores = again if len(again) else cores
    return Located(sheet, cores)
