"""Ruled tables, from the spaces that rules enclose."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from netra_desktop.detection.ink import Ink, morph
from netra_desktop.document.geometry import Box


class GridCell(NamedTuple):
    box: Box
    row: int
    column: int
    rows: int
    columns: int


def _starts(edges: Iterable[float], tolerance: float) -> list[float]:
    ordered = sorted(edges)
    return [edge for before, edge in zip([-np.inf, *ordered], ordered, strict=False) if edge - before > tolerance]


def _grid(cells: Sequence[Box], body: float) -> list[GridCell]:
    lefts, tops = _starts((cell.left for cell in cells), body), _starts((cell.top for cell in cells), 0.7 * body)
    grid, taken = [], set[tuple[int, int]]()
    for cell in sorted(cells, key=lambda each: each.width * each.height):
        row, column = bisect(tops, cell.top) - 1, bisect(lefts, cell.left) - 1
        rows, columns = (
            max(bisect(tops, cell.bottom - body) - row, 1),
            max(bisect(lefts, cell.right - body) - column, 1),
        )
        places = {(row + down, column + across) for down in range(rows) for across in range(columns)}
        if not places & taken:
            grid.append(GridCell(cell, row, column, rows, columns))
            taken |= places
    return sorted(grid, key=lambda cell: (cell.row, cell.column))


def find_tables(ink: Ink, lines: Sequence[Box]) -> list[list[GridCell]]:
    if not ink.upright_rules:
        return []
    # Old copies break their rules.
    rules = morph(ink.rules, cv2.MORPH_CLOSE, ink.body, 1) | morph(ink.rules, cv2.MORPH_CLOSE, 1, ink.body)
    contours, links = cv2.findContours(morph(rules, cv2.MORPH_DILATE, 3, 3), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    by_frame: dict[int, list[Box]] = {}
    for contour, (_, _, _, frame) in zip(contours, links[0].tolist(), strict=True):
        x, y, width, height = cv2.boundingRect(contour)
        if frame >= 0 and min(width, height) > ink.body and cv2.contourArea(contour) > 0.7 * width * height:
            by_frame.setdefault(frame, []).append(Box(x - 2, y - 2, x + width + 2, y + height + 2))
    grids = (_grid(cells, ink.body) for cells in by_frame.values())
    return [
        grid
        for grid in grids
        if any(cell.column for cell in grid)
        and sum(any(cell.box.holds(line.centre) for line in lines) for cell in grid) >= 3
    ]
