"""The dialogs that lead to the repair of a damaged library."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QProgressDialog

from netra_desktop.app.backups import BACKUP_SUFFIX
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.recovery import repair_library
from netra_desktop.errors import explain
from netra_desktop.ui.look.widgets import ask


def _repair_showing_progress(backup: Path | None) -> str:
    dialog, loop = QProgressDialog(tr("Repairing the library…"), "", 0, 0), QEventLoop()
    dialog.setCancelButton(None)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.show()
    with ThreadPoolExecutor(1) as thread:
        repaired = thread.submit(repair_library, backup)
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
        title, pattern = tr("Restore from a backup…"), f"*{BACKUP_SUFFIX}"
        backup = "" if answer else QFileDialog.getOpenFileName(None, title, "", pattern)[0]
        if not (answer or backup):
            continue
        try:
            account = _repair_showing_progress(Path(backup) if backup else None)
        except Exception as error:
            ask(None, tr_error(explain(error)), tr("Close"))
            continue
        ask(None, account, tr("Open the library"))
        return True
    return False
