"""The handwriting reader: `swift`'s design, deeper, since hands vary more than fonts and lean more on context."""

from typing import cast

from torch import Tensor, nn
from torch.nn import functional

from netra_desktop.recognition.networks.head import ReadingHead
from netra_desktop.recognition.networks.swift import Swift, convolution


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(convolution(channels, channels, 1), convolution(channels, channels, 1)[:2])

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.layers(features))


class Handwriting(Swift):
    def _build(self, classes: int) -> None:
        self.trunk = nn.Sequential(convolution(4, 32, 1), convolution(32, 96, 2), Residual(96), convolution(96, 128, 2))
        self.blocks = nn.ModuleList(Residual(128) for _ in range(3))
        self.head = ReadingHead(classes, dropout=0, depth=8)

    def _features(self, squares: Tensor, inside: Tensor) -> Tensor:
        features = self.trunk(squares)
        inside = inside.reshape(-1).to(features.dtype)
        for block in self.blocks:
            # Together the blocks see past the gap between two lines.
            features = block(features * inside)
        return cast(Tensor, features)
