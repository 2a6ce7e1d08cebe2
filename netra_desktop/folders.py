"""Where the program's own files and the user's data are."""

import os
import platform
import shutil
import sys
from pathlib import Path

import platformdirs


def bundled(*parts: str) -> Path:
    """A path under `resources` or `models`, in a wheel, a packaged app or a checkout."""
    package = Path(__file__).parent
    return (package / "bundled" if (package / "bundled").is_dir() else package.parent).joinpath(*parts)


def _home() -> Path:
    usual = Path(platformdirs.user_data_dir("netra-desktop", appauthor=False))
    if platform.system() != "Windows":
        return usual
    # What the Microsoft Store's Python writes under AppData goes into its own folder, and is uninstalled with it.
    outside = Path.home() / ".netra-desktop"
    if "PythonSoftwareFoundation" in sys.base_prefix and not outside.exists():
        if usual.exists():
            shutil.copytree(usual, part := outside.with_suffix(".part"), dirs_exist_ok=True)
            part.rename(outside)
        return outside
    return outside if outside.exists() else usual


def user_folder(*parts: str) -> Path:
    home = Path(os.environ.get("NETRA_DESKTOP_HOME") or _home())
    home.mkdir(0o700, parents=True, exist_ok=True)
    folder = home.joinpath(*parts)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder
