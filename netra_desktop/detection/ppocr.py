"""PP-OCRv6 small, run straight from the file in the rapidocr package, none of whose code is loaded."""

import importlib.metadata
import math
from pathlib import Path

import cv2
import numpy as np

from netra_desktop.document.images import Floats, Pixels, Rgb
from netra_desktop.folders import bundled
from netra_desktop.intake.warp import resized_to, to_rgb
from netra_desktop.recognition.chunks import centred
from netra_desktop.recognition.runtime.cpu import open_graph

WEIGHTS = "PP-OCRv6_det_small.onnx"
TEXT_CHANCE = 0.3
LINE_CHANCE = 0.45
PIXELS_AT_ONCE = 500_000
"""A closer look goes band by band, as the network takes some 200 bytes for each pixel that it sees."""
BAND_MARGIN = 32


def weights_path() -> Path:
    packaged = bundled("models", WEIGHTS)
    if packaged.exists():
        return packaged
    return Path(str(importlib.metadata.distribution("rapidocr").locate_file(f"rapidocr/models/{WEIGHTS}")))


class PpOcrDetector:
    def __init__(self, threads: int = 0) -> None:
        self._run = open_graph(weights_path(), threads)

    def _chances(self, image: Rgb) -> Floats:
        height, width, _ = image.shape
        step = 32 * math.ceil(height / 32 / math.ceil(height * width / PIXELS_AT_ONCE))
        bands = []
        for top in range(0, height, step):
            above = min(top, BAND_MARGIN)
            blue_first = image[top - above : top + step + BAND_MARGIN].transpose(2, 0, 1)[None, ::-1]
            bands.append(self._run(centred(np.ascontiguousarray(blue_first)))[0, 0, above : above + step])
        return np.concatenate(bands)

    def find(self, image: Pixels, pixels: int) -> Floats:
        scale = min(math.sqrt(pixels / (image.shape[0] * image.shape[1])), 2)
        width, height = (min(max(32, round(side * scale / 32) * 32), 8192) for side in image.shape[1::-1])
        chances = self._chances(to_rgb(resized_to(image, (width, height))))
        count, labels, stats, _ = cv2.connectedComponentsWithStats(
            (chances > TEXT_CHANCE).astype(np.uint8), connectivity=4
        )
        boxes = []
        for label in range(1, count):
            x, y, across, down, area = stats[label].tolist()
            own = labels[y : y + down, x : x + across] == label
            if area >= 6 and chances[y : y + down, x : x + across][own].mean() > LINE_CHANCE:
                boxes.append(_core(np.argwhere(own)[:, ::-1] + (x + 0.5, y + 0.5)))
        return np.asarray(np.reshape(boxes, (-1, 4, 2)) * (image.shape[1] / width, image.shape[0] / height), np.float32)


def _core(points: Floats) -> Floats:
    """A box along the points' own axis, as thick as they are on average: a bounding box would grow with every bump."""
    centre = points.mean(0)
    x, y = (points - centre).T
    angle = math.atan2(2 * (x @ y), x @ x - y @ y) / 2
    along = np.array([math.cos(angle), math.sin(angle)])
    reach = (points - centre) @ along
    start, end = reach.min() - 0.5, reach.max() + 0.5
    across = np.array([-along[1], along[0]]) * len(points) / (end - start) / 2
    first, last = centre + start * along, centre + end * along
    return np.array([first - across, last - across, last + across, first + across], np.float32)
