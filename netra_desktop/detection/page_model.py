"""Runs the page model, and gives what it says of a picture as maps."""

import math
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from netra_desktop.detection import channels
from netra_desktop.document.images import Floats, Pixels
from netra_desktop.document.sheet import Matrix
from netra_desktop.folders import bundled
from netra_desktop.imaging.warp import resized_to, to_rgb
from netra_desktop.networks.chunks import centred
from netra_desktop.runtime.devices import Part
from netra_desktop.runtime.engine import Engine

PIXELS_AT_ONCE = 1_000_000
"""A larger picture goes band by band, so that memory stays level."""
BAND_MARGIN = 96
SURE_LOGIT = 4


class WordFinder(Protocol):
    def find(self, image: Pixels) -> Floats:
        """(word, 4, 2) round the middles of words, without the marks above and below."""


def probability(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


def _unfolded(cells: Floats) -> Floats:
    side = math.isqrt(len(cells))
    _, rows, columns = cells.shape
    return cells.reshape(side, side, rows, columns).transpose(2, 0, 3, 1).reshape(side * rows, side * columns)


@dataclass(frozen=True)
class Maps:
    """All are logits, except the sizes and the direction."""

    kernel: Floats
    """The kernel's map, at the size at which the model saw the picture."""
    cells: Floats
    """(channel, row, column), at a quarter of that size."""
    to_picture: Matrix
    """The transform from the kernel's pixels to the picture's."""

    @property
    def rule(self) -> Floats:
        """The rules' map, at half the kernel's size."""
        return _unfolded(self.cells[channels.RULE])


class PageModel:
    def __init__(self, engine: Engine, words: WordFinder | None = None) -> None:
        """With `words`, that says where the text is, and the page model all the rest."""
        self._run, self._words = engine.runner(bundled("models", "layout", "page"), Part.PAGE), words

    def _cells(self, image: Pixels) -> Floats:
        height, width = image.shape[:2]
        bands = math.ceil(height * width / PIXELS_AT_ONCE)
        step = channels.SIZE_MULTIPLE * math.ceil(height / channels.SIZE_MULTIPLE / bands)
        parts = []
        for top in range(0, height, step):
            above = min(top, BAND_MARGIN)
            band = to_rgb(image[top - above : top + step + BAND_MARGIN]).transpose(2, 0, 1)[None]
            cells = self._run(centred(np.ascontiguousarray(band)))[0]
            parts.append(cells[:, above // channels.STRIDE : (above + step) // channels.STRIDE])
        return np.concatenate(parts, 1)

    def look(self, image: Pixels, scale: float) -> Maps:
        width, height = (max(1, round(side * scale)) for side in image.shape[1::-1])
        small = resized_to(image, (width, height))
        spare = [-side % channels.SIZE_MULTIPLE for side in (height, width)]
        # Paper, since a dark edge drawn outwards would look like a rule.
        paper = np.median(small[::8, ::8], (0, 1)) * np.ones(3)
        padded = cv2.copyMakeBorder(small, 0, spare[0], 0, spare[1], cv2.BORDER_CONSTANT, value=paper.tolist())
        cells = self._cells(np.asarray(padded, np.uint8))
        if self._words:
            kernel = np.full(padded.shape[:2], -SURE_LOGIT, np.float32)
            for word in self._words.find(image) * scale:
                cv2.fillConvexPoly(kernel, word.round().astype(np.int32), SURE_LOGIT)
        else:
            kernel = _unfolded(cells[channels.KERNEL])
        return Maps(kernel, cells, np.diag([image.shape[1] / width, image.shape[0] / height, 1]))
