from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.laws import law, table_page
from tests.making import stacked


def test_the_outline_jumps_to_an_article_and_follows_corrections_and_other_documents(clerk):
    other, key = clerk.seed_pages(stacked("a")), clerk.seed_pages(*law())
    clerk.editor.go_to(key)
    clerk.view.side.setCurrentWidget(pane := clerk.view.outline)
    clerk.wait(lambda: pane.tree.topLevelItemCount() == 3)
    place = pane.tree.visualItemRect(pane.tree.topLevelItem(2).child(0)).center()
    clerk.bot.mouseClick(pane.tree.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert (clerk.editor.key.number, clerk.editor.line.text) == (1, "មាត្រា ៣.-") and pane.isVisible()
    clerk.editor.type_text("មាត្រា ៣ ថ្មី.-")
    clerk.wait(lambda: pane.tree.currentItem().text(0) == "មាត្រា ៣ ថ្មី.-")
    clerk.editor.go_to(key._replace(number=1))
    assert pane.tree.currentItem().text(0) == "មាត្រា ២.-"
    clerk.editor.go_to(other)
    assert pane.tree.topLevelItemCount() == 0 and pane.empty.isVisible()


def test_a_table_is_copied_for_a_spreadsheet(clerk):
    key = clerk.seed_pages(stacked("a"), table_page([["ក", "012"], ["ខ", "5"]]))
    clerk.editor.go_to(key)
    clerk.do("copy_table")
    assert "no table" in clerk.notice("copied")
    clerk.editor.go_to(key._replace(number=1))
    clerk.do("copy_table")
    copied = QApplication.clipboard().mimeData()
    assert copied.text() == "ក\t012\nខ\t5\n" and copied.html().count("<td") == 4
    QApplication.clipboard().clear()
