"""Where networks run. Finding that there is no GPU does not load torch."""

import ctypes
import importlib.metadata
import platform
import sys
from collections.abc import Callable
from enum import StrEnum

from netra_desktop.document.images import Floats
from netra_desktop.errors import NetraError

Runner = Callable[..., Floats]


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"
    MPS = "mps"


class Part(StrEnum):
    ENCODER = "encoder"
    """Netra's, from chunks to tokens."""
    WHOLE_LINE_ENCODER = "lines"
    """The same, for a CPU and a CTC head."""
    READER = "reader"
    """Whatever gives the CTC scores."""
    PAGE = "page"


def _likely_gpu() -> Device | None:
    if sys.platform == "darwin":
        return Device.MPS if platform.machine() == "arm64" else None
    version = importlib.metadata.version("torch")
    # On Windows, only builds that name a CUDA version have it.
    if "+cpu" in version or (sys.platform == "win32" and "+cu" not in version):
        return None
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return None
    return Device.CUDA


def choose_device(wanted: Device) -> Device:
    gpu = _likely_gpu() if wanted is Device.AUTO else wanted
    if gpu is None or gpu is Device.CPU:
        return Device.CPU
    import torch

    if torch.cuda.is_available() if gpu is Device.CUDA else torch.backends.mps.is_available():
        return gpu
    if wanted is Device.AUTO:
        return Device.CPU
    raise NetraError("This PC has no {device} device that torch can use.", {"device": wanted.value})
