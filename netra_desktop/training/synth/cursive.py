"""Shapes that hands use and fonts lack. cursive.txt holds them."""

from functools import cache
from importlib.resources import files

import numpy as np

from netra_desktop.document.images import Floats
from netra_desktop.training.synth.strokes import Shape, shape_of


@cache
def _table() -> list[list[str]]:
    return [line.split(" ", 1) for line in (files(__package__) / "cursive.txt").read_text("utf-8").splitlines()[2:]]


def _curve(through: Floats) -> Floats:
    """A Catmull-Rom spline."""
    padded = np.concatenate([through[:1], through, through[-1:]])
    before, start, end, after = (padded[at : at + len(through) - 1, None] for at in range(4))
    t = np.linspace(0, 1, 6, dtype=np.float32)[:, None]
    bends = (2 * before - 5 * start + 4 * end - after) * t**2 + (3 * (start - end) + after - before) * t**3
    # A corner's two points must not make a loop between them.
    moves = (start != end).any(2, keepdims=True)
    return np.asarray(start + moves * ((end - before) * t + bends) / 2).reshape(-1, 2)


@cache
def cursive_shapes(piece: str) -> list[Shape]:
    def stroke(points: str) -> Floats:
        return _curve(np.array([point.split(",") for point in points.split()], np.float32) / np.float32(10))

    return [shape_of([stroke(each) for each in shape.split("|")]) for name, shape in _table() if name == piece]
