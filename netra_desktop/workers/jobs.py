"""Long jobs, which open the library for themselves: exports, backups, models and tuning."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from netra_desktop.atomic import atomic_folder, remove_abandoned_folders
from netra_desktop.document.model import Document, Line, Page
from netra_desktop.errors import PasswordError, explain
from netra_desktop.export.destination import Exported
from netra_desktop.export.entries import entries_of
from netra_desktop.export.folders import Destinations
from netra_desktop.export.names import stem_from_fields
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.receipts import source_key
from netra_desktop.export.register import write_register
from netra_desktop.export.wording import wording_in
from netra_desktop.folders import user_folder
from netra_desktop.library import backup, register
from netra_desktop.library.store import Library, Passwords
from netra_desktop.models import registry
from netra_desktop.training.job import Job, Step, Verdict
from netra_desktop.workers.process import Report

if TYPE_CHECKING:
    from netra_desktop.training.datasets import Example


class ExportJob(NamedTuple):
    documents: Sequence[int]
    folder: Path
    formats: Sequence[str]
    name_template: str
    options: ExportOptions
    passwords: Passwords
    pending_pages: Mapping[tuple[int, int], Page]
    """Edits that the library's disk had no room for."""
    keep_folders: bool = False
    """Whether each document goes in its case's folder."""


def _document(library: Library, identity: int, job: ExportJob) -> Document:
    from netra_desktop.fields.extract import with_fields

    stored = library.document(identity, job.passwords)
    pages = tuple(job.pending_pages.get((identity, number), page) for number, page in enumerate(stored.pages))
    return with_fields(replace(stored, pages=pages))


def export_documents(report: Report, folder: Path, job: ExportJob) -> dict[int, Exported]:
    destinations, results = Destinations(job.folder, job.formats, job.options), {}
    with closing(Library(folder)) as library:
        for identity in job.documents:
            try:
                document = _document(library, identity, job)
                # With its number, so that an uncorrected reading of the same file is another source.
                source = source_key([f"library {identity}", *(each.sha256 for each in document.originals)])
                destination = destinations.for_case(document.case if job.keep_folders else "")
                results[identity] = destination.write(document, stem_from_fields(document, job.name_template), source)
            except Exception as error:
                results[identity] = Exported({}, dict.fromkeys(job.formats, explain(error)))
            report(len(results))
    return results


def export_register(report: Report, folder: Path, rows: Sequence[register.RowKey], target: Path, language: str) -> None:
    with closing(Library(folder)) as library:
        summaries = {each.id: each for each in library.summaries()}
        repeated, entries = register.repeated_numbers(library.database), []
        for row in rows:
            if (summary := summaries.get(row[0])) and (record := register.record_at(library.database, row)):
                [entry] = entries_of(Document(summary.name, (), (), (record,), case=summary.case))
                entries.append(entry._replace(repeated=entry.number in repeated))
    write_register(entries, target, wording_in(language))


def back_up(report: Report, folder: Path, target: Path) -> backup.Saved:
    with closing(Library(folder)) as library:
        return backup.back_up(library, user_folder("kinds"), target)


def restore(report: Report, folder: Path, source: Path) -> backup.Restored:
    with closing(Library(folder)) as library:
        return backup.restore(library, user_folder("kinds"), source)


def hand_over(
    report: Report, folder: Path, documents: Sequence[int], target: Path, by: str, passwords: Passwords
) -> None:
    from netra_desktop.export.extracts import write_extract
    from netra_desktop.library.handover.sending import send

    with closing(Library(folder)) as library:
        send(library, documents, target, by, user_folder("kinds"), passwords, write_extract)


def fetch_model(report: Report, name: str) -> Path:
    return registry.fetch_model(name, lambda done, total: report(done / max(total, 1)))


def import_models(report: Report, place: Path) -> list[Path]:
    return registry.import_models(place)


def export_model(report: Report, model: Path, target: Path) -> None:
    registry.export_model(model, target)


def _is_wanted(line: Line) -> bool:
    return line.is_trainable and not line.left_out_of_training


def _corrected_lines(folder: Path, passwords: Passwords) -> Iterator["Example"]:
    from netra_desktop.training.examples import extract_examples

    with closing(Library(folder)) as library:
        documents: Iterator[Document] = (
            library.document(each.id, passwords) for each in library.summaries() if each.trainable and each.is_whole
        )
        for document in documents:
            try:
                yield from extract_examples(document, _is_wanted)
            except PasswordError:
                # Its pictures cannot be had until someone gives the password again.
                continue


def export_lines(report: Report, folder: Path, passwords: Passwords, target: Path) -> int:
    from netra_desktop.training.datasets import write_examples

    return write_examples(_corrected_lines(folder, passwords), target)


def import_lines(report: Report, place: Path) -> int:
    from netra_desktop.training.datasets import digest_of, load_examples, write_examples

    examples = load_examples(place)
    target = user_folder("lines") / digest_of(examples)
    if not target.exists():
        names = {name: f"d{number}" for number, name in enumerate(dict.fromkeys(each.document for each in examples))}
        with atomic_folder(target) as part:
            write_examples((each._replace(document=names[each.document]) for each in examples), part)
    return len(examples)


def tune(report: Report, folder: Path, passwords: Passwords, job: Job) -> Verdict | None:
    from netra_desktop.training.datasets import load_examples
    from netra_desktop.training.run import run_job

    remove_abandoned_folders(job.out.parent)
    imported = (each for each in sorted(user_folder("lines").iterdir()) if not each.name.startswith("."))
    examples = [
        *_corrected_lines(folder, passwords),
        *(example for each in imported for example in load_examples(each)),
    ]
    verdict = None
    for outcome in run_job(job, examples):
        if isinstance(outcome, Step):
            report(outcome)
        elif isinstance(outcome, Verdict):
            verdict = outcome
    return verdict
