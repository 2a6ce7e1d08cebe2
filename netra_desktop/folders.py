"""Where the program's own files and the user's data are."""

import os
from pathlib import Path

import platformdirs


def bundled(*parts: str) -> Path:
    """A path under `resources` or `models`, in a wheel, a packaged app or a checkout."""
    package = Path(__file__).parent
    return (package / "bundled" if (package / "bundled").is_dir() else package.parent).joinpath(*parts)


def user_folder(*parts: str) -> Path:
    home = Path(os.environ.get("NETRA_DESKTOP_HOME") or platformdirs.user_data_dir("netra-desktop", appauthor=False))
    home.mkdir(0o700, parents=True, exist_ok=True)
    folder = home.joinpath(*parts)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder
