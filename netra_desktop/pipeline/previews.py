"""Pictures of pages and lines, for people to look at."""

import cv2
import numpy as np

from netra_desktop.document.geometry import Box, Quad, size_of
from netra_desktop.document.images import Pixels
from netra_desktop.imaging.warp import cut_out, to_rgb
from netra_desktop.intake.source import SourcePage

THUMBNAIL_SIDE = 128


def view_of(source: SourcePage, quad: Quad | None, longest_side: int) -> Pixels:
    """What `quad` holds, upright; or the whole page as it came."""
    corners = np.multiply(quad or Box(0, 0, source.width, source.height).quad, source.image.shape[1] / source.width)
    return cut_out(source.image, corners, min(1, longest_side / max(*size_of(tuple(corners)), 1)))


def thumbnail(source: SourcePage, corners: Quad) -> bytes:
    blue_first = to_rgb(view_of(source, corners, THUMBNAIL_SIDE))[..., ::-1]
    return cv2.imencode(".jpg", blue_first, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()
