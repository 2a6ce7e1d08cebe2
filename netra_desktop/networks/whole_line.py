"""Netra's encoder, rearranged to read a whole line quickly on a CPU."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from netra_desktop.networks.chunks import CHUNK_TOKENS
from netra_desktop.networks.netra import ColumnExcitation, Encoder
from netra_desktop.networks.winograd import TiledConvolution, to_phases


def _gates(excitation: ColumnExcitation, features: Tensor) -> Tensor:
    narrow, widen = (layer for layer in excitation.fc if isinstance(layer, nn.Conv1d))
    hidden = functional.linear(features.mean(1, keepdim=True), narrow.weight[..., 0], narrow.bias).relu()
    return functional.linear(hidden, widen.weight[..., 0], widen.bias).sigmoid()


def _halved(excitation: ColumnExcitation, features: Tensor) -> Tensor:
    # Gates are positive, so they may come after the pooling, where there is less to scale.
    return torch.maximum(features[:, ::2], features[:, 1::2]) * _gates(excitation, features)


class WholeLineEncoder(nn.Module):
    def __init__(self, plain: Encoder) -> None:
        super().__init__()
        cnn = plain.cnn
        self.cnn, self.patch = cnn, plain.patch
        self.conv3, self.conv4 = (TiledConvolution(block[0], block[1], 12) for block in (cnn.conv3, cnn.conv4))
        self.conv5, self.conv6 = (TiledConvolution(block[0], block[1], 6) for block in (cnn.conv5, cnn.conv6))
        self.conv7 = TiledConvolution(cnn.conv7, cnn.bn7, 3)

    def forward(self, pixels: Tensor, windows: Tensor, inside: Tensor) -> Tensor:
        """The arrays of a `chunks.WholeLine` to (chunk, 32, 384) patch tokens."""
        cnn, projection = self.cnn, self.patch.proj
        # The first two layers have too few channels to gain from tiles.
        features = to_phases(functional.max_pool2d(cnn.conv2(functional.max_pool2d(cnn.conv1(pixels), 2)), 2))
        features = _halved(cnn.se3, self.conv4(self.conv3(features * inside) * inside))
        features = self.conv7(_halved(cnn.se4, self.conv6(self.conv5(features * inside) * inside)) * inside)
        columns = cnn.pool_rows @ (features * _gates(cnn.se5, features)).permute(2, 0, 1, 3).flatten(0, 1)
        # The published network pools the columns first. Both steps are linear, and this way there is less to project.
        projected = functional.linear(columns.flatten(1), projection.weight.transpose(1, 2).flatten(1), projection.bias)
        return cnn.pool_columns.T @ projected[windows] + self.patch.pos_emb[:CHUNK_TOKENS]
