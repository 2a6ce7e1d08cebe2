"""Lines for training, made without pause by worker processes. This module is theirs too, so it loads no torch."""

import multiprocessing
import random
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from netra_desktop.document.images import Grey
from netra_desktop.models.alphabet import Alphabet
from netra_desktop.recognition.contrast import prepare_line
from netra_desktop.training.datasets import load_examples
from netra_desktop.training.job import Recipe
from netra_desktop.training.synth.recipe import line_maker

LINES_A_TASK = 50
TASKS_A_WORKER = 8
"""Enough to keep it busy while weights are saved."""
LINES_KEPT = 200_000
FRESH_LINES_KEPT = 1000
WIDEST = 1800


class Line(NamedTuple):
    columns: Grey
    """(column, row), with paper at zero."""
    target: tuple[int, ...]
    """In the full alphabet."""


def line_of(crop: Grey, target: Sequence[int] = ()) -> Line:
    return Line(np.ascontiguousarray(255 - prepare_line(crop).T), tuple(target))


@dataclass(frozen=True)
class Source:
    recipe: Recipe
    written: bool
    real: tuple[Path, ...]
    """Folders of real lines. Each is drawn from as often, so a small one weighs more by the line."""
    real_share: float
    first_task: int
    figure_share: float = 0


_real_lines = cache(load_examples)


def _make(source: Source, task: int) -> list[Line]:
    cv2.setNumThreads(1)
    maker, alphabet = line_maker(source.recipe), Alphabet()
    rng, lines = random.Random(f"real {task}"), []
    for seed in range(task * LINES_A_TASK, (task + 1) * LINES_A_TASK):
        if source.real and rng.random() < source.real_share:
            crop, text, _ = rng.choice(_real_lines(rng.choice(source.real)))
            crop = maker.rework(rng, crop)
        elif rng.random() < source.figure_share:
            crop, text = maker.make_figures(seed)
        else:
            crop, text = maker.make_written(seed) if source.written else maker.make(seed)
        if alphabet.can_write(text):
            lines.append(line_of(crop, alphabet.encode(text)))
    return [line for line in lines if len(line.columns) <= WIDEST]


class LinePool:
    """The latest lines of one source. A GPU learns faster than they are made, so each is drawn a few times."""

    def __init__(self, source: Source, workers: int, closing: ExitStack) -> None:
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
        closing.callback(pool.shutdown, cancel_futures=True)
        tasks = count(source.first_task)
        self._submit: Callable[[], Future[list[Line]]] = lambda: pool.submit(_make, source, next(tasks))
        self._pending = {self._submit() for _ in range(TASKS_A_WORKER * workers)}
        self._fresh: list[Line] = []
        self._used: list[Line] = []
        self.made = 0

    def refill(self) -> None:
        """Waits only for the first lines. Workers rest while their lines are not wanted."""
        if len(self._fresh) < FRESH_LINES_KEPT:
            done, self._pending = wait(self._pending, 0 if self._fresh or self._used else None, FIRST_COMPLETED)
            for task in done:
                self._pending.add(self._submit())
                self._fresh += task.result()

    def draw(self, rng: random.Random) -> Line:
        if not self._fresh:
            return rng.choice(self._used)
        line, at = self._fresh.pop(), self.made % LINES_KEPT
        self._used[at : at + 1] = [line]
        self.made += 1
        return line
