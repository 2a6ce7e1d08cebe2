"""Imports, reads and edits in the real window until it is killed, and prints each edit once it is confirmed."""

import random
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from netra_desktop.app.session import Session
from netra_desktop.folders import user_folder
from netra_desktop.ui.application import open_settings
from netra_desktop.ui.bridge import QtMainLoop
from netra_desktop.ui.window import MainWindow

if __name__ == "__main__":
    life, application = sys.argv[2], QApplication([])
    session = Session(open_settings(user_folder() / "settings.ini"), QtMainLoop())
    window, rng = MainWindow(session), random.Random(life)

    def work():
        if rng.random() < 0.05:
            session.importer.add_bytes("scan.pdf", lambda: Path(sys.argv[1]).read_bytes() + f"%{rng.random()}".encode())
        for key in session.repository.pages_with("unchecked")[:1]:
            line = next(each for each in session.repository.page(key).stops if each.check is None)
            session.editor.go_to(key, line.id)
            window.review_view.bar.line_edit.replace_text(text := f"{life}-{rng.random()}")
            session.review.accept()
            print(*key, line.id, text, "end", flush=True)

    timer = QTimer(interval=10)
    timer.timeout.connect(work)
    timer.start()
    print("started", flush=True)
    application.exec()
