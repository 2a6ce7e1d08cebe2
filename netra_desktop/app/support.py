"""What helps somebody else to find a fault. None of it is a document's text or a file's name."""

import platform
from importlib import metadata

import psutil

from netra_desktop import __version__
from netra_desktop.app.settings import Settings
from netra_desktop.folders import user_folder
from netra_desktop.log import recent_log
from netra_desktop.models.catalogue import catalogue
from netra_desktop.models.registry import STANDARD
from netra_desktop.pipeline.capacity import cores

LOG_LINES = 200
_LIBRARIES = "torch", "onnxruntime", "opencv-python-headless", "pymupdf", "PySide6-Essentials"


def _version_of(library: str) -> str:
    try:
        return f"{library} {metadata.version(library)}"
    except metadata.PackageNotFoundError:
        return f"{library} (version unknown)"


def support_details(settings: Settings) -> str:
    """The versions, the PC's size, the reading settings and the end of the log. It is for support, so in English."""
    # A tuned or imported model may be named after a person or an office.
    model = settings.active_model if settings.active_model in (STANDARD, *catalogue()) else "a tuned or imported one"
    memory, free = psutil.virtual_memory().total / 1e9, psutil.disk_usage(str(user_folder())).free / 1e9
    lines = [
        f"Netra Desktop {__version__}, Python {platform.python_version()}, {platform.platform()}",
        ", ".join(map(_version_of, _LIBRARIES)),
        f"Cores: {cores()}. Memory: {memory:.1f} GB. Free disk: {free:.1f} GB.",
        f"Model: {model}. Effort: {settings.effort}. Device: {settings.device}. Detector: {settings.detector}.",
        "",
        *recent_log(user_folder("logs"), LOG_LINES),
    ]
    return "\n".join(lines)
