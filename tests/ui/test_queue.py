import subprocess
import sys

import psutil
import pymupdf
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from netra_desktop.app import watcher
from netra_desktop.app.repository import PageKey
from netra_desktop.intake import watching
from netra_desktop.library.summary import State
from netra_desktop.ui.dialogs.exporting import ExportDialog
from netra_desktop.ui.single_instance import SingleInstance
from tests.making import LINES, letter, packed, scanned_pdf, seen
from tests.stand_ins import grey

reads = pytest.mark.usefixtures("stocked_home")


def drop(clerk, *paths):
    data, how = QMimeData(), (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    data.setUrls([QUrl.fromLocalFile(str(each)) for each in paths])
    QApplication.sendEvent(clerk.window, QDragEnterEvent(QPointF(600, 300), Qt.DropAction.CopyAction, data, *how))
    QApplication.sendEvent(clerk.window, QDropEvent(QPointF(600, 300), Qt.DropAction.CopyAction, data, *how))


def export(clerk, folder, *formats):
    clerk.do("export")
    dialog = clerk.dialog(ExportDialog)
    dialog.folder.field.setText(str(folder))
    for name, box in dialog.formats.items():
        box.setChecked(name in formats)
    dialog.go.click()
    clerk.wait(lambda: not clerk.session.workers.jobs.is_busy)


def long_pdf(path, pages=12):
    scanned_pdf(*[letter().image] * pages).save(path)
    return path


@reads
def test_drop_read_fix_and_export_after_the_stick_is_pulled(clerk, tmp_path):
    drop(clerk, source := long_pdf(tmp_path / "លិខិត.pdf", 2))
    clerk.wait_for_reading()
    assert seen(clerk.texts()) == seen(LINES) and "CPU" in clerk.window.status.model.text()
    source.unlink()
    clerk.click_line(3)
    clerk.line_edit.selectAll()
    clerk.type("Fixed 777")
    export(clerk, tmp_path, "txt", "json", "pdf")
    assert all("Fixed 777" in (tmp_path / f"លិខិត.{each}").read_text("utf-8") for each in ("txt", "json"))
    text = pymupdf.open(tmp_path / "លិខិត.pdf")[0].get_text()
    assert "Fixed 777" in text and "010101234" not in text
    (tmp_path / "លិខិត.txt").write_text("edited since")
    export(clerk, tmp_path, "txt")
    assert (tmp_path / "លិខិត-2.txt").exists()


def test_problem_files_wait_while_the_rest_go_on(clerk, tmp_path):
    (tmp_path / "1.png").write_bytes(b"junk")
    scanned_pdf(grey(7)).save(tmp_path / "2.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="pw")
    for name in ("10.png", "11 copy.png"):
        (tmp_path / name).write_bytes(packed(letter().image))
    drop(clerk, tmp_path)
    clerk.wait_for_reading()
    assert [(each.name, each.state) for each in clerk.library.summaries()] == [
        ("1.png", "problem"),
        ("2.pdf", "locked"),
        ("10.png", "read"),
    ]
    assert clerk.view.library.problems.model().rowCount() == 2 and "11 copy.png" in clerk.notice("import")
    clerk.editor.go_to(PageKey(2, 0))
    clerk.view.alert.password.setFocus()
    clerk.type("pw")
    clerk.press(Qt.Key.Key_Return)
    clerk.wait(lambda: clerk.view.canvas.image and clerk.editor.page)
    assert "លេខ: 0007" in clerk.texts()


def test_reading_is_paused_and_cancelled_from_the_status_bar(clerk, tmp_path):
    clerk.window.status.pause.click()
    drop(clerk, long_pdf(tmp_path / "a.pdf", 2))
    clerk.wait(clerk.window.status.cancel.isVisible)
    assert clerk.window.status.pause.text() == "Resume"
    clerk.window.status.cancel.click()
    assert clerk.library.summary(1).state is State.CANCELLED
    clerk.window.status.pause.click()
    clerk.do("retry")
    clerk.wait(lambda: clerk.library.summary(1).state is State.READ)


@reads
def test_a_killed_reader_is_replaced_and_loses_nothing(clerk, tmp_path):
    drop(clerk, long_pdf(tmp_path / "a.pdf", 8))
    clerk.wait(lambda: clerk.session.queue.pages_done)
    psutil.Process(clerk.session.workers.reader.pid).kill()
    clerk.wait(lambda: "started again" in clerk.notice("reading"))
    clerk.wait_for_reading()
    assert clerk.library.summary(1).pages_read == 8


@reads
def test_pictures_come_by_paste_and_from_the_scanner_and_can_be_grouped(clerk, tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "STILL_SECONDS", 0.05)
    monkeypatch.setattr(watcher, "POLL_SECONDS", 0.05)
    QApplication.clipboard().setImage(QImage.fromData(packed(letter(LINES[:2]).image)))
    clerk.do("paste")
    QApplication.clipboard().clear()
    clerk.session.watcher.watch(str(tmp_path))
    (tmp_path / "scan.png").write_bytes(packed(letter(LINES[2:]).image))
    clerk.wait(lambda: [each.state for each in clerk.library.summaries()] == [State.READ] * 2)
    clerk.view.library.everything.selectAll()
    clerk.do("group")
    [summary] = clerk.library.summaries()
    export(clerk, tmp_path / "out", "pdf")
    [result] = (tmp_path / "out").glob("*.pdf")
    assert summary.page_count == 2 and seen(page.get_text() for page in pymupdf.open(result)) == seen(
        ["".join(LINES[:2]), "".join(LINES[2:])]
    )


def test_the_sample_is_read_with_nothing_downloaded(offline, clerk):
    clerk.view.welcome.sample.click()
    clerk.wait(lambda: clerk.view.form.rows and "small model alone" in clerk.notice("models"))
    assert clerk.window.status.model.toolTip() == "Page read by swift"


def test_a_second_launch_hands_over_its_files(clerk, home, tmp_path):
    (tmp_path / "a.png").write_bytes(b"junk")
    first = SingleInstance(home)
    assert first.claim()
    first.received.connect(clerk.window.take_over)
    with subprocess.Popen([sys.executable, "-m", "netra_desktop", "a.png"], cwd=tmp_path) as second:
        clerk.wait(lambda: clerk.library.summaries() and second.poll() == 0)
    first.release()
    assert clerk.library.summaries()[0].name == "a.png"


def test_back_up_delete_and_restore(clerk, tmp_path, monkeypatch):
    clerk.seed(["one"])
    for name in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(tmp_path / "b.netra"), ""))
    clerk.do("back_up")
    clerk.wait(lambda: clerk.notice("backup"))
    clerk.do("delete")
    clerk.session.bin.erase([1])
    assert clerk.view.welcome.isVisible() and not any(clerk.library.originals_folder.iterdir())
    clerk.do("restore")
    clerk.wait(lambda: clerk.view.library.everything.rows.keys == [2])
    assert clerk.texts((2, 0)) == ["one"]
