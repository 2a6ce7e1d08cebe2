"""Backing up and restoring the library while it is open."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from netra_desktop.app.jobs import LibraryJobs
from netra_desktop.app.language import describe_faults, tr
from netra_desktop.app.notices import Notices
from netra_desktop.app.repository import Repository
from netra_desktop.library import backup
from netra_desktop.library.health import Fault
from netra_desktop.workers import jobs

BACKUP_SUFFIX = backup.SUFFIX


def backup_name() -> str:
    return f"library-{date.today()}{BACKUP_SUFFIX}"


class Backups:
    def __init__(self, repository: Repository, library_jobs: LibraryJobs, notices: Notices) -> None:
        self._repository, self._jobs, self._notices = repository, library_jobs, notices

    def back_up(self, target: Path) -> None:
        self._jobs.run(jobs.back_up, self._repository.folder, target, done=self._on_saved)

    def restore(self, source: Path) -> None:
        self._jobs.run(jobs.restore, self._repository.folder, source, done=self._on_restored)

    def _on_saved(self, saved: backup.Saved) -> None:
        sentences = [tr("Saved {name}.", name=saved.path), tr("It holds personal data: keep it safe.")]
        if saved.faults:
            sentences.append(tr("It is not whole, so no earlier backup was replaced."))
        self._tell(sentences, saved.faults)

    def _on_restored(self, restored: backup.Restored) -> None:
        sentences = [tr("Documents restored: {count}. Nothing was replaced.", count=restored.added)]
        if restored.mended:
            sentences.append(tr("Originals repaired: {count}.", count=restored.mended))
        self._repository.reload(lambda: self._tell(sentences, restored.faults))

    def _tell(self, sentences: list[str], faults: Sequence[Fault]) -> None:
        self._notices.show("backup", " ".join([*sentences, *describe_faults(faults)]), urgent=bool(faults))
