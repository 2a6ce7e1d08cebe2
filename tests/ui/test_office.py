"""Stacks, filing, search, stages, history and the bin, in the real window."""

import pymupdf
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog

from netra_desktop.app.repository import PageKey
from netra_desktop.document.geometry import quarter_turns
from netra_desktop.hashing import sha256_of
from netra_desktop.ui.dialogs.bin import BinDialog
from netra_desktop.ui.dialogs.filing import CaseAndTags, ChooseDocument
from netra_desktop.ui.dialogs.history import DaysWorkDialog, HistoryDialog
from netra_desktop.ui.panes.page_grid import PAGES_TYPE
from tests.fields.people import BOPHA, DARA, diploma
from tests.library.test_format_2 import old_field, pack, write_format_1
from tests.making import scanned_pdf, stacked
from tests.stand_ins import BLANK, grey
from tests.ui.test_queue import drop, export

Key, CONTROL, SHIFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def add_stack(clerk, path, *levels):
    scanned_pdf(*map(grey, levels)).save(path)
    drop(clerk, path)
    clerk.wait(lambda: clerk.library.holders_of(sha256_of(path)))
    clerk.wait_for_reading()


def middle_of(view, row):
    return view.visualRect(view.model().index(row, 0)).center()


def click(clerk, view, row):
    clerk.bot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=middle_of(view, row))


def drop_pages_on(view, point):
    data = QMimeData()
    data.setData(PAGES_TYPE, b"")
    view.dropEvent(QDropEvent(QPointF(point), Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton, SHIFT))


def shelf(clerk):
    """For each document, which pages of their file it has, as the disk says."""
    summaries = sorted(clerk.library.summaries(), key=lambda each: each.rank)
    return [[row.source_number for row in clerk.library.page_rows(each.id)] for each in summaries]


def column_of(table, title):
    model = table.model()
    titles = [model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount())]
    return [model.index(row, titles.index(title)).data() for row in range(model.rowCount())] if title in titles else []


def test_a_stack_becomes_ten_documents_and_ten_rows_in_seven_actions_and_undo_restores_it(clerk, tmp_path):
    """The fourth certificate is upside down, and the second lies after the sixth."""
    numbers = [21, 23, 24, 25, 26, 22, 27, 28, 29, 30]
    add_stack(clerk, stack := tmp_path / "stack.pdf", *(level for each in numbers for level in (each, BLANK)))
    grid, register = clerk.window.pages_view.grid, clerk.window.register
    for action in (
        clerk.window.notices.shown["stack"].act,
        lambda: click(clerk, grid, 4),
        lambda: clerk.press(Key.Key_F9),
        lambda: clerk.press(Key.Key_F9),
        lambda: (click(clerk, grid, 10), drop_pages_on(grid, middle_of(grid, 2))),
        lambda: clerk.press(Key.Key_F12),
        lambda: clerk.press(Key.Key_F2, CONTROL),
    ):
        action()
        clerk.wait_for_reading()
    clerk.wait(lambda: column_of(register.table, "Number") == [f"{each:04}" for each in range(21, 31)])
    assert shelf(clerk) == [[0], [10], [2], [4], [6], [8], [12], [14], [16], [18]]
    assert len(clerk.view.library.everything.rows.keys) == 10 and quarter_turns(clerk.library.page(4, 0).corners) == 2
    export(clerk, tmp_path / "out", "pdf")
    [page] = pymupdf.open(tmp_path / "out/stack-2.pdf")
    assert page.get_pixmap().pixel(2, 2)[0] == 22 and "0022" in page.get_text()
    for _ in range(len(clerk.editor.history)):
        clerk.do("undo")
    clerk.wait(lambda: column_of(register.table, "Number") == [f"{each:04}" for each in numbers])
    assert shelf(clerk) == [list(range(20))] and quarter_turns(clerk.library.page(1, 4).corners) == 0
    assert clerk.library.originals(1)[0].path.read_bytes() == stack.read_bytes()
    assert len(clerk.library.summaries(with_bin=True)) == 1


def test_pages_are_moved_split_and_dropped_by_key_and_by_dragging(clerk, tmp_path, answers):
    add_stack(clerk, tmp_path / "a.pdf", 1, 2, 3, 4, 5)
    clerk.press(Key.Key_F4, CONTROL)
    view = clerk.window.pages_view
    click(clerk, view.grid, 1)
    for _ in range(2):
        clerk.press(Key.Key_Right, Qt.KeyboardModifier.AltModifier)
    assert shelf(clerk) == [[0, 2, 3, 1, 4]] and view.grid.selected == [3]
    clerk.press(Key.Key_F12, SHIFT)
    assert shelf(clerk) == [[0, 2, 3], [1, 4]] and clerk.editor.key == PageKey(2, 0)
    drop_pages_on(view.documents, middle_of(view.documents, 0))
    assert shelf(clerk) == [[0, 2, 3, 1], [4]]
    clerk.press(Key.Key_Delete)
    clerk.press(Key.Key_M, CONTROL)
    dialog = clerk.dialog(ChooseDocument)
    dialog.documents.selectRow(1)
    dialog.go.click()
    assert shelf(clerk) == [[2, 3], [4, 0]]
    clerk.do("split_stack")
    clerk.wait(lambda: len(view.documents.rows.keys) == 3)
    view.documents.selectAll()
    answers += ["Cancel", "Join"]
    for wanted in ([[2, 3], [4], [0]], [[2, 3, 4, 0]]):
        clerk.do("group")
        assert shelf(clerk) == wanted


