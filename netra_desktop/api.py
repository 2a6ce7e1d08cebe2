"""The Python API, which the command line and the window's workers use too. docs/python.md describes it."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from netra_desktop.detection.detector import DetectorChoice, DetectorKind
from netra_desktop.document.geometry import Quad
from netra_desktop.document.model import Document, Page, Reading
from netra_desktop.document.stacks import is_blank, part_names, parts_of
from netra_desktop.errors import NetraError, explain
from netra_desktop.export.formats import FORMATS, export
from netra_desktop.export.options import ExportOptions
from netra_desktop.fields.extract import find_records
from netra_desktop.intake.source import SourcePage
from netra_desktop.log import logger
from netra_desktop.models.registry import STANDARD
from netra_desktop.own_process import tune_for_reading
from netra_desktop.pipeline.batch import Batch, FileReading, Passwords
from netra_desktop.recognition.choice import Effort, ModelChoice
from netra_desktop.runtime.devices import Device

if TYPE_CHECKING:
    from netra_desktop.pipeline.pool import ReadingPool

PathLike = str | os.PathLike[str]


def _format_for(path: Path) -> str:
    """The format with the longest suffix that ends the name, so that `a.paragraphs.txt` is not plain text."""
    fitting = [name for name, each in FORMATS.items() if path.name.lower().endswith(each.suffix)]
    return max(fitting, key=lambda name: len(FORMATS[name].suffix), default="")


@dataclass(frozen=True)
class OcrDocument(Document):
    """A file as it was read: its `pages`, the `records` of any certificates or IDs in it, and its `text`."""

    signed: bool = False
    """Whether it is a signed PDF. Its searchable copy is not signed."""

    @property
    def text(self) -> str:
        """What the `txt` format holds."""
        from netra_desktop.export.text import text_of

        return text_of(self)

    def split(self) -> list[Self]:
        """A document for each paper of a stack, without the blank pages. The later ones' names get a number."""
        blanks, sources = {number for number, page in enumerate(self.pages) if is_blank(page)}, self.page_sources
        parts = parts_of(len(self.pages), blanks, self.records)
        if len(parts) == 1 and len(parts[0]) == len(self.pages):
            return [self]
        documents = []
        for name, numbers in zip(chain([self.name], part_names(self.name)), parts, strict=False):
            pages, origins = tuple(self.pages[at] for at in numbers), tuple(sources[at] for at in numbers)
            documents.append(replace(self, name=name, pages=pages, records=tuple(find_records(pages)), origins=origins))
        return documents

    def export(
        self, path: PathLike, format: str | None = None, *, straighten: bool = False, unlock: bool = False
    ) -> Path:
        """Writes it in `format`, or the one that the name ends in. Any file there is replaced, but the original."""
        target = Path(path)
        name = format or _format_for(target)
        if name not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}")
        export(self, name, target, ExportOptions(straighten, unlock))
        return target


class Result(NamedTuple):
    """One file of a batch, with its document or else the reason why it has none."""

    path: Path
    document: OcrDocument | None
    error: NetraError | None


class Observer:
    """Is told how a `Reader` is getting on. Override what you need."""

    def downloading(self, done: int, total: int) -> None:
        """A model is being downloaded. Both are in bytes."""

    def without_netra(self, problem: NetraError) -> None:
        """Netra cannot be had, so reading goes on with swift alone."""
        warnings.warn(f"{problem} Going on with swift alone.", RuntimeWarning, stacklevel=2)

    def loaded(self, model: str, device: Device) -> None:
        """The models are ready."""

    def page_read(self, path: Path, done: int, total: int) -> None:
        """Another page of a file has been read."""


