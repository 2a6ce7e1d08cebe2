"""Recurrent layers under mixed precision."""

from typing import cast

import torch
from torch import Tensor, nn


def in_full_precision(layer: nn.RNNBase, steps: Tensor) -> Tensor:
    """Its outputs. Under any autocast cuDNN would use float16, whose gradients vanish without a scaler."""
    with torch.autocast(steps.device.type, enabled=False):
        return cast(Tensor, layer(steps.float())[0])
