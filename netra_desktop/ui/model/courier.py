"""Carries results from other threads to the window's."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from netra_desktop.errors import NetraError, explain

Result = TypeVar("Result")


class Courier(QObject):
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.is_closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, function: Callable[[], None]) -> None:
        if not self.is_closed:
            function()

    def deliver(self, function: Callable[[], None]) -> None:
        if not self.is_closed:
            self._posted.emit(function)

    def in_thread(
        self, work: Callable[[], Result], done: Callable[[Result], None], failed: Callable[[NetraError], None]
    ) -> None:
        """For waiting on disks, which may be slow or gone."""

        def run() -> None:
            try:
                self.deliver(partial(done, work()))
            except Exception as error:
                self.deliver(partial(failed, explain(error)))

        threading.Thread(target=run, daemon=True).start()
