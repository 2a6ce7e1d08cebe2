"""Learning from corrections: the lines to learn from, and one run of the trainer in a process of its own."""

import shutil
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from netra_desktop.app.editor import Editor
from netra_desktop.app.events import Event
from netra_desktop.app.jobs import LibraryJobs
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.models import Models
from netra_desktop.app.notices import Notices
from netra_desktop.app.replacing import LineRow
from netra_desktop.app.repository import Repository
from netra_desktop.app.settings import Settings
from netra_desktop.document import edits
from netra_desktop.errors import NetraError
from netra_desktop.folders import user_folder
from netra_desktop.models.registry import free_name, installed
from netra_desktop.runtime.devices import Device
from netra_desktop.training.job import Job, Step, Verdict
from netra_desktop.workers import jobs
from netra_desktop.workers.process import Worker

LEAST_SHARE_TIMED = 0.02
"""The share of a run that passes before the time that is left is estimated."""


class TrainingLines:
    """The lines that people have corrected or confirmed here, and those imported from other PCs."""

    def __init__(self, repository: Repository, editor: Editor, library_jobs: LibraryJobs, notices: Notices) -> None:
        self._repository, self._editor, self._jobs, self._notices = repository, editor, library_jobs, notices
        self.imported_changed: Event[[]] = Event()

    def by_page(self) -> Iterator[list[LineRow]]:
        """The library's own, newest first. A ticked one is learnt from."""
        for key in reversed(self._repository.pages_with("trainable")):
            lines = page.lines if (page := self._repository.page(key)) else ()
            yield [LineRow(key, line, line.text, not line.left_out_of_training) for line in lines if line.is_trainable]

    def save(self, row: LineRow) -> None:
        """Saves a row's text and tick. Text that was typed there counts as checked."""
        if (page := self._repository.page(row.key)) and (line := page.line(row.line.id)):
            retyped = edits.with_text(line, row.text)
            line = line if retyped == line else edits.confirmed(retyped, self._editor.check_now())
            changed = edits.put_line(page, replace(line, left_out_of_training=not row.ticked))
            self._editor.change(tr("Typing"), {row.key: changed})

    def imported_count(self) -> int:
        return sum(1 for _ in user_folder("lines").glob("[!.]*/*.txt"))

    def import_from(self, place: Path) -> None:
        self._jobs.run(jobs.import_lines, place, done=lambda _: self.imported_changed.emit())

    def remove_imported(self) -> None:
        shutil.rmtree(user_folder("lines"))
        self.imported_changed.emit()

    def export_into(self, folder: Path) -> None:
        def done(_: int) -> None:
            self._notices.show("lines", tr("Saved {name}.", name=target))

        target = folder / f"netra-lines-{datetime.now():%Y-%m-%d-%H%M%S}"
        self._jobs.run(jobs.export_lines, self._repository.folder, self._repository.passwords, target, done=done)


class Tuning:
    def __init__(
        self, repository: Repository, settings: Settings, models: Models, notices: Notices, worker: Worker
    ) -> None:
        self._repository, self._settings, self._models = repository, settings, models
        self._notices, self._worker = notices, worker
        self._first_step: tuple[float, float] | None = None
        """Its time, and the share that was done by then."""
        self.seconds_left: float | None = None
        self.steps: list[Step] = []
        self.verdict: Verdict | None = None
        """The last run's result, unless it was stopped."""
        self.stepped: Event[[]] = Event()
        self.ended: Event[[]] = Event()

    @property
    def is_running(self) -> bool:
        return self._worker.is_busy

    @property
    def can_resume(self) -> bool:
        return bool(self._settings.unfinished_tuning) and self._settings.unfinished_tuning not in installed()

    def start(self, *, whole: bool) -> None:
        settings = self._settings
        if self.is_running or not self._repository.flush():
            return
        if not self.can_resume:
            settings.unfinished_tuning = free_name(f"tuned-{datetime.now():%Y-%m-%d}").name
            settings.store.sync()
        out = user_folder("models") / settings.unfinished_tuning
        job = Job(out, settings.active_model, whole=whole, device=Device(settings.device))
        self._first_step = self.seconds_left = self.verdict = None
        self.steps = []
        self._worker.submit(
            jobs.tune,
            self._repository.folder,
            self._repository.passwords,
            job,
            done=self._on_finished,
            failed=self._on_failed,
            progress=self._on_step,
        )

    def cancel(self) -> None:
        self._worker.stop()
        self.discard_checkpoints()
        self.ended.emit()

    def discard_checkpoints(self) -> None:
        """Removes what a stopped run could resume from, which was made from the library's lines."""
        if not self.is_running:
            for folder in user_folder("models").glob(".*.training"):
                shutil.rmtree(folder, ignore_errors=True)
            self._settings.unfinished_tuning = ""

    def _on_step(self, step: Step) -> None:
        now = time.monotonic()
        started, share_then = self._first_step = self._first_step or (now, step.share_done)
        if (gained := step.share_done - share_then) > LEAST_SHARE_TIMED:
            self.seconds_left = (now - started) / gained * (1 - step.share_done)
        self.steps.append(step)
        self.stepped.emit()

    def _on_finished(self, verdict: Verdict) -> None:
        self._worker.stop()
        self.discard_checkpoints()
        if verdict.is_better:
            self._models.activate(verdict.folder.name)
        else:
            self._models.changed.emit()
            self._notices.show("models", tr("The new model is not better, so nothing was changed."))
        self.verdict = verdict
        self.ended.emit()

    def _on_failed(self, problem: NetraError) -> None:
        self._worker.stop()
        self._notices.warn("tuning", tr("Learning stopped, and can be resumed. {problem}", problem=tr_error(problem)))
        self.ended.emit()
