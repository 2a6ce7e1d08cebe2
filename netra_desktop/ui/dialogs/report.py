"""A dialog that shows something, and asks nothing."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from netra_desktop.app.language import tr
from netra_desktop.ui.look.widgets import button, column, fit_to_screen, row

HEIGHT = 440


class Report(QDialog):
    def __init__(self, parent: QWidget, title: str, width: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(width, HEIGHT)
        fit_to_screen(self)

    def lay_out(self, items: Sequence[QWidget | QLayout], buttons: Sequence[QWidget] = ()) -> None:
        self.setLayout(column(*items, row(*buttons, None, button(tr("Close"), self.accept)), margin=12))
