"""Checks that Qt can start, and names what is missing if it cannot. Qt itself would only abort."""

import ctypes
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from netra_desktop.errors import NetraError

_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def require_system_libraries(*, with_screen: bool) -> None:
    if sys.platform != "linux":
        return
    chosen = os.environ.get("QT_QPA_PLATFORM", "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    on_x11 = with_screen and chosen == "xcb"
    missing = {name: package for name, package in (_ALWAYS | (_FOR_X11 if on_x11 else {})).items() if not _loads(name)}
    if missing:
        raise NetraError(
            "The window needs {libraries}. On Debian or Ubuntu, run: sudo apt install {packages}",
            {"libraries": ", ".join(missing), "packages": " ".join(missing.values())},
        )
    if on_x11 and not os.environ.get("DISPLAY"):
        raise NetraError("There is no screen to open the window on. For the command line, see netra-desktop --help.")


def qt_version() -> str:
    require_system_libraries(with_screen=False)
    from PySide6.QtCore import qVersion

    return str(qVersion())


def launch(files: Sequence[Path]) -> int:
    require_system_libraries(with_screen=True)
    from netra_desktop.ui.application import run

    return run(files)
