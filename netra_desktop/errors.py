"""The one family of errors. Each is worded for a clerk, and says what to do where something can be done."""

import errno
import traceback
from collections.abc import Mapping
from pathlib import Path

from netra_desktop.log import logger

_NO_SPACE = errno.ENOSPC, errno.EDQUOT


class NetraError(Exception):
    """An error worded for a clerk. The wording and its values stay apart, so that the wording can be translated."""

    def __init__(self, wording: str, values: Mapping[str, object] | None = None) -> None:
        self.wording, self.values = wording, {name: str(value) for name, value in (values or {}).items()}
        super().__init__(wording, self.values)

    def __str__(self) -> str:
        return self.wording.format(**self.values)


class PasswordError(NetraError):
    """The file is locked, and the password is missing or wrong."""


class RefusedSizeError(NetraError):
    """The file is empty or too large, so trying again is of no use."""


class DamagedPageError(NetraError):
    """One page cannot be drawn. The file's other pages may be whole."""


class ProcessDiedError(NetraError):
    """A child process ended without an answer."""


class DamagedLibraryError(NetraError):
    """The library's database needs repair."""


def damaged_page(index: int) -> DamagedPageError:
    return DamagedPageError("Page {page} is damaged. Copy or scan the file again.", {"page": index + 1})


def damaged_library() -> DamagedLibraryError:
    return DamagedLibraryError("The library is damaged. Start Netra Desktop again to repair it.")


def bad_original() -> NetraError:
    return NetraError("Its original is missing or damaged. Add the file again, or restore a backup.")


def disk_full() -> NetraError:
    return NetraError("The disk is full. Free some space and try again.")


def _is_from_a_full_disk(error: BaseException | None) -> bool:
    """torch and others catch the system's error and raise one of their own."""
    while error:
        if getattr(error, "errno", None) in _NO_SPACE or getattr(error, "sqlite_errorname", "") == "SQLITE_FULL":
            return True
        error = error.__context__
    return False


def known_cause(error: BaseException) -> NetraError | None:
    """The error in a clerk's words, or None if it is a fault in the program."""
    if isinstance(error, NetraError):
        return error
    if isinstance(error, MemoryError):
        return NetraError("This PC ran out of memory. Close other programs and try again.")
    if _is_from_a_full_disk(error):
        return disk_full()
    if isinstance(error, FileNotFoundError):
        return NetraError("The file or its folder is not there.")
    if isinstance(error, PermissionError):
        return NetraError("The file is open in another program, or you may not use it or its folder.")
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return damaged_library()
    if cause := error.strerror if isinstance(error, OSError) else name:
        return NetraError("The disk reported a fault: {cause}.", {"cause": cause})
    return None


def explain(error: BaseException) -> NetraError:
    """Any error in a clerk's words. Unless it was in them already, its traceback goes to the log."""
    if isinstance(error, NetraError):
        return error
    if known := known_cause(error):
        logger.warning("An operation failed", exc_info=error)
        return known
    logger.error("A fault in the program", exc_info=error)
    # The kind and the place alone, since a library's message may quote the document.
    places = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)]
    missing = [str(error.name)] if isinstance(error, ImportError) else []
    kind = " ".join([type(error).__name__, *missing, *places[-1:]])
    return NetraError("Something went wrong inside Netra ({kind}).", {"kind": kind})
