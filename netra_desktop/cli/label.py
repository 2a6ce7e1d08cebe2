"""`label`: training lines from unlabelled pages."""

from pathlib import Path
from typing import Annotated

import typer

from netra_desktop.cli import reading
from netra_desktop.detection.detector import DetectorChoice
from netra_desktop.intake.files import gather_files
from netra_desktop.models.registry import STANDARD
from netra_desktop.recognition.choice import Effort, ModelChoice
from netra_desktop.runtime.devices import Device


def label(
    inputs: Annotated[list[Path], typer.Argument(exists=True, help="PDFs, pictures and folders of them.")],
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder to write NAME.png and NAME.txt to.")],
    model: reading.ModelOption = STANDARD,
    device: reading.DeviceOption = Device.AUTO,
    least_confidence: Annotated[float, typer.Option(min=0, max=1, help="Of a kept line's weakest character.")] = 0.4,
) -> None:
    """Write model-labelled lines on which both networks agree well enough to train on."""
    from netra_desktop.training.datasets import write_examples
    from netra_desktop.training.examples import extract_examples

    batch = reading.Batch(ModelChoice(model, Effort.THOROUGH, device), DetectorChoice())
    documents = (document for _, document in batch.read(gather_files(inputs)))
    examples = (
        example
        for document in documents
        for example in extract_examples(
            document, lambda line: line.reading.confidence >= least_confidence and len(line.text) > 1
        )
    )
    print(f"{write_examples(examples, out)} lines written to {out}")
    raise typer.Exit(1 if batch.failures else 0)
