"""A child process that runs functions for the window. If it dies, its tasks fail and the next one starts it again."""

import itertools
import multiprocessing
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import psutil

from netra_desktop.errors import NetraError, explain

Report = Callable[[Any], None]
"""Every task takes one first, and calls it with its progress."""
Deliver = Callable[[Callable[[], None]], None]
"""Has a function called on the window's thread."""


class WorkerDiedError(NetraError):
    pass


class Listener(NamedTuple):
    done: Callable[[Any], None]
    failed: Callable[[NetraError], None]
    progress: Callable[[Any], None]


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _serve(connection: Connection, niceness: int) -> None:
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    if niceness:
        on_windows = getattr(psutil, "IDLE_PRIORITY_CLASS" if niceness > 10 else "BELOW_NORMAL_PRIORITY_CLASS", None)
        psutil.Process().nice(on_windows or min(psutil.Process().nice() + niceness, 19))
    sending = threading.Lock()

    def send(task: int, kind: str, value: object) -> None:
        with sending, suppress(OSError):
            connection.send((task, kind, value))

    def answer(task: int, future: Future[object]) -> None:
        error = future.exception()
        send(task, *(("failed", explain(error)) if error else ("done", future.result())))

    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            task, function, arguments = connection.recv()
            try:
                result = function(partial(send, task, "progress"), *arguments)
            except Exception as error:
                send(task, "failed", explain(error))
                continue
            # A task that hands its work to a thread lets the next one start.
            if isinstance(result, Future):
                result.add_done_callback(partial(answer, task))
            else:
                send(task, "done", result)


class _Life:
    """One process, from its start to its death."""

    def __init__(self, deliver: Deliver, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, far_end = context.Pipe()
        # Not a daemon, since those cannot have children of their own.
        self.process = context.Process(target=_serve, args=(far_end, niceness))
        self.process.start()
        far_end.close()
        self.listeners: dict[int, Listener] = {}
        self.outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self.is_over = False
        threading.Thread(target=self._send, daemon=True).start()
        threading.Thread(target=self._receive, args=(deliver,), daemon=True).start()

    def _send(self) -> None:
        with suppress(OSError):
            while (message := self.outbox.get()) is not None:
                self._connection.send(message)

    def _receive(self, deliver: Deliver) -> None:
        with suppress(EOFError, OSError):
            while True:
                deliver(partial(self._dispatch, *self._connection.recv()))
        self.outbox.put(None)
        deliver(self._mourn)

    def _dispatch(self, task: int, kind: str, value: object) -> None:
        if listener := self.listeners.get(task) if kind == "progress" else self.listeners.pop(task, None):
            getattr(listener, kind)(value)

    def _mourn(self) -> None:
        self.is_over = True
        while self.listeners:
            self.listeners.popitem()[1].failed(WorkerDiedError("The background process stopped unexpectedly."))


class Worker:
    def __init__(self, deliver: Deliver, *, niceness: int = 0) -> None:
        self._deliver, self._niceness = deliver, niceness
        self._life: _Life | None = None
        self._numbers = itertools.count()

    @property
    def pid(self) -> int | None:
        return self._life.process.pid if self._life and not self._life.is_over else None

    @property
    def is_busy(self) -> bool:
        return bool(self._life and self._life.listeners)

    def submit(
        self,
        function: Callable[..., object],
        *arguments: object,
        done: Callable[[Any], None],
        failed: Callable[[NetraError], None],
        progress: Callable[[Any], None] = lambda _: None,
    ) -> None:
        if self._life is None or self._life.is_over:
            self._life = _Life(self._deliver, self._niceness)
        task = next(self._numbers)
        self._life.listeners[task] = Listener(done, failed, progress)
        self._life.outbox.put((task, function, arguments))

    def stop(self) -> None:
        """At once. Tasks under way are dropped without a word: all that they write is atomic."""
        life, self._life = self._life, None
        if life:
            life.listeners.clear()
            with suppress(psutil.Error):
                for child in (
                    psutil.Process(life.process.pid).children(recursive=True) if life.process.is_alive() else ()
                ):
                    child.kill()
            life.process.kill()
            life.process.join()
