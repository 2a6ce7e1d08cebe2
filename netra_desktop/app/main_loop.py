"""The main thread's event loop, as the application sees it. The window supplies Qt's, and tests one of their own."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from netra_desktop.errors import NetraError, explain

Result = TypeVar("Result")


class MainLoop(ABC):
    """All of the application's state belongs to one thread. Once the loop is closed, it calls nothing more."""

    is_closed = False

    @abstractmethod
    def post(self, function: Callable[[], object]) -> None:
        """Has `function` called soon on the main thread. Any thread may ask."""

    @abstractmethod
    def call_later(self, seconds: float, function: Callable[[], object]) -> None:
        """Only the main thread may ask."""

    def close(self) -> None:
        self.is_closed = True

    def run_in_thread(
        self, work: Callable[[], Result], done: Callable[[Result], object], failed: Callable[[NetraError], object]
    ) -> None:
        """For waiting on disks, which may be slow or gone. It ends in `done` or `failed`, on the main thread."""

        def run() -> None:
            try:
                self.post(partial(done, work()))
            except Exception as error:
                self.post(partial(failed, explain(error)))

        threading.Thread(target=run, daemon=True).start()


class Timer:
    """Calls a function once, some time after it is started."""

    def __init__(self, loop: MainLoop, function: Callable[[], object]) -> None:
        self._loop, self._function = loop, function
        self._is_running = False

    def start(self, seconds: float) -> None:
        """Does nothing if it is running, so that a stream of calls cannot put the function off for ever."""
        if not self._is_running:
            self._is_running = True
            self._loop.call_later(seconds, self._fire)

    def _fire(self) -> None:
        self._is_running = False
        self._function()
