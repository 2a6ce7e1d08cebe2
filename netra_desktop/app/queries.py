"""Queries that look at the whole library, run off the main thread."""

from collections.abc import Callable
from typing import Generic, TypeVar

from netra_desktop.app.repository import Query, Repository

Result = TypeVar("Result")


class LatestQuery(Generic[Result]):
    """One runs at a time. Of those asked for meanwhile, as at each keystroke, only the last is run."""

    def __init__(self, repository: Repository, done: Callable[[Result], object]) -> None:
        self._repository, self._done = repository, done
        self._next: Query[Result] | None = None
        self.is_busy = False

    def ask(self, query: Query[Result]) -> None:
        self._next = query
        if not self.is_busy:
            self._run_next()

    def _run_next(self) -> None:
        query, self._next = self._next, None
        self.is_busy = query is not None
        if query:
            self._repository.query_in_thread(query, self._on_done, self._run_next)

    def _on_done(self, result: Result) -> None:
        self._run_next()
        self._done(result)
