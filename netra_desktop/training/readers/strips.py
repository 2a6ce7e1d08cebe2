"""Many lines as one strip of a fixed length, so that a GPU plans its convolutions once."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from netra_desktop.networks.chunks import LINE_HEIGHT
from netra_desktop.networks.strip import GAP_FRAMES, PIXELS_PER_FRAME, inside_of, spans_of
from netra_desktop.training.ctc import upload
from netra_desktop.training.readers.line_pool import Line


class Batch(NamedTuple):
    lines: Sequence[Line]
    spans: list[tuple[int, int]]
    columns: Tensor
    inside: Tensor


def _batch_of(lines: Sequence[Line], frames: int, device: torch.device) -> Batch:
    spans = spans_of((len(line.columns) for line in lines), PIXELS_PER_FRAME)
    inside = inside_of(spans, frames)
    columns = np.zeros((len(inside) * PIXELS_PER_FRAME, LINE_HEIGHT), np.uint8)
    for line, (start, _) in zip(lines, spans, strict=True):
        columns[start * PIXELS_PER_FRAME :][: len(line.columns)] = line.columns
    return Batch(lines, spans, upload(columns, device) / 255, upload(inside, device))


def batches(lines: Iterable[Line], frames: int, device: torch.device) -> Iterator[Batch]:
    taken: list[Line] = []
    used = GAP_FRAMES
    for line in lines:
        needed = GAP_FRAMES - (-len(line.columns) // PIXELS_PER_FRAME)
        if taken and used + needed > frames:
            yield _batch_of(taken, frames, device)
            taken, used = [], GAP_FRAMES
        taken.append(line)
        used += needed
    if taken:
        yield _batch_of(taken, frames, device)
