"""Changes to many lines at once. Each is shown beside its picture first."""

from collections.abc import Callable, Sequence
from functools import cache

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from netra_desktop.document import edits
from netra_desktop.document.model import Line, Page
from netra_desktop.document.repeats import corrected_like, misreading
from netra_desktop.khmer.search import replace_all
from netra_desktop.library.search import Hit
from netra_desktop.ui.look.language import tr
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.look.widgets import Dialog, label
from netra_desktop.ui.model.ledger import PageKey
from netra_desktop.ui.model.office import Office
from netra_desktop.ui.review.line_table import LineTable, Row

MOST_LOOKED_AT = 300
MOST_REPLACED = 2000


def _rows(office: Office, hits: Sequence[Hit], change: Callable[[Line], str | None]) -> list[Row]:
    """A line that a person has checked is changed only if a person ticks it."""
    page_at, rows = cache(office.ledger.page), []
    for hit in hits:
        page = page_at(key := PageKey(hit.document, hit.page))
        if page and (line := page.line(hit.line)) and (text := change(line)) is not None and text != line.text:
            rows.append(Row(key, line, text, ticked=line.check is None))
    return rows


class ChangesDialog(Dialog):
    def __init__(self, parent: QWidget, office: Office, title: str) -> None:
        super().__init__(parent, title, tr("Change the ticked lines"))
        self._office, self.table = office, LineTable(office.pictures, tr("Change"), with_changes=True)
        self.accepted.connect(self._apply)
        self.resize(980, 520)

    def _apply(self) -> None:
        pages: dict[PageKey, Page] = {}
        for row in self.table.lines.rows:
            page = pages.get(row.key) or self._office.ledger.page(row.key)
            if row.ticked and page and (line := page.line(row.line.id)) and line.text == row.line.text:
                pages[row.key] = edits.put_line(page, edits.with_text(line, row.text))
        self._office.desk.history.change(self.windowTitle(), pages)


class ReplaceDialog(ChangesDialog):
    def __init__(self, parent: QWidget, office: Office, document: int) -> None:
        super().__init__(parent, office, tr("Find and replace"))
        self._document = document
        self.wanted, self.replacement, self._count = QLineEdit(), QLineEdit(), label(role="quiet")
        form = QFormLayout()
        for title, field in ((tr("Find"), self.wanted), (tr("Replace with"), self.replacement)):
            form.addRow(title, field)
            field.textChanged.connect(self._look)
        self.lay_out(form, self.table, self._count)

    def _look(self) -> None:
        hits = self._office.library.search(self.wanted.text(), MOST_REPLACED, self._document)
        pair = self.wanted.text(), self.replacement.text()
        self.table.lines.fill(_rows(self._office, hits, lambda line: replace_all(line.text, *pair)))
        more = tr("There are more: replace these, then look again.") * (len(hits) == MOST_REPLACED)
        self._count.setText(tr("Lines to change: {count}.", count=len(self.table.lines.rows)) + " " + more)


class Repeats(QObject):
    """After a correction, offers the same one wherever the model hesitated between the same two readings."""

    def __init__(self, window: QWidget, office: Office) -> None:
        super().__init__(window)
        self._window, self._office = window, office
        office.review.corrected.connect(self._offer)

    def _offer(self, corrected: Line) -> None:
        if pair := misreading(corrected.reading.text, corrected.text):
            hits = self._office.library.search(pair[0], MOST_LOOKED_AT, doubtful=True)
            if rows := _rows(self._office, hits, lambda line: corrected_like(line, *pair)):
                text = tr(
                    "Other lines that read {wrong} where {right} may be meant: {count}.",
                    wrong=pair[0],
                    right=pair[1],
                    count=len(rows),
                )
                self._office.ledger.said.emit(
                    Message("repeats", text, False, tr("Look at them…"), lambda: self._show(rows))
                )

    def _show(self, rows: Sequence[Row]) -> None:
        self._office.desk.keep_typing()
        dialog = ChangesDialog(self._window, self._office, tr("Fix the same misreading"))
        # The offer may have waited while some of its lines were checked.
        page_at = cache(self._office.ledger.page)
        dialog.table.lines.fill([row for row in rows if (page := page_at(row.key)) and row.line in page.lines])
        dialog.lay_out(label(tr("Untick any line whose picture does not match the new text."), "quiet"), dialog.table)
        dialog.open()
