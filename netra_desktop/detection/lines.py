"""From the page model's maps to lines."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from netra_desktop.detection import channels
from netra_desktop.detection.page_model import Maps, probability
from netra_desktop.detection.text_line import TextLine, Traits, smooth_middle
from netra_desktop.document.images import Floats
from netra_desktop.document.sheet import Matrix

THRESHOLDS = -0.8, 0.4, 1.6
"""Logits. Lines that touch at one are parted at the next."""
SMALLEST_KERNEL = 0.1
"""The least area of a kernel, in square letter heights: a third of a lone digit's."""
OWN_SLOPE_SPAN = 7
"""The fewest letter heights that show a slope. A shorter line's is mostly its letters' shape, so it borrows one."""
CLEAR_DIRECTION = 0.75
MOST_KERNELS = 6000


class Kernel(NamedTuple):
    points: Matrix
    weights: Floats
    values: Floats
    """(channel, point)."""
    letter_height: float
    direction: Matrix
    """The way that it is read: a vector that is shorter than a unit where the model cannot tell."""

    @property
    def span(self) -> float:
        return len(self.points) / (channels.KERNEL_THICKNESS * self.letter_height**2)

    def axis(self) -> Matrix:
        x, y = (self.points - self.points.mean(0)).T
        angle = math.atan2(2 * (x @ y), x @ x - y @ y) / 2
        axis = np.array([math.cos(angle), math.sin(angle)])
        return axis if axis @ self.direction >= 0 else -axis

    def is_two_lines(self) -> bool:
        if self.span < 2:
            return False
        unit = self.axis() if self.span > OWN_SLOPE_SPAN else self.direction / max(np.hypot(*self.direction), 1e-6)
        along, across = self.points @ unit, self.points @ (-unit[1], unit[0])
        steps = ((along - along.min()) / self.letter_height).astype(int)
        counts = np.bincount(steps).clip(1)
        variances = np.bincount(steps, across**2) / counts - (np.bincount(steps, across) / counts) ** 2
        return bool(variances.max() > (0.5 * self.letter_height) ** 2)


def _kernels(maps: Maps, mask: NDArray[np.bool_], left: int, top: int, level: int = 0) -> Iterator[Kernel]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)
    for label in (1 + np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:MOST_KERNELS]).tolist():
        x, y, width, height, _ = stats[label].tolist()
        own = labels[y : y + height, x : x + width] == label
        x, y = x + left, y + top
        rows, columns = np.nonzero(own)
        rows, columns = rows + y, columns + x
        weights = probability(maps.kernel[rows, columns])
        values = maps.cells[channels.LINE_VALUES, rows // channels.STRIDE, columns // channels.STRIDE]
        log_height, _, _, *direction = (values[:5] @ weights / weights.sum()).tolist()
        kernel = Kernel(np.stack([columns, rows], 1) + 0.5, weights, values, math.exp(log_height), np.array(direction))
        if level + 1 < len(THRESHOLDS) and kernel.is_two_lines():
            firmer = own & (maps.kernel[y : y + height, x : x + width] > THRESHOLDS[level + 1])
            yield from _kernels(maps, firmer, x, y, level + 1)
        elif len(rows) >= max(3, SMALLEST_KERNEL * kernel.letter_height**2):
            yield kernel


def _line(kernel: Kernel, direction: Matrix) -> TextLine:
    height, weights = kernel.letter_height, kernel.weights
    axes, centre = np.array([direction, (-direction[1], direction[0])]), weights @ kernel.points / weights.sum()
    along, across = axes @ (kernel.points - centre).T
    beyond = 0.5 + channels.KERNEL_INSET * height
    start, end = along.min() - beyond, along.max() + beyond
    steps = np.unique(((along - along.min()) / height).astype(int), return_inverse=True)[1]
    totals = np.bincount(steps, weights)
    by_step = np.array([np.bincount(steps, each * weights) / totals for each in (along, across, *kernel.values)])
    if kernel.span > OWN_SLOPE_SPAN and len(totals) > 3:
        middle = smooth_middle(by_step[0], by_step[1], start, end, height)
    else:
        middle = np.array([(start, 0), (end, 0)])
    # Where the letters stand off the fitted middle, as handwriting does, their reach is from their own.
    drops = by_step[1] - np.interp(by_step[0], *middle.T)
    whole = totals > 0.4 * totals.max()
    ascent, descent = (np.exp(by_step[3:5]) + np.array([-drops, drops]))[:, whole].max(1).tolist()
    traits = (by_step[7:] > 0) @ totals / totals.sum() * (end - start) / height
    score = float(weights @ weights / weights.sum())
    return TextLine(centre + middle @ axes, height, ascent, descent, score, Traits(*traits.tolist()))


def _borrowed_direction(kernel: Kernel, guides: Matrix) -> Matrix:
    """The direction of the nearest long line, turned by a quarter if its shape or the model clearly asks."""
    nearest = guides[np.hypot(*((guides[:, :2] - kernel.points[0]) * (0.3, 1)).T).argmin(), 2:]
    across, down = nearest
    turns = np.array([(across, down), (-down, across), (-across, -down), (down, -across)])
    agreement = turns @ kernel.direction
    if kernel.span > 2 and abs(kernel.axis() @ nearest) < 0.3:
        return np.asarray(turns[1 if agreement[1] > 0 else 3])
    return np.asarray(turns[next((each for each in (1, 3) if agreement[each] > CLEAR_DIRECTION), 0)])


def find_lines(maps: Maps) -> list[TextLine]:
    """The lines, in the pixels of the picture that was looked at."""
    kernels = list(_kernels(maps, maps.kernel > THRESHOLDS[0], 0, 0))
    lines = [_line(kernel, kernel.axis()) for kernel in kernels if kernel.span > OWN_SLOPE_SPAN]
    guides = np.array([(*line.centre, *line.direction) for line in lines if line.score > 0.6])
    if not len(guides):
        x, y = sum((kernel.direction * len(kernel.points) for kernel in kernels), np.array([1e-6, 0]))
        guides = np.array([(0, 0, x / math.hypot(x, y), y / math.hypot(x, y))])
    lines += [_line(kernel, _borrowed_direction(kernel, guides)) for kernel in kernels if kernel.span <= OWN_SLOPE_SPAN]
    return [line.moved(maps.to_picture) for line in lines]
