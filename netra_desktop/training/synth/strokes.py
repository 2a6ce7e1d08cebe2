"""A font's glyphs as the paths that a pen would take."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import cv2
import numpy as np

from netra_desktop.document.images import Floats, Grey
from netra_desktop.imaging.warp import resized
from netra_desktop.training.synth.fonts import LETTER_HEIGHT, Font

ZOOM = 2
STEP = 0.07
"""Between a stroke's points, in letter heights."""
SHORTEST_BRANCH = 0.13 * ZOOM * LETTER_HEIGHT
"""Thinning leaves shorter ones at corners and serifs."""

HOOK = 1.3
"""The least turn, in radians, at the end of a stroke that ends in a hook."""
SAMPLE_ROWS = 5
"""A sample of a word is this many letter heights tall, and its letters stand in the middle one."""

Pixel = tuple[int, int]
# Clockwise from north.
_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_NEIGHBOUR_BITS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)


@dataclass(frozen=True, eq=False)
class Shape:
    points: Floats
    """(point, xy) in letter heights from the glyph's origin, with y upward: one stroke after another."""
    lengths: list[int]
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def through(cls, points: Floats, lengths: list[int]) -> "Shape":
        return cls(points, lengths, *points.min(0).tolist(), *points.max(0).tolist())

    @property
    def strokes(self) -> list[Floats]:
        return np.split(self.points, np.cumsum(self.lengths)[:-1])

    @cached_property
    def body(self) -> tuple[float, float]:
        """Left and right, without what reaches over or under the letters beside it."""
        x, y = self.points.T
        level = x[(y > 0.1) & (y < 1.05)]
        return (float(level.min()), float(level.max())) if len(level) else (self.left, self.right)

    def scaled(self, across: float, up: float) -> "Shape":
        return Shape.through(self.points * np.array((across, up), np.float32), self.lengths)

    def upright(self, slant: float) -> "Shape":
        return Shape.through(self.points @ np.array([[1, 0], [-slant, 1]], np.float32), self.lengths)

    def deepened(self, reach: float) -> "Shape":
        """With what lies below the baseline `reach` times as long."""
        points = self.points.copy()
        points[points[:, 1] < 0, 1] *= reach
        return Shape.through(points, self.lengths)

    def above(self, level: float) -> "Shape":
        kept = [high for stroke in self.strokes if len(high := stroke[stroke[:, 1] > level]) > 1]
        return Shape.through(np.concatenate(kept), [len(each) for each in kept]) if kept else self


def shape_of(strokes: list[Floats]) -> Shape:
    """With the points spread evenly along each stroke."""
    even = []
    for stroke in strokes:
        along = np.concatenate([[0], np.hypot(*np.diff(stroke, axis=0).T).cumsum()])
        at = np.linspace(0, along[-1], 2 + int(along[-1] / STEP))
        even.append(np.stack([np.interp(at, along, axis) for axis in stroke.T], 1))
    return Shape.through(np.concatenate(even, dtype=np.float32), [len(each) for each in even])


def _curl_end(stroke: Floats) -> Floats:
    if len(stroke) < 9:
        return stroke
    steps = np.diff(stroke[-6:] @ np.array((1, 1j)))
    turn = float(np.angle(steps[1:] * steps[:-1].conj()).sum())
    if abs(turn) < HOOK:
        return stroke
    onward = (steps[-1] * np.cumprod(np.full(5, 0.95 * np.exp(0.75j * np.sign(turn))))).cumsum()
    return np.concatenate([stroke, stroke[-1] + np.stack([onward.real, onward.imag], 1)], dtype=np.float32)


@cache
def curled(shape: Shape) -> Shape:
    """With each hook carried on into a loop, as children are taught to begin a letter."""
    strokes = [_curl_end(_curl_end(stroke)[::-1])[::-1] for stroke in shape.strokes]
    return Shape.through(np.concatenate(strokes), [len(each) for each in strokes])


def _stays(neighbours: int, turn: int) -> bool:
    """The rule of Guo and Hall (1989). Its second pass is the first, turned half round."""
    n, ne, e, se, s, sw, w, nw = (bool(neighbours >> (bit + turn) % 8 & 1) for bit in range(8))
    crossings = sum(not side and (a or b) for side, a, b in ((n, ne, e), (e, se, s), (s, sw, w), (w, nw, n)))
    pairs = min((nw or n) + (ne or e) + (se or s) + (sw or w), (n or ne) + (e or se) + (s or sw) + (w or nw))
    return not (crossings == 1 and 2 <= pairs <= 3 and not ((s or sw or not nw) and w))


