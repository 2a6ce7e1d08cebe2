"""Lifts round red seals off a page, so that the text under them can be read. Red print elsewhere stays."""

import math

import cv2
import numpy as np

from netra_desktop.document.images import Pixels
from netra_desktop.intake.warp import resized

SIDE = 500
MIN_REDNESS = 22


def _disc(diameter: int) -> cv2.typing.MatLike:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (diameter, diameter))


def lift_red_seals(image: Pixels) -> Pixels:
    if image.ndim == 2:
        return image
    scale = SIDE / max(image.shape[:2])
    small = resized(image, scale).astype(np.int16)
    redness = small[..., 0] - small[..., 1]
    # Measured against the paper, which lamplight and age make reddish. Gold and orange have too little blue.
    red = ((redness > np.median(redness[::4, ::4]) + MIN_REDNESS) & (small[..., 1] - small[..., 2] < redness)).astype(
        np.uint8
    )
    if red.sum() < 60:
        return image
    solid = cv2.morphologyEx(red, cv2.MORPH_CLOSE, _disc(9))
    cv2.drawContours(solid, cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 1, cv2.FILLED)
    # This parts a seal from the red name that is often stamped against it.
    solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, _disc(21))
    lifted = image
    for contour in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area, (x, y, width, height) = cv2.contourArea(contour), cv2.boundingRect(contour)
        is_round = area > 0.6 * math.pi * cv2.minEnclosingCircle(contour)[1] ** 2
        if not is_round or red[y : y + height, x : x + width].sum() > 0.95 * area:
            continue
        left, top, right, bottom = (
            max(0, round(each / scale)) for each in (x - 3, y - 3, x + width + 3, y + height + 3)
        )
        lifted = lifted.copy() if lifted is image else lifted
        patch = lifted[top:bottom, left:right]
        inside = np.zeros(patch.shape[:2], np.uint8)
        outline = (cv2.convexHull(contour) + 0.5) / scale - (left, top)
        cv2.fillConvexPoly(inside, outline.astype(np.int32), 1)
        cv2.polylines(inside, [outline.astype(np.int32)], True, 1, math.ceil(5 / scale))
        # Red ink is nearly paper in the red channel, and what is left of it goes with its redness.
        reds, greens = patch[..., 0].astype(np.float32), patch[..., 1]
        paper = float(np.percentile(reds, 85))
        cleared = np.minimum(reds + np.maximum(reds - greens, 0) * (reds / max(paper, 1)) ** 2 * 1.5, paper)
        patch[inside > 0] = cleared[inside > 0, None]
    return lifted
