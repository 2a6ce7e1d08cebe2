"""One-off work that needs torch, done where its memory goes back to the system afterwards."""

import multiprocessing
import pkgutil
import sys
from concurrent.futures import ProcessPoolExecutor


def _call(function: str, *arguments: object) -> None:
    pkgutil.resolve_name(function)(*arguments)


def run_apart(function: str, *arguments: object) -> None:
    """`function` is named as `module:name`, so that this process need not import it."""
    if "torch" in sys.modules:
        return _call(function, *arguments)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_call, function, *arguments).result()
