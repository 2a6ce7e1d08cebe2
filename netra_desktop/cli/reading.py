"""What the commands that read pages share: their options, and a stream of documents with its progress."""

import getpass
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from netra_desktop.api import Observer, OcrDocument, Reader
from netra_desktop.cli.console import Bar, complain, progress_bar
from netra_desktop.detection.detector import DetectorChoice, DetectorKind
from netra_desktop.errors import NetraError, damaged_page
from netra_desktop.export.gaps import gaps_in
from netra_desktop.recognition.choice import Effort, ModelChoice
from netra_desktop.runtime.devices import Device

ModelOption = Annotated[
    str, typer.Option(metavar="NAME_OR_FOLDER", help="swift, netra, a name from `models list`, or a model's folder.")
]
EffortOption = Annotated[
    Effort, typer.Option(help="How much Netra reads again, for the standard model and those tuned from it.")
]
DeviceOption = Annotated[Device, typer.Option(help="Where the networks run.")]
BeamOption = Annotated[int, typer.Option(min=1, max=16, help="Beam width, for models with Netra's decoder.")]
DetectorOption = Annotated[DetectorKind, typer.Option(help="What finds the lines.")]
CheckpointOption = Annotated[
    Path | None, typer.Option(exists=True, dir_okay=False, help="A local checkpoint for docTR.")
]
PasswordOption = Annotated[str | None, typer.Option(help="For locked PDFs.")]
SingleLineOption = Annotated[bool, typer.Option("--single-line", help="Each image is one line: skip detection.")]

PASSWORD_TRIES = 3


class _Reporter(Observer):
    """Shows a batch's progress on standard error."""

    def __init__(self, bar: Bar, file_count: int) -> None:
        self._bar, self._file_count = bar, file_count
        self.files_done = 0

    def downloading(self, done: int, total: int) -> None:
        self._bar.downloading(done, total)

    def without_netra(self, problem: NetraError) -> None:
        complain(f"{problem} Going on with swift alone.")

    def loaded(self, model: str, device: Device) -> None:
        complain(f"Reading with {model} on the {device.upper()}.")

    def page_read(self, path: Path, done: int, total: int) -> None:
        self._bar.show(path.name, self.files_done + done / total, self._file_count)


class Batch:
    """Reads files for a command, names those that fail, and counts them."""

    def __init__(
        self, model: ModelChoice, detector: DetectorChoice, password: str | None = None, single_line: bool = False
    ) -> None:
        self._model, self._detector, self._password, self._single_line = model, detector, password, single_line
        self.failures = 0

    def fail(self, path: Path, problem: NetraError) -> None:
        self.failures += 1
        complain(f"{path}: {problem}")

    def _passwords(self, path: Path) -> Iterator[str]:
        if self._password:
            yield self._password
        elif sys.stdin and sys.stdin.isatty():
            for _ in range(PASSWORD_TRIES):
                yield getpass.getpass(f"\nPassword for {path.name}: ")

    def read(self, paths: Sequence[Path]) -> Iterator[tuple[Path, OcrDocument]]:
        with progress_bar() as bar:
            reporter = _Reporter(bar, len(paths))
            reader = Reader.from_choices(self._model, self._detector, single_line=self._single_line, observer=reporter)
            with reader:
                for path, document, problem in reader.read_all(paths, self._passwords):
                    reporter.files_done += 1
                    if document:
                        for number in gaps_in(document).damaged_pages:
                            self.fail(path, damaged_page(number - 1))
                        yield path, document
                    elif problem:
                        self.fail(path, problem)
