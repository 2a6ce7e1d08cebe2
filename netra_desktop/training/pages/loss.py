"""How wrong the page model is about a batch."""

import torch
from torch import Tensor
from torch.nn import functional

from netra_desktop.detection import channels
from netra_desktop.training.pages.batches import Batch
from netra_desktop.training.pages.targets import CERTAIN, UNKNOWN


def _mask_loss(logits: Tensor, mask: Tensor, weight: float) -> Tensor:
    """Cross entropy, and Dice for each example and channel, by which a lone digit on an empty page still counts."""
    known = mask.permute(0, 3, 1, 2) != UNKNOWN
    target = mask.permute(0, 3, 1, 2) / CERTAIN * known
    entropy = (functional.binary_cross_entropy_with_logits(logits, target, reduction="none") * known).mean()
    said = logits.sigmoid() * known
    dice = ((said - target) ** 2).sum((2, 3)) / ((said**2 + target**2).sum((2, 3)) + 200)
    return weight * entropy + dice.mean()


def losses(output: Tensor, batch: Batch) -> dict[str, Tensor]:
    output = output.float()
    values = batch.line_values.permute(0, 3, 1, 2).float()
    known, values = ~values.isnan(), values.nan_to_num()
    said = output[:, channels.LINE_VALUES]
    wrong = torch.cat(
        [
            functional.smooth_l1_loss(said[:, :5], values[:, :5], reduction="none", beta=0.05),
            functional.binary_cross_entropy_with_logits(said[:, 5:], values[:, 5:], reduction="none"),
        ],
        1,
    )
    by_channel = (wrong * known).sum((0, 2, 3)) / known.sum((0, 2, 3)).clamp(min=1)
    return {
        "kernel": 3 * _mask_loss(functional.pixel_shuffle(output[:, channels.KERNEL], 4), batch.kernel, 10),
        "rule": _mask_loss(functional.pixel_shuffle(output[:, channels.RULE], 2), batch.rule, 10),
        "regions": _mask_loss(output[:, channels.REGIONS], batch.regions, 8),
        "sizes": 1.5 * by_channel[:3].sum(),
        "direction": 0.7 * by_channel[3:5].sum(),
        "traits": 2.5 * by_channel[5:].sum(),
    }
