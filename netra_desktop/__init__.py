"""Khmer OCR for the desktop. `ocr` reads one file, and `Reader` reads many: see docs/python.md."""

import importlib
import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from netra_desktop.api import OcrDocument, Reader, ocr
    from netra_desktop.errors import NetraError, PasswordError

__version__ = "0.1.0"
__all__ = ["NetraError", "OcrDocument", "PasswordError", "Reader", "ocr"]

# Set here because each must precede its library's import, in every process. Clerks' PCs hold personal records.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"


def __getattr__(name: str) -> object:
    """Imports the API on first use, so that importing any other part of the package stays cheap."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{'errors' if name.endswith('Error') else 'api'}"), name)
