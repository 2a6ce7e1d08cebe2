"""The view in which pages are split, joined, moved, turned and dropped."""

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QSplitter

from netra_desktop.app.arranging import Arranger, Suggestion
from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.listing import Listing
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.thumbnails import Thumbnails
from netra_desktop.library.summary import Summary
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.tool_bar import WordedToolBar
from netra_desktop.ui.look.widgets import ShortLabel, button, column, container, row
from netra_desktop.ui.panes.documents import OpeningList
from netra_desktop.ui.panes.page_grid import PAGES_TYPE, PageGrid

REFRESH_MS = 100


class _TargetList(OpeningList):
    """Pages can be dragged onto its documents."""

    dropped = Signal(int)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(PAGES_TYPE))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        event.setAccepted(self.indexAt(event.position().toPoint()).isValid())

    def dropEvent(self, event: QDropEvent) -> None:
        self.setState(self.State.NoState)
        if (index := self.indexAt(event.position().toPoint())).isValid():
            event.accept()
            self.dropped.emit(self.rows.keys[index.row()])


def _advice(summary: Summary | None, suggestion: Suggestion | None) -> str:
    if summary is None:
        return tr("Choose a document to see its pages.")
    if suggestion is None:
        return "" if summary.is_whole else tr("Blank pages and cuts are suggested once it has been read.")
    if not suggestion.changes_anything:
        return tr("Drag pages to another place, or onto another document.")
    return tr("Papers: {count}. Blank pages: {blanks}.", count=len(suggestion.parts), blanks=len(suggestion.blanks))


class PagesView(QSplitter):
    opened = Signal(object)
    """A page has been double-clicked."""

    def __init__(
        self, repository: Repository, editor: Editor, arranger: Arranger, listing: Listing, thumbnails: Thumbnails
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        self._repository, self._editor, self._arranger = repository, editor, arranger
        self.documents, self.grid = _TargetList(listing, thumbnails, editor, tr("Documents")), PageGrid(thumbnails)
        self.documents.setAcceptDrops(True)
        self.documents.setMinimumWidth(190)
        self.tools, self.advice = WordedToolBar(tr("Pages")), ShortLabel()
        self.apply = button(f"{tr('Split as suggested')} (F12)", self._apply, primary=True)
        self.addWidget(self.documents)
        head = row(self.advice, None, self.apply, margin=6)
        self.addWidget(container(column(head, self.tools, self.grid, spacing=0)))
        self.setStretchFactor(1, 1)
        self.setSizes([200, 700])
        self._soon = QTimer(self, singleShot=True, interval=REFRESH_MS)
        self._soon.timeout.connect(self._show)
        self._is_following = False
        self.grid.selectionModel().currentChanged.connect(self._on_current)
        self.grid.activated.connect(lambda index: self.opened.emit(PageKey(self.grid.pages.document, index.row())))
        delete = QShortcut(QKeySequence(Qt.Key.Key_Delete), self.grid, context=Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(lambda: arranger.drop(self.grid.pages.document, self.grid.selected))
        self.grid.dropped.connect(lambda before: self._move(self.grid.pages.document, before))
        self.documents.dropped.connect(lambda target: self._move(target, None))
        listen(self, editor.page_turned, self._show)
        for event in (repository.document_changed, repository.records_changed):
            listen(self, event, self._on_changed)

    @property
    def chosen(self) -> list[Summary]:
        return self.documents.chosen or self._repository.summaries_of([self.grid.pages.document])

    def _apply(self) -> None:
        self._arranger.apply_suggestion(self.grid.pages.document)

    def _move(self, target: int, before: int | None) -> None:
        self._arranger.move(self.grid.pages.document, self.grid.selected, target, before)

    def _on_current(self, index: QModelIndex) -> None:
        if index.isValid() and not self._is_following:
            self._is_following = True
            self._editor.go_to(PageKey(self.grid.pages.document, index.row()))
            self._is_following = False

    def _on_changed(self, document: int) -> None:
        if document == self.grid.pages.document and not self._soon.isActive():
            self._soon.start()

    def _show(self) -> None:
        if self._is_following or not self.isVisible():
            return
        document, number = self._editor.key or (0, 0)
        suggestion, selection = self._arranger.suggestion(document), self.grid.selectionModel()
        self._is_following = True
        self.grid.show_pages(document, self._repository.arrangement_of([document])[document], suggestion)
        if (index := self.grid.pages.index(number)) != self.grid.currentIndex():
            flags = QItemSelectionModel.SelectionFlag
            selection.setCurrentIndex(index, flags.NoUpdate if selection.isSelected(index) else flags.ClearAndSelect)
        self._is_following = False
        self.advice.setText(_advice(self._repository.summary(document), suggestion))
        self.apply.setEnabled(bool(suggestion and suggestion.changes_anything))

    def showEvent(self, event: QShowEvent) -> None:
        self._show()
        self._arranger.withdraw_mention()
        self.grid.setFocus()
