"""Winograd's convolution, which gives the same sums with under a third of the multiplications.

Features are laid out as (phase, row, tile, channel), where column = tile * TILE + phase. That is the order in which
a layer makes them, so nothing is transposed between layers.
"""

from typing import cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import fuse_conv_bn_eval

from netra_desktop.networks.chunks import TILE

POINTS = TILE + 2


def _at_points(terms: int) -> Tensor:
    """Evaluates a polynomial. Evenly spread points magnify rounding least."""
    angles, powers = np.pi * np.arange(POINTS)[:, None] / POINTS, np.arange(terms)
    return torch.from_numpy(np.sin(angles) ** powers * np.cos(angles) ** powers[::-1]).float()


def to_phases(picture: Tensor) -> Tensor:
    """From (1, channel, row, column)."""
    _, channels, rows, _ = picture.shape
    return picture.permute(0, 2, 3, 1).reshape(rows, -1, TILE, channels).permute(2, 0, 1, 3)


class TiledConvolution(nn.Module):
    """A 3 by 3 convolution with its batch norm and ReLU, for pictures of one height. It cannot be trained."""

    def __init__(self, convolution: nn.Module, norm: nn.Module, rows: int) -> None:
        super().__init__()
        fused = fuse_conv_bn_eval(cast(nn.Conv2d, convolution), cast(nn.BatchNorm2d, norm))
        self.rows, (self.outputs, self.inputs) = rows, fused.weight.shape[:2]
        self.across, self.back_across = _at_points(POINTS).inverse().T, _at_points(TILE).T
        # Padding the rows and cutting them into tiles is part of the same product.
        tiles = torch.eye(rows + 2)[:, 1:-1].unfold(0, POINTS, TILE)
        self.down = torch.einsum("pk,trk->ptr", self.across, tiles).flatten(0, 1)
        self.back_down = torch.einsum("kp,st->skpt", self.back_across, torch.eye(len(tiles))).reshape(rows, -1)
        kernels = torch.einsum("px,qy,oiyx->pqio", _at_points(3), _at_points(3), fused.weight.detach())
        self.kernels = nn.ParameterList(kernel.contiguous() for kernel in kernels.flatten(0, 1))
        self.bias = nn.Parameter(cast(Tensor, fused.bias))

    def forward(self, features: Tensor) -> Tensor:
        before = functional.pad(features[-1:, :, :-1], (0, 0, 1, 0))
        after = functional.pad(features[:1, :, 1:], (0, 0, 0, 1))
        spread = self.across @ torch.cat([before, features, after]).reshape(POINTS, -1)
        spread = (self.down @ spread.reshape(POINTS, self.rows, -1)).reshape(POINTS**2, -1, self.inputs)
        # One product for each point, so that each gets its own range in int8.
        products = torch.cat([each @ kernel for each, kernel in zip(spread.split(1), self.kernels, strict=True)])
        sums = self.back_across @ (self.back_down @ products.reshape(POINTS, len(self.down), -1)).reshape(POINTS, -1)
        return functional.relu(sums.reshape(TILE, self.rows, -1, self.outputs) + self.bias)
