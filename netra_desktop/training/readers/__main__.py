"""Makes the readers that ship: python -m netra_desktop.training.readers --help"""

import time
from pathlib import Path
from typing import Annotated

import typer

from netra_desktop.models.catalogue import PUBLISHED_NETRA
from netra_desktop.models.manifest import PAIR_PARTS
from netra_desktop.runtime.devices import Device, choose_device
from netra_desktop.training.job import Recipe


def main(
    out: Annotated[Path, typer.Argument(help="Gets the folders `standard` and `handwriting`.")],
    seconds: Annotated[float, typer.Option(min=1)],
    fonts: Annotated[list[Path], typer.Option(exists=True)],
    text: Annotated[list[Path], typer.Option(exists=True)],
    printed: Annotated[
        list[Path] | None, typer.Option(exists=True, help="Real printed lines; each folder weighs alike.")
    ] = None,
    written: Annotated[list[Path] | None, typer.Option(exists=True, help="Real handwritten lines.")] = None,
    digits: Annotated[Path | None, typer.Option(exists=True, help="Real handwritten digits.")] = None,
    seals: Annotated[Path | None, typer.Option(exists=True, help="Pictures of real seals.")] = None,
    held: Annotated[list[Path] | None, typer.Option(exists=True, help="Lines to report errors on.")] = None,
    start: Annotated[
        Path | None, typer.Option(exists=True, help="The folder of an earlier run, to go on from.")
    ] = None,
    encoder: Annotated[str, typer.Option(help="The model with Netra's encoder.")] = PUBLISHED_NETRA,
    workers: Annotated[int, typer.Option(min=1, help="Processes that make lines.")] = 11,
    frames: Annotated[int, typer.Option(min=256, help="A batch's length, at 8 pixels a frame.")] = 16384,
    rate: Annotated[float, typer.Option(min=0)] = 1.6e-3,
    figures: Annotated[float, typer.Option(min=0, max=1, help="An extra share of digits and Latin.")] = 0,
    real: Annotated[float, typer.Option(min=0, max=1, help="The share of printed lines that are real.")] = 0.25,
    only: Annotated[list[str] | None, typer.Option(help="A reader to train alone, such as standard/swift.")] = None,
    device: Device = Device.AUTO,
) -> None:
    """Train swift, Netra's head and the handwriting reader together."""
    ends_at = time.monotonic() + seconds
    import torch

    from netra_desktop.models.registry import find_model
    from netra_desktop.training.datasets import load_examples
    from netra_desktop.training.readers.trainer import READERS, TrainingPlan, train_readers
    from netra_desktop.training.run import write_pair

    if set(only or ()) - set(READERS):
        raise typer.BadParameter(f"choose from {', '.join(READERS)}", param_hint="--only")
    recipe, on = (
        Recipe(tuple(fonts), tuple(text), digits=digits, seals=seals),
        torch.device(choose_device(device).value),
    )
    sets = {place.name: load_examples(place) for place in held or ()}
    plan = TrainingPlan(
        out,
        ends_at,
        recipe,
        on,
        workers,
        frames,
        rate,
        figures,
        only or list(READERS),
        start,
        tuple(printed or ()),
        tuple(written or ()),
        real,
        sets,
    )
    for report in train_readers(plan, find_model(encoder)):
        print(report, flush=True)
    if all((out / "standard" / part).exists() for part in PAIR_PARTS):
        write_pair(out / "standard", "standard")


if __name__ == "__main__":
    typer.run(main)
