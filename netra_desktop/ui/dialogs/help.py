"""The list of shortcuts, and what the program is."""

from collections.abc import Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QWidget

from netra_desktop import __version__
from netra_desktop.app.language import tr
from netra_desktop.folders import user_folder
from netra_desktop.ui.look.widgets import ask, column, configured, fit_to_screen


def show_shortcuts(parent: QWidget, actions: Iterable[QAction]) -> None:
    dialog = configured(QDialog(parent), windowTitle=tr("Keyboard shortcuts"))
    table = configured(
        QTreeWidget(columnCount=2),
        headerHidden=True,
        rootIsDecorated=False,
        alternatingRowColors=True,
        accessibleName=tr("Keyboard shortcuts"),
    )
    rows = [
        ("Enter", tr("Accept the line or field, and go to the next")),
        ("Up, Down", tr("The line before or after")),
        ("Shift", tr("Hold it and drag, to draw a box")),
    ]
    rows += [
        (each.shortcut().toString(QKeySequence.SequenceFormat.NativeText), each.text())
        for each in actions
        if not each.shortcut().isEmpty()
    ]
    for keys, words in rows:
        QTreeWidgetItem(table, [keys, words])
    table.setColumnWidth(0, 170)
    dialog.setLayout(column(table, margin=12))
    dialog.resize(560, 600)
    fit_to_screen(dialog)
    dialog.show()


def show_about(parent: QWidget) -> None:
    words = (
        f"Netra Desktop {__version__}",
        tr("Free software under the GNU AGPL, version 3 or later, with no warranty."),
        tr("The Netra-OCR model is by Netra Lab (MIT). Some of its training lines are licensed for research only."),
        tr("Place names are from the open data of the Ministry of Economy and Finance."),
        tr("The Khmer interface is model-translated."),
        tr("Your library is in {folder}", folder=user_folder()),
    )
    ask(parent, "\n\n".join(words), tr("Close"))
