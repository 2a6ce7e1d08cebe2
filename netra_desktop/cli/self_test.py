"""`self-test`: proves an installation, for support."""

import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path

import typer

from netra_desktop import __version__
from netra_desktop.cli.reading import Batch
from netra_desktop.detection.detector import DetectorChoice
from netra_desktop.export.formats import FORMATS, export
from netra_desktop.folders import user_folder
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.training.scoring import compare

WORST_CER = 3.0


def _versions() -> Iterator[str]:
    import cv2
    import onnxruntime
    import pymupdf
    import torch

    from netra_desktop.runtime.devices import Device, choose_device
    from netra_desktop.ui.launch import qt_version

    yield f"Netra Desktop {__version__}, Python {platform.python_version()}, {platform.platform()}"
    yield f"torch {torch.__version__}, ONNX Runtime {onnxruntime.__version__}, OpenCV {cv2.__version__}"
    yield f"PyMuPDF {pymupdf.__version__}, Qt {qt_version()}"
    yield f"Device: {choose_device(Device.AUTO)}. Data folder: {user_folder()}"


def _training_step() -> float:
    from netra_desktop.models.alphabet import Alphabet
    from netra_desktop.models.registry import STANDARD, find_model
    from netra_desktop.models.weights import load_network
    from netra_desktop.training.job import Recipe
    from netra_desktop.training.learners import SwiftLearner
    from netra_desktop.training.loop import Plan, train
    from netra_desktop.training.sampling import BatchSampler, Mix
    from netra_desktop.training.synth.recipe import line_maker

    learner = SwiftLearner(load_network(find_model(STANDARD) / "swift"), Alphabet())
    sampler = BatchSampler(learner, line_maker(Recipe()), [], Mix(0, 8, 0, 0))
    return next(train(learner.network, sampler.loss_at, Plan(1, 1e-4)))[1]


def self_test() -> None:
    """Read a sample page, export it, take a training step, and print the versions and the device."""
    from netra_desktop.training.synth.sample import sample_paper, sample_png

    print(*_versions(), sep="\n")
    cer = 100.0
    with tempfile.TemporaryDirectory() as scratch:
        (sample := Path(scratch, "sample.png")).write_bytes(sample_png())
        for _, document in Batch(ModelChoice(), DetectorChoice()).read([sample]):
            cer = compare(sample_paper().text, "\n".join(line.text for line in document.pages[0].lines)).cer
            print(f"Read the sample: CER {cer:.2f}%, kind {document.kind}")
            for name, each in FORMATS.items():
                export(document, name, Path(scratch, f"export{each.suffix}"))
            print(f"Exported {', '.join(FORMATS)}")
    loss = _training_step()
    print(f"Took a training step: loss {loss:.3f}")
    passed = cer <= WORST_CER and loss < 2
    print("Passed" if passed else "FAILED")
    raise typer.Exit(0 if passed else 1)
