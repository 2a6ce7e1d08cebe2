"""What the page model should say of a tile."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from netra_desktop.detection import channels
from netra_desktop.document.images import Floats, Grey, Rgb
from netra_desktop.training.pages.capture import TILE, View
from netra_desktop.training.pages.scene import Scene, TextLine

CELLS = TILE // channels.STRIDE
UNKNOWN = 255
"""The value for "not known" in a mask, whose other values are shares of CERTAIN."""
CERTAIN = 254
SMALLEST_LETTER = 3.2
"""The least letter height, in the tile's pixels. Smaller type is neither asked for nor held against the model."""


class Example(NamedTuple):
    tile: Rgb
    kernel: Grey
    rule: Grey
    line_values: NDArray[np.float16]
    """(cell, cell, 10), NaN off the lines and wherever a value is unknown."""
    regions: Grey
    """(cell, cell, 4)."""


def _fill(mask: Grey | NDArray[np.int32], outline: Floats, value: int, shrink: int) -> None:
    points = np.round(16 * (outline / shrink - 0.5)).astype(np.int32)
    cv2.fillPoly(mask, [points], value, cv2.LINE_8, 4)


def _band(line: TextLine, view: View, inset: float, thickness: float) -> Floats:
    """The outline of a line's middle on the tile. Both measures are in the scene's pixels."""
    start, end = line.ends
    length = float(np.linalg.norm(end - start))
    along = (end - start) / max(length, 1e-3)
    half = max(length / 2 - inset, thickness / 2)
    middle = (start + end) / 2 + np.linspace(-half, half, 2 + int(length // 60))[:, None] * along
    across = np.array([-along[1], along[0]]) * thickness / 2
    return view.forward(np.concatenate([middle - across, (middle + across)[::-1]]))


def _line_values(scene: Scene, view: View, owners: NDArray[np.int32]) -> NDArray[np.float16]:
    values = np.full((CELLS, CELLS, 10), np.nan, np.float16)
    rows, columns = np.nonzero(owners >= 0)
    if not len(rows):
        return values
    own = owners[rows, columns]
    ends = view.forward([line.ends for line in scene.lines])[own]
    along = ends[:, 1] - ends[:, 0]
    squares = np.maximum((along**2).sum(1), 1e-6)
    shares = (((np.stack([columns, rows], 1) + 0.5) * channels.STRIDE - ends[:, 0]) * along).sum(1) / squares
    counts = np.array([len(line.profile) for line in scene.lines])
    steps = (np.cumsum(counts) - counts)[own] + (shares.clip(0, 0.999) * counts[own]).astype(int)
    profiles = np.concatenate([line.profile for line in scene.lines])[steps]
    heights = np.array([line.letter_height * view.scale for line in scene.lines])[own, None]
    known_heights = np.where(np.array([line.measured for line in scene.lines])[own, None], np.nan, heights)
    sizes = np.log(np.hstack([known_heights, heights * profiles[:, :2]]))
    values[rows, columns] = np.hstack([sizes, along / np.sqrt(squares)[:, None], profiles[:, 2:]])
    return values


def label(scene: Scene, view: View, tile: Rgb) -> Example:
    # Drawn twice as large, so that a thin kernel's edges are shares of a pixel.
    large, scale = np.zeros((2 * TILE, 2 * TILE), np.uint8), view.scale
    owners, rule = np.full((CELLS, CELLS), -1, np.int32), np.zeros((TILE // 2, TILE // 2), np.uint8)
    regions = np.zeros((4, CELLS, CELLS), np.uint8)
    unknown = np.zeros((TILE, TILE), np.uint8) if scene.unknown is None else view.sample(scene.unknown, (0,))
    for index, line in enumerate(scene.lines):
        height = line.letter_height
        if height * scale < SMALLEST_LETTER:
            _fill(unknown, _band(line, view, -height, 2 * height), 1, 1)
            continue
        # Filling takes in the outline's own pixels.
        thickness = channels.KERNEL_THICKNESS * height - 0.5 / scale
        _fill(large, 2 * _band(line, view, channels.KERNEL_INSET * height + 0.25 / scale, thickness), CERTAIN, 1)
        _fill(owners, _band(line, view, 0, thickness), index, channels.STRIDE)
    for start, end in scene.rules:
        points = np.round(16 * (view.forward(np.linspace(start, end, 12)) / 2 - 0.5)).astype(np.int32)
        cv2.polylines(rule, [points], False, CERTAIN, 1, cv2.LINE_AA, 4)
    for channel, outline in scene.regions:
        _fill(regions[channel - channels.REGIONS.start], view.forward(outline), CERTAIN, channels.STRIDE)
    kernel = np.asarray(cv2.resize(large, (TILE, TILE), interpolation=cv2.INTER_AREA), np.uint8)
    # Lines and regions may run off the sheet.
    off_sheet = view.off_sheet()
    kernel[off_sheet], rule[off_sheet[::2, ::2]] = 0, 0
    regions[:, off_sheet[2::4, 2::4]], owners[off_sheet[2::4, 2::4]] = 0, -1
    kernel[(unknown > 0) & (kernel == 0)] = UNKNOWN
    regions[(unknown[2::4, 2::4] > 0) & (regions == 0)] = UNKNOWN
    if scene.unknown is not None:
        rule[:] = UNKNOWN
    return Example(tile, kernel, rule, _line_values(scene, view, owners), regions.transpose(1, 2, 0).copy())
