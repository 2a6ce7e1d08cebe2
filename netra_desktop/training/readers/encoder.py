"""Netra's frozen encoder over a whole strip. Each line gets the tokens that it would get alone on a CPU."""

from functools import cache
from pathlib import Path
from typing import cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import fuse_conv_bn_eval

from netra_desktop.networks.chunks import CHUNK_TOKENS, LINE_HEIGHT, PIXELS_PER_COLUMN, stitching, whole
from netra_desktop.networks.netra import WIDTH, Encoder
from netra_desktop.networks.strip import PIXELS_PER_FRAME, TOKENS_PER_FRAME, inside_of, spans_of, strip_of
from netra_desktop.recognition.encoder import LineEncoder
from netra_desktop.runtime.devices import Device, Part
from netra_desktop.runtime.engine import Engine
from netra_desktop.runtime.parts import load_part
from netra_desktop.training.ctc import STRIP_ROUNDING, upload
from netra_desktop.training.readers.strips import Batch

INT8_ERROR = 0.025
"""The spread of the CPU's int8 tokens around the exact ones. They have no bias to speak of."""

Indices = NDArray[np.int64]


@cache
def _layout(width: int) -> tuple[int, Indices, Indices]:
    """How many columns a line has with its margin, each chunk's columns, and the tokens that are kept."""
    pixels, windows = whole(np.zeros((1, width), np.uint8))
    return pixels.shape[3] // PIXELS_PER_COLUMN, windows, stitching(width)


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

    def _columns(self, ink: Tensor, inside: Tensor) -> Tensor:
        """Zero outside the lines before every layer, as the padding around a lone line is."""
        cnn, layers = self.cnn, self.layers
        features = (1 - 2 * ink.T).reshape(1, 1, LINE_HEIGHT, -1)
        for layer, pixels in zip(layers[:2], (4, 2), strict=True):
            features = layer(features * inside.repeat_interleave(pixels).to(features.dtype))
            features = functional.max_pool2d(features, 2).relu_().contiguous(memory_format=torch.channels_last)
        inside = inside.to(features.dtype)
        for first, second, excitation in ((layers[2], layers[3], cnn.se3), (layers[4], layers[5], cnn.se4)):
            features = second(first(features.mul_(inside)).relu_().mul_(inside)).relu_()
            features = functional.max_pool2d(excitation(features), (2, 1))
        rows = functional.avg_pool2d(cnn.se5(layers[6](features.mul_(inside)).relu_()), (2, 1), 1)
        return cast(Tensor, self.patch.proj(rows)[0, :, 0].T)

    @torch.no_grad()
    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, list[tuple[int, int]]]:
        """The head's strip: its tokens, which frames are inside a line, and each line's span."""
        device, layouts = batch.columns.device, [_layout(len(line.columns)) for line in batch.lines]
        spans = spans_of((len(kept) for _, _, kept in layouts), TOKENS_PER_FRAME)
        inside = inside_of(spans, len(batch.inside) // 4)
        covered = np.zeros(len(batch.columns) // PIXELS_PER_COLUMN, np.float32)
        windows, taken, places, chunks = [], [], [], 0
        for (columns, own, kept), (first_frame, _), (start, end) in zip(layouts, batch.spans, spans, strict=True):
            first = first_frame * PIXELS_PER_FRAME // PIXELS_PER_COLUMN
            covered[first : first + columns] = 1
            windows.append(first + own)
            taken.append(chunks * CHUNK_TOKENS + kept)
            places.append(np.arange(start * TOKENS_PER_FRAME, end * TOKENS_PER_FRAME))
            chunks += len(own)
        all_windows, all_taken, all_places = (upload(np.concatenate(each), device) for each in (windows, taken, places))
        projected = self._columns(batch.columns, upload(covered, device))
        patches = self.cnn.pool_columns.T @ projected[all_windows] + self.patch.pos_emb[:CHUNK_TOKENS]
        if self.training:
            patches += INT8_ERROR * torch.randn_like(patches)
        tokens = patches.new_zeros(len(inside) * TOKENS_PER_FRAME, WIDTH)
        return tokens.index_copy_(0, all_places, patches.flatten(0, 1)[all_taken]), upload(inside, device), spans


def encoder_for(folder: Path, device: torch.device) -> nn.Module:
    if device.type == "cpu":
        return CpuEncoder(folder)
    return StripEncoder(cast(Encoder, load_part(folder, Part.ENCODER))).to(device)
