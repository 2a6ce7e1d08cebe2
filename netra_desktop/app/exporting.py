"""Exports of documents and of the register, and what the clerk is told of them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from netra_desktop.app.events import Event
from netra_desktop.app.language import describe_faults, tr
from netra_desktop.app.notices import Notices
from netra_desktop.app.repository import Repository
from netra_desktop.errors import damaged_page
from netra_desktop.export.destination import Exported
from netra_desktop.export.options import ExportOptions
from netra_desktop.library.summary import Summary
from netra_desktop.workers import jobs
from netra_desktop.workers.process import Worker


def _warnings(results: Sequence[tuple[Summary, Exported]]) -> list[str]:
    faults = [
        (f"{summary.name} ({', '.join(formats)})", problem)
        for summary, each in results
        for problem, formats in each.causes
    ]
    faults += [
        (summary.name, damaged_page(number - 1)) for summary, each in results for number in each.gaps.damaged_pages
    ]
    sentences = describe_faults(faults)
    if failed := sum(not each.paths for _, each in results):
        sentences.append(tr("Not exported: {count}.", count=failed))
    written = [each for _, each in results if each.paths]
    if renamed := [next(iter(each.paths.values())).name for each in written if each.is_renamed]:
        sentences.append(tr("Names that were taken got a number, as in {name}.", name=renamed[0]))
    doubtful, unread = (
        sum(each.gaps.doubtful_lines for each in written),
        sum(each.gaps.unread_marks for each in written),
    )
    if doubtful or unread:
        sentences.append(
            tr("Exported unchecked: doubtful lines {count}, unread marks {unread}.", count=doubtful, unread=unread)
        )
    if any(summary.signed and each.paths.keys() & {"pdf", "pdfa"} for summary, each in results):
        sentences.append(tr("The searchable copy of a signed PDF is not signed: keep the original."))
    return sentences


class Exporter:
    def __init__(self, repository: Repository, notices: Notices, worker: Worker) -> None:
        self._repository, self._notices, self._worker = repository, notices, worker
        self.exported: Event[[Sequence[Summary], Sequence[str]]] = Event()
        """These documents, as they were before it, have been written in all of these formats."""

    def export(
        self,
        summaries: Sequence[Summary],
        folder: Path,
        formats: Sequence[str],
        name_template: str = "",
        options: ExportOptions | None = None,
        *,
        keep_folders: bool = False,
    ) -> None:
        def progressed(done: int) -> None:
            self._notices.show("export", tr("Exporting: {done} of {total}", done=done, total=len(summaries)))

        def finished(results: dict[int, Exported]) -> None:
            count = sum(bool(each.paths) for each in results.values())
            warnings = _warnings([(each, results[each.id]) for each in summaries])
            sentences = [tr("Documents exported to {folder}: {count}.", count=count, folder=folder), *warnings]
            offer = self._notices.offer_folder(folder) if count else None
            self._notices.show("export", " ".join(sentences), offer, urgent=bool(warnings))
            self.exported.emit([each for each in summaries if not results[each.id].problems], formats)

        if not summaries:
            return
        # When the library's disk is full, an export elsewhere is the way to save the work.
        self._repository.flush()
        job = jobs.ExportJob(
            [each.id for each in summaries],
            folder,
            formats,
            name_template,
            options or ExportOptions(),
            self._repository.passwords,
            {(key.document, key.number): page for key, page in self._repository.pending_pages.items()},
            keep_folders,
        )
        progressed(0)
        failed = partial(self._notices.report, topic="export")
        self._worker.submit(
            jobs.export_documents, self._repository.folder, job, done=finished, failed=failed, progress=progressed
        )
