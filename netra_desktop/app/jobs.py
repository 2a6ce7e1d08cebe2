"""Starts the long jobs that open the library for themselves, in a process of their own."""

from collections.abc import Callable
from typing import Any

from netra_desktop.app.notices import Notices
from netra_desktop.app.repository import Repository, not_written
from netra_desktop.workers.process import Worker


class LibraryJobs:
    def __init__(self, repository: Repository, notices: Notices, worker: Worker) -> None:
        self._repository, self._notices, self._worker = repository, notices, worker

    def run(self, job: Callable[..., object], *arguments: object, done: Callable[[Any], object]) -> None:
        """Starts a job, unless some change cannot be written to the disk, where the job would miss it."""
        if self._repository.flush():
            self._worker.submit(job, *arguments, done=done, failed=self._notices.report)
        else:
            self._notices.report(not_written())
