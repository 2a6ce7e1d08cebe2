"""Parts lines that run across the gap between two columns."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netra_desktop.detection.text_line import TextLine
from netra_desktop.document.sheet import Matrix

FEWEST_ROWS = 4
WIDEST_STEP = 9
"""The widest step from one row of a gutter to the next. It and the next are in letter heights."""
NARROWEST_COLUMN = 3.5
"""A list's numbers line up too, but belong with their items."""


class _Gap(NamedTuple):
    y: float
    left: float
    right: float
    number: int | None
    """The number of the line that it lies in. Rows that are already apart show where a gutter runs, too."""
    size: float


def _continues(above: _Gap, below: _Gap, boxes: Matrix) -> bool:
    left, right, size = max(above.left, below.left), min(above.right, below.right), above.size
    aligned = min(abs(above.left - below.left), abs(above.right - below.right)) < 0.5 * size
    if not (aligned and size < below.y - above.y < WIDEST_STEP * size and right - left > 0.7 * size):
        return False
    between = (boxes[:, 1] > above.y + size / 2) & (boxes[:, 3] < below.y - size / 2)
    return not (between & (boxes[:, 0] < left) & (boxes[:, 2] > right)).any()


def split_at_gutters(
    lines: Sequence[TextLine], spaces: Sequence[Sequence[tuple[float, float]]]
) -> dict[int, list[TextLine]]:
    """The parts of each line that a gutter crosses: a space with a straight edge, down through several rows."""
    boxes, gaps = np.reshape([line.box for line in lines], (-1, 4)), []
    for number, line in enumerate(lines):
        (x, _), (_, y), size = line.middle[0], line.centre, line.letter_height
        # Letters of even pitch line up from row to row too, but with many gaps that are all alike.
        if line.direction[0] > 0.9 and not line.is_boxed and len(spaces[number]) < max(2, line.span / 3.5):
            gaps += [_Gap(y, x + a, x + b, number, size) for a, b in spaces[number] if a > NARROWEST_COLUMN * size]
    if not gaps:
        return {}
    lefts, rights = np.array([gap[1:3] for gap in gaps]).T
    for line, (_, top, right, bottom) in zip(lines, boxes.tolist(), strict=True):
        y, size = (top + bottom) / 2, line.letter_height
        start = boxes[(boxes[:, 0] > right - size / 2) & (boxes[:, 1] < y) & (boxes[:, 3] > y), 0].min(initial=np.inf)
        if start < np.inf and ((lefts < start) & (rights > right)).any():
            gaps.append(_Gap(y, right - 0.4 * size, start + 0.4 * size, None, size))
    chains: list[list[_Gap]] = []
    for gap in sorted(gaps, key=lambda each: each.y):
        chain = next((each for each in reversed(chains) if _continues(each[-1], gap, boxes)), None)
        if chain is None:
            chains.append([gap])
        else:
            chain.append(gap)
    edges: dict[int, list[float]] = defaultdict(list)
    for gap in (gap for chain in chains if len(chain) >= FEWEST_ROWS for gap in chain):
        if gap.number is not None:
            edges[gap.number] += [each - lines[gap.number].middle[0, 0] for each in (gap.left, gap.right)]
    ends = {number: [0, *sorted(inner), lines[number].length] for number, inner in edges.items()}
    return {number: list(map(lines[number].between, own[::2], own[1::2])) for number, own in ends.items()}
