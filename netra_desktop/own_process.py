"""Settings that reach the whole process. They are made in our own processes, never in a program that uses the API."""

import gc
import os
import sys

SWITCH_INTERVAL_SECONDS = 0.0005

_is_ours = False


def limit_blas_threads() -> None:
    """Call before numpy is imported. Our arrays are small, so BLAS threads would only fight the networks for cores."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def claim_process() -> None:
    """Called by the command line, the window and each worker, as they start."""
    from PIL import Image

    global _is_ours
    _is_ours = True
    # We refuse large pictures by our own limit, with our own words.
    Image.MAX_IMAGE_PIXELS = None


def is_own_process() -> bool:
    return _is_ours


def tune_for_reading(threads_per_page: int) -> None:
    """Call once the models are loaded."""
    if not _is_ours:
        return
    import cv2
    import onnxruntime

    onnxruntime.set_default_logger_severity(4)
    cv2.setNumThreads(threads_per_page)
    # A page goes in and out of native code hundreds of times, and each return waits this long for Python's lock.
    sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
    # What is loaded by now stays, so the collector need not go through it again and again.
    gc.freeze()
