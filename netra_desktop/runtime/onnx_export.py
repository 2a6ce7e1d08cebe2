"""Turns a torch module into an ONNX graph."""

import warnings
from collections.abc import Mapping
from pathlib import Path

import torch
from torch import Tensor, nn


def export_graph(module: nn.Module, inputs: Mapping[str, tuple[Tensor, list[int]]], path: Path) -> None:
    """`inputs` gives an example of each argument, and which of its axes vary."""
    varying = {name: {axis: f"{name}_{axis}" for axis in axes} for name, (_, axes) in inputs.items()}
    examples = tuple(example for example, _ in inputs.values())
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")
        # The tracing exporter takes a second, and keeps an LSTM as one operator of any length.
        torch.onnx.export(
            module.eval(),
            examples,
            path,
            input_names=list(inputs),
            dynamic_axes=varying,
            opset_version=17,
            dynamo=False,
        )
