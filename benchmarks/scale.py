"""Search in 10,000 pages, and exports of 30 and 300: python benchmarks/scale.py FOLDER_FROM_WORKLOADS_PY"""

import sys
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import psutil

import netra_desktop
from netra_desktop.document.model import Document, Original
from netra_desktop.export.formats import FORMATS, export
from netra_desktop.library.store import Library


def time_export(document, name, target):
    """In a fresh process: seconds, and its peak megabytes."""
    export(Document("", (), ()), "txt" if name == "pdf" else name, target)
    start, peak = time.perf_counter(), 0
    (work := threading.Thread(target=export, args=(document, name, target))).start()
    while work.is_alive():
        peak = max(peak, psutil.Process().memory_info().rss)
        work.join(0.01)
    return time.perf_counter() - start, peak / 1e6


def time_search(pages, folder):
    library = Library(folder)
    with library.database:
        for _ in range(10_000 // len(pages) + 1):
            document = library.insert("copy", [])
            for number, page in enumerate(pages):
                library.put_page(document, library.insert_page(document, "", number), page)
    for query in ("ក", "មាត្រា", "2008", pages[-1].lines[-1].text, "ក្រសួងដែលគ្មាន"):
        start = time.perf_counter()
        hits = library.search(query)
        print(f"Search for {len(query)} characters: {len(hits)} hits in {1000 * (time.perf_counter() - start):.0f} ms")
    library.close()


if __name__ == "__main__":
    workloads = Path(sys.argv[1])
    read = netra_desktop.ocr(workloads / "30-pages.pdf", model="swift")
    with tempfile.TemporaryDirectory() as scratch:
        time_search(read.pages, Path(scratch, "library"))
        for name in FORMATS:
            for times in (1, 10):
                document = Document(
                    "a", (Original(workloads / f"{30 * times}-pages.pdf", "a", ""),), read.pages * times
                )
                with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                    seconds, megabytes = pool.submit(time_export, document, name, Path(scratch, "out")).result()
                print(f"{name}, {30 * times} pages: {seconds:.2f} s, {megabytes:.0f} MB")
