"""Evens out a line crop, in the same way for training and for reading."""

import cv2
import numpy as np

from netra_desktop.document.images import Grey
from netra_desktop.recognition.chunks import scale_line

# Stretching further would turn show-through and paper grain into ink.
MAX_GAIN = 3.0


def level_line(scaled: Grey) -> Grey:
    """White paper and black ink, whatever the tint, shadow or fading along the line."""
    side = scaled.shape[0] // 2 | 1
    closed = cv2.morphologyEx(scaled, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    paper = cv2.blur(closed, (side, side)).astype(np.float32)
    ink = 1 - scaled / np.maximum(paper, 1)
    floor, peak = np.percentile(ink, (40, 99))
    floor = max(floor, 0)
    ink = (ink - floor) / max(peak - floor, 1 / MAX_GAIN)
    levelled: Grey = (255 * (1 - ink.clip(0, 1))).round().astype(np.uint8)
    return levelled


def prepare_line(crop: Grey) -> Grey:
    return level_line(scale_line(crop))
