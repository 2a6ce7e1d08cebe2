"""The window on a full disk, with damaged files, and with a damaged library."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from netra_desktop.app import watcher
from netra_desktop.document.model import Flaw
from netra_desktop.intake import watching
from netra_desktop.library.store import Library
from netra_desktop.library.summary import State
from netra_desktop.models import registry
from netra_desktop.ui.dialogs.exporting import ExportDialog
from tests.cli.test_keeping_work import with_a_bad_page
from tests.driving import set_disk_full
from tests.library.test_recovery import add, picture, spoil_table, texts
from tests.ui.test_queue import export


def test_export_says_what_is_unchecked_and_one_formats_failure_spares_the_rest(clerk, tmp_path):
    key = clerk.seed(["one", "two"], doubtful=[1])
    clerk.library.originals(key.document)[0].path.unlink()
    clerk.do("export")
    dialog = clerk.dialog(ExportDialog)
    assert dialog.unchecked.isVisible() and "2, of which 1" in dialog.unchecked.text()
    dialog.reject()
    export(clerk, tmp_path, "pdf", "txt")
    assert (tmp_path / "seed.txt").read_text() == "one\ntwo\n"
    assert "seed.png (pdf): Its original" in clerk.notice("export") and "doubtful lines 1" in clerk.notice("export")


def test_work_that_a_full_disk_cannot_save_can_be_exported_elsewhere(clerk, tmp_path):
    clerk.seed(["one"])
    set_disk_full(clerk.session, True)
    clerk.click_line(0)
    clerk.line_edit.selectAll()
    clerk.type("fixed")
    export(clerk, tmp_path, "txt")
    assert (tmp_path / "seed.txt").read_text() == "fixed\n" and "exported" in clerk.notice("export")


def test_an_export_that_cannot_start_says_so_in_place_of_its_progress(clerk, tmp_path):
    clerk.seed(["one"])
    (tmp_path / "file").touch()
    export(clerk, tmp_path / "file", "txt")
    assert "The disk reported a fault" in clerk.notice("export")


def test_a_watched_scan_is_tried_again_when_there_is_room_and_our_export_is_no_scan(
    clerk, tmp_path, full_disk, monkeypatch
):
    monkeypatch.setattr(watching, "STILL_SECONDS", 0)
    monkeypatch.setattr(watching, "UNSEALED_SECONDS", 0)
    monkeypatch.setattr(watcher, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(watcher, "POLL_SECONDS", 0.01)
    clerk.session.queue.set_paused(True)
    clerk.seed(["one"])
    export(clerk, tmp_path / "out", "pdf")
    (tmp_path / "scan.png").write_bytes(picture("scan"))
    full_disk(clerk.library.originals_folder, 0)
    clerk.session.watcher.watch(str(tmp_path))
    clerk.wait(lambda: "disk is full" in clerk.notice("scan"))
    full_disk(clerk.library.originals_folder, None)
    clerk.wait(lambda: not clerk.notice("scan"))
    assert [(each.name, each.needs_help) for each in clerk.library.summaries()] == [
        ("seed.png", False),
        ("scan.png", False),
    ]


def test_adding_the_file_again_mends_its_original(clerk, tmp_path):
    clerk.session.queue.set_paused(True)
    [original] = clerk.library.originals(document := add(clerk.library, "one"))
    original.path.write_bytes(b"cut")
    clerk.library.set_state(document, State.PROBLEM)
    (tmp_path / "a.png").write_bytes(picture("one"))
    clerk.session.importer.add([tmp_path / "a.png"])
    clerk.wait(lambda: not clerk.session.importer.is_busy)
    assert original.path.read_bytes() == picture("one") and clerk.library.summary(document).state is State.READ


def test_a_backup_with_a_bad_document_names_it(clerk, tmp_path, monkeypatch):
    clerk.library.originals(add(clerk.library, "one"))[0].path.unlink()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "b.netra"), ""))
    clerk.do("back_up")
    clerk.wait(lambda: "one.png: Its original" in clerk.notice("backup"))


def test_a_failed_download_does_not_drop_an_import_that_waits(clerk, tmp_path):
    clerk.session.models.fetch()
    clerk.session.models.export_to(registry.STANDARD, tmp_path / "model.zip")
    clerk.session.models.import_from(tmp_path / "model.zip")
    clerk.wait(lambda: "Added standard" in clerk.notice("models"), 30_000)


def test_a_damaged_page_is_marked_and_the_others_are_read(clerk, tmp_path):
    (tmp_path / "a.pdf").write_bytes(with_a_bad_page("pdf", 1))
    clerk.session.importer.add([tmp_path / "a.pdf"])
    clerk.wait_for_reading()
    assert [Flaw.DAMAGED in page.flaws for page in clerk.library.document(1).pages] == [False, True, False]


FAULTY = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from netra_desktop.cli.main import main
from netra_desktop.ui.window import MainWindow

def show(window):
    def press_button(topic):
        if topic == "fault" and topic in window.notices.shown:
            print(window.notices.shown[topic].notice.text)
            window.notices.shown[topic].act()
            print(QApplication.clipboard().text())
            QApplication.clipboard().clear()
            QApplication.quit()

    window.session.notices.changed.connect(press_button)
    QTimer.singleShot(0, lambda: {}["SOK SOPHEA"])

MainWindow.show = show
main()
"""


def test_an_uncaught_exception_is_shown_and_its_details_can_be_copied():
    call = [sys.executable, "-c", FAULTY]
    done = subprocess.run(call, capture_output=True, encoding="utf-8", cwd=Path(__file__).parents[2], timeout=120)
    assert done.returncode == 0 and "Something went wrong inside Netra (KeyError" in done.stdout
    assert (
        "A fault in the program: KeyError\n    __main__:" in done.stdout and "SOPHEA" not in done.stdout + done.stderr
    )


STARTING = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from netra_desktop.ui import application, window

def answer(box):
    print(box.text())
    next(each for each in box.buttons() if each.text() in ("Repair", "Open the library")).click()
    if "repaired" in box.text():
        window.MainWindow.show = lambda _: QTimer.singleShot(0, QApplication.quit)

QMessageBox.exec = answer
raise SystemExit(application.run([]))
"""


@pytest.mark.parametrize("damage", ["empty", "page_letters"])
def test_a_damaged_library_gets_a_dialog_and_opens_once_repaired(home, damage):
    add(library := Library(home / "library"), "one")
    library.close()
    (library.folder / "library.sqlite").write_bytes(b"") if damage == "empty" else spoil_table(library.folder, damage)
    call = [sys.executable, "-c", STARTING]
    done = subprocess.run(call, capture_output=True, text=True, cwd=Path(__file__).parents[2], timeout=120)
    assert done.returncode == 0 and "library is damaged" in done.stdout and "Traceback" not in done.stderr
    assert texts(Library(library.folder)) == [None if damage == "empty" else "one"]
