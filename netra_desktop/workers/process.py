"""A child process that runs functions. If it dies, its tasks fail and the next one starts it again."""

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
from typing import Any, NamedTuple, Protocol

import psutil

from netra_desktop.errors import NetraError, ProcessDiedError, explain
from netra_desktop.folders import user_folder
from netra_desktop.log import catch_uncaught, log_to, logger
from netra_desktop.own_process import claim_process

Report = Callable[[Any], None]
"""Every task takes one first, and calls it with its progress."""
Post = Callable[[Callable[[], None]], None]
"""Has a function called on the main thread."""

IDLE_NICENESS = 11
"""From this on, Windows gives a process only the time that nothing else wants."""


class Worker(Protocol):
    """Runs tasks elsewhere. Each ends in `done` or `failed`, on the main thread, and never before `submit` returns."""

    @property
    def is_busy(self) -> bool: ...

    def submit(
        self,
        function: Callable[..., object],
        *arguments: object,
        done: Callable[[Any], object],
        failed: Callable[[NetraError], object],
        progress: Callable[[Any], object] = ...,
    ) -> None: ...

    def stop(self) -> None:
        """Ends it at once. Tasks under way are dropped without a word: all that they write is atomic."""


class _Callbacks(NamedTuple):
    done: Callable[[Any], object]
    failed: Callable[[NetraError], object]
    progress: Callable[[Any], object]


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _serve(connection: Connection, niceness: int) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    claim_process()
    with suppress(OSError):
        log_to(user_folder("logs"))
    catch_uncaught(explain)
    if niceness:
        priority = "IDLE_PRIORITY_CLASS" if niceness >= IDLE_NICENESS else "BELOW_NORMAL_PRIORITY_CLASS"
        on_windows = getattr(psutil, priority, None)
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


class _Child:
    """One process, from its start to its end."""

    def __init__(self, post: Post, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, far_end = context.Pipe()
        # Not a daemon, since those cannot have children of their own.
        self.process = context.Process(target=_serve, args=(far_end, niceness))
        self.process.start()
        far_end.close()
        self.callbacks: dict[int, _Callbacks] = {}
        self.outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self.has_exited = False
        threading.Thread(target=self._send, daemon=True).start()
        threading.Thread(target=self._receive, args=(post,), daemon=True).start()

    def _send(self) -> None:
        with suppress(OSError):
            while (message := self.outbox.get()) is not None:
                self._connection.send(message)

    def _receive(self, post: Post) -> None:
        with suppress(EOFError, OSError):
            while True:
                post(partial(self._dispatch, *self._connection.recv()))
        self.outbox.put(None)
        post(self._on_exit)

    def _dispatch(self, task: int, kind: str, value: object) -> None:
        if callback := self.callbacks.get(task) if kind == "progress" else self.callbacks.pop(task, None):
            getattr(callback, kind)(value)

    def _on_exit(self) -> None:
        self.has_exited = True
        if self.callbacks:
            # Its pipe closes a moment before its status is known.
            self.process.join(timeout=1)
            logger.error(
                "A worker ended with status %s, during %d tasks", self.process.exitcode or 0, len(self.callbacks)
            )
        while self.callbacks:
            self.callbacks.popitem()[1].failed(ProcessDiedError("The background process stopped unexpectedly."))


class ProcessWorker:
    """A `Worker` whose process starts with its first task."""

    def __init__(self, post: Post, niceness: int = 0) -> None:
        self._post, self._niceness = post, niceness
        self._child: _Child | None = None
        self._numbers = itertools.count()

    @property
    def pid(self) -> int | None:
        return self._child.process.pid if self._child and not self._child.has_exited else None

    @property
    def is_busy(self) -> bool:
        return bool(self._child and self._child.callbacks)

    def submit(
        self,
        function: Callable[..., object],
        *arguments: object,
        done: Callable[[Any], object],
        failed: Callable[[NetraError], object],
        progress: Callable[[Any], object] = lambda _: None,
    ) -> None:
        if self._child is None or self._child.has_exited:
            self._child = _Child(self._post, self._niceness)
        task = next(self._numbers)
        self._child.callbacks[task] = _Callbacks(done, failed, progress)
        self._child.outbox.put((task, function, arguments))

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.callbacks.clear()
            with suppress(psutil.Error):
                is_alive = child.process.is_alive()
                for descendant in psutil.Process(child.process.pid).children(recursive=True) if is_alive else ():
                    descendant.kill()
            child.process.kill()
            child.process.join()
