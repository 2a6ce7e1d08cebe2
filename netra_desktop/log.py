"""The log, which never holds a document's text or a file's name.

That is enforced here and not left to each caller. Of a message's arguments, only numbers, enums and what is wrapped in
`Public` are written. Of an exception, only its type, its code and where it was raised: its message may quote anything.
"""

import logging
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from enum import Enum
from logging.handlers import RotatingFileHandler
from pathlib import Path

FILE_NAME = "netra.log"
MOST_BYTES = 200_000
"""The size at which the log becomes the one older copy."""
_PATH = re.compile(r"\S*[/\\].*")


class Public(str):
    """Text that is known to come from the program or a driver, and not from a document or its name."""


def driver_message(error: BaseException) -> Public:
    """The first line of an error from code that sees only tensors, cut where a path starts."""
    return Public(_PATH.sub("…", str(error).partition("\n")[0])[:300])


def _describe_one(error: BaseException) -> Iterator[str]:
    # A NetraError's wording is a constant, and its values are kept apart.
    codes = (getattr(error, name, None) for name in ("wording", "errno", "winerror", "sqlite_errorname"))
    missing = error.name if isinstance(error, ImportError) else None
    yield " ".join([type(error).__name__, *(str(code) for code in (*codes, missing) if code)])
    for frame, line in traceback.walk_tb(error.__traceback__):
        yield f"    {frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"


def describe(error: BaseException | None) -> str:
    """A traceback with its causes, without messages, paths or values."""
    chain: list[BaseException] = []
    while error is not None and not any(error is each for each in chain):
        chain.append(error)
        error = error.__cause__ or error.__context__
    return "\n  caused by ".join("\n".join(_describe_one(each)) for each in chain)


def _redact(record: logging.LogRecord) -> bool:
    arguments = record.args if isinstance(record.args, tuple) else ()
    record.args = tuple(each if isinstance(each, int | float | Enum | Public) else "<hidden>" for each in arguments)
    if record.exc_info:
        record.msg, record.args = f"{record.getMessage()}: {describe(record.exc_info[1])}", ()
        record.exc_info = None
    return True


logger = logging.getLogger("netra_desktop")
logger.addFilter(_redact)
logger.addHandler(logging.NullHandler())


class _SharedFileHandler(RotatingFileHandler):
    """Holds the file open only while it writes, so that any of our processes can rotate it on Windows."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            super().emit(record)
            self.close()
        except OSError:
            self.handleError(record)

    def handleError(self, record: logging.LogRecord) -> None:
        """A full or read-only disk is reported where it matters, and not again for each line of the log."""


def log_to(folder: Path) -> None:
    """Has this process append to the log in `folder`."""
    handler = _SharedFileHandler(folder / FILE_NAME, maxBytes=MOST_BYTES, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(process)d %(levelname)s %(message)s"))
    logger.handlers = [handler]
    logger.setLevel(logging.INFO)


def recent_log(folder: Path, most_lines: int) -> list[str]:
    files = (folder / name for name in (f"{FILE_NAME}.1", FILE_NAME))
    lines = [line for file in files if file.is_file() for line in file.read_text("utf-8", "replace").splitlines()]
    return lines[-most_lines:]


def catch_uncaught(handle: Callable[[BaseException], object]) -> Callable[[], None]:
    """Has `handle` called, on whichever thread, with each exception that nothing catches. Returns what undoes that."""
    earlier = sys.excepthook, threading.excepthook
    sys.excepthook = lambda _kind, error, _trace: handle(error)
    threading.excepthook = lambda failure: handle(failure.exc_value or failure.exc_type())

    def restore() -> None:
        sys.excepthook, threading.excepthook = earlier

    return restore
