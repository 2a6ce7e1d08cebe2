"""Lists the office's own kinds, to edit, delete or share them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QListWidget, QWidget

from netra_desktop.app.kinds import Kinds
from netra_desktop.app.language import tr, tr_error
from netra_desktop.errors import NetraError
from netra_desktop.fields.kinds import Kind, own_kinds
from netra_desktop.ui.look.theme import text_font
from netra_desktop.ui.look.widgets import ask, button, column, configured, label, row


class KindsDialog(QDialog):
    def __init__(self, parent: QWidget, kinds: Kinds, edit: Callable[[Kind], object] | None) -> None:
        """A kind is edited on the page in view, so without one there is no `edit`."""
        super().__init__(parent)
        self.setWindowTitle(tr("Your kinds"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._kinds, self._edit_kind = kinds, edit
        self._shown: list[Kind] = []
        self.list = configured(QListWidget(), accessibleName=tr("Your kinds"), font=text_font(11))
        self.outcome = label(wrap=True)
        self.edit = button(tr("Edit on this page"), self._edit)
        self.share, self.delete = button(tr("Share…"), self._share), button(tr("Delete"), self._delete)
        self.add = button(tr("Add from a file…"), self._add)
        buttons = row(self.edit, self.share, self.delete, self.add, None, button(tr("Close"), self.reject))
        self.setLayout(column(self.list, self.outcome, buttons, margin=16))
        self._show_kinds()

    @property
    def _kind(self) -> Kind:
        return self._shown[self.list.currentRow()]

    def _show_kinds(self) -> None:
        self._shown = list(own_kinds().values())
        self.list.clear()
        self.list.addItems([each.title for each in self._shown])
        self.list.setCurrentRow(0)
        for each in (self.edit, self.share, self.delete):
            each.setEnabled(bool(self._shown) and (each is not self.edit or self._edit_kind is not None))

    def _do(self, action: Callable[[], Path | None]) -> None:
        try:
            written = action()
        except NetraError as problem:
            self.outcome.setText(tr_error(problem))
        else:
            self.outcome.setText(tr("Saved as {file}. Add that file on the other PC.", file=written) if written else "")
        self._show_kinds()

    def _edit(self) -> None:
        if self._edit_kind:
            self._edit_kind(self._kind)
            self.accept()

    def _share(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Share…")):
            self._do(lambda: self._kinds.share(self._kind, Path(folder)))

    def _delete(self) -> None:
        question = tr(
            "Delete the kind {title}? Its papers keep their text, and leave the register.", title=self._kind.title
        )
        if ask(self, question, tr("Delete"), tr("Cancel")) == 0:
            self._do(lambda: self._kinds.delete(self._kind.name))

    def _add(self) -> None:
        if source := QFileDialog.getOpenFileName(self, tr("Add from a file…"), "", "*.json")[0]:
            self._do(lambda: self._kinds.add_from(Path(source)))
