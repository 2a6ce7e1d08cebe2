"""Times what a clerk does in the window, by the main thread's CPU time, on pages that need no model.

Run it from the project's folder, as `python -m benchmarks.window`.
"""

import gc
import os
import random
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from netra_desktop.app.session import Session
from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Cell, Page
from netra_desktop.ui.application import open_settings
from netra_desktop.ui.bridge import QtMainLoop
from netra_desktop.ui.look.theme import apply_theme
from netra_desktop.ui.window import MainWindow
from tests.driving import add_as_read, blank_pdf
from tests.fields.certificates import certificate
from tests.making import line_at, page_of

WORDS = "គណៈកម្មាធិការ ជាតិ រៀបចំ ការបោះឆ្នោត មាន ភារកិច្ច ដូចខាងក្រោម ច្បាប់ នេះ ត្រូវ អនុវត្ត".split()
WHOLE = Box(0, 0, 1200, 1600).quad


def table_page(rng):
    """1,500 cells, a tenth of them doubtful."""
    boxes = {
        (row, at): Box(20 + 77 * at, 40 + 15 * row, 97 + 77 * at, 55 + 15 * row)
        for row in range(100)
        for at in range(15)
    }
    lines = (
        replace(line_at(f"{rng.randrange(10**6):,}", 0, 0, doubtful=rng.random() < 0.1), quad=box.quad)
        for box in boxes.values()
    )
    cells = tuple(Cell(box.quad, *place) for place, box in boxes.items())
    return Page(1200, 1600, WHOLE, tuple(lines), (cells,))


def prose_page(rng):
    texts = ("".join(rng.choices(WORDS, k=9)) for _ in range(30))
    return page_of(*(line_at(text, 80, 60 + 50 * at, 1000, rng.random() < 0.2) for at, text in enumerate(texts)))


def measure(application, title, action, times=5):
    """Each turn of the event loop counts alone, until the saving and drawing that the action brings about are over."""
    longest = total = 0
    for _ in range(times):
        work, end = action, time.monotonic() + 1
        while time.monotonic() < end:
            started = time.thread_time()
            work()
            spent = time.thread_time() - started
            longest, total, work = max(longest, spent), total + spent, application.processEvents
            time.sleep(0.01)
    print(f"{title:48} longest stall {1000 * longest:4.0f} ms; in all {1000 * total / times:4.0f} ms each")


def main(home):
    os.environ["NETRA_DESKTOP_HOME"] = home
    application, rng = QApplication(sys.argv[:1]), random.Random(0)
    apply_theme(application, "light")
    gc.freeze()
    session = Session(open_settings(Path(home, "settings.ini")), QtMainLoop())
    window = MainWindow(session)
    window.resize(1366, 728)
    window.show()
    window.activateWindow()
    commands = window.commands

    def close_dialogs():
        for dialog in window.findChildren(QDialog):
            dialog.close()

    def find_all_like_this():
        close_dialogs()
        commands["accept_all"].trigger()

    for name, make, count in (
        ("1,500 cells", table_page, 7),
        ("300 pages of prose", prose_page, 300),
        ("Birth certificates", lambda _: certificate(number="")[0], 7),
    ):
        add_as_read(session, blank_pdf(count), *(make(rng) for _ in range(count)))
        while session.records.is_busy or window.review_view.canvas.image is None:
            application.processEvents()
            time.sleep(0.02)
        for title, action in {
            "turn the page": commands["next"].trigger,
            "next doubtful": commands["doubtful"].trigger,
            "type a digit": lambda: QTest.keyClicks(window.focusWidget(), "7"),
            "accept": lambda: QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return),
            "undo": commands["undo"].trigger,
            "show the whole page": commands["whole_page"].trigger,
            "find all like this": find_all_like_this,
        }.items():
            measure(application, f"{name}: {title}", action)
        commands["fit"].trigger()
        close_dialogs()
    session.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
