"""One-off work that needs torch, done in a child process so that its memory goes back to the system afterwards."""

import multiprocessing
import os
import pickle
import pkgutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from netra_desktop.errors import ProcessDiedError, explain
from netra_desktop.log import logger
from netra_desktop.own_process import is_own_process

_CHILD = "import sys; sys.path[:] = sys.argv[2:]; from netra_desktop.child_process import _serve; _serve(sys.argv[1])"


def _call(function: str, *arguments: object) -> None:
    pkgutil.resolve_name(function)(*arguments)


def _serve(error_file: str) -> None:
    try:
        _call(*pickle.load(sys.stdin.buffer))
    except Exception as error:
        # The caller may handle an OSError by its type. Others may be torch's own, which it could not unpickle.
        Path(error_file).write_bytes(pickle.dumps(error if isinstance(error, OSError) else explain(error)))
        sys.exit(1)


def _call_in_new_interpreter(function: str, *arguments: object) -> None:
    """multiprocessing would run the user's script again in the child, unless it had a `__main__` guard."""
    with tempfile.TemporaryDirectory() as scratch:
        error_file = Path(scratch, "error")
        status = subprocess.run(
            [sys.executable, "-c", _CHILD, error_file, *map(os.fspath, sys.path)],
            input=pickle.dumps((function, *arguments)),
            capture_output=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ).returncode
        if status and error_file.exists() and error_file.stat().st_size:
            raise pickle.loads(error_file.read_bytes())
    if status:
        logger.error("A child process ended with status %d", status)
        raise ProcessDiedError("The background process stopped unexpectedly.")


def run_in_subprocess(function: str, *arguments: object) -> None:
    """Calls `function`, which is named as `module:name` so that this process need not import it."""
    # The work changes torch's and logging's global state, which only our own process may have changed.
    if "torch" in sys.modules and is_own_process():
        _call(function, *arguments)
    elif getattr(sys, "frozen", False):
        # The packaged app has no interpreter to start, and its own entry point is guarded.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            pool.submit(_call, function, *arguments).result()
    else:
        _call_in_new_interpreter(function, *arguments)
