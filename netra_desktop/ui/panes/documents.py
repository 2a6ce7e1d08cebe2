"""A list of documents, each with its picture and how far it has got."""

from functools import lru_cache

from PySide6.QtCore import QItemSelectionModel, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from netra_desktop.app.editor import Editor
from netra_desktop.app.listing import Listing
from netra_desktop.app.repository import PageKey
from netra_desktop.app.thumbnails import Thumbnails
from netra_desktop.library.summary import Summary
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.rows import Index, KeyedModel, KeyedTable
from netra_desktop.ui.look.theme import colours, interface_font
from netra_desktop.ui.look.widgets import draw_fitted
from netra_desktop.ui.panes.stage import progress_of

ROW_HEIGHT, PROBLEM_HEIGHT = 64, 104
LINE_HEIGHT = 20


@lru_cache(200)
def decoded(thumbnail: bytes | None) -> QImage:
    return QImage.fromData(thumbnail or b"")


class _Model(KeyedModel[int]):
    def __init__(self, listing: Listing) -> None:
        super().__init__()
        self._listing = listing

    def summary(self, index: Index) -> Summary | None:
        return self._listing.summary(self.keys[index.row()])

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        wanted = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole
        if role not in wanted or (summary := self.summary(index)) is None:
            return None
        return summary.name if role == Qt.ItemDataRole.DisplayRole else f"{summary.name}, {progress_of(summary)[0]}"


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, model: _Model, thumbnails: Thumbnails) -> None:
        super().__init__()
        self._model, self._thumbnails = model, thumbnails

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        palette, area = colours(), option.rect
        if (summary := self._model.summary(index)) is None:
            return
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(palette.selected))
        frame = QRect(area.left() + 8, area.top() + 7, 38, 50)
        picture = decoded(self._thumbnails.get(PageKey(summary.id, 0)) if summary.pages_read else None)
        if picture.isNull():
            painter.fillRect(frame, QColor(palette.window))
        painter.setPen(QColor(palette.border))
        painter.drawRect(frame if picture.isNull() else draw_fitted(painter, picture, frame))
        words, colour = progress_of(summary)
        filed = " · ".join(filter(None, (summary.case, *summary.tags)))
        lines = [(summary.name, 10, palette.text), (words, 8.5, getattr(palette, colour)), (filed, 8.5, palette.quiet)]
        text = area.adjusted(54, 2 if filed or summary.needs_help else LINE_HEIGHT // 2, -4, -2)
        for at, (line, points, pen) in enumerate(lines[: 2 if summary.needs_help else 3]):
            painter.setFont(interface_font(points))
            painter.setPen(QColor(pen))
            place = text.adjusted(0, at * LINE_HEIGHT, 0, 0)
            if at and summary.needs_help:
                painter.drawText(place, Qt.TextFlag.TextWordWrap, line)
            else:
                painter.drawText(
                    place, painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideMiddle, text.width())
                )


class DocumentList(KeyedTable[int]):
    def __init__(self, listing: Listing, thumbnails: Thumbnails, name: str, row_height: int = ROW_HEIGHT) -> None:
        super().__init__(model := _Model(listing), name, row_height, is_list=True)
        self.listing, self._delegate = listing, _RowDelegate(model, thumbnails)
        self.setItemDelegate(self._delegate)
        listen(self, listing.changed, lambda: self.show_keys(listing.documents))
        listen(self, thumbnails.arrived, self.viewport().update)
        self.show_keys(listing.documents)

    @property
    def chosen(self) -> list[Summary]:
        self.listing.catch_up()
        return self.listing.summaries(self.selected)


class OpeningList(DocumentList):
    """Selecting a document opens it, and the open document is selected."""

    def __init__(
        self, listing: Listing, thumbnails: Thumbnails, editor: Editor, name: str, row_height: int = ROW_HEIGHT
    ) -> None:
        super().__init__(listing, thumbnails, name, row_height)
        self._editor = editor
        self.selectionModel().selectionChanged.connect(self._open_selected)
        listen(self, editor.page_turned, self._follow)
        listen(self, listing.changed, self._follow_if_unselected)
        self._follow()

    def _open_selected(self) -> None:
        here = self._editor.key and self._editor.key.document
        if not self.is_changing and (selected := self.selected) and here not in selected:
            self._editor.go_to(PageKey(selected[0], 0))

    def _follow_if_unselected(self) -> None:
        if not self.selectionModel().hasSelection():
            self._follow()

    def _follow(self) -> None:
        self.listing.catch_up()
        document = self._editor.key.document if self._editor.key else None
        if document not in self.rows.keys:
            self.clearSelection()
        elif not self.selectionModel().isSelected(index := self.rows.index(self.rows.keys.index(document), 0)):
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
