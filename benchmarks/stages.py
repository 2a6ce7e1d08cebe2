"""Where one core's time goes, and how near the networks run to its peak: python benchmarks/stages.py FILE..."""

import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.utils.flop_counter import FlopCounterMode

from netra_desktop.detection.page_model import PageModel
from netra_desktop.intake.files import gather_files, open_source
from netra_desktop.models.registry import find_model
from netra_desktop.networks.chunks import whole
from netra_desktop.networks.strip import PIXELS_PER_FRAME, ink_columns, strip_of
from netra_desktop.pipeline import page
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.recognition.ctc import fusion, scorers
from netra_desktop.recognition.opening import open_handwriting, open_recogniser
from netra_desktop.runtime.cpu import open_graph
from netra_desktop.runtime.devices import Device, Part
from netra_desktop.runtime.engine import Engine
from netra_desktop.runtime.onnx_export import export_graph
from netra_desktop.runtime.parts import load_part

SPENT = Counter()


def timed(stage, function):
    """Time in a stage within another counts only for the inner one."""

    def run(*arguments):
        start, counted = time.process_time(), SPENT.total()
        result = function(*arguments)
        SPENT[stage] += time.process_time() - start - (SPENT.total() - counted)
        return result

    return run


def best_time(function, *arguments):
    times = []
    for _ in range(8):
        start = time.process_time()
        function(*arguments)
        times.append(time.process_time() - start)
    return min(times)


def print_rates(engine):
    with tempfile.TemporaryDirectory() as scratch:
        export_graph(torch.nn.Linear(1024, 1024), {"rows": (torch.ones(2048, 1024), [])}, Path(scratch, "peak.onnx"))
        peak = (
            2 * 2048 * 1024**2 / best_time(open_graph(Path(scratch, "peak.onnx"), 1), np.ones((2048, 1024), np.float32))
        )
    print(f"A large float matrix product: {peak / 1e9:.0f} GFLOP/s")
    line = np.zeros((48, 4000), np.uint8)
    for title, folder, part, inputs in (
        ("swift", find_model("standard") / "swift", Part.READER, strip_of([ink_columns(line)], PIXELS_PER_FRAME)[:2]),
        ("Netra's encoder", find_model("netra-decoder"), Part.WHOLE_LINE_ENCODER, whole(line[:, :400])),
    ):
        with FlopCounterMode(display=False) as counter:
            load_part(folder, part)(*map(torch.from_numpy, inputs))
        rate = counter.get_total_flops() / best_time(engine.runner(folder, part), *inputs)
        print(f"{title}: {rate / 1e9:.0f} G operations/s, {rate / peak:.0%} of that")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    engine = Engine(Device.CPU, 1)
    reader = page.PageReader(PageModel(engine), open_recogniser(ModelChoice(), engine), open_handwriting(engine))
    for stage, owner, name in (
        ("page model", PageModel, "look"),
        ("swift", scorers.SwiftScorer, "_scores"),
        ("Netra and its head", scorers.NetraScorer, "_scores"),
        *(("fusing lattices", fusion.Draft, name) for name in ("__init__", "add_opinion", "reading")),
        ("lines, sheet and turn", page, "locate"),
        ("crops", page, "crop_line"),
        ("layout", page, "lay_out"),
    ):
        setattr(owner, name, timed(stage, getattr(owner, name)))
    count = 0
    for file in gather_files(map(Path, sys.argv[1:])):
        with closing(open_source(file)) as source:
            for number in range(source.page_count):
                timed("the rest", reader.read)(timed("decoding and drawing", source.render)(number))
                count += 1
    for stage, seconds in SPENT.most_common():
        print(f"{stage:22} {1000 * seconds / count:4.0f} ms a page {seconds / SPENT.total():4.0%}")
    print_rates(engine)