class Reader:
    """Keeps the models loaded from one file to the next. Use it in a `with` block, and from one thread at a time."""

    def __init__(
        self,
        model: PathLike = STANDARD,
        *,
        effort: str = Effort.BALANCED,
        device: str = Device.AUTO,
        beam: int = 1,
        detector: str = DetectorChoice.kind,
        detector_checkpoint: PathLike | None = None,
        single_line: bool = False,
        download: bool = True,
        observer: Observer | None = None,
    ) -> None:
        checkpoint = Path(detector_checkpoint) if detector_checkpoint else None
        self._model = ModelChoice.named(os.fspath(model), Effort(effort), Device(device), beam)
        self._detector = DetectorChoice(DetectorKind(detector), checkpoint)
        self._single_line, self._download, self._observer = single_line, download, observer or Observer()
        self._pool: ReadingPool | None = None

    @classmethod
    def from_choices(cls, model: ModelChoice, detector: DetectorChoice, **options: Any) -> Self:
        """The same, from the values that the command line and the window hold."""
        return cls(
            model.model,
            effort=model.effort,
            device=model.device,
            beam=model.beam,
            detector=detector.kind,
            detector_checkpoint=detector.checkpoint,
            **options,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the models and ends the threads."""
        pool, self._pool = self._pool, None
        if pool:
            pool.threads.shutdown(cancel_futures=True)

    def _load(self, most_pages: int | None = None) -> "ReadingPool":
        if self._pool is None:
            from netra_desktop.pipeline.pool import ReadingPool

            progress = self._observer.downloading if self._download else None
            choices = self._model, self._detector
            try:
                self._pool = ReadingPool(*choices, most_pages, progress, self._observer.without_netra)
            except OSError as error:
                raise explain(error) from error
            tune_for_reading(self._pool.engine.threads)
            logger.info("Models loaded on the %s, for %d pages at once", self.device, self.pages_at_once)
            self._observer.loaded(self.model, self.device)
        return self._pool

    @property
    def model(self) -> str:
        """The names and hashes of the networks that read. This and the next two load the models."""
        return self._load().reader.recogniser.id

    @property
    def device(self) -> Device:
        """Where the networks run now. It becomes the CPU if the GPU fails."""
        return self._load().engine.device

    @property
    def pages_at_once(self) -> int:
        return self._load().width

    def read(self, path: PathLike, password: str | None = None) -> OcrDocument:
        """Reads one PDF or picture. Raises `NetraError` if it cannot be read."""
        [result] = self.read_all([path], password)
        if result.document is None:
            raise result.error or AssertionError
        return result.document

    def read_all(self, paths: Iterable[PathLike], password: str | Passwords | None = None) -> Iterator[Result]:
        """Reads several pages at once, and yields the files in order. One that fails does not stop the rest."""

        def passwords(path: Path) -> Iterable[str]:
            return password(path) if callable(password) else filter(None, [password])

        def open_pool(most_pages: int) -> Reader:
            self._load(most_pages)
            return self

        def page_read(file: FileReading) -> None:
            self._observer.page_read(file.path, len(file.pages), file.page_count)

        for file in Batch([Path(each) for each in paths], open_pool, passwords).run(page_read):
            document = None
            if file.original:
                records = tuple(find_records(file.pages))
                document = OcrDocument(file.path.name, (file.original,), tuple(file.pages), records, file.signed)
            yield Result(file.path, document, file.problem)

    def submit(self, source: SourcePage, corners: Quad | None = None) -> Future[Page]:
        """Starts reading one drawn page on another thread. `corners` are the sheet's, if a person has set them."""
        pool = self._load()
        if self._single_line:
            return pool.threads.submit(pool.reader.read_as_one_line, source)
        return pool.threads.submit(pool.reader.read, source, corners)

    def read_boxes(self, source: SourcePage, quads: Sequence[Quad]) -> list[Reading]:
        """Reads the line in each box of a drawn page."""
        return self._load().reader.read_boxes(source, quads)


def ocr(path: PathLike, *, password: str | None = None, **options: Any) -> OcrDocument:
    """Reads one PDF or picture. The options are those of `Reader`, which is quicker for many files."""
    with Reader(**options) as reader:
        return reader.read(path, password)
