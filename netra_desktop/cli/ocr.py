"""`ocr`: files and folders to exports."""

from pathlib import Path
from typing import Annotated

import typer

from netra_desktop.cli import reading
from netra_desktop.cli.console import complain
from netra_desktop.detection.detector import DetectorChoice, DetectorKind
from netra_desktop.document.model import Document, Flaw
from netra_desktop.errors import NetraError, explain
from netra_desktop.export import register as registers
from netra_desktop.export.formats import FORMATS, export
from netra_desktop.export.names import Namer, stem_from_fields, stem_of
from netra_desktop.export.options import ExportOptions
from netra_desktop.intake.files import gather_files
from netra_desktop.recognition.choice import Effort, ModelChoice
from netra_desktop.recognition.runtime.devices import Device
from netra_desktop.recognition.store.shelf import STANDARD

_FLAWS = {Flaw.BLURRED: "is too blurred to read well", Flaw.TOO_SMALL: "has type too small to read well"}


def _format_names(listed: str) -> list[str]:
    names = list(dict.fromkeys(name.strip().lower() for name in listed.split(",")))
    if not set(names) <= FORMATS.keys():
        raise typer.BadParameter(f"choose from {', '.join(FORMATS)}", param_hint="--format")
    return names


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name that a file has."""
    return (status.st_dev, status.st_ino) if path.exists() and (status := path.stat()) else None


def _input_files(inputs: list[Path], out: Path) -> list[Path]:
    """An output folder inside an input folder holds earlier exports, not inputs."""
    skipped = [each.resolve() for each in inputs if each.is_dir() and each.resolve() in out.resolve().parents]
    named = {each.resolve() for each in inputs}
    return [
        each
        for each in gather_files(inputs)
        if not (skipped and out.resolve() in each.resolve().parents) or each.resolve() in named
    ]


def _mention_flaws(path: Path, document: Document) -> None:
    for number, page in enumerate(document.pages, 1):
        for flaw in page.flaws:
            complain(f"{path}: page {number} {_FLAWS[flaw]}. Photograph or scan it again.")


def ocr(
    inputs: Annotated[list[Path], typer.Argument(help="PDFs, pictures and folders of them.")],
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder to write to.")],
    formats: Annotated[str, typer.Option("--format", help=f"Any of {','.join(FORMATS)}.")] = "txt",
    model: reading.ModelOption = STANDARD,
    effort: reading.EffortOption = Effort.BALANCED,
    device: reading.DeviceOption = Device.AUTO,
    beam: reading.BeamOption = 1,
    detector: reading.DetectorOption = DetectorKind.PPOCR,
    detector_checkpoint: reading.CheckpointOption = None,
    password: reading.PasswordOption = None,
    single_line: reading.SingleLineOption = False,
    skip_done: Annotated[
        bool, typer.Option("--skip-done", help="Pass over files whose exports are all there.")
    ] = False,
    register: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Also write the fields, to .xlsx or .csv.")
    ] = None,
    name_from: Annotated[str, typer.Option(help="Name exports from fields, as in '{number} {name_latin}'.")] = "",
    straighten: Annotated[bool, typer.Option("--straighten", help="In PDFs, crop and square photos.")] = False,
    unlock: Annotated[bool, typer.Option("--unlock", help="Leave the password off copies of locked PDFs.")] = False,
) -> None:
    """Read documents and write their text."""
    names = _format_names(formats)
    if register and register.suffix.lower() not in registers.SUFFIXES:
        raise typer.BadParameter("its name must end in .xlsx or .csv", param_hint="--register")
    if skip_done and (name_from or register):
        raise typer.BadParameter("--name-from and --register need every file to be read", param_hint="--skip-done")
    paths = _input_files(inputs, out)
    if not paths:
        raise NetraError("There are no PDFs or pictures there.")
    out.mkdir(parents=True, exist_ok=True)
    originals = set(map(_identity, paths)) - {None}
    namer = Namer(out, [FORMATS[name].suffix for name in names], lambda path: _identity(path) in originals)
    planned = {} if name_from else {path: namer.targets(stem_of(path.name)) for path in paths}
    if skip_done:
        paths = [path for path in paths if not all(target.exists() for target in planned[path])]
    batch = reading.Batch(
        ModelChoice.named(model, effort, device, beam),
        DetectorChoice(detector, detector_checkpoint),
        password,
        single_line,
    )
    entries = []
    for path, document in batch.read(paths):
        _mention_flaws(path, document)
        if path in batch.signed and "pdf" in names:
            complain(f"{path}: it is signed, and its searchable copy is not. Keep the original.")
        try:
            for name, target in zip(
                names, planned.get(path) or namer.targets(stem_from_fields(document, name_from)), strict=True
            ):
                export(document, name, target, ExportOptions(straighten, unlock))
        except Exception as error:
            batch.fail(path, explain(error))
        if document.kind:
            entries.append(registers.Entry(document.name, document.kind, document.fields))
    if register:
        registers.write_register(entries, register)
    raise typer.Exit(1 if batch.failures else 0)
