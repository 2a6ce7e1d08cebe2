"""Netra's frozen encoder over a whole strip. Each line gets the tokens that it would get alone on a CPU."""

from pathlib import Path
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import fuse_conv_bn_eval

from netra_desktop.networks.chunks import CHUNK_TOKENS, GAP, TILE, chunk_count, side_by_side, stitching
from netra_desktop.networks.netra import WIDTH, Encoder
from netra_desktop.networks.strip import TOKENS_PER_FRAME, inside_of, spans_of, strip_of
from netra_desktop.recognition.encoder import LineEncoder
from netra_desktop.runtime.devices import Device, Part
from netra_desktop.runtime.engine import Engine
from netra_desktop.runtime.parts import load_part
from netra_desktop.training.ctc import STRIP_ROUNDING, upload
from netra_desktop.training.readers.strips import Batch

INT8_ERROR = 0.025
"""The spread of the CPU's int8 tokens around the exact ones. They have no bias to speak of."""

WIDTH_ROUNDING = 700 * GAP
"""Pixels. A GPU plans its convolutions again for each new width."""


class CpuEncoder(nn.Module):
    """The int8 graph that reading uses, which is also the quickest here."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._encode = LineEncoder(folder, Engine(Device.CPU, torch.get_num_threads()))

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, list[tuple[int, int]]]:
        tokens, inside, spans = strip_of(self._encode([255 - line.columns.T for line in batch.lines]), TOKENS_PER_FRAME)
        spare = -len(inside) % STRIP_ROUNDING
        tokens, inside = np.pad(tokens, ((0, spare * TOKENS_PER_FRAME), (0, 0))), np.pad(inside, ((0, spare), (0, 0)))
        return torch.from_numpy(tokens), torch.from_numpy(inside), spans


class StripEncoder(nn.Module):
    def __init__(self, plain: Encoder) -> None:
        super().__init__()
        cnn = self.cnn = plain.cnn
        self.patch = plain.patch
        pairs = [(block[0], block[1]) for block in (cnn.conv1, cnn.conv2, cnn.conv3, cnn.conv4, cnn.conv5, cnn.conv6)]
        self.layers = nn.ModuleList(
            fuse_conv_bn_eval(cast(nn.Conv2d, convolution), cast(nn.BatchNorm2d, norm))
            for convolution, norm in (*pairs, (cnn.conv7, cnn.bn7))
        )
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def _columns(self, features: Tensor, inside: Tensor) -> Tensor:
        cnn, layers = self.cnn, self.layers
        for layer in layers[:2]:
            features = functional.max_pool2d(layer(features), 2).relu_().contiguous(memory_format=torch.channels_last)
        inside = inside.repeat_interleave(TILE).to(features.dtype)
        for first, second, excitation in ((layers[2], layers[3], cnn.se3), (layers[4], layers[5], cnn.se4)):
            features = functional.max_pool2d(
                excitation(second(first(features * inside).relu_() * inside).relu_()), (2, 1)
            )
        rows = functional.avg_pool2d(cnn.se5(layers[6](features * inside).relu_()), (2, 1), 1)
        return cast(Tensor, self.patch.proj(rows)[0, :, 0].T)

    @torch.no_grad()
    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, list[tuple[int, int]]]:
        """The head's strip: its tokens, which frames are inside a line, and each line's span."""
        device, widths = batch.columns.device, [len(line.columns) for line in batch.lines]
        pixels, windows, tiles = side_by_side([255 - line.columns.T for line in batch.lines])
        spare = -pixels.shape[3] % WIDTH_ROUNDING if device.type == "cuda" else 0
        padded = functional.pad(upload(pixels, device), (0, spare))
        projected = self._columns(padded, functional.pad(upload(tiles[:, 0], device), (0, spare // GAP)))
        patches = self.cnn.pool_columns.T @ projected[upload(windows, device)] + self.patch.pos_emb[:CHUNK_TOKENS]
        if self.training:
            patches += INT8_ERROR * torch.randn_like(patches)
        firsts = CHUNK_TOKENS * np.cumsum([0, *map(chunk_count, widths)])
        kept = [first + stitching(width) for first, width in zip(firsts, widths, strict=False)]
        spans = spans_of(map(len, kept), TOKENS_PER_FRAME)
        inside = inside_of(spans, len(batch.inside) // 4)
        places = [np.arange(start * TOKENS_PER_FRAME, end * TOKENS_PER_FRAME) for start, end in spans]
        all_kept, all_places = (upload(np.concatenate(each), device) for each in (kept, places))
        tokens = patches.new_zeros(len(inside) * TOKENS_PER_FRAME, WIDTH)
        return tokens.index_copy_(0, all_places, patches.flatten(0, 1)[all_kept]), upload(inside, device), spans


def encoder_for(folder: Path, device: torch.device) -> nn.Module:
    if device.type == "cpu":
        return CpuEncoder(folder)
    return StripEncoder(cast(Encoder, load_part(folder, Part.ENCODER))).to(device)
