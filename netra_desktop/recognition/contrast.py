"""Evens out a line crop, in the same way for training and for reading."""

import cv2
import numpy as np

from netra_desktop.document.images import Grey
from netra_desktop.imaging.levels import levels_at
from netra_desktop.networks.chunks import scale_line

# Stretching further would turn show-through and paper grain into ink.
MAX_GAIN = 3.0


def level_line(scaled: Grey) -> Grey:
    """White paper and black ink, whatever the tint, shadow or fading along the line."""
    side = scaled.shape[0] // 2 | 1
    closed = cv2.morphologyEx(scaled, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    on_white = np.asarray(cv2.divide(scaled, np.maximum(cv2.blur(closed, (side, side)), 1), scale=255), np.uint8)
    ink, paper = levels_at(on_white, 1, 60)
    darkness = (paper - np.arange(256)) / max(paper - ink, 255 / MAX_GAIN)
    return np.asarray(cv2.LUT(on_white, (255 * (1 - darkness.clip(0, 1))).round().astype(np.uint8)), np.uint8)


def prepare_line(crop: Grey) -> Grey:
    return level_line(scale_line(crop))
