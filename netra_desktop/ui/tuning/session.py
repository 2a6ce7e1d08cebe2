"""One run of the trainer, in a process of its own."""

import time
from datetime import datetime

from PySide6.QtCore import QObject, Signal

from netra_desktop.errors import NetraError
from netra_desktop.folders import user_folder
from netra_desktop.recognition.runtime.devices import Device
from netra_desktop.recognition.store.shelf import free_name, installed
from netra_desktop.training.job import Job, Step, Verdict
from netra_desktop.ui.look.language import tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.model.office import Office
from netra_desktop.workers import errands


class Tuning(QObject):
    stepped = Signal(object)
    ended = Signal(object)
    """With the verdict, or None if it was stopped."""

    def __init__(self, office: Office) -> None:
        super().__init__()
        self._office, self._settings = office, office.settings
        self._first: tuple[float, float] | None = None
        self.seconds_left: float | None = None

    @property
    def is_running(self) -> bool:
        return self._office.trainer.is_busy

    @property
    def can_resume(self) -> bool:
        return bool(self._settings.unfinished_tuning) and self._settings.unfinished_tuning not in installed()

    def start(self, *, whole: bool) -> None:
        office, settings = self._office, self._settings
        office.desk.keep_typing()
        if self.is_running or not office.ledger.flush():
            return
        if not self.can_resume:
            settings.unfinished_tuning = free_name(f"tuned-{datetime.now():%Y-%m-%d}").name
            settings.store.sync()
        job = Job(
            user_folder("models") / settings.unfinished_tuning,
            settings.active_model,
            whole=whole,
            device=Device(settings.device),
        )
        self._first = self.seconds_left = None
        office.trainer.submit(
            errands.tune,
            office.library.folder,
            office.ledger.passwords,
            job,
            done=self._finished,
            failed=self._failed,
            progress=self._stepped,
        )

    def cancel(self) -> None:
        self._office.trainer.stop()
        self._office.discard_unfinished_tuning()
        self.ended.emit(None)

    def _stepped(self, step: Step) -> None:
        now = time.monotonic()
        self._first = self._first or (now, step.share_done)
        if (gained := step.share_done - self._first[1]) > 0.02:
            self.seconds_left = (now - self._first[0]) / gained * (1 - step.share_done)
        self.stepped.emit(step)

    def _finished(self, verdict: Verdict) -> None:
        self._office.trainer.stop()
        self._office.discard_unfinished_tuning()
        if verdict.is_better:
            self._office.models.activate(verdict.folder.name)
        else:
            self._office.models.changed.emit()
            self._office.say("models", tr("The new model is not better, so nothing was changed."))
        self.ended.emit(verdict)

    def _failed(self, problem: NetraError) -> None:
        self._office.trainer.stop()
        self._office.ledger.said.emit(
            Message(
                "tuning", tr("Learning stopped, and can be resumed. {problem}", problem=worded(problem)), urgent=True
            )
        )
        self.ended.emit(None)
