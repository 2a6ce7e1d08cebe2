"""The window on a large library: python benchmarks/office.py 2000 20000

For each job it prints the time to its end, and the longest time for which the window did not answer. Both are the
process's CPU time, with its other threads, so that other programs do not count. Waiting for the disk does not either.
"""

import io
import os
import sys
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from netra_desktop.app.session import Session
from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Line, Page, Reading
from netra_desktop.fields.extract import find_records
from netra_desktop.fields.kinds import kinds_digest
from netra_desktop.library import records
from netra_desktop.library.originals import Copy
from netra_desktop.library.store import Library
from netra_desktop.training.synth.sample import sample_paper
from netra_desktop.ui.application import open_settings
from netra_desktop.ui.bridge import QtMainLoop
from netra_desktop.ui.look.theme import apply_theme
from netra_desktop.ui.window import MainWindow

HEARTBEAT_MS = 5


def sample_page():
    """The sample birth certificate, with every fifth line in doubt."""
    paper = sample_paper()
    lines = (
        Line(box.quad, Reading(text, bytes([100] * len(text)), bytes(len(text)), "benchmark", at % 5 == 0))
        for at, (text, box) in enumerate(paper.lines)
    )
    height, width = paper.image.shape[:2]
    return Page(width, height, Box(0, 0, width, height).quad, tuple(lines))


def fill(folder, count):
    """Certificates with their own numbers, four to a case."""
    library, page = Library(folder), sample_page()
    [record] = find_records([page])
    Image.new("L", (90, 128), 230).save(picture := io.BytesIO(), "JPEG")
    with library.database:
        for at in range(count):
            copy = Copy(f"{at:064x}", f"scan{at * 7919 % count}.jpg", picture.tell())
            (library.originals_folder / copy.sha256).write_bytes(picture.getvalue())
            document = library.insert(copy.name, [copy], case=f"{2000 + at // 4 % 25}/case {at // 4}")
            library.put_page(document, library.insert_page(document, copy.sha256, 0), page)
            library.put_thumbnail(document, 0, picture.getvalue())
            fields = {**record.fields, "number": replace(record.fields["number"], value=str(at * 104729 % count))}
            records.replace_records(library.database, document, range(1), [replace(record, fields=fields)])
        library.database.execute("UPDATE pages SET records_stale = 0")
        library.database.execute("UPDATE documents SET state = 'read'")
    library.close()


def measure(name, session, action):
    parts = session.steps, session.register, session.search, *session.lists
    beats, loop = [time.process_time()], QEventLoop()

    def beat():
        beats.append(time.process_time())
        if len(beats) > 3 and not any(each.is_busy for each in parts):
            loop.quit()

    timer = QTimer(interval=HEARTBEAT_MS)
    timer.timeout.connect(beat)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    QApplication.processEvents()
    beats.append(time.process_time())
    longest = max(after - before for before, after in pairwise(beats))
    print(f"| {name} | {1000 * (beats[-1] - beats[0]):.0f} | {1000 * longest:.0f} |", flush=True)


def jobs(window, session):
    register, library, commands = window.register, window.review_view.library, window.commands

    def sort_by(title):
        model = register.table.model()
        register.sort_by(model.titles.index(title))

    def change_a_row():
        session.filing.rename(register.table.rows.keys[0][0], "renamed")
        session.register.refresh()

    def choose(box, value):
        library.filters.open()
        library.filters.popup.hide()
        box.setCurrentIndex(box.findData(value))

    return {
        "Open the register": commands["register"].trigger,
        "Sort it by number": lambda: sort_by("Number"),
        "Sort it by document": lambda: sort_by("Document"),
        "Select all of its rows": register.table.selectAll,
        "Change a row": change_a_row,
        "Filter it": lambda: register.query.setText("សុខ 12"),
        "Clear the filter": register.query.clear,
        "Go back to the list": commands["review"].trigger,
        "Open the sorted register": commands["register"].trigger,
        "Go to the next doubt": commands["doubtful"].trigger,
        "Accept it": session.review.accept,
        "Sort the list by name": lambda: choose(library.filters.order, "name"),
        "Filter it by case": lambda: choose(library.filters.case, "2003"),
        "Show everything": library.filters.clear,
        "Search for words that all have": lambda: session.search.look_for("សំបុត្រ សុខ"),
        "Search for one document": lambda: session.search.look_for("scan1234.jpg"),
        "End the search": lambda: session.search.look_for(""),
        "Join 100 documents": lambda: session.arranger.join(session.repository.summaries()[:100]),
        "Split them again": lambda: session.arranger.split(session.editor.key.document, range(100)),
        "Select all": library.everything.selectAll,
        "Tag all": lambda: session.filing.refile(library.chosen, None, ["tag"]),
        "Delete all": commands["delete"].trigger,
        "Undo that": commands["undo"].trigger,
        "Redo it": commands["redo"].trigger,
        "Empty the bin": lambda: session.bin.erase(session.lists.bin.documents),
    }


def run(count):
    with tempfile.TemporaryDirectory() as home:
        os.environ["NETRA_DESKTOP_HOME"] = home
        fill(Path(home, "library"), count)
        settings = open_settings(Path(home, "settings.ini"))
        settings.kinds, start = kinds_digest(), time.process_time()
        window = MainWindow(session := Session(settings, QtMainLoop()))
        window.resize(1366, 728)
        window.show()
        QApplication.processEvents()
        print(f"\n{count} documents. The window opens in {time.process_time() - start:.2f} s.\n")
        print("| Job | Whole, ms | Longest hold, ms |\n|---|---|---|")
        for name, action in jobs(window, session).items():
            measure(name, session, action)
        assert not session.repository.summaries() and not session.repository.summaries(binned=True)
        window.close()


if __name__ == "__main__":
    apply_theme(application := QApplication([]), "light")
    for count in sys.argv[1:]:
        run(int(count))
