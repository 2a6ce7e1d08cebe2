"""What the Document and Page menus ask, before the application does the work."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QInputDialog, QWidget

from netra_desktop.app import audit
from netra_desktop.app.arranging import Arranger
from netra_desktop.app.bin import Bin
from netra_desktop.app.documents import Documents
from netra_desktop.app.editor import Editor
from netra_desktop.app.filing import Filing
from netra_desktop.app.language import tr
from netra_desktop.app.listing import Lists
from netra_desktop.app.notices import Notices
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.thumbnails import Thumbnails
from netra_desktop.document.changes import HistoryEntry
from netra_desktop.library.summary import Stage, Summary
from netra_desktop.ui.dialogs.bin import BinDialog
from netra_desktop.ui.dialogs.filing import CaseAndTags, ChooseDocument
from netra_desktop.ui.dialogs.history import DaysWorkDialog, HistoryDialog
from netra_desktop.ui.look.language import field_title
from netra_desktop.ui.look.widgets import ask
from netra_desktop.ui.panes.form import FormPane
from netra_desktop.ui.panes.page_grid import PageGrid

Selected = Callable[[], list[Summary]]
"""Gives the documents that are selected in the view that is showing."""
JOINED_UNASKED = 2
"""A card's two sides. More may be a selection left over from something else."""


class DocumentCommands:
    def __init__(
        self,
        window: QWidget,
        repository: Repository,
        documents: Documents,
        filing: Filing,
        bin: Bin,
        arranger: Arranger,
        selected: Selected,
    ) -> None:
        self._window, self._repository, self._documents = window, repository, documents
        self._filing, self._bin, self._arranger, self._selected = filing, bin, arranger, selected

    def rename(self) -> None:
        for summary in self._selected()[:1]:
            name, agreed = QInputDialog.getText(self._window, tr("Rename…"), tr("Name"), text=summary.name)
            if agreed:
                self._filing.rename(summary.id, name)

    def refile(self) -> None:
        if selected := self._selected():
            CaseAndTags(self._window, self._filing, selected, self._repository.summaries()).open()

    def set_stage(self, stage: Stage) -> None:
        self._filing.set_stage(self._selected(), stage)

    def join(self) -> None:
        selected = self._selected()
        question = tr("Join these documents ({count}) into one, in the order of the list?", count=len(selected))
        if len(selected) <= JOINED_UNASKED or ask(self._window, question, tr("Join"), tr("Cancel")) == 0:
            self._arranger.join(selected)

    def retry(self) -> None:
        self._documents.retry(self._selected())

    def stop(self) -> None:
        self._documents.stop_reading(self._selected())

    def read_again(self) -> None:
        self._documents.read_again(self._selected())

    def delete(self) -> None:
        self._bin.put([each.id for each in self._selected()])

    def show_bin(self, lists: Lists, thumbnails: Thumbnails) -> None:
        BinDialog(self._window, self._bin, lists.bin, thumbnails).open()


class HistoryCommands:
    def __init__(
        self,
        window: QWidget,
        repository: Repository,
        editor: Editor,
        days_work: audit.DaysWork,
        form: FormPane,
        selected: Selected,
        open_page: Callable[[PageKey, str | None], object],
    ) -> None:
        self._window, self._repository, self._editor, self._days_work = window, repository, editor, days_work
        self._form, self._selected, self._open_page = form, selected, open_page

    def _scopes_in_view(self, entries: Sequence[HistoryEntry]) -> dict[str, Sequence[HistoryEntry]]:
        """The field that has the cursor, the selected line, and then the other fields."""
        editor, form = self._editor, self._form
        fields = {field_title(name): audit.of_field(entries, form.record, name) for name in form.rows if form.record}
        focused = (field_title(name) for name, each in form.rows.items() if each is form.focused_row)
        scopes: dict[str, Sequence[HistoryEntry]] = {title: fields[title] for title in focused}
        if editor.key and editor.line_id:
            scopes[tr("This line")] = audit.of_line(entries, editor.key.number, editor.line_id)
        return scopes | {tr("The whole document"): entries} | fields

    def show_history(self) -> None:
        key = self._editor.key
        for summary in self._selected()[:1]:
            entries = self._repository.history_of(summary.id)
            is_in_view = key and key.document == summary.id
            scopes = self._scopes_in_view(entries) if is_in_view else {tr("The whole document"): entries}
            dialog = HistoryDialog(self._window, summary.name, scopes)
            dialog.opened.connect(self._open_page)
            dialog.open()

    def show_days_work(self) -> None:
        dialog = DaysWorkDialog(self._window, self._repository, self._days_work)
        dialog.opened.connect(self._open_page)
        dialog.open()


class ArrangingCommands:
    """Each acts on the pages that are selected in the Pages view, or else on the page in view."""

    def __init__(self, window: QWidget, editor: Editor, arranger: Arranger, grid: PageGrid, notices: Notices) -> None:
        self._window, self._editor, self._arranger, self._grid, self._notices = window, editor, arranger, grid, notices

    @property
    def _pages(self) -> tuple[int, list[int]]:
        """A document, and the numbers of some of its pages."""
        if self._grid.isVisible():
            return self._grid.pages.document, self._grid.selected
        return (key.document, [key.number]) if (key := self._editor.key) else (0, [])

    def apply_suggestion(self) -> None:
        self._arranger.apply_suggestion(self._pages[0])

    def split(self) -> None:
        self._arranger.split(*self._pages)

    def drop(self) -> None:
        self._arranger.drop(*self._pages)

    def turn(self, quarters: int) -> None:
        self._arranger.turn(*self._pages, quarters)

    def shift(self, places: int) -> None:
        document, numbers = self._pages
        if numbers:
            before = max(numbers[0] + places, 0) if places < 0 else numbers[-1] + 1 + places
            self._arranger.move(document, numbers, document, before)
            if not self._grid.isVisible():
                self._notices.show("pages", tr("The page has been moved. Ctrl+Z undoes it."))

    def move_to_another(self, lists: Lists, thumbnails: Thumbnails) -> None:
        document, numbers = self._pages
        dialog = ChooseDocument(self._window, lists.documents, thumbnails, document)

        def move() -> None:
            for target in dialog.documents.selected:
                self._arranger.move(document, numbers, target)

        dialog.accepted.connect(move)
        dialog.open()
