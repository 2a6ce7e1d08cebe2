"""Many synthetic lines, made on every core."""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import cv2

from netra_desktop.training.datasets import Example
from netra_desktop.training.job import Recipe
from netra_desktop.training.synth.recipe import line_maker

LINES_A_TASK = 100
TASKS_A_ROUND = 64


def _make(recipe: Recipe, seeds: range) -> list[Example]:
    cv2.setNumThreads(1)
    return [Example(*line_maker(recipe).make(seed)) for seed in seeds]


def make_lines(recipe: Recipe, seeds: range, processes: int) -> Iterator[Example]:
    """The same lines in the same order, however many processes make them."""
    tasks = [seeds[start : start + LINES_A_TASK] for start in range(0, len(seeds), LINES_A_TASK)]
    with ProcessPoolExecutor(max(1, min(processes, len(tasks))), multiprocessing.get_context("spawn")) as pool:
        # In rounds, so that finished lines do not pile up in memory.
        for start in range(0, len(tasks), TASKS_A_ROUND):
            for lines in pool.map(partial(_make, recipe), tasks[start : start + TASKS_A_ROUND]):
                yield from lines
