"""The one family of errors. Each is worded for a clerk, and says what to do where something can be done."""

import errno
import traceback
from collections.abc import Mapping
from pathlib import Path


class NetraError(Exception):
    """The wording and its values stay apart, so that the window can translate the wording."""

    def __init__(self, wording: str, values: Mapping[str, object] | None = None) -> None:
        self.wording, self.values = wording, {name: str(value) for name, value in (values or {}).items()}
        super().__init__(wording, self.values)

    def __str__(self) -> str:
        return self.wording.format(**self.values)


class PasswordError(NetraError):
    pass


def explain(error: BaseException) -> NetraError:
    if isinstance(error, NetraError):
        return error
    if isinstance(error, MemoryError):
        return NetraError("This PC ran out of memory. Close other programs and try again.")
    if getattr(error, "errno", None) == errno.ENOSPC or getattr(error, "sqlite_errorname", "") == "SQLITE_FULL":
        return NetraError("The disk is full. Free some space and try again.")
    if isinstance(error, FileNotFoundError):
        return NetraError("The file or its folder is not there.")
    if isinstance(error, PermissionError):
        return NetraError("The file is open in another program, or you may not use it or its folder.")
    if isinstance(error, OSError) and error.strerror:
        return NetraError("The disk reported a fault: {cause}.", {"cause": error.strerror})
    if name := getattr(error, "sqlite_errorname", ""):
        return NetraError("The disk reported a fault: {cause}.", {"cause": name})
    # The kind and the place alone, since a library's message may quote the document.
    places = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)]
    missing = [str(error.name)] if isinstance(error, ImportError) else []
    kind = " ".join([type(error).__name__, *missing, *places[-1:]])
    return NetraError("Something went wrong inside Netra ({kind}).", {"kind": kind})
