"""Percentiles of grey levels. A page asks for hundreds, and counting is many times quicker than NumPy's sorting."""

import cv2
import numpy as np

from netra_desktop.document.images import Grey


def levels_at(image: Grey, *percents: float) -> list[int]:
    """For each percentage above zero, the lowest level that so many of the pixels do not exceed."""
    counts = cv2.calcHist([image], [0], None, [256], [0, 256]).cumsum(dtype=np.float64)
    return list(counts.searchsorted([counts[-1] * percent / 100 for percent in percents]).tolist())
