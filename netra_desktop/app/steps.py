"""Work on thousands of documents, done a little at a time so that the window goes on answering."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from netra_desktop.app.main_loop import MainLoop

Item = TypeVar("Item")
WRITES_AT_ONCE = 10
_ENDED = object()


def in_batches(items: Sequence[Item], size: int, work: Callable[[Sequence[Item]], bool | None]) -> Iterator[None]:
    """A job with a step for each batch. It ends early if `work` returns False."""
    for start in range(0, len(items), size):
        if start:
            yield
        if work(items[start : start + size]) is False:
            return


class Steps:
    """A job is a generator that yields between its steps. Jobs run in order, so an undo follows its change."""

    def __init__(self, loop: MainLoop) -> None:
        self._loop = loop
        self._jobs: deque[Iterator[None]] = deque()

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def start(self, job: Iterator[None]) -> None:
        """If nothing is waiting, its first step is done before this returns."""
        self._jobs.append(job)
        if len(self._jobs) == 1:
            self._step_and_go_on()

    def each(self, items: Sequence[Item], action: Callable[[Item], object]) -> None:
        """For an action that may wait for the disk each time."""

        def work(batch: Sequence[Item]) -> None:
            for item in batch:
                action(item)

        self.start(in_batches(items, WRITES_AT_ONCE, work))

    def finish(self) -> None:
        while self._jobs:
            self._step()

    def _step(self) -> None:
        if self._jobs and next(self._jobs[0], _ENDED) is _ENDED:
            self._jobs.popleft()

    def _step_and_go_on(self) -> None:
        try:
            self._step()
        finally:
            if self._jobs:
                self._loop.call_later(0, self._step_and_go_on)
