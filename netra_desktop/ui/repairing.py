"""The way back from a damaged library."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QProgressDialog

from netra_desktop.errors import DamagedLibraryError, NetraError, explain
from netra_desktop.folders import user_folder
from netra_desktop.library.backup import SUFFIX
from netra_desktop.library.health import check_database
from netra_desktop.library.repair import Repaired, repair
from netra_desktop.library.store import Library
from netra_desktop.ui.look.faults import fault_words
from netra_desktop.ui.look.language import tr, worded
from netra_desktop.ui.look.widgets import ask
from netra_desktop.ui.model.courier import Courier


def is_damage(error: BaseException) -> bool:
    return isinstance(explain(error), DamagedLibraryError)


@contextmanager
def check_in_background(courier: Courier, on_damage: Callable[[], None]) -> Iterator[None]:
    """Opening reads only a little of the database, and all of a large one takes a while. It stops with the block."""
    is_over = threading.Event()

    def check() -> None:
        try:
            with closing(Library(user_folder("library"))) as library:
                library.database.set_progress_handler(is_over.is_set, 10_000)
                check_database(library)
        except (NetraError, OSError, sqlite3.Error) as error:
            if is_damage(error) and not is_over.is_set():
                courier.deliver(on_damage)

    (thread := threading.Thread(target=check)).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def _repair_showing_progress(backup: Path | None) -> Repaired:
    dialog, loop = QProgressDialog(tr("Repairing the library…"), "", 0, 0), QEventLoop()
    dialog.setCancelButton(None)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.show()
    with ThreadPoolExecutor(1) as thread:
        repaired = thread.submit(repair, user_folder("library"), user_folder("kinds"), backup)
        timer = QTimer(interval=50)
        timer.timeout.connect(lambda: loop.quit() if repaired.done() else None)
        timer.start()
        loop.exec()
    dialog.close()
    return repaired.result()


def offer_repair() -> bool:
    """Returns whether the library was repaired. Nothing may have it open."""
    question = tr(
        "The library is damaged. A repair keeps everything that can still be read, and deletes nothing. "
        "A backup can bring back the rest."
    )
    while (answer := ask(None, question, tr("Repair with a backup…"), tr("Repair"), tr("Close"))) in (0, 1):
        backup = "" if answer else QFileDialog.getOpenFileName(None, tr("Restore from a backup…"), "", f"*{SUFFIX}")[0]
        if not (answer or backup):
            continue
        try:
            repaired = _repair_showing_progress(Path(backup) if backup else None)
        except Exception as error:
            ask(None, worded(explain(error)), tr("Close"))
            continue
        summary = tr(
            "Documents in the repaired library: {count}. The damaged database is kept in {folder}. "
            "It holds personal data: delete it once nothing is found missing.",
            count=repaired.documents,
            folder=repaired.set_aside,
        )
        ask(None, "\n\n".join([summary, *fault_words(repaired.faults)]), tr("Open the library"))
        return True
    return False
