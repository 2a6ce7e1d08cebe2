"""Which model reads: fetching Netra on first use, switching, and rolling back."""

from pathlib import Path

from netra_desktop.app.events import Event
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.notices import Action, Notices
from netra_desktop.app.reading import ReadingQueue
from netra_desktop.app.repository import Repository
from netra_desktop.app.settings import Settings
from netra_desktop.errors import NetraError, explain
from netra_desktop.library.summary import State
from netra_desktop.models import registry
from netra_desktop.models.catalogue import PUBLISHED_NETRA
from netra_desktop.models.manifest import Manifest
from netra_desktop.recognition.choice import Effort
from netra_desktop.workers import jobs
from netra_desktop.workers.process import Worker


class Models:
    def __init__(
        self, repository: Repository, settings: Settings, queue: ReadingQueue, notices: Notices, worker: Worker
    ) -> None:
        self._repository, self._settings, self._queue = repository, settings, queue
        self._notices, self._worker = notices, worker
        self._has_tried_fetching = False
        self.changed: Event[[]] = Event()
        self.downloading: Event[[float]] = Event()
        """Gives the share of the download done, which is 1 only when it has ended."""
        self.import_requested: Event[[]] = Event()
        """The clerk wants to choose a model's file."""

    @property
    def active(self) -> str:
        return self._settings.active_model

    def installed(self) -> dict[str, Manifest]:
        return {folder.name: manifest for folder, manifest in registry.manifests()}

    def is_built_in(self, name: str) -> bool:
        return name == registry.STANDARD

    def fetch_on_first_use(self) -> None:
        is_wanted = not self._has_tried_fetching and self._settings.effort != Effort.QUICK
        if is_wanted and PUBLISHED_NETRA not in registry.installed():
            self.fetch()

    def fetch(self) -> None:
        """Downloads Netra. Reading goes on with swift meanwhile."""

        def failed(problem: NetraError) -> None:
            self.downloading.emit(1)
            self._stop_if_idle()
            text = tr(
                "Pages are read with the small model alone, which makes more mistakes. {problem}",
                problem=tr_error(problem),
            )
            self._notices.warn("models", text, Action(tr("Import a model…"), self.import_requested.emit))

        def done(folder: Path) -> None:
            self.downloading.emit(1)
            self._on_installed([folder])

        def progressed(share: float) -> None:
            self.downloading.emit(min(share, 0.99))

        self._has_tried_fetching = True
        self._worker.submit(jobs.fetch_model, PUBLISHED_NETRA, done=done, failed=failed, progress=progressed)

    def import_from(self, place: Path) -> None:
        self._worker.submit(jobs.import_models, place, done=self._on_installed, failed=self._report)

    def export_to(self, name: str, target: Path) -> None:
        def done(_: None) -> None:
            self._notices.show("models", tr("Saved {name}.", name=target.name))

        self._worker.submit(jobs.export_model, registry.find_model(name), target, done=done, failed=self._report)

    def _report(self, problem: NetraError) -> None:
        self._notices.report(problem, "models")

    def _stop_if_idle(self) -> None:
        """Gives the process's memory back, unless an import or export waits its turn."""
        if not self._worker.is_busy:
            self._worker.stop()

    def _on_installed(self, folders: list[Path]) -> None:
        self._stop_if_idle()
        if any(folder.name == PUBLISHED_NETRA for folder in folders):
            self._on_switched(tr("Netra is installed, and pages are now read more carefully."))
        else:
            self._notices.show("models", tr("Added {name}. Choose it in the list to use it.", name=folders[0].name))
            self.changed.emit()

    def activate(self, name: str) -> None:
        if name != self.active:
            self._settings.previous_model, self._settings.model = self.active, name
            self._on_switched(tr("Pages are now read with the model {name}.", name=name))

    @property
    def can_roll_back(self) -> bool:
        return self._settings.previous_model in registry.installed().keys() - {self.active}

    def roll_back(self) -> None:
        if self.can_roll_back:
            self.activate(self._settings.previous_model)

    def remove(self, name: str) -> None:
        was_in_use = name in (self.active, PUBLISHED_NETRA)
        try:
            registry.remove_model(name)
        except (NetraError, OSError) as error:
            self._report(explain(error))
        if was_in_use:
            self._queue.restart()
        self.changed.emit()

    def _on_switched(self, text: str) -> None:
        self._queue.restart()
        self.changed.emit()
        offer = Action(tr("Read unchecked lines again"), self._read_unchecked_again)
        self._notices.show("models", text, offer if self._repository.next_document_with("unchecked", 0) else None)

    def _read_unchecked_again(self) -> None:
        for summary in self._repository.summaries():
            if summary.checked < summary.lines and summary.state in (State.READ, State.WAITING):
                self._queue.read_again(summary.id)
