from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog

from netra_desktop.document.geometry import Box
from netra_desktop.fields.kinds import own_kinds
from netra_desktop.ui.dialogs.kinds import KindsDialog
from netra_desktop.ui.dialogs.new_kind import NewKind
from tests.making import stacked


def draw(clerk, dialog, box, name):
    start, end = (QPoint(round(x * dialog.view.zoom), round(y * dialog.view.zoom)) for x, y in box.quad[::2])
    clerk.bot.mousePress(dialog.view, Qt.MouseButton.LeftButton, pos=start)
    clerk.bot.mouseRelease(dialog.view, Qt.MouseButton.LeftButton, pos=end)
    dialog.drafts[-1].name.setText(name)


def shown(dialog):
    table = dialog.table
    cells = [[table.item(row, at) for at in range(3, table.columnCount())] for row in range(table.rowCount())]
    return [[cell and cell.text() for cell in row] for row in cells]


def test_a_kind_is_drawn_tried_edited_shared_and_deleted(clerk, answers, monkeypatch, tmp_path):
    other = clerk.seed_pages(stacked("Land title", "Plot: 77-2 Area: 90", "Owner", "CHAN DARA"), stacked())
    clerk.seed_pages(stacked("Land title", "Plot: 12-9 Area: 40", "Owner", "SOK SOPHEA"))
    clerk.do("define_kind")
    dialog = clerk.dialog(NewKind)
    draw(clerk, dialog, Box(143, 115, 192, 155), "Plot")
    dialog.larger.click()
    clerk.wait(lambda: dialog.view.width() > 1000)
    draw(clerk, dialog, Box(78, 225, 200, 265), "Owner")
    clerk.wait(lambda: shown(dialog) == [["12-9", "77-2"], ["SOK SOPHEA", "CHAN DARA"]], 5000)
    dialog.title.setText("Land")
    assert shown(dialog) == [["…", "…"]] * 2
    dialog.go.click()

    def values():
        clerk.wait_for_reading()
        return [
            {key: each.value for key, each in record.fields.items()} for record in clerk.library.records(other.document)
        ]

    assert values() == [{"plot": "77-2", "owner": "CHAN DARA"}]
    assert "SOK" not in repr(own_kinds())
    clerk.do("kinds")
    clerk.dialog(KindsDialog).edit.click()
    dialog = clerk.dialog(NewKind)
    dialog.remove_field()
    draw(clerk, dialog, Box(264, 115, 300, 155), "Area")
    dialog.go.click()
    assert values() == [{"plot": "77-2", "area": "90"}]
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "land.json"), ""))
    clerk.do("kinds")
    kinds = clerk.dialog(KindsDialog)
    kinds.share.click()
    answers.append("Delete")
    kinds.delete.click()
    assert values() == []
    kinds.add.click()
    assert values() == [{"plot": "77-2", "area": "90"}]
