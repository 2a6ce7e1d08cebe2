"""Cached ONNX graphs, exported from the torch definitions on first use."""

import tempfile
from contextlib import suppress
from pathlib import Path

import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as onnx_errors

from netra_desktop.child_process import run_in_subprocess
from netra_desktop.document.images import Floats
from netra_desktop.folders import bundled, user_folder
from netra_desktop.models.manifest import read_manifest
from netra_desktop.runtime.devices import Part, Runner

GRAPH_EDITION = 4
"""Goes up with any change to what is exported, so that no older graph is taken from the cache."""
_UNREADABLE = onnx_errors.InvalidProtobuf, onnx_errors.InvalidArgument, onnx_errors.InvalidGraph, onnx_errors.Fail

# The environment variable does not reach Windows's own event tracing.
onnxruntime.disable_telemetry_events()
# One pool of working memory for all graphs. It grows by doubling, which leaves fewer unusable scraps.
onnxruntime.create_and_register_allocator(
    onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    ),
    onnxruntime.OrtArenaCfg({"arena_extend_strategy": 0}),
)


def open_graph(path: Path, threads: int) -> Runner:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = threads
    # Shapes change with every page, so a plan for one shape only holds memory.
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.use_env_allocators", "1")
    # A spinning pool would take a core from the other graphs and pages.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    names = [each.name for each in session.get_inputs()]

    def run(*inputs: Floats) -> Floats:
        output: Floats = session.run(None, dict(zip(names, inputs, strict=True)))[0]
        return output

    return run


def cpu_runner(folder: Path, part: Part, threads: int) -> Runner:
    stem = f"{read_manifest(folder).sha256}-{part}"
    graph = user_folder("graphs") / f"{stem}-{GRAPH_EDITION}.onnx"
    # The packaged app comes with those of its own models.
    for ready in filter(Path.exists, (bundled("graphs", graph.name), graph)):
        with suppress(*_UNREADABLE):
            return open_graph(ready, threads)
    for outdated in graph.parent.glob(f"{stem}-*.onnx"):
        outdated.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(scratch, "exported.onnx"), Path(scratch, "calibration")
        run_in_subprocess("netra_desktop.runtime.parts:export_part", folder, part, *files)
        run_in_subprocess("netra_desktop.runtime.quantising:finish_graph", *files, part, graph)
    return open_graph(graph, threads)
