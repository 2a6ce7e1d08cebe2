"""Runs one engine for speed.py, and marks the moment of its first page. netra-ocr's runs in its own environment."""

import functools
import itertools
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

STARTED = time.monotonic()


@functools.cache
def mark_first_page():
    print("@ first", time.time(), flush=True)


def tesseract(out, *pictures):
    def read(picture):
        command = ["tesseract", picture, Path(out, Path(picture).stem), "-l", "khm+eng"]
        subprocess.run(command, env=os.environ | {"OMP_THREAD_LIMIT": "1"}, check=True, capture_output=True)
        mark_first_page()

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(read, pictures))


def netra_ocr(out, *pictures):
    from netra_ocr.ocr_engine import KhmerOCRPipeline

    pipeline = KhmerOCRPipeline(detector="yolo")
    for picture in pictures:
        pipeline.process_image(
            image_path=picture, output_path=str(Path(out, f"{Path(picture).stem}.txt")), beam_width=1
        )
        mark_first_page()


def command(*words):
    from netra_desktop.cli import reading
    from netra_desktop.cli.main import main

    reading._Reporter.page_read = lambda *_: mark_first_page()
    sys.argv[1:] = words
    main()


def window(out, *files):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from netra_desktop.app import session as sessions
    from netra_desktop.export.formats import export
    from netra_desktop.library.store import Library
    from netra_desktop.ui.application import open_settings
    from netra_desktop.ui.bridge import QtMainLoop
    from netra_desktop.ui.look.theme import apply_theme
    from netra_desktop.ui.window import MainWindow

    application = QApplication([])
    apply_theme(application, "light")
    library = Library(Path(out, "library"))
    sessions.Library = lambda _: library
    session = sessions.Session(open_settings(Path(out, "settings.ini")), QtMainLoop())
    shown = MainWindow(session)
    shown.show()
    application.processEvents()
    ticks, turns, turned = [time.monotonic()], [], [0.0, 0.0]
    cpu_ticks = [time.thread_time()]
    session.repository.page_changed.connect(lambda _: mark_first_page())
    session.importer.add(list(map(Path, files)))

    def tick():
        """A page is turned each second, behind the reading, and timed until it is on the screen."""
        ticks.append(now := time.monotonic())
        cpu_ticks.append(time.thread_time())
        if turned[0] > turned[1] and shown.review_view.canvas.image:
            shown.repaint()
            turns.append(time.monotonic() - turned[0])
            turned[1] = now
        elif now - turned[0] > 1 and session.editor.page and session.queue.pages_done > session.editor.key.number + 3:
            turned[0] = now
            session.review.turn_pages(1)
        if not (session.importer.is_busy or session.queue.pages_left):
            application.exit()

    timer = QTimer(interval=10)
    timer.timeout.connect(tick)
    timer.start()
    application.exec()
    stall, own = (max(b - a for a, b in itertools.pairwise(each)) for each in (ticks, cpu_ticks))
    note = f"usable in {ticks[0] - STARTED:.2f} s; longest stall {1000 * stall:.0f} ms"
    note += f", or {1000 * own:.0f} ms of the main thread's CPU time"
    print("@ note", note + (f"; slowest of {len(turns)} page turns {1000 * max(turns):.0f} ms" if turns else ""))
    for summary in library.summaries():
        export(library.document(summary.id), "txt", Path(out, f"{Path(summary.name).stem}.txt"))
    session.close()


if __name__ == "__main__":
    {"tesseract": tesseract, "netra-ocr": netra_ocr, "command": command, "window": window}[sys.argv[1]](*sys.argv[2:])
