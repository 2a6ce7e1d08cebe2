"""ResNet, BiGRU and CTC. Attribute names follow the published checkpoints, so that they load strictly."""

from typing import cast

from torch import Tensor, nn
from torch.nn import functional

from netra_desktop.networks.recurrent import in_full_precision


class Residual(nn.Module):
    def __init__(self, inputs: int, outputs: int, stride: tuple[int, int] = (1, 1)) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs)
        self.conv2, self.bn2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False), nn.BatchNorm2d(outputs)
        self.downsample = nn.Sequential()
        if inputs != outputs:
            self.downsample = nn.Sequential(nn.Conv2d(inputs, outputs, 1, stride, bias=False), nn.BatchNorm2d(outputs))
        # Each block starts as the identity, which makes the first steps far quicker to learn from.
        nn.init.zeros_(self.bn2.weight)

    def forward(self, features: Tensor) -> Tensor:
        inner = functional.relu(self.bn1(self.conv1(features)))
        return functional.relu(self.downsample(features) + self.bn2(self.conv2(inner)))


def _stage(inputs: int, outputs: int, stride: tuple[int, int], blocks: int) -> nn.Sequential:
    return nn.Sequential(Residual(inputs, outputs, stride), *(Residual(outputs, outputs) for _ in range(blocks - 1)))


class Crnn(nn.Module):
    def __init__(self, classes: int, blocks: tuple[int, int, int, int]) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            nn.Conv2d(1, 64, 7, 2, 3, bias=False),
            nn.BatchNorm2d(64),
            nn.ReLU(),
            nn.MaxPool2d(3, 2, 1),
            _stage(64, 64, (1, 1), blocks[0]),
            _stage(64, 128, (2, 2), blocks[1]),
        )
        self.layer3, self.layer4 = _stage(128, 256, (2, 1), blocks[2]), _stage(256, 512, (2, 1), blocks[3])
        self.bigru = nn.GRU(512, 256, num_layers=2, dropout=0.2, bidirectional=True, batch_first=True)
        self.fc = nn.Linear(512, classes)

    def forward(self, lines: Tensor) -> Tensor:
        """(line, 1, 64, width) in [-1, 1] to log-probabilities (line, width / 8, class)."""
        columns = self.layer4(self.layer3(self.stem(lines))).mean(2).transpose(1, 2)
        return cast(Tensor, self.fc(in_full_precision(self.bigru, columns)).float().log_softmax(-1))
