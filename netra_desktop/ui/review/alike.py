"""Shows the lines or marks that are like one, each beside its picture, to be accepted or passed over together."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from netra_desktop.app.alike import Alike
from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.notices import Action, Notices
from netra_desktop.app.replacing import LineRow
from netra_desktop.app.repository import PageKey
from netra_desktop.app.review import Review
from netra_desktop.document.model import Line
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.look.widgets import Dialog, button, label, row
from netra_desktop.ui.review.line_table import CHANGE, TEXT, LineTable, gather

PAGES_LOOKED_AHEAD = 5
FEWEST_OFFERED = 2
"""Fewer are quicker to accept one by one."""


def title_for(line: Line) -> str:
    return tr("Accept all like this…") if line.text else tr("Ignore this mark on every page…")


class AlikeDialog(Dialog):
    def __init__(self, parent: QWidget, pictures: Pictures, line: Line, rows: Sequence[LineRow]) -> None:
        action = tr("Accept the ticked lines") if line.text else tr("Ignore the ticked marks")
        super().__init__(parent, title_for(line).removesuffix("…"), action)
        self.table = LineTable(pictures, tr("Page"), with_changes=True, with_pages=True)
        self.table.lines.fill(rows)
        self.table.setColumnHidden(TEXT, not line.text)
        self.table.setColumnHidden(CHANGE, all(each.text == each.line.text for each in rows))
        hint = tr("Untick any whose picture says something else.") if line.text else tr("Untick any that is writing.")
        if not all(each.ticked for each in rows):
            hint += " " + tr("Doubtful digits, and people's papers, wait for you to tick them.")
        self.tick_all = button(tr("Tick all"), self.table.lines.tick_all)
        heading = row(label(hint, "quiet", wrap=True), self.tick_all)
        heading.setStretch(0, 1)
        self.lay_out(heading, self.table)
        self.resize(980 if line.text else 560, 560)
        self.go.setFocus()


class AlikeCommands(QObject):
    def __init__(
        self, window: QWidget, editor: Editor, review: Review, alike: Alike, notices: Notices, pictures: Pictures
    ) -> None:
        super().__init__(window)
        self._window, self._editor, self._review = window, editor, review
        self._alike, self._notices, self._pictures = alike, notices, pictures
        listen(self, review.accepted, self._offer)

    def accept_all(self) -> None:
        if (key := self._editor.key) and (line := self._editor.line):
            self._show(key, line)

    def ignore_mark(self) -> None:
        if (line := self._editor.line) and not line.text:
            self.accept_all()
        else:
            self._notices.show("alike", tr("First click a mark that was not read."))

    def _offer(self, key: PageKey, line: Line) -> None:
        self._notices.dismiss("alike")
        if sum(map(len, islice(self._alike.by_page(key, line), PAGES_LOOKED_AHEAD))) >= FEWEST_OFFERED:
            text = tr("The same comes again in this document.")
            self._notices.show("alike", text, Action(title_for(line), lambda: self._show(key, line)))

    def _show(self, key: PageKey, line: Line) -> None:
        gather(self, self._alike.by_page(key, line), partial(self._ask, line))

    def _ask(self, line: Line, rows: Sequence[LineRow]) -> None:
        if not rows:
            self._notices.show("alike", tr("Nothing like it is left to check in this document."))
            return
        dialog = AlikeDialog(self._window, self._pictures, line, rows)
        dialog.accepted.connect(lambda: self._accept(rows))
        dialog.open()

    def _accept(self, rows: Sequence[LineRow]) -> None:
        here = self._editor.key, self._editor.line_id
        self._alike.accept(rows)
        if any(each.ticked and (each.key, each.line.id) == here for each in rows):
            self._review.move_on()