def test_documents_are_filed_filtered_and_found(clerk):
    library = clerk.view.library
    clerk.seed_pages(stacked(*diploma(DARA)), stacked(DARA.name, "between", DARA.name))
    clerk.seed_pages(stacked(*diploma(BOPHA)))
    clerk.do("refile")
    dialog = clerk.dialog(CaseAndTags)
    dialog.case.setText("2024/7")
    dialog.tags.setText("<b>urgent, copy")
    dialog.go.click()
    library.filters.click()
    library.filters.case.setCurrentText("2024")
    library.filters.case.setCurrentIndex(library.filters.case.findData("2024"))
    clerk.wait(lambda: library.everything.rows.keys == [2])
    assert library.filters.isChecked() and library.count.text() == "Shown by the filter: 1"
    library.filters.clear()
    library.query.setText(" ".join(reversed(DARA.name.split())))
    clerk.wait(lambda: library.count.text() == "Documents: 1, pages: 2")
    visited = []
    for _ in range(4):
        library.query.returnPressed.emit()
        visited.append((clerk.editor.key.number, clerk.editor.line.id))
    assert [page for page, _ in visited] == [0, 1, 1, 0] and len(set(visited)) == 3
    library.query.setText("URGENT")
    clerk.wait(lambda: library.results.rows.keys == [(2, 0)])
    assert library.results.model().index(0, 0).data() == "seed.png\n<b>urgent"


def test_the_list_the_fields_and_the_register_agree_on_the_state(clerk, tmp_path):
    def agree_on(words):
        clerk.do("register")
        clerk.wait(lambda: column_of(clerk.window.register.table, "State") == [words])
        clerk.do("review")
        row = clerk.view.library.everything.model().index(0, 0)
        assert row.data(Qt.ItemDataRole.AccessibleTextRole) == f"seed.png, {clerk.view.stage.words.text()}"
        assert clerk.view.stage.words.text() == words

    clerk.seed(diploma(DARA), doubtful=[0])
    agree_on("To check: 1")
    clerk.do("approve")
    assert "have doubts" in clerk.notice("stage")
    clerk.press(Key.Key_F8)
    clerk.press(Key.Key_Return)
    agree_on("Checked")
    clerk.view.stage.advance.click()
    agree_on("Approved")
    export(clerk, tmp_path, "txt")
    agree_on("Exported")
    clerk.do("send_back")
    agree_on("To check: no doubts")


def test_history_is_shown_for_a_line_a_document_and_each_clerks_day(clerk):
    clerk.session.settings.clerk = "Dara"
    clerk.seed(["12", "34"], doubtful=[0, 1])
    clerk.press(Key.Key_F8)
    clerk.line_edit.replace_text("13")
    for _ in range(2):
        clerk.press(Key.Key_Return)
    clerk.session.settings.clerk = "Bopha"
    clerk.do("approve")
    clerk.click_line(0)
    clerk.do("history")
    dialog = clerk.dialog(HistoryDialog)
    assert [column_of(dialog.table, each) for each in ("Who", "Before", "After")] == [["Dara"], ["12"], ["13"]]
    dialog.scope.setCurrentText("The whole document")
    assert column_of(dialog.table, "What") == ["State", "Line accepted", "Line accepted", "Added"]
    dialog.accept()
    clerk.do("days_work")
    dialog = clerk.dialog(DaysWorkDialog)
    clerk.wait(lambda: dialog.clerks.rowCount())
    work = [column_of(dialog.clerks, each) for each in ("Who", "Lines", "Corrected", "Approved")]
    assert work == [["Bopha", "Dara"], ["0", "2"], ["0", "1"], ["1", "0"]]
    assert column_of(dialog.table, "After") == ["Approved"]


def test_the_bin_gives_documents_back_and_emptying_it_leaves_no_trace(clerk, answers):
    for text in ("kept", "secret"):
        clerk.seed([text], doubtful=[0])
        clerk.press(Key.Key_F8)
        clerk.line_edit.replace_text(f"{text} typed")
        clerk.do("delete")
    clerk.do("bin")
    dialog = clerk.dialog(BinDialog)
    clerk.wait(lambda: len(dialog.documents.rows.keys) == 2)
    dialog.documents.selectRow(0)
    dialog.put_back.click()
    answers.append("Erase")
    dialog.empty.click()
    clerk.wait(lambda: not dialog.empty.isEnabled())
    files = [each for each in clerk.library.folder.rglob("*") if each.is_file()]
    assert clerk.texts((1, 0)) == ["kept typed"] and not any(b"secret" in each.read_bytes() for each in files)
    assert len(list(clerk.library.originals_folder.iterdir())) == 1


def test_a_backup_from_the_first_release_is_restored_with_its_work(clerk, tmp_path, monkeypatch):
    chosen = {"sex": old_field("M", typed=True)}
    write_format_1(old := tmp_path / "old", [stacked(*diploma(DARA))], "diploma", chosen, None)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(pack(old)), ""))
    clerk.do("restore")
    clerk.do("register")
    clerk.wait(lambda: column_of(clerk.window.register.table, "Number") == [DARA.number])
    assert column_of(clerk.window.register.table, "Sex") == ["M"] and "restored: 1" in clerk.notice("backup")
