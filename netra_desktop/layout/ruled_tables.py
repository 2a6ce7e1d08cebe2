"""The cells of ruled tables, from rules that are level or plumb. Old copies break their rules, and lose some."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from netra_desktop.document.geometry import Box
from netra_desktop.document.sheet import Matrix
from netra_desktop.layout.items import GridCell

REACH = 1.2
"""The widest gap between rules that meet. It and the next two are in letter heights."""
NARROWEST_CELL = 1.0
WIDEST_BREAK = 12
"""The widest gap between two halves of a table whose rules have faded in the middle."""
LEAST_DRAWN = 0.35
"""The share of a cell's side that must be ruled."""


def _networks(boxes: Matrix, reach: float) -> list[list[int]]:
    """The groups of rules that meet."""
    overlaps = (boxes[:, None, :2] < boxes[:, 2:] + reach) & (boxes[:, None, 2:] > boxes[:, :2] - reach)
    meets = overlaps[..., 0] & overlaps[..., 1]
    groups, left = [], set(range(len(boxes)))
    while left:
        group = [left.pop()]
        for member in group:
            near = left & set(np.flatnonzero(meets[member]).tolist())
            group += near
            left -= near
        groups.append(group)
    return groups


def _with_halves_joined(groups: Sequence[list[int]], boxes: Matrix, letter_height: float) -> list[list[int]]:
    def outline(group: list[int]) -> Box:
        return Box(*boxes[group, :2].min(0), *boxes[group, 2:].max(0))

    joined: list[list[int]] = []
    for group in sorted(groups, key=lambda each: -outline(each).height):
        box = outline(group)
        for earlier in joined:
            other = outline(earlier)
            beside = (
                box.shared_height(other) > 0.7 * other.height
                and box.shared_width(other) > -WIDEST_BREAK * letter_height
            )
            if beside or other.holds(box.centre):
                earlier += group
                break
        else:
            joined.append(list(group))
    return joined


def _lines(rules: Matrix, low: float, high: float, letter_height: float) -> tuple[list[float], list[Matrix]]:
    """Where the grid's lines lie, and the stretches of each that are drawn. `rules` is (rule, [place, start, end]).

    A table may be open at its sides, or run on to the next page, so its outline counts too.
    """
    rules = rules[rules[:, 0].argsort()]
    breaks = np.flatnonzero(np.diff(rules[:, 0]) > NARROWEST_CELL * letter_height) + 1
    groups = [each for each in np.split(rules, breaks) if (each[:, 2] - each[:, 1]).sum() > 2 * letter_height]
    places = [float(np.average(each[:, 0], weights=each[:, 2] - each[:, 1])) for each in groups]
    drawn = [each[:, 1:] for each in groups]
    if not places or places[0] - low > 2 * letter_height:
        places, drawn = [low, *places], [rules[:0, 1:], *drawn]
    if high - places[-1] > 2 * letter_height:
        places, drawn = [*places, high], [*drawn, rules[:0, 1:]]
    return places, drawn


def _ruled_sides(drawn: Sequence[Matrix], crossings: Sequence[float]) -> NDArray[np.bool_]:
    """(line, step): whether each line is drawn between each two that cross it."""
    starts, ends = np.array(list(pairwise(crossings))).T
    lengths = [(np.minimum(each[:, 1:], ends) - np.maximum(each[:, :1], starts)).clip(0).sum(0) for each in drawn]
    return np.asarray(np.array(lengths) > LEAST_DRAWN * (ends - starts))


def _cells(boxes: Matrix, letter_height: float) -> Iterator[GridCell]:
    left, top, right, bottom = boxes.T
    is_level = right - left > bottom - top
    uprights, levels = np.stack([(left + right) / 2, top, bottom], 1), np.stack([(top + bottom) / 2, left, right], 1)
    xs, down = _lines(uprights[~is_level], left.min(), right.max(), letter_height)
    ys, across = _lines(levels[is_level], top.min(), bottom.max(), letter_height)
    if len(xs) < 3 or len(ys) < 2:
        return
    walls, floors = _ruled_sides(down, ys).T, _ruled_sides(across, xs)
    taken = np.zeros((len(ys) - 1, len(xs) - 1), bool)
    for row, column in product(*map(range, taken.shape)):
        if taken[row, column]:
            continue
        end, foot = column + 1, row + 1
        while end < taken.shape[1] and not (walls[row, end] or taken[row, end]):
            end += 1
        while foot < len(taken) and not (floors[foot, column:end].any() or walls[foot, column + 1 : end].any()):
            foot += 1
        taken[row:foot, column:end] = True
        yield GridCell(Box(xs[column], ys[row], xs[end], ys[foot]), row, column, foot - row, end - column)


def find_grids(rules: Matrix, letter_height: float) -> list[list[GridCell]]:
    """`rules` is (rule, end, 2). A grid has two columns or more."""
    boxes = np.hstack([rules.min(1), rules.max(1)])
    groups = _with_halves_joined(_networks(boxes, REACH * letter_height), boxes, letter_height)
    grids = [list(_cells(boxes[group], letter_height)) for group in groups if len(group) >= 3]
    return [grid for grid in grids if any(cell.column for cell in grid)]
