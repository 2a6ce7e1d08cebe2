"""`evaluate`: error rates against typed text."""

from pathlib import Path
from typing import Annotated

import typer

from netra_desktop.cli import reading
from netra_desktop.detection.detector import DetectorChoice, DetectorKind
from netra_desktop.errors import NetraError
from netra_desktop.intake.files import gather_files
from netra_desktop.models.registry import STANDARD
from netra_desktop.recognition.choice import Effort, ModelChoice
from netra_desktop.runtime.devices import Device
from netra_desktop.training.labels import read_text
from netra_desktop.training.scoring import Tally, compare


def evaluate(
    folder: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Pictures or PDFs, each beside NAME.txt.")
    ],
    model: reading.ModelOption = STANDARD,
    effort: reading.EffortOption = Effort.BALANCED,
    device: reading.DeviceOption = Device.AUTO,
    beam: reading.BeamOption = 1,
    detector: reading.DetectorOption = DetectorKind.PAGE,
    detector_checkpoint: reading.CheckpointOption = None,
    password: reading.PasswordOption = None,
    single_line: reading.SingleLineOption = False,
) -> None:
    """Print character and word error rates, and the share of exact lines."""
    batch = reading.Batch(
        ModelChoice.named(model, effort, device, beam),
        DetectorChoice(detector, detector_checkpoint),
        password,
        single_line,
    )
    truths = {}
    for path in gather_files([folder]):
        try:
            truths[path] = read_text(path.with_suffix(".txt"))
        except FileNotFoundError:
            batch.fail(path, NetraError("There is no {file} beside it.", {"file": path.with_suffix(".txt").name}))
        except NetraError as error:
            batch.fail(path, error)
    if not truths:
        raise NetraError("{folder} has no picture or PDF with its text beside it.", {"folder": folder})
    total = Tally()
    for path, document in batch.read(list(truths)):
        tally = compare(truths[path], "\n".join(line.text for page in document.pages for line in page.lines))
        print(f"{path.relative_to(folder)}: {tally}")
        total += tally
    print(f"All: {total}")
    raise typer.Exit(1 if batch.failures else 0)
