"""The pieces of a model that run as one step, and the CPU graph of each."""

import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import Tensor, nn

from netra_desktop.folders import bundled
from netra_desktop.models.registry import encoder_of
from netra_desktop.models.weights import load_network
from netra_desktop.networks.chunks import CHUNK_WIDTH, LINE_HEIGHT, centred, cut_chunks, stitch, whole
from netra_desktop.networks.crnn import Crnn
from netra_desktop.networks.head import ReadingHead
from netra_desktop.networks.netra import WIDTH, Encoder, NetraCtc
from netra_desktop.networks.page import PageNetwork
from netra_desktop.networks.strip import PIXELS_PER_FRAME, TOKENS_PER_FRAME, ink_columns, strip_of
from netra_desktop.networks.swift import Swift
from netra_desktop.networks.whole_line import WholeLineEncoder
from netra_desktop.runtime.devices import Part
from netra_desktop.runtime.onnx_export import export_graph


def load_part(folder: Path, part: Part) -> nn.Module:
    network = load_network(folder)
    if part in (Part.ENCODER, Part.WHOLE_LINE_ENCODER):
        encoder = Encoder()
        encoder.cnn, encoder.patch = network.cnn, network.patch  # type: ignore[assignment]
        return (encoder if part is Part.ENCODER else WholeLineEncoder(encoder)).eval()
    return network.head if isinstance(network, NetraCtc) else network


def _examples(module: nn.Module) -> dict[str, tuple[Tensor, list[int]]]:
    if isinstance(module, Encoder):
        return {"chunks": (torch.zeros(2, 1, LINE_HEIGHT, CHUNK_WIDTH), [0])}
    if isinstance(module, WholeLineEncoder):
        pixels, windows, inside = map(torch.from_numpy, whole(np.zeros((LINE_HEIGHT, CHUNK_WIDTH), np.uint8)))
        return {"pixels": (pixels, [3]), "windows": (windows, [0]), "inside": (inside, [0])}
    if isinstance(module, PageNetwork):
        return {"pixels": (torch.zeros(1, 3, 64, 64), [2, 3])}
    if isinstance(module, Crnn):
        return {"lines": (torch.zeros(1, 1, 64, 128), [3])}
    per_frame, channels = (PIXELS_PER_FRAME, LINE_HEIGHT) if isinstance(module, Swift) else (TOKENS_PER_FRAME, WIDTH)
    return {"columns": (torch.zeros(16 * per_frame, channels), [0]), "inside": (torch.ones(16, 1), [0])}


@torch.no_grad()
def _calibration(folder: Path, module: nn.Module) -> list[Sequence[NDArray[Any]]]:
    """Inputs that show the range of each layer. There are none for a network that stays in float."""
    line = np.asarray(Image.open(bundled("resources", "calibration.png")))
    if isinstance(module, Encoder):
        return [[chunks] for chunks in np.array_split(cut_chunks(line), 8)]
    if isinstance(module, WholeLineEncoder):
        return [whole(piece) for piece in np.array_split(line, 8, axis=1)]
    if isinstance(module, PageNetwork):
        page = np.asarray(Image.open(bundled("resources", "calibration_page.jpg")))
        return [[centred(part.transpose(2, 0, 1)[None])] for part in np.split(page, 2)]
    if isinstance(module, Swift):
        return [strip_of([ink_columns(line)], PIXELS_PER_FRAME)[:2]]
    if isinstance(module, ReadingHead):
        patches = load_part(encoder_of(folder), Part.WHOLE_LINE_ENCODER)(*map(torch.from_numpy, whole(line)))
        return [strip_of([stitch(patches.numpy(), line.shape[1])], TOKENS_PER_FRAME)[:2]]
    return []


def export_part(folder: Path, part: Part, graph: Path, calibration: Path) -> None:
    """Writes the float graph, and the inputs from which to set its int8 ranges."""
    module = load_part(folder, part)
    export_graph(module, _examples(module), graph)
    calibration.write_bytes(pickle.dumps([list(inputs) for inputs in _calibration(folder, module)]))
