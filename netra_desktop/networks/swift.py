"""`swift`: the reading head on five small convolutions, at a twentieth of the cost of Netra's encoder."""

from typing import cast

import torch
from torch import Tensor, nn

from netra_desktop.networks.chunks import LINE_HEIGHT
from netra_desktop.networks.head import ReadingHead


def convolution(inputs: int, outputs: int, stride: int) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Swift(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            convolution(4, 32, 1),
            convolution(32, 64, 2),
            convolution(64, 64, 1),
            convolution(64, 128, 2),
            convolution(128, 128, 1),
        )
        self.head = ReadingHead(classes, dropout=0)
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def forward(self, columns: Tensor, inside: Tensor) -> Tensor:
        # Squares of four pixels become channels, which is quicker than a stride on one channel.
        squares = columns.reshape(-1, 2, LINE_HEIGHT // 2, 2).permute(2, 0, 1, 3).reshape(1, LINE_HEIGHT // 2, -1, 4)
        features = self.trunk(squares.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        # Going through a flat view keeps the gradient channels-last too, which batch norm needs to be quick.
        rows = features.reshape(-1).reshape(LINE_HEIGHT // 8, -1, 128)
        return cast(Tensor, self.head(rows.transpose(0, 1), inside))