_PASSES = [np.array([_stays(neighbours, turn) for neighbours in range(256)], np.uint8) for turn in (0, 4)]


def _thin(coverage: Grey) -> Grey:
    ink, count = np.pad(coverage > 90, 1).astype(np.uint8), -1
    while count != (count := cv2.countNonZero(ink)):
        for table in _PASSES:
            ink &= table[np.asarray(cv2.filter2D(ink, -1, _NEIGHBOUR_BITS, borderType=cv2.BORDER_CONSTANT), np.uint8)]
    return ink[1:-1, 1:-1]


def _beside(pixel: Pixel, among: set[Pixel]) -> list[Pixel]:
    return [near for dx, dy in _AROUND if (near := (pixel[0] + dx, pixel[1] + dy)) in among]


def _walk(start: Pixel, left: set[Pixel]) -> list[Pixel]:
    """Takes pixels from `left`, going as straight as it can at each fork."""
    path = [start]
    left.remove(start)
    while choices := _beside(path[-1], left):
        (x, y), (back_x, back_y) = path[-1], path[-min(6, len(path))]
        path.append(max(choices, key=lambda to: (to[0] - x) * (x - back_x) + (to[1] - y) * (y - back_y)))
        left.remove(path[-1])
    return path


def _trace(skeleton: Grey) -> list[list[Pixel]]:
    ordered: list[Pixel] = [(x, y) for x, y in np.argwhere(skeleton.T).tolist()]
    left, drawn, paths = set(ordered), set[Pixel](), []
    tips = [pixel for pixel in ordered if len(_beside(pixel, left)) < 2]
    for start in (pixel for pixel in tips + ordered if pixel in left):
        path = _walk(start, left)
        before, after = _beside(path[0], drawn)[:1], _beside(path[-1], drawn | set(path[:-3]))[:1]
        if len(path) >= SHORTEST_BRANCH or not (before or after):
            paths.append(before + path + after)
        drawn.update(path)
    return paths


def _skeleton(coverage: Grey, left: int, top: int) -> Shape | None:
    paths = _trace(_thin(coverage)) if coverage.size else []
    strokes = [((np.array(path) * (1, -1) + (left, top)) / (ZOOM * LETTER_HEIGHT)).astype(np.float32) for path in paths]
    for stroke in (stroke for stroke in strokes for _ in range(2)):
        # The steps between pixels would show as a tremor.
        stroke[1:-1] = (stroke[:-2] + stroke[1:-1] + stroke[2:]) / 3
    return shape_of(strokes) if strokes else None


@cache
def skeleton_of(font: Font, index: int) -> Shape | None:
    return _skeleton(*font.glyph(index, ZOOM))


def skeleton_of_sample(coverage: Grey, height: float | None) -> Shape | None:
    """The skeleton of real writing. A digit is made `height` letter heights tall and stood on the baseline."""
    # Ink that has spread closes loops, so only its core counts.
    coverage = np.asarray(cv2.subtract(coverage, np.full_like(coverage, 50)), np.uint8)
    if height is None:
        unit = ZOOM * LETTER_HEIGHT
        return _skeleton(resized(coverage, SAMPLE_ROWS * unit / len(coverage)), 0, (SAMPLE_ROWS + 1) * unit // 2)
    left, top, width, rows = cv2.boundingRect((coverage > 78).astype(np.uint8))
    sized = resized(coverage[top : top + rows, left : left + width], height * ZOOM * LETTER_HEIGHT / rows)
    return _skeleton(sized, 0, len(sized))


class Build(NamedTuple):
    stroke: float
    """Its width, in letter heights."""
    slant: float


@cache
def build_of(font: Font) -> Build:
    coverage = font.glyph(font.index_of("ប" if font.is_khmer else "H"), ZOOM).coverage
    moments, length = cv2.moments(coverage), max(cv2.countNonZero(_thin(coverage)), 1)
    return Build(moments["m00"] / 255 / length / (ZOOM * LETTER_HEIGHT), -moments["mu11"] / moments["mu02"])
