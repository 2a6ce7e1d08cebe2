"""What the Document and Page menus ask, before the application does the work."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QInputDialog

from netra_desktop.app import audit
from netra_desktop.app.language import tr
from netra_desktop.document.changes import HistoryEntry
from netra_desktop.library.summary import Stage, Summary
from netra_desktop.ui.dialogs.bin import BinDialog
from netra_desktop.ui.dialogs.filing import CaseAndTags, ChooseDocument
from netra_desktop.ui.dialogs.history import DaysWorkDialog, HistoryDialog
from netra_desktop.ui.look.language import field_title
from netra_desktop.ui.look.widgets import ask

if TYPE_CHECKING:
    from netra_desktop.ui.window import MainWindow

JOINED_UNASKED = 2
"""A card's two sides. More may be a selection left over from something else."""


class DocumentCommands:
    """Each acts on the documents that are selected in the view that is showing."""

    def __init__(self, window: "MainWindow") -> None:
        self._window, self._session = window, window.session

    @property
    def _selected(self) -> list[Summary]:
        return self._window.selected_documents()

    def rename(self) -> None:
        for summary in self._selected[:1]:
            name, agreed = QInputDialog.getText(self._window, tr("Rename…"), tr("Name"), text=summary.name)
            if agreed:
                self._session.filing.rename(summary.id, name)

    def refile(self) -> None:
        if selected := self._selected:
            CaseAndTags(self._window, self._session.filing, selected, self._session.repository.summaries()).open()

    def set_stage(self, stage: Stage) -> None:
        self._session.filing.set_stage(self._selected, stage)

    def join(self) -> None:
        selected = self._selected
        question = tr("Join these documents ({count}) into one, in the order of the list?", count=len(selected))
        if len(selected) <= JOINED_UNASKED or ask(self._window, question, tr("Join"), tr("Cancel")) == 0:
            self._session.arranger.join(selected)

    def retry(self) -> None:
        self._session.documents.retry(self._selected)

    def stop(self) -> None:
        self._session.documents.stop_reading(self._selected)

    def read_again(self) -> None:
        self._session.documents.read_again(self._selected)

    def delete(self) -> None:
        self._session.bin.put([each.id for each in self._selected])

    def show_bin(self) -> None:
        BinDialog(self._window, self._session.bin, self._session.lists.bin, self._session.thumbnails).open()

    def _scopes_in_view(self, entries: Sequence[HistoryEntry]) -> dict[str, Sequence[HistoryEntry]]:
        """The field that has the cursor, the selected line, and then the other fields."""
        editor, form = self._session.editor, self._window.review_view.form
        fields = {field_title(name): audit.of_field(entries, form.record, name) for name in form.rows if form.record}
        focused = (field_title(name) for name, each in form.rows.items() if each is form.focused_row)
        scopes: dict[str, Sequence[HistoryEntry]] = {title: fields[title] for title in focused}
        if editor.key and editor.line_id:
            scopes[tr("This line")] = audit.of_line(entries, editor.key.number, editor.line_id)
        return scopes | {tr("The whole document"): entries} | fields

    def show_history(self) -> None:
        key = self._session.editor.key
        for summary in self._selected[:1]:
            entries = self._session.repository.history_of(summary.id)
            is_in_view = key and key.document == summary.id and self._window.review_view.isVisible()
            scopes = self._scopes_in_view(entries) if is_in_view else {tr("The whole document"): entries}
            dialog = HistoryDialog(self._window, summary.name, scopes)
            dialog.opened.connect(self._window.open_document)
            dialog.open()

    def show_days_work(self) -> None:
        dialog = DaysWorkDialog(self._window, self._session.repository, self._session.days_work)
        dialog.opened.connect(self._window.open_document)
        dialog.open()


class ArrangingCommands:
    """Each acts on the pages that are selected in the Pages view, or else on the page in view."""

    def __init__(self, window: "MainWindow") -> None:
        self._window, self._session, self._arranger = window, window.session, window.session.arranger

    @property
    def _selected(self) -> tuple[int, list[int]]:
        """A document, and the numbers of some of its pages."""
        grid, key = self._window.pages_view.grid, self._session.editor.key
        if grid.isVisible():
            return grid.pages.document, grid.selected
        return (key.document, [key.number]) if key else (0, [])

    def apply_suggestion(self) -> None:
        self._arranger.apply_suggestion(self._selected[0])

    def split(self) -> None:
        self._arranger.split(*self._selected)

    def drop(self) -> None:
        self._arranger.drop(*self._selected)

    def turn(self, quarters: int) -> None:
        self._arranger.turn(*self._selected, quarters)

    def shift(self, places: int) -> None:
        document, numbers = self._selected
        if numbers:
            before = max(numbers[0] + places, 0) if places < 0 else numbers[-1] + 1 + places
            self._arranger.move(document, numbers, document, before)

    def move_to_another(self) -> None:
        document, numbers = self._selected
        dialog = ChooseDocument(self._window, self._session.lists.documents, self._session.thumbnails, document)

        def move() -> None:
            for target in dialog.documents.selected:
                self._arranger.move(document, numbers, target)

        dialog.accepted.connect(move)
        dialog.open()
