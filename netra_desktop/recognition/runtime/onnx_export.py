"""Turns torch modules into the graphs that run on a CPU."""

import logging
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

import onnx
import torch
from onnxruntime import quantization
from torch import Tensor, nn

from netra_desktop.document.images import Floats


class _Batches(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, name: str, batches: Iterable[Floats]) -> None:
        self._feeds = ({name: batch} for batch in batches)

    def get_next(self) -> dict[str, Floats] | None:
        return next(self._feeds, None)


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


def quantise_convolutions(source: Path, target: Path, name: str, calibration: Iterable[Floats]) -> None:
    graph = onnx.load(source)
    convolutions = [node for node in graph.graph.node if node.op_type == "Conv"]
    # The gates and the patch projection cost next to nothing and are sensitive to rounding.
    kept_in_float = [node.name for node in convolutions if "/fc/" in node.name or "/proj/" in node.name]
    # Seven bits in the first layer triple the error of the whole graph. Unsigned weights are safe at eight.
    unsigned = {"quant_type": quantization.QuantType.QUInt8, "reduce_range": False, "symmetric": True, "axis": 0}
    logging.disable(logging.WARNING)
    try:
        quantization.quantize_static(
            graph,
            target,
            _Batches(name, calibration),
            quant_format=quantization.QuantFormat.QDQ,
            op_types_to_quantize=["Conv", "MaxPool", "Relu"],
            nodes_to_exclude=kept_in_float,
            per_channel=True,
            # With signed 8-bit weights, sums of products saturate on CPUs without VNNI. With 7 bits they cannot.
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            weight_type=quantization.QuantType.QInt8,
            extra_options={"TensorQuantOverrides": {convolutions[0].input[1]: [unsigned]}},
        )
    finally:
        logging.disable(logging.NOTSET)
