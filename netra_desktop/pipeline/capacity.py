"""How many pages this PC reads at once."""

import os

import psutil

BYTES_A_PAGE = 450_000_000
MOST_PAGES = 12


def cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(allowed, psutil.cpu_count(logical=False) or allowed))


def pages_at_once() -> int:
    """A page to a core is quicker than every core on each page. They may take a quarter of the memory."""
    return max(1, min(cores(), int(psutil.virtual_memory().total) // 4 // BYTES_A_PAGE, MOST_PAGES))
