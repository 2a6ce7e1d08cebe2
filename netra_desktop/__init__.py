"""Khmer OCR for the desktop."""

import os

__version__ = "0.1.0"

# Set here because each must precede its library's import, in every process. Clerks' PCs hold personal records.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# Our own arrays are small, so a pool of BLAS threads would only fight the networks for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
