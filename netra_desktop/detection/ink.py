"""An upright sheet with its light evened out, its rules taken apart, and its type at a known size."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from netra_desktop.detection.bands import Band
from netra_desktop.document.geometry import Box
from netra_desktop.document.images import Grey
from netra_desktop.intake.warp import cut_out, is_light_on_dark, resized, resized_to


@dataclass(frozen=True)
class Ink:
    darkness: Grey
    """Zero for paper, and for rules."""
    rules: Grey
    upright_rules: list[Box]
    strength: float
    """The darkness of ordinary type."""
    body: float


def boxes_of(mask: Grey) -> list[Box]:
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [Box(x, y, x + width, y + height) for x, y, width, height in map(cv2.boundingRect, contours)]


def window(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = (max(0, round(side)) for side in box)
    return slice(top, bottom), slice(left, right)


def morph(mask: Grey, operation: int, width: float, height: float) -> Grey:
    kernel = np.ones((round(height) | 1, round(width) | 1), np.uint8)
    return np.asarray(cv2.morphologyEx(mask, operation, kernel), np.uint8)


def _darkness(grey: Grey, body: float) -> Grey:
    small = morph(resized(grey, 0.25), cv2.MORPH_CLOSE, 0.7 * body, 0.7 * body)
    paper = resized_to(np.asarray(cv2.blur(small, (3, 3)), np.uint8), (grey.shape[1], grey.shape[0]))
    return 255 - np.asarray(cv2.divide(grey, np.maximum(paper, 1), scale=255), np.uint8)


def find_ink(grey: Grey, bands: Sequence[Band], body: float) -> Ink:
    pale = [band for band in bands if is_light_on_dark(cut_out(grey, band.quad(1.3 * band.body, 1.3 * band.body)))]
    if sum(band.width for band in pale) > sum(band.width for band in bands) / 2:
        grey, pale = 255 - grey, [band for band in bands if band not in pale]
    darkness = _darkness(grey, body)
    for band in pale:
        around = window(Box.around(band.quad(2 * band.body, 2 * band.body)))
        darkness[around] = _darkness(255 - grey[around], band.body)
    samples = [darkness[window(band.box)].ravel()[::5] for band in bands]
    strength = max(float(np.percentile(np.concatenate([[0], *samples]), 93)), 40) if bands else 160
    marked = (darkness > 0.25 * strength).astype(np.uint8)
    level = morph(morph(marked, cv2.MORPH_DILATE, 1, 3), cv2.MORPH_OPEN, 5 * body, 1)
    upright = morph(morph(marked, cv2.MORPH_DILATE, 3, 1), cv2.MORPH_OPEN, 1, 4 * body)
    for band in (each for each in bands if each.width > 4 * body):
        # Heavy type runs together, and a heading's strokes are as long as a rule.
        cv2.fillConvexPoly(level, np.array(band.quad(0.6 * band.body, 0.6 * band.body), np.int32), 0)
    uprights = []
    for rule in boxes_of(upright):
        crossed = [band for band in bands if band.box.shared_width(rule) > 0 and band.box.shared_height(rule) > 0]
        # Letters that touch from line to line make a false rule, but not a thin one with paper beside it.
        if _is_rule(marked, rule, body) and all(rule.height > 4 * band.body for band in crossed):
            uprights.append(rule)
        else:
            upright[window(rule)] = 0
    rules = level | upright
    darkness[rules > 0] = 0
    return Ink(darkness, rules, uprights, strength, body)


def _is_rule(marked: Grey, rule: Box, body: float) -> bool:
    around = marked[window(rule._replace(left=rule.left - 2, right=rule.right + 2))]
    return rule.height > 9 * body or float(np.percentile(around.sum(1), 75)) < 0.33 * body
