"""Finds the outline of a sheet or card in a photo."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from netra_desktop.document.geometry import Quad, as_quad
from netra_desktop.document.images import Floats, Grey, Pixels, Rgb
from netra_desktop.document.sheet import is_convex
from netra_desktop.imaging.warp import resized, to_rgb

SIDE = 420
MIN_CONTRAST = 14


def _masks(small: Rgb) -> Iterator[Grey]:
    """Each guess at what is not desk, filled in, and shorn of the desk's own grain."""
    guesses = [cv2.Canny(small, 25, 60)]
    for channel in cv2.split(cv2.cvtColor(small, cv2.COLOR_RGB2LAB)):
        if np.ptp(channel):
            lighter = cv2.threshold(channel, 0, 255, cv2.THRESH_OTSU)[1]
            guesses += [lighter, cv2.bitwise_not(lighter)]
    for guess in guesses:
        solid = cv2.morphologyEx(guess, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        cv2.drawContours(solid, cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 255, -1)
        yield np.asarray(cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((15, 15), np.uint8)), np.uint8)


def _four_corners(contour: NDArray[np.int32]) -> Floats | None:
    """Where the four sides meet, which on a card is beyond its rounded corners."""
    hull = cv2.convexHull(contour)
    rough = cv2.approxPolyDP(hull, 0.03 * cv2.arcLength(hull, True), True)[:, 0].astype(np.float32)
    if len(rough) != 4 or cv2.contourArea(contour) < 0.9 * cv2.contourArea(hull):
        return None
    points = contour[:, 0].astype(np.float32)
    sides = []
    for start, end in zip(rough, np.roll(rough, -1, 0), strict=True):
        along = (points - start) @ (end - start) / np.sum((end - start) ** 2)
        near = np.linalg.norm(points - start - along[:, None] * (end - start), axis=1) < 0.03 * SIDE
        own = points[near & (abs(along - 0.5) < 0.35)]
        if len(own) < 10:
            return None
        across, down, x, y = cv2.fitLine(own, cv2.DIST_HUBER, 0, 0.01, 0.01).ravel()
        sides.append(np.cross((x, y, 1), (x + across, y + down, 1)))
    meetings = np.cross(np.roll(sides, 1, 0), sides)
    if abs(meetings[:, 2]).min() < 0.3:
        return None
    corners: Floats = (meetings[:, :2] / meetings[:, 2:]).astype(np.float32)
    return corners if is_convex(as_quad(corners)) else corners[::-1]


def _stands_out(small: Rgb, corners: Floats) -> bool:
    """A sheet differs from the desk along its sides; a printed frame has paper on both."""
    centre, limits = corners.mean(0), np.array(small.shape[1::-1]) - 1
    distinct = 0
    for start, end in zip(corners, np.roll(corners, -1, 0), strict=True):
        side = np.linspace(start, end, 30)[3:-3]
        inward = (centre - side) / np.linalg.norm(centre - side, axis=1, keepdims=True)
        inner, outer = ((side + reach * inward).clip(0, limits).astype(int) for reach in (9, -5))
        change = small[inner[:, 1], inner[:, 0]].astype(int) - small[outer[:, 1], outer[:, 0]]
        distinct += np.median(abs(change).max(1)) > MIN_CONTRAST
    return bool(distinct >= 3)


def find_outlines(image: Pixels) -> list[Quad]:
    """Clockwise from any corner, the largest first."""
    scale = SIDE / max(image.shape[:2])
    small = to_rgb(np.asarray(cv2.medianBlur(resized(image, scale), 5), np.uint8))
    area = small.shape[0] * small.shape[1]
    found = []
    for mask in _masks(small):
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            if 0.04 * area < cv2.contourArea(contour) < 0.95 * area:
                corners = _four_corners(np.asarray(contour, np.int32))
                if corners is not None and is_convex(as_quad(corners)) and _stands_out(small, corners):
                    found.append(corners)
    return [as_quad((corners + 0.5) / scale) for corners in sorted(found, key=cv2.contourArea, reverse=True)]
