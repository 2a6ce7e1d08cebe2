"""Copies a page's table, for a spreadsheet or Word."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.notices import Notices
from netra_desktop.export.clipboard import for_clipboard
from netra_desktop.structure.rows import tables_of


def copy_table(editor: Editor, notices: Notices) -> None:
    """The one that holds the selected line, or else all of the page's."""
    tables = tables_of(page) if (page := editor.page) else []
    if not (page and tables):
        notices.show("copied", tr("This page has no table."))
        return
    own = [each for each in tables if any(line.id == editor.line_id for row in each.rows for line in row.lines)]
    text, html = for_clipboard(page, own or tables)
    data = QMimeData()
    data.setText(text)
    data.setHtml(html)
    QApplication.clipboard().setMimeData(data)
    notices.show("copied", tr("The table is copied. Paste it into Excel or Word."))
