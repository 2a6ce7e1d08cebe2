from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from netra_desktop.document.changes import Act
from netra_desktop.ui.dialogs.conflicts import ConflictsDialog
from tests.stand_ins import certificate
from tests.ui.conftest import Clerk


def correct(clerk, index, text):
    with clerk.bot.waitActive(clerk.window):
        clerk.window.activateWindow()
    clerk.click_line(index)
    clerk.line_edit.replace_text(text)
    clerk.press(Qt.Key.Key_Return)
    clerk.wait_for_reading()


def test_two_pcs_edit_one_document_and_the_merge_asks_about_their_one_conflict(clerk, qtbot, tmp_path, monkeypatch):
    def hand_over(sender, receiver, name):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / f"{name}.netrawork"), ""))
        sender.do("send")
        sender.wait(lambda: name in sender.notice("handover"))
        receiver.do("receive")

    clerk.seed(["not to be sent"])
    key = clerk.seed_pages(certificate(7))
    monkeypatch.setenv("NETRA_DESKTOP_HOME", str(tmp_path / "other"))
    other = Clerk(qtbot, tmp_path / "other", has_models=False)
    try:
        clerk.session.settings.clerk, other.session.settings.clerk = "Dara", "Sok"
        hand_over(clerk, other, "out")
        other.wait(lambda: "New documents: 1" in other.notice("handover"))
        assert len(other.library.summaries()) == 1
        for who, index, text in (
            (clerk, 1, "លេខ: 0001"),
            (clerk, 2, "នាមត្រកូល: សុង"),
            (other, 1, "លេខ: 0009"),
            (other, 3, "ភេទ: ប្រុស"),
        ):
            correct(who, index, text)
        other.view.form.rows["birth_date"].value.returnPressed.emit()
        hand_over(other, clerk, "back")
        dialog = clerk.dialog(ConflictsDialog)
        [(question, row)] = dialog.rows.items()
        assert (question.conflict.mine.text, question.conflict.theirs.check.by) == ("លេខ: 0001", "Sok")
        assert not dialog.go.isEnabled() and clerk.texts(key)[3] == "ភេទ: ស្រី"
        row.theirs.click()
        dialog.go.click()
        clerk.wait(lambda: "Merged: 1" in clerk.notice("handover"))
    finally:
        other.close()
    assert clerk.texts(key)[1:4] == ["លេខ: 0009", "នាមត្រកូល: សុង", "ភេទ: ប្រុស"] and len(clerk.library.summaries()) == 2
    assert "ភេទ: ប្រុស" in clerk.view.text.toPlainText()
    fields = clerk.fields(key.document)
    assert (fields["number"].value, fields["sex"].value, fields["birth_date"].check.by) == ("0009", "M", "Sok")
    entries = [
        (each.by, each.difference.act, each.difference.after)
        for each in clerk.session.repository.history_of(key.document)
    ]
    assert sorted((by, text) for by, act, text in entries if act is Act.LINE_ACCEPTED) == [
        ("Dara", "នាមត្រកូល: សុង"),
        ("Dara", "លេខ: 0001"),
        ("Sok", "ភេទ: ប្រុស"),
        ("Sok", "លេខ: 0009"),
    ]
    assert entries[-1] == ("Dara", Act.MERGED, "Sok")
