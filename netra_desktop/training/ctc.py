"""CTC over a batch of lines."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from netra_desktop.models.alphabet import BLANK
from netra_desktop.networks.strip import inside_of, spans_of

# Each new shape makes the CPU's convolution library plan afresh.
STRIP_ROUNDING = 64


class Scored(NamedTuple):
    scores: Tensor
    """(slot, line, class)."""
    lengths: Tensor

    def loss(self, targets: Sequence[Sequence[int]]) -> Tensor:
        """The CTC loss, averaged over the targets' symbols."""
        flat = np.fromiter(chain.from_iterable(targets), np.int64)
        counts = torch.tensor([len(target) for target in targets])
        # Apple's GPUs have no CTC.
        scores = self.scores.cpu() if self.scores.is_mps else self.scores
        total = functional.ctc_loss(
            scores, upload(flat, scores.device), self.lengths, counts, reduction="sum", zero_infinity=True
        )
        return total / max(len(flat), 1)

    def best_paths(self) -> list[list[int]]:
        paths = (
            path[:length].unique_consecutive().tolist()
            for path, length in zip(self.scores.argmax(2).T.cpu(), self.lengths, strict=True)
        )
        return [[symbol for symbol in path if symbol != BLANK] for path in paths]


def score_strip(network: nn.Module, lines: Sequence[Tensor], per_frame: int) -> Scored:
    device = next(network.parameters()).device
    spans = spans_of(map(len, lines), per_frame)
    inside = torch.from_numpy(inside_of(spans, STRIP_ROUNDING)).to(device)
    taken = torch.cat(
        [start * per_frame + torch.arange(len(line)) for line, (start, _) in zip(lines, spans, strict=True)]
    )
    joined = torch.cat(list(lines)).to(device)
    scores = network(
        joined.new_zeros(len(inside) * per_frame, joined.shape[1]).index_copy_(0, taken.to(device), joined), inside
    )
    return by_line(scores, spans)


def upload(array: NDArray[Any], device: torch.device) -> Tensor:
    """The array as a tensor on `device`, without waiting for the work that a GPU has in hand."""
    tensor = torch.from_numpy(array)
    return tensor.pin_memory().to(device, non_blocking=True) if device.type == "cuda" else tensor.to(device)


def by_line(scores: Tensor, spans: Sequence[tuple[int, int]]) -> Scored:
    """Each line's scores, cut from a strip's (frame, slot, class)."""
    starts, ends = (np.array(spans, np.int64) * scores.shape[1]).T
    scores = scores.flatten(0, 1)
    places = np.minimum(starts + np.arange((ends - starts).max())[:, None], len(scores) - 1)
    taken = scores.index_select(0, upload(places.ravel(), scores.device))
    return Scored(taken.unflatten(0, places.shape), torch.from_numpy(ends - starts))
