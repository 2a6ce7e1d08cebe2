"""Opens the library, makes the application's parts and wires them together. Nothing else holds them all."""

import getpass
from collections.abc import Callable
from typing import NamedTuple, Self

from netra_desktop.app.alike import Alike
from netra_desktop.app.arranging import Arranger
from netra_desktop.app.audit import DaysWork
from netra_desktop.app.backups import Backups
from netra_desktop.app.bin import Bin
from netra_desktop.app.documents import Documents
from netra_desktop.app.editor import Editor
from netra_desktop.app.exporting import Exporter
from netra_desktop.app.filing import Filing
from netra_desktop.app.handover import Handover
from netra_desktop.app.importer import Importer
from netra_desktop.app.jobs import LibraryJobs
from netra_desktop.app.kinds import Kinds
from netra_desktop.app.listing import Lists
from netra_desktop.app.main_loop import MainLoop
from netra_desktop.app.models import Models
from netra_desktop.app.notices import Notices
from netra_desktop.app.outline import Outline
from netra_desktop.app.page_commands import PageCommands
from netra_desktop.app.pictures import Image, PictureCache, Pixels
from netra_desktop.app.reading import ReadingQueue
from netra_desktop.app.records import Records
from netra_desktop.app.register import Register
from netra_desktop.app.replacing import Replacer
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.review import Review
from netra_desktop.app.searching import Search
from netra_desktop.app.settings import Settings
from netra_desktop.app.steps import Steps
from netra_desktop.app.thumbnails import Thumbnails
from netra_desktop.app.tuning import TrainingLines, Tuning
from netra_desktop.app.watcher import Watcher
from netra_desktop.folders import user_folder
from netra_desktop.library.scratch import clear_scratch
from netra_desktop.library.store import Library
from netra_desktop.library.summary import State
from netra_desktop.workers.process import ProcessWorker, Worker


class Workers(NamedTuple):
    """One for each sort of work, so that none waits for another."""

    reader: Worker
    viewer: Worker
    """Draws pictures and derives records."""
    jobs: Worker
    """Exports, backs up and restores."""
    installer: Worker
    """Fetches, imports and exports models."""
    trainer: Worker

    @classmethod
    def in_processes(cls, loop: MainLoop) -> Self:
        # Typing comes before reading, and reading before learning.
        return cls(*(ProcessWorker(loop.post, niceness) for niceness in (5, 0, 0, 0, 15)))


class Session:
    def __init__(self, settings: Settings, loop: MainLoop, workers: Workers | None = None) -> None:
        library = Library(user_folder("library"))
        try:
            library.tidy()
        except BaseException:
            # A repair cannot move a database that is open.
            library.close()
            raise
        self.settings, self.loop = settings, loop
        self.workers = workers = workers or Workers.in_processes(loop)
        self.notices = notices = Notices()
        self.repository = repository = Repository(library, loop, notices, lambda: settings.clerk or getpass.getuser())
        self.editor = editor = Editor(repository, settings)
        self.review = Review(repository, editor, settings, notices)
        self.replacer = Replacer(repository, editor)
        self.alike = Alike(repository, editor)
        self.steps = Steps(loop)
        self.queue = ReadingQueue(repository, editor, settings, notices, self.steps, workers.reader)
        self.page_commands = PageCommands(editor, self.queue, notices)
        self.documents = Documents(repository, editor, self.queue, self.steps)
        self.filing = Filing(repository, editor.history, self.steps, notices)
        self.bin = Bin(repository, editor, self.filing, self.steps, notices)
        self.records = Records(repository, editor, settings, notices, workers.viewer)
        self.arranger = Arranger(repository, editor, self.queue, notices)
        self.outline = Outline(repository, editor, notices, workers.viewer)
        self.kinds = Kinds(repository, self.records, workers.viewer)
        self.importer = Importer(repository, loop, notices, workers.viewer)
        self.watcher = Watcher(repository, self.importer, loop, notices)
        self.exporter = Exporter(repository, notices, workers.jobs)
        library_jobs = LibraryJobs(repository, notices, workers.jobs)
        self.lists, self.search = Lists.of(repository, loop, notices), Search(repository, loop)
        self.register = Register(repository, self.records, library_jobs, loop, notices)
        self.thumbnails, self.days_work = Thumbnails(repository, workers.viewer), DaysWork(repository)
        self.backups = Backups(repository, library_jobs, notices)
        self.handover = Handover(repository, editor, self.records, library_jobs, self.steps, notices)
        self.importer.handover_found.connect(self.handover.receive)
        self.models = Models(repository, settings, self.queue, notices, workers.installer)
        self.training_lines = TrainingLines(repository, editor, library_jobs, notices)
        self.tuning = Tuning(repository, settings, self.models, notices, workers.trainer)
        self.importer.added.connect(self._read)
        self.importer.open_requested.connect(lambda document: editor.go_to(PageKey(document, 0)))
        self.importer.open_requested.connect(self.arranger.mention_if_a_stack)
        self.exporter.exported.connect(self.filing.note_exported)
        self.bin.erased.connect(self.tuning.discard_checkpoints)
        repository.reloaded.connect(self._resume_work)
        loop.post(self._start)

    def picture_cache(self, convert: Callable[[Pixels], Image]) -> PictureCache[Image]:
        return PictureCache(self.repository, self.workers.viewer, convert)

    def _start(self) -> None:
        self.editor.go_to_last_place()
        self._resume_work()
        self.watcher.watch(self.settings.watched_folder)

    def _resume_work(self) -> None:
        """Takes up whatever the library says is unfinished."""
        self.steps.each([each.id for each in self.repository.summaries() if each.state is State.WAITING], self._read)
        self.records.resume()

    def _read(self, document: int) -> None:
        self.models.fetch_on_first_use()
        self.queue.enqueue(document)

    def apply_settings(self) -> None:
        self.watcher.watch(self.settings.watched_folder)
        self.queue.apply_settings()

    @property
    def is_copying(self) -> bool:
        """Whether closing now would cut short an import, an export or a backup."""
        return self.importer.is_busy or self.workers.jobs.is_busy

    def close(self) -> None:
        if self.loop.is_closed:
            return
        try:
            self.steps.finish()
            self.repository.flush()
        finally:
            self.loop.close()
            for worker in self.workers:
                worker.stop()
            self.settings.store.sync()
            self.repository.close()
            clear_scratch(self.repository.folder)
