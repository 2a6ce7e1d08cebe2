"""The page model: a small U-Net that finds lines, rules and regions."""

from itertools import pairwise
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

CHANNELS = 34
WIDTHS = (32, 64, 96, 128)
"""At a quarter of the page's size, an eighth, and so on."""
DILATIONS = ((1,), (1, 1), (1, 2), (1, 2, 4))
"""Together they let it see about 700 pixels: a table's columns, a whole seal, a title's letters."""


def _convolution(inputs: int, outputs: int, side: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    padding = dilation * ((side - 1) // 2)
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, side, stride, padding, dilation, bias=False), nn.BatchNorm2d(outputs)
    )


class Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.convolution = _convolution(width, width, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.convolution(features))


class PageNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(_convolution(3, 16, 4, 2), nn.ReLU())
        self.down = nn.ModuleList(
            nn.Sequential(
                _convolution(before, width, stride=2), nn.ReLU(), *(Residual(width, each) for each in dilations)
            )
            for before, width, dilations in zip((16, *WIDTHS), WIDTHS, DILATIONS, strict=False)
        )
        self.narrow = nn.ModuleList(_convolution(wider, width, 1) for width, wider in pairwise(WIDTHS))
        self.up = nn.ModuleList(Residual(width) for width in WIDTHS[:-1])
        self.widen = nn.Sequential(_convolution(WIDTHS[0], 48), nn.ReLU())
        self.out = nn.Conv2d(48, CHANNELS, 1)
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def forward(self, pixels: Tensor) -> Tensor:
        """(page, RGB, height, width) in [-1, 1], to the channels of `detection.channels` at a quarter of the size."""
        features, levels = self.stem(pixels), []
        for stage in self.down:
            features = stage(features)
            levels.append(features)
        for level in reversed(range(len(self.up))):
            coarse = functional.interpolate(self.narrow[level](features), scale_factor=2.0)
            features = self.up[level](levels[level] + coarse)
        return cast(Tensor, self.out(self.widen(features)))
