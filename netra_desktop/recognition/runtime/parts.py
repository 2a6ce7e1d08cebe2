"""The pieces of a model that run as one step, and the CPU graph of each."""

import tempfile
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn

from netra_desktop.atomic import atomic_file
from netra_desktop.folders import bundled
from netra_desktop.recognition.chunks import CHUNK_WIDTH, LINE_HEIGHT, cut_chunks
from netra_desktop.recognition.networks.crnn import Crnn
from netra_desktop.recognition.networks.netra import WIDTH, NetraCtc
from netra_desktop.recognition.networks.swift import Swift
from netra_desktop.recognition.networks.weights import load_network
from netra_desktop.recognition.runtime.devices import Part
from netra_desktop.recognition.runtime.onnx_export import export_graph, quantise_convolutions
from netra_desktop.recognition.strip import PIXELS_PER_FRAME, TOKENS_PER_FRAME


def load_part(folder: Path, part: Part) -> nn.Module:
    network = load_network(folder)
    if part is Part.ENCODER:
        return nn.Sequential(network.get_submodule("cnn"), network.get_submodule("patch"))
    return network.head if isinstance(network, NetraCtc) else network


def _examples(module: nn.Module) -> dict[str, tuple[Tensor, list[int]]]:
    if isinstance(module, nn.Sequential):
        return {"chunks": (torch.zeros(2, 1, LINE_HEIGHT, CHUNK_WIDTH), [0])}
    if isinstance(module, Crnn):
        return {"lines": (torch.zeros(1, 1, 64, 128), [3])}
    per_frame, channels = (PIXELS_PER_FRAME, LINE_HEIGHT) if isinstance(module, Swift) else (TOKENS_PER_FRAME, WIDTH)
    return {"columns": (torch.zeros(16 * per_frame, channels), [0]), "inside": (torch.ones(16, 1), [0])}


def export_part(folder: Path, part: Part, target: Path) -> None:
    module = load_part(folder, part)
    with atomic_file(target) as graph, tempfile.TemporaryDirectory() as scratch:
        if part is Part.ENCODER:
            export_graph(module, _examples(module), Path(scratch, "float.onnx"))
            chunks = cut_chunks(np.asarray(Image.open(bundled("resources", "calibration.png"))))
            batches = (chunks[start : start + 8] for start in range(0, len(chunks), 8))
            quantise_convolutions(Path(scratch, "float.onnx"), graph, "chunks", batches)
        else:
            export_graph(module, _examples(module), graph)
