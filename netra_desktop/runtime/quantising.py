"""Turns an exported graph into the one that runs on a CPU. It loads no torch, whose memory would come on top."""

import logging
import pickle
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import shape_inference
from onnxruntime import quantization

from netra_desktop.atomic import atomic_file
from netra_desktop.runtime.devices import Part

Inputs = Sequence[NDArray[Any]]
# Gates, the projection to tokens, mixing along the line and the scores cost little and are sensitive to rounding.
_SENSITIVE = re.compile("/(fc|patch|mix|out)/|^/Gemm")


class _Batches(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, names: Sequence[str], batches: Iterable[Inputs]) -> None:
        self._feeds = (dict(zip(names, batch, strict=True)) for batch in batches)

    def get_next(self) -> dict[str, NDArray[Any]] | None:
        return next(self._feeds, None)


def _stays_in_float(node: onnx.NodeProto) -> bool:
    if node.op_type == "MatMul":
        return ".kernels." not in node.input[1]
    return bool(_SENSITIVE.search(node.name))


def _survey(path: Path) -> tuple[list[str], list[str], list[str]]:
    """The names of the inputs, of the nodes that stay in float, and of the other convolutions' kernels."""
    graph = onnx.load(path).graph
    in_float = [node.name for node in graph.node if _stays_in_float(node)]
    kernels = [node.input[1] for node in graph.node if node.op_type == "Conv" and node.name not in in_float]
    return [each.name for each in graph.input], in_float, kernels


def _infer_shapes(source: str, target: str) -> None:
    """Stands in for ONNX's `infer_shapes_path`, which on Windows cannot write to a folder with a Khmer name."""
    onnx.save(shape_inference.infer_shapes(onnx.load(source)), target)


def _quantise(path: Path, calibration: Iterable[Inputs], *, sums: bool) -> None:
    """Makes the graph int8 with fixed ranges, so that a line reads the same whatever else is in its batch.

    With `sums`, a network of residual convolutions stays in int8 from one to the next.
    """
    names, in_float, kernels = _survey(path)
    # Seven bits in the layer on the pixels triple the error of the whole graph. Unsigned weights are safe at eight.
    unsigned = {"quant_type": quantization.QuantType.QUInt8, "reduce_range": False, "symmetric": True, "axis": 0}
    logging.disable(logging.WARNING)
    own = shape_inference.infer_shapes_path
    shape_inference.infer_shapes_path = _infer_shapes  # type: ignore[assignment]
    try:
        quantization.quantize_static(
            path,
            path,
            _Batches(names, calibration),
            quant_format=quantization.QuantFormat.QDQ,
            op_types_to_quantize=["Conv", "Gemm", "MatMul", "MaxPool", "Relu", *(["Add", "Resize"] if sums else [])],
            nodes_to_exclude=in_float,
            per_channel=True,
            # With signed 8-bit weights, sums of products saturate on CPUs without VNNI. With 7 bits they cannot.
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            weight_type=quantization.QuantType.QInt8,
            extra_options={
                "TensorQuantOverrides": {name: [unsigned] for name in kernels[:1]},
                "OpTypesToExcludeOutputQuantization": ["MatMul"],
            },
        )
    finally:
        shape_inference.infer_shapes_path = own
        logging.disable(logging.NOTSET)


def _fuse(source: Path, target: Path) -> None:
    """Saves what ONNX Runtime would otherwise work out at every start, short of the layouts for one kind of CPU."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath, options.log_severity_level = str(target), 4
    onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])


def finish_graph(exported: Path, calibration: Path, part: Part, target: Path) -> None:
    """Takes the two files that `parts.export_part` wrote."""
    if inputs := pickle.loads(calibration.read_bytes()):
        _quantise(exported, inputs, sums=part is Part.PAGE)
    with atomic_file(target) as graph:
        _fuse(exported, graph)
