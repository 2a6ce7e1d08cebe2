"""Lines laid end to end, so that a network reads a whole batch in one pass with no padding."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from netra_desktop.document.images import Floats, Grey

# Wider than any one layer can see, so that a line reads the same whatever its neighbours.
GAP_FRAMES = 3
PIXELS_PER_FRAME = 8
TOKENS_PER_FRAME = 2


def spans_of(lengths: Iterable[int], columns_per_frame: int) -> list[tuple[int, int]]:
    """Each line's first frame, and the one after its last."""
    spans = []
    end = 0
    for length in lengths:
        start = end + GAP_FRAMES
        end = start - (-length // columns_per_frame)
        spans.append((start, end))
    return spans


def inside_of(spans: Sequence[tuple[int, int]], round_to: int = 1) -> Floats:
    """(frame, 1): zero between lines."""
    inside = np.zeros((-(-(spans[-1][1] + GAP_FRAMES) // round_to) * round_to, 1), np.float32)
    for start, end in spans:
        inside[start:end] = 1
    return inside


class Strip(NamedTuple):
    columns: Floats
    inside: Floats
    spans: list[tuple[int, int]]


def strip_of(lines: Sequence[Floats], columns_per_frame: int) -> Strip:
    spans = spans_of(map(len, lines), columns_per_frame)
    inside = inside_of(spans)
    columns = np.zeros((len(inside) * columns_per_frame, lines[0].shape[1]), np.float32)
    for line, (start, _) in zip(lines, spans, strict=True):
        columns[start * columns_per_frame :][: len(line)] = line
    return Strip(columns, inside, spans)


def ink_columns(line: Grey) -> Floats:
    """(column, row), with paper at zero like the gaps between lines."""
    return (255 - line.T).astype(np.float32) / np.float32(255)
