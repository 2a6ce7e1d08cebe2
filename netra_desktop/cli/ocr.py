"""`ocr`: files and folders to exports."""

from pathlib import Path
from typing import Annotated

import typer

from netra_desktop.cli import exporting, reading
from netra_desktop.cli.console import complain
from netra_desktop.cli.exporting import clerks_wording
from netra_desktop.detection.detector import DetectorChoice, DetectorKind
from netra_desktop.document.model import Document, Flaw
from netra_desktop.errors import NetraError
from netra_desktop.export import register as registers
from netra_desktop.export.destination import Destination
from netra_desktop.export.entries import Entry, entries_of
from netra_desktop.export.folders import Destinations
from netra_desktop.export.growing_register import add_to_register
from netra_desktop.export.names import stem_from_fields, stem_of
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.receipts import source_key, without_exports
from netra_desktop.hashing import sha256_of
from netra_desktop.intake.files import folders_of, gather_files
from netra_desktop.models.registry import STANDARD
from netra_desktop.recognition.choice import Effort, ModelChoice
from netra_desktop.runtime.devices import Device

_FLAWS = {Flaw.BLURRED: "is too blurred to read well", Flaw.TOO_SMALL: "has type too small to read well"}


def _input_files(inputs: list[Path], out: Path) -> list[Path]:
    """The files to read. Earlier exports, in `out` or in a subfolder that is `out`, count only if they are named."""
    named, out = {each.resolve() for each in inputs}, out.resolve()
    is_subfolder = any(each in out.parents for each in named)
    found = {each: each.resolve() for each in gather_files(inputs)}
    in_out = {each for each, whole in found.items() if out in whole.parents and whole not in named}
    exports = in_out if is_subfolder else in_out.difference(without_exports(in_out))
    return [each for each in found if each not in exports]


def _source_of(document: Document) -> str:
    """A part of a split file is known by its pages too."""
    return source_key([*(each.sha256 for each in document.originals), *(str(each.number) for each in document.origins)])


def _is_done(path: Path, destination: Destination) -> bool:
    try:
        return destination.claim_if_done(stem_of(path.name), source_key([sha256_of(path)]))
    except OSError:
        # Reading it will say what is wrong.
        return False


def _mention_flaws(path: Path, document: Document) -> None:
    for number, page in enumerate(document.pages, 1):
        for flaw in (each for each in page.flaws if each in _FLAWS):
            complain(f"{path}: page {number} {_FLAWS[flaw]}. Photograph or scan it again.")


def ocr(
    inputs: Annotated[list[Path], typer.Argument(help="PDFs, pictures and folders of them.")],
    out: exporting.OutOption,
    formats: exporting.FormatsOption = "txt",
    model: reading.ModelOption = STANDARD,
    effort: reading.EffortOption = Effort.BALANCED,
    device: reading.DeviceOption = Device.AUTO,
    beam: reading.BeamOption = 1,
    detector: reading.DetectorOption = DetectorKind.PAGE,
    detector_checkpoint: reading.CheckpointOption = None,
    password: reading.PasswordOption = None,
    single_line: reading.SingleLineOption = False,
    skip_done: Annotated[
        bool, typer.Option("--skip-done", help="Pass over files whose exports are all there.")
    ] = False,
    split: Annotated[
        bool, typer.Option("--split", help="Export each paper of a stack by itself, without the blank pages.")
    ] = False,
    keep_folders: exporting.KeepFoldersOption = False,
    register: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Also add the fields to this .xlsx or .csv.")
    ] = None,
    name_from: exporting.NameFromOption = "",
    straighten: exporting.StraightenOption = False,
    unlock: exporting.UnlockOption = False,
) -> None:
    """Read documents and write their text."""
    names = exporting.format_names(formats)
    if register and register.suffix.lower() not in registers.SUFFIXES:
        raise typer.BadParameter("its name must end in .xlsx or .csv", param_hint="--register")
    if skip_done and (name_from or register or split):
        raise typer.BadParameter(
            "--name-from, --register and --split need every file to be read", param_hint="--skip-done"
        )
    paths = _input_files(inputs, out)
    if not paths:
        raise NetraError("There are no PDFs or pictures there.")
    exporting.name_bad_kinds()
    destinations, roots = Destinations(out, names, ExportOptions(straighten, unlock), paths), set(inputs)

    def destination_of(path: Path) -> Destination:
        return destinations.for_case(folders_of(path, roots) if keep_folders else "")

    if skip_done:
        paths = [path for path in paths if not _is_done(path, destination_of(path))]
    batch = reading.Batch(
        ModelChoice.named(model, effort, device, beam),
        DetectorChoice(detector, detector_checkpoint),
        password,
        single_line,
    )
    entries: dict[str, list[Entry]] = {}
    waiting = iter(paths)
    for path, document in batch.read(paths):
        # A file that failed keeps its stem, so that its namesake's exports are not taken for its own.
        for failed in iter(waiting.__next__, path):
            destination_of(failed).claim(stem_of(failed.name), "")
        _mention_flaws(path, document)
        parts = document.split() if split else [document]
        if blanks := len(document.pages) - sum(len(part.pages) for part in parts):
            complain(f"{path}: blank pages left out: {blanks}.")
        for part in parts:
            result = destination_of(path).write(part, stem_from_fields(part, name_from), _source_of(part))
            if not exporting.report_export(path.with_name(part.name), result, signed=document.signed):
                batch.failures += 1
            # A second copy of a file in one batch has rows of its own, which show as repeats.
            entries.setdefault(_source_of(document), []).extend(entries_of(part))
    if register and (written := add_to_register(entries, register, clerks_wording())) != register:
        complain(f"{register} is open or holds other work, so the rows are in {written.name}.")
    raise typer.Exit(1 if batch.failures else 0)
