"""Stand-ins for the models, the worker processes and the event loop, so that the rest can be tested in a moment."""

import heapq
import itertools
import os
import queue
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import numpy as np

from netra_desktop.app.main_loop import MainLoop
from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Reading
from netra_desktop.errors import ProcessDiedError, explain
from netra_desktop.runtime.devices import Device
from tests.making import line_at, stacked

POISON = 13
"""The grey level of a page that crashes the reader."""
BLANK = 255


class Crash(Exception):
    """Ends a stand-in worker as a fault in native code would end a real one."""


def grey(level):
    return np.full((40, 60), level, np.uint8)


def certificate(number):
    return stacked("សំបុត្រកំណើត", f"លេខ: {number:04}", "នាមត្រកូល: សុខ", "ភេទ: ស្រី", "ថ្ងៃ ខែ ឆ្នាំកំណើត: ០៥.០៣.២០២០")


class StandInReader:
    """Reads a certificate whose number is the picture's grey level. A black one has a doubtful line and unread ink."""

    recogniser = SimpleNamespace(id="stand-in")

    def __init__(self):
        self.levels_read = []

    def crash(self):
        raise Crash

    def page_for(self, level):
        if level:
            return stacked() if level == BLANK else certificate(level)
        return replace(
            stacked(), lines=(line_at("maybe", 80, 60, doubtful=True),), unread=(Box(80, 200, 400, 260).quad,)
        )

    def read(self, source, corners=None):
        self.levels_read.append(level := int(source.image.mean().round()))
        if level == POISON:
            self.crash()
        page = self.page_for(level)
        return replace(page, corners=corners or page.corners)

    def read_boxes(self, source, quads):
        return [Reading("box", bytes([100] * 3), model="stand-in") for _ in quads]

    def pool(self, *_):
        """Takes the place of `ReadingPool`."""
        engine = SimpleNamespace(device=Device.CPU, threads=1)
        return SimpleNamespace(width=2, threads=ThreadPoolExecutor(2), reader=self, engine=engine)


def in_a_process_that_really_crashes(report, function, *arguments):
    from netra_desktop.pipeline import pool

    reader = StandInReader()
    reader.crash = partial(os._exit, 139)
    pool.ReadingPool = reader.pool
    return function(report, *arguments)


def tune_with_a_small_general_test(*arguments):
    """Runs in the trainer's process."""
    from netra_desktop.training import evaluation
    from netra_desktop.workers import jobs

    evaluation.GENERAL_SEEDS = evaluation.GENERAL_SEEDS[:100]
    return jobs.tune(*arguments)


class ManualLoop(MainLoop):
    """Nothing happens until `run`, and time passes only there."""

    def __init__(self):
        self._posted, self._timers, self._now, self._order = queue.SimpleQueue(), [], 0, itertools.count()

    def post(self, function):
        self._posted.put(function)

    def call_later(self, seconds, function):
        heapq.heappush(self._timers, (self._now + seconds, next(self._order), function))

    def run_in_thread(self, work, done, failed):
        def run():
            try:
                result = work()
            except Exception as error:
                return failed(explain(error))
            return done(result)

        self.post(run)

    def run(self, seconds=0):
        end = self._now + seconds
        while not self.is_closed:
            if not self._posted.empty():
                self._posted.get()()
            elif self._timers and self._timers[0][0] <= end:
                self._now, _, function = heapq.heappop(self._timers)
                function()
            else:
                break
        self._now = end

    def run_until(self, condition):
        """For real workers, which answer in their own time."""
        while not condition():
            self._posted.get(timeout=60)()


class LocalWorker:
    """Runs its tasks from the main loop. One that is held is as slow as the test likes."""

    def __init__(self, loop):
        self._loop, self.tasks, self._is_held = loop, deque(), False

    @property
    def is_busy(self):
        return bool(self.tasks)

    def submit(self, function, *arguments, done, failed, progress=lambda _: None):
        self.tasks.append(SimpleNamespace(run=partial(function, progress, *arguments), done=done, failed=failed))
        self._loop.post(lambda: self._is_held or self.step())

    def hold(self):
        self._is_held = True

    def release(self):
        self._is_held = False
        for _ in self.tasks:
            self._loop.post(lambda: self._is_held or self.step())

    def step(self):
        if not self.tasks:
            return
        try:
            result = self.tasks[0].run()
            result = result.result() if isinstance(result, Future) else result
        except Crash:
            self.crash()
        except Exception as error:
            self.tasks.popleft().failed(explain(error))
        else:
            self.tasks.popleft().done(result)

    def crash(self):
        tasks, self.tasks = self.tasks, deque()
        for task in tasks:
            task.failed(ProcessDiedError("The background process stopped unexpectedly."))

    def stop(self):
        self.tasks.clear()


class MemoryStore(dict):
    value, setValue = dict.get, dict.__setitem__

    def sync(self):
        pass
