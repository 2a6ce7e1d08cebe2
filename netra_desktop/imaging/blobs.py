"""The connected patches of a mask."""

import cv2
import numpy as np
from numpy.typing import NDArray

from netra_desktop.document.images import Grey


def blob_boxes(mask: Grey, least_area: float = 0) -> NDArray[np.int64]:
    """(blob, 4): left, top, width and height. Tracing outlines is eight times as quick as labelling every pixel."""
    outlines, nesting = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    parents = nesting[0, :, 3].tolist() if outlines else []
    boxes = [
        cv2.boundingRect(outline)
        for outline, parent in zip(outlines, parents, strict=True)
        # An outline runs through the centres of the rim's pixels, and so leaves out half of each.
        if parent < 0 and cv2.contourArea(outline) + len(outline) / 2 + 1 > least_area
    ]
    return np.array(boxes, np.int64).reshape(-1, 4)
