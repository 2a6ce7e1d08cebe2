"""A path that can be typed or browsed for."""

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from netra_desktop.app.language import tr
from netra_desktop.ui.look.widgets import button, configured, row


class PathField(QWidget):
    def __init__(self, path: str, title: str, *, is_file: bool = False) -> None:
        super().__init__()
        self.field, self._title, self._is_file = (
            configured(QLineEdit(path, clearButtonEnabled=True), accessibleName=title),
            title,
            is_file,
        )
        self.setLayout(row(self.field, button(tr("Browse…"), self._browse)))

    @property
    def text(self) -> str:
        # Windows's "Copy as path" adds the quotes.
        return self.field.text().strip().strip('"')

    def _browse(self) -> None:
        chosen = (
            QFileDialog.getOpenFileName(self, self._title)[0]
            if self._is_file
            else QFileDialog.getExistingDirectory(self, self._title, self.text)
        )
        self.field.setText(chosen or self.text)
