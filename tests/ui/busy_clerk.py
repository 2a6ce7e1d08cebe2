"""Imports, reads and edits in the real window until it is killed, and prints each edit once it is confirmed."""

import random
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from netra_desktop.folders import user_folder
from netra_desktop.ui.model.ledger import PageKey
from netra_desktop.ui.model.office import Office
from netra_desktop.ui.model.settings import Settings
from netra_desktop.ui.window import MainWindow

if __name__ == "__main__":
    life, application = sys.argv[2], QApplication([])
    office = Office(Settings(user_folder() / "settings.ini"))
    window, rng = MainWindow(office), random.Random(life)

    def work():
        if rng.random() < 0.05:
            office.importer.add_made("scan.pdf", lambda: Path(sys.argv[1]).read_bytes() + f"%{rng.random()}".encode())
        for key in [PageKey(*each) for each in office.library.pages_with("unchecked")[:1]]:
            line = next(each for each in office.ledger.page(key).stops if each.check is None)
            office.desk.go_to(key, line.id)
            window.bench.bar.editor.replace_text(text := f"{life}-{rng.random()}")
            office.review.accept()
            print(*key, line.id, text, "end", flush=True)

    timer = QTimer(interval=10)
    timer.timeout.connect(work)
    timer.start()
    print("started", flush=True)
    application.exec()
