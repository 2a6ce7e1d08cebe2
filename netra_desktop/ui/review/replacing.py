"""Dialogs that show changes to many lines, each beside its picture."""

from collections.abc import Sequence

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.notices import Action, Notices
from netra_desktop.app.replacing import LineRow, Replacer
from netra_desktop.app.review import Review
from netra_desktop.document.model import Line
from netra_desktop.document.repeats import misreading
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.look.widgets import Dialog, label
from netra_desktop.ui.review.line_table import LineTable


class ChangesDialog(Dialog):
    def __init__(self, parent: QWidget, replacer: Replacer, pictures: Pictures, title: str) -> None:
        super().__init__(parent, title, tr("Change the ticked lines"))
        self._replacer, self.table = replacer, LineTable(pictures, tr("Change"), with_changes=True)
        self.accepted.connect(self._apply)
        self.resize(980, 520)

    def _apply(self) -> None:
        self._replacer.apply(self.windowTitle(), self.table.lines.rows)


class ReplaceDialog(ChangesDialog):
    def __init__(self, parent: QWidget, replacer: Replacer, pictures: Pictures, document: int) -> None:
        super().__init__(parent, replacer, pictures, tr("Find and replace"))
        self._document = document
        self.wanted, self.replacement, self._count = QLineEdit(), QLineEdit(), label(role="quiet")
        form = QFormLayout()
        for title, field in ((tr("Find"), self.wanted), (tr("Replace with"), self.replacement)):
            form.addRow(title, field)
            field.textChanged.connect(self._search)
        self.lay_out(form, self.table, self._count)

    def _search(self) -> None:
        rows, has_more = self._replacer.replacements(self._document, self.wanted.text(), self.replacement.text())
        self.table.lines.fill(rows)
        more = " " + tr("There are more: replace these, then look again.") if has_more else ""
        self._count.setText(tr("Lines to change: {count}.", count=len(rows)) + more)


class Repeats(QObject):
    """After a correction, offers the same one wherever the model hesitated between the same two readings."""

    def __init__(
        self, window: QWidget, review: Review, replacer: Replacer, notices: Notices, pictures: Pictures
    ) -> None:
        super().__init__(window)
        self._window, self._replacer, self._notices, self._pictures = window, replacer, notices, pictures
        listen(self, review.accepted, lambda _, line: self._offer(line))

    def _offer(self, corrected: Line) -> None:
        pair = misreading(corrected.reading.text, corrected.text)
        if pair and (rows := self._replacer.same_misreadings(*pair)):
            text = tr(
                "Other lines that read {wrong} where {right} may be meant: {count}.",
                wrong=pair[0],
                right=pair[1],
                count=len(rows),
            )
            self._notices.show("repeats", text, Action(tr("Look at them…"), lambda: self._show(rows)))

    def _show(self, rows: Sequence[LineRow]) -> None:
        dialog = ChangesDialog(self._window, self._replacer, self._pictures, tr("Fix the same misreading"))
        dialog.table.lines.fill(self._replacer.still_untouched(rows))
        dialog.lay_out(label(tr("Untick any line whose picture does not match the new text."), "quiet"), dialog.table)
        dialog.open()
