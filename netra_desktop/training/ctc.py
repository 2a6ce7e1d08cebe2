"""CTC over a batch of lines."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from netra_desktop.recognition.alphabet import BLANK
from netra_desktop.recognition.strip import inside_of, spans_of

# Each new shape makes the CPU's convolution library plan afresh.
STRIP_ROUNDING = 64


class Scored(NamedTuple):
    scores: Tensor
    """(slot, line, class)."""
    lengths: Tensor

    def loss(self, targets: Sequence[list[int]]) -> Tensor:
        """For each symbol."""
        flat = torch.tensor([symbol for target in targets for symbol in target], dtype=torch.long)
        counts = torch.tensor([len(target) for target in targets])
        # Apple's GPUs have no CTC.
        scores = self.scores.cpu() if self.scores.is_mps else self.scores
        total = functional.ctc_loss(
            scores, flat.to(scores.device), self.lengths, counts, reduction="sum", zero_infinity=True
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
    starts, ends = (torch.tensor(spans) * scores.shape[1]).T
    scores = scores.flatten(0, 1)
    places = (starts + torch.arange(int((ends - starts).max()))[:, None]).clamp(max=len(scores) - 1)
    return Scored(scores.index_select(0, places.flatten().to(device)).unflatten(0, places.shape), ends - starts)
