"""Cuts a line into pieces short enough that the decoder neither stutters nor skips."""

from typing import NamedTuple

import numpy as np

from netra_desktop.document.images import Grey
from netra_desktop.networks.chunks import LINE_HEIGHT

SHORTEST, LONGEST = 4 * LINE_HEIGHT, 9 * LINE_HEIGHT
SPACE_WIDTH = 8


class Piece(NamedTuple):
    left: int
    right: int
    spaced: bool
    """Whether a space follows; most gaps fall inside a word."""


def cut_at_gaps(levelled: Grey) -> list[Piece]:
    """Each cut is at the widest gap in reach or, where the ink never breaks, at its thinnest."""
    ink = (levelled < 128).sum(0)
    edges = np.flatnonzero(np.diff(np.concatenate([[0], ink == 0, [0]]))).reshape(-1, 2)
    pieces, left, width = [], 0, levelled.shape[1]
    while width - left > LONGEST:
        low, high = left + SHORTEST, min(left + LONGEST, width - 2 * LINE_HEIGHT)
        gaps = [(end - start, (start + end) // 2) for start, end in edges.tolist() if low <= (start + end) // 2 <= high]
        gap, cut = max(gaps, default=(0, low + int(ink[low:high].argmin())))
        pieces.append(Piece(left, cut, gap >= SPACE_WIDTH))
        left = cut
    return [*pieces, Piece(left, width, False)]
