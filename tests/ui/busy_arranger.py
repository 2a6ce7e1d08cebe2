"""Moves, splits, joins, drops and corrects pages in the real window until it is killed.

Before each command it prints the count that has been typed on each page, all of which are then on the disk.
"""

import json
import random
import sys

from PySide6.QtWidgets import QApplication

from netra_desktop.app.repository import PageKey
from netra_desktop.app.session import Session, Workers
from netra_desktop.folders import user_folder
from netra_desktop.ui.application import open_settings
from netra_desktop.ui.bridge import QtMainLoop
from netra_desktop.ui.window import MainWindow
from tests.stand_ins import LocalWorker

COMMANDS = "page_earlier page_later split_here split_here drop_pages group group undo redo".split()

if __name__ == "__main__":
    rng, application, loop = random.Random(sys.argv[1]), QApplication([]), QtMainLoop()
    settings = open_settings(user_folder() / "settings.ini")
    session = Session(settings, loop, Workers(*(LocalWorker(loop) for _ in Workers._fields)))
    (window := MainWindow(session)).show()
    repository, documents = session.repository, window.review_view.library.everything
    while True:
        session.bin.put_back([each.id for each in repository.summaries(binned=True)])
        application.processEvents()
        summaries = repository.summaries()
        one, other = rng.choice(summaries), rng.choice(summaries)
        session.editor.go_to(PageKey(one.id, rng.randrange(one.page_count)))
        if rng.random() < 0.2:
            session.editor.select(session.editor.page.lines[1].id)
            window.review_view.bar.line_edit.replace_text(str(int(session.editor.line.text) + 1))
            repository.flush()
            session.editor.history.clear()
        pages = (repository.page(PageKey(each.id, number)) for each in summaries for number in range(each.page_count))
        print(json.dumps({page.lines[0].text: int(page.lines[1].text) for page in pages}), flush=True)
        documents.select([one.id, other.id])
        window.commands[rng.choice(COMMANDS)].trigger()
