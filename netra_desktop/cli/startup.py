"""What Windows needs before a command runs: its C++ libraries, wildcards, and a way to show an error."""

import ctypes
import glob
import os
import sys
from collections.abc import Iterator, Sequence

from netra_desktop.errors import NetraError

_CPP_LIBRARIES = "vcruntime140_1.dll", "msvcp140.dll", "msvcp140_1.dll"
_NOT_FILES = "--password", "--name-from"
_ERROR_ICON = 0x10


def require_cpp_runtime() -> None:
    """ONNX Runtime and PyMuPDF need it. Qt brings its own, so the window would open and every reading fail."""
    # The packaged app carries them.
    if sys.platform == "win32" and not getattr(sys, "frozen", False):
        try:
            for name in _CPP_LIBRARIES:
                ctypes.CDLL(name)
        except OSError:
            raise NetraError(
                "Netra Desktop needs the Microsoft Visual C++ Redistributable (x64)."
                " Install it from Microsoft's site, or use Netra Desktop's own setup program."
            ) from None


def with_wildcards_expanded(words: Sequence[str]) -> Iterator[str]:
    """Windows' shells leave `*.pdf` to the program. A pattern that matches nothing stays, to be named as missing."""
    for before, word in zip(["", *words], words, strict=False):
        is_pattern = set(word) & set("*?") and not word.startswith("-") and before not in _NOT_FILES
        # Brackets are ordinary in Windows' names.
        found = sorted(glob.glob(word.replace("[", "[[]"))) if is_pattern and not os.path.lexists(word) else []
        yield from found or [word]


def show_without_console(message: str) -> None:
    """Through the system's own box, since Qt may be what failed."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, "Netra Desktop", _ERROR_ICON)
