"""The library's documents, each with its picture and how far it has got."""

from functools import lru_cache

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QSize, QSortFilterProxyModel, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.library.summary import State, Summary
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.theme import colours, interface_font
from netra_desktop.ui.look.widgets import draw_fitted
from netra_desktop.ui.review.line_table import TOP, Index


def progress_of(summary: Summary) -> tuple[str, str]:
    """How far a document has got, in words, with their colour."""
    palette = colours()
    if summary.problem and summary.needs_help:
        return tr_error(summary.problem), palette.bad
    if summary.state is State.CANCELLED:
        return tr(
            "Stopped after {done} of {total} pages", done=summary.pages_read, total=summary.page_count or "?"
        ), palette.quiet
    if summary.state is State.WAITING:
        reading = tr("Reading: {done} of {total} pages", done=summary.pages_read, total=summary.page_count)
        return reading if summary.pages_read else tr("Waiting"), palette.quiet
    if doubts := summary.doubtful + summary.doubtful_fields:
        return tr("To check: {count}", count=doubts), palette.doubt
    if not summary.lines:
        return tr("No text found"), palette.doubt
    if summary.checked == summary.lines:
        return tr("Every line checked"), palette.good
    return tr("Doubtful lines checked") if summary.checked else tr("No doubtful lines"), palette.good


class DocumentsModel(QAbstractListModel):
    def __init__(self, repository: Repository) -> None:
        super().__init__()
        self._repository = repository
        self.summaries = repository.summaries()
        listen(self, repository.document_changed, self._update)
        listen(self, repository.records_changed, self._update)
        listen(self, repository.reloaded, self._reload)

    def _reload(self) -> None:
        self.beginResetModel()
        self.summaries = self._repository.summaries()
        self.endResetModel()

    def row_of(self, document: int) -> int | None:
        return next((row for row in reversed(range(len(self.summaries))) if self.summaries[row].id == document), None)

    def _update(self, document: int) -> None:
        row, summary = self.row_of(document), self._repository.summary(document)
        if row is not None and summary:
            self.summaries[row] = summary
            self.dataChanged.emit(self.index(row), self.index(row))
        elif row is not None:
            self.beginRemoveRows(QModelIndex(), row, row)
            del self.summaries[row]
            self.endRemoveRows()
        elif summary:
            self.beginInsertRows(QModelIndex(), len(self.summaries), len(self.summaries))
            self.summaries.append(summary)
            self.endInsertRows()

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.summaries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        summary = self.summaries[index.row()]
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{summary.name}, {progress_of(summary)[0]}"
        return summary.name if role == Qt.ItemDataRole.DisplayRole else None


class _Filter(QSortFilterProxyModel):
    def __init__(self, documents: DocumentsModel, only_problems: bool) -> None:
        super().__init__()
        self.documents, self._only_problems = documents, only_problems
        self.setSourceModel(documents)

    def filterAcceptsRow(self, row: int, parent: Index) -> bool:
        return not self._only_problems or self.documents.summaries[row].needs_help

    def summary(self, index: Index) -> Summary:
        return self.documents.summaries[self.mapToSource(index).row()]


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, rows: _Filter, repository: Repository, height: int) -> None:
        super().__init__()
        self._rows, self._height = rows, height
        self._thumbnail = lru_cache(200)(
            lambda document, _version: QImage.fromData(repository.thumbnail(document) or b"")
        )

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(120, self._height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        summary, palette, area = self._rows.summary(index), colours(), option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(palette.selected))
        frame, picture = (
            QRect(area.left() + 10, area.top() + 7, 40, 50),
            self._thumbnail(summary.id, summary),
        )
        if picture.isNull():
            painter.fillRect(frame, QColor(palette.window))
        painter.setPen(QColor(palette.border))
        painter.drawRect(frame if picture.isNull() else draw_fitted(painter, picture, frame))
        words, colour = progress_of(summary)
        text = area.adjusted(60, 8, -6, -2)
        painter.setFont(interface_font(10))
        painter.setPen(QColor(palette.text))
        painter.drawText(
            text.left(),
            text.top() + 17,
            painter.fontMetrics().elidedText(summary.name, Qt.TextElideMode.ElideMiddle, text.width()),
        )
        painter.setFont(interface_font(8.5))
        painter.setPen(QColor(colour))
        painter.drawText(text.adjusted(0, 24, 0, 0), Qt.TextFlag.TextWordWrap, words)


class DocumentList(QListView):
    def __init__(
        self, repository: Repository, editor: Editor, documents: DocumentsModel, *, only_problems: bool = False
    ) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(tr("Problem files") if only_problems else tr("Documents"))
        self._editor, self._rows = editor, _Filter(documents, only_problems)
        self._delegate = _RowDelegate(self._rows, repository, 104 if only_problems else 64)
        self.setModel(self._rows)
        self.setItemDelegate(self._delegate)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.selectionModel().selectionChanged.connect(self._open_selected)
        listen(self, editor.page_turned, self._follow)

    @property
    def chosen(self) -> list[Summary]:
        return [self._rows.summary(index) for index in sorted(self.selectedIndexes())]

    def _open_selected(self) -> None:
        here = self._editor.key and self._editor.key.document
        if (chosen := self.chosen) and all(each.id != here for each in chosen):
            self._editor.go_to(PageKey(chosen[0].id, 0))

    def _follow(self) -> None:
        row = self._rows.documents.row_of(self._editor.key.document) if self._editor.key else None
        index = QModelIndex() if row is None else self._rows.mapFromSource(self._rows.documents.index(row))
        if not index.isValid():
            self.clearSelection()
        elif not self.selectionModel().isSelected(index):
            self.selectionModel().setCurrentIndex(index, self.selectionModel().SelectionFlag.ClearAndSelect)
