"""The mapping between a page as it came and the same page upright and square."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netra_desktop.document.geometry import Box, Quad, as_quad, between, quarter_turns, size_of, turned

Matrix = NDArray[np.float64]


def homography(source: Quad, target: Quad) -> Matrix:
    rows = [
        row
        for (x, y), (u, v) in zip(source, target, strict=True)
        for row in ((x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y))
    ]
    return np.append(np.linalg.solve(np.array(rows, float), np.array(target, float).ravel()), 1).reshape(3, 3)


def project(matrix: Matrix, points: ArrayLike) -> Matrix:
    moved: Matrix = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    return moved[..., :2] / moved[..., 2:]


def is_convex(quad: Quad) -> bool:
    """True when the corners run clockwise round an area of some size."""
    sides = np.roll(quad, -1, 0) - np.array(quad)
    following = np.roll(sides, -1, 0)
    return bool((sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0] > 25).all())


class Sheet:
    def __init__(self, corners: Quad) -> None:
        self.corners = corners
        self.width, self.height = size_of(corners)

    @cached_property
    def to_upright(self) -> Matrix:
        return homography(self.corners, Box(0, 0, self.width, self.height).quad)

    @cached_property
    def to_source(self) -> Matrix:
        return np.linalg.inv(self.to_upright).astype(np.float64)

    def upright(self, quad: Quad) -> Quad:
        return as_quad(project(self.to_upright, quad))

    def source(self, quad: Iterable[Iterable[float]]) -> Quad:
        return as_quad(project(self.to_source, as_quad(quad)))

    def box(self, quad: Quad) -> Box:
        """A level box of the line's own height, which a slant does not make taller. A sideways line's outline."""
        a, b, c, d = upright = self.upright(quad)
        outline = Box.around(upright)
        top, bottom = sorted((between(a, b, 0.5)[1], between(d, c, 0.5)[1]))
        return (
            outline._replace(top=top, bottom=bottom)
            if bottom - top > 1 and quarter_turns(upright) % 2 == 0
            else outline
        )

    def turned_for(self, quad: Quad) -> "Sheet":
        """This sheet, turned so that `quad` reads from left to right."""
        quarters = quarter_turns(self.upright(quad))
        return Sheet(turned(self.corners, quarters)) if quarters else self
