"""`train`: tune a model on labelled lines, or train one from scratch."""

from contextlib import suppress
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from netra_desktop.cli import reading, synth
from netra_desktop.cli.console import complain, progress_bar
from netra_desktop.errors import NetraError
from netra_desktop.models.catalogue import PUBLISHED_NETRA
from netra_desktop.models.families import FAMILIES
from netra_desktop.models.manifest import Architecture
from netra_desktop.models.registry import STANDARD, find_model
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.runtime.devices import Device
from netra_desktop.training.job import Job, Step, Verdict

STEPS_A_REPORT = 500


def _print_verdict(verdict: Verdict) -> None:
    for title, before, after in (
        ("Held-out lines", verdict.own_before, verdict.own_after),
        ("General lines", verdict.general_before, verdict.general_after),
    ):
        fixes = f"{before.wrong_lines} of {before.lines} needed a fix, now {after.wrong_lines}"
        print(f"{title}: {fixes}; CER {before.cer:.2f}% to {after.cer:.2f}%")
    print("The new model is better." if verdict.is_better else "The new model is not better than its parent.")


def train(
    out: Annotated[Path, typer.Option(help="The new model's folder. The same command resumes a stopped run.")],
    lines: Annotated[
        Path | None, typer.Argument(exists=True, help="A folder of NAME.png beside NAME.txt, or a table of labels.")
    ] = None,
    parent: Annotated[
        str | None, typer.Option(metavar="NAME_OR_FOLDER", help=f"The model to tune. [default: {STANDARD}]")
    ] = None,
    architecture: Annotated[Architecture | None, typer.Option(help="Train this from scratch.")] = None,
    whole: Annotated[bool, typer.Option("--whole", help="Tune Netra's encoder too: slow without a GPU.")] = False,
    clusters: Annotated[
        bool, typer.Option("--clusters", help="Give Netra's decoder a vocabulary of Khmer clusters.")
    ] = False,
    steps: Annotated[int | None, typer.Option(min=1)] = None,
    stop_after: Annotated[
        int | None, typer.Option(min=1, help="Write the model at this step, and keep the checkpoint.")
    ] = None,
    cached_lines: Annotated[
        int | None, typer.Option(min=1, help="Synthetic lines to encode, when the encoder is frozen.")
    ] = None,
    fonts: synth.FontsOption = None,
    text: synth.TextOption = None,
    clean: synth.CleanOption = False,
    device: reading.DeviceOption = Device.AUTO,
) -> None:
    """Tune a model on your lines, or train one from scratch."""
    family = FAMILIES.get(architecture) if architecture else None
    if architecture and (parent or not family or not family.design):
        raise typer.BadParameter("name one network that reads, and no --parent", param_hint="--architecture")
    if not architecture and lines is None:
        raise typer.BadParameter("tuning needs labelled lines", param_hint="LINES")
    from netra_desktop.training.datasets import load_examples

    examples = load_examples(lines) if lines else []
    from netra_desktop.training.run import run_job

    start = None if architecture else ModelChoice.named(parent or STANDARD).model
    job = Job(
        out.resolve(),
        start,
        architecture,
        whole,
        clusters,
        steps,
        stop_after,
        cached_lines,
        synth.recipe_of(fonts, text, clean),
        device,
    )
    with progress_bar() as bar:
        if start == STANDARD or (family and family.borrows_encoder):
            with suppress(NetraError):
                find_model(PUBLISHED_NETRA, bar.downloading)
        elif start:
            find_model(start, bar.downloading)
        losses = []
        for report in run_job(job, examples):
            if isinstance(report, Step):
                bar.show(report.network, report.share_done, 1)
                losses.append(report.loss)
                if report.error is not None or len(losses) == STEPS_A_REPORT:
                    error = "" if report.error is None else f", held-out CER {report.error:.2f}%"
                    complain(f"{report.network} {report.share_done:.0%}: loss {mean(losses):.3f}{error}")
                    losses = []
            elif isinstance(report, Verdict):
                _print_verdict(report)
            else:
                print(
                    f"{report.id} written to {out}; CER on synthetic test lines {report.scores['general_after']:.2f}%"
                )
