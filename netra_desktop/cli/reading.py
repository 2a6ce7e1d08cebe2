"""What the commands that read pages share: their options, and a stream of documents with its progress."""

import getpass
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from netra_desktop.cli.console import complain, progress_bar
from netra_desktop.detection.detector import DetectorChoice, DetectorKind
from netra_desktop.document.model import Document
from netra_desktop.errors import NetraError, damaged_page
from netra_desktop.export.gaps import gaps_in
from netra_desktop.recognition.choice import Effort, ModelChoice
from netra_desktop.recognition.runtime.devices import Device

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


class Batch:
    def __init__(
        self, model: ModelChoice, detector: DetectorChoice, password: str | None = None, single_line: bool = False
    ) -> None:
        self._model, self._detector, self._password, self._single_line = model, detector, password, single_line
        self.failures = 0
        self.signed: set[Path] = set()

    def fail(self, path: Path, problem: NetraError) -> None:
        self.failures += 1
        complain(f"{path}: {problem}")

    def _name_damaged_pages(self, path: Path, document: Document) -> None:
        for number in gaps_in(document).damaged_pages:
            self.fail(path, damaged_page(number - 1))

    def _passwords(self, path: Path) -> Iterator[str]:
        if self._password:
            yield self._password
        elif sys.stdin and sys.stdin.isatty():
            for _ in range(PASSWORD_TRIES):
                yield getpass.getpass(f"\nPassword for {path.name}: ")

    def read(self, paths: Sequence[Path]) -> Iterator[tuple[Path, Document]]:
        from netra_desktop.pipeline.stream import Failed, Finished, Opened, ReadingPool, read_files

        with progress_bar() as bar:

            def open_pool(pages_in_file: int) -> ReadingPool:
                pool = ReadingPool(
                    self._model,
                    self._detector,
                    pages_in_file + len(paths) - 1,
                    bar.downloading,
                    lambda error: complain(f"{error} Going on with swift alone."),
                )
                complain(f"Reading with {pool.reader.recogniser.id} on the {pool.engine.device.upper()}.")
                return pool

            done, step = 0.0, 0.0
            for event in read_files(paths, open_pool, self._passwords, single_line=self._single_line):
                if isinstance(event, Opened):
                    step = 1 / (event.page_count + 1)
                    self.signed |= {event.path} if event.signed else set()
                elif isinstance(event, Finished | Failed):
                    done = int(done) + 1
                    if isinstance(event, Finished):
                        self._name_damaged_pages(*event)
                        yield event
                    else:
                        self.fail(*event)
                else:
                    done += step
                bar.show(event.path.name, done, len(paths))
