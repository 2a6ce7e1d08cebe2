"""The pages of the open document as small pictures, with the cuts and blanks that are suggested."""

from PySide6.QtCore import QAbstractListModel, QItemSelectionModel, QMimeData, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
)
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from netra_desktop.app.arranging import Suggestion
from netra_desktop.app.language import tr
from netra_desktop.app.repository import PageKey
from netra_desktop.app.thumbnails import Thumbnails
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.rows import TOP, Index, selected_rows
from netra_desktop.ui.look.theme import colours, interface_font
from netra_desktop.ui.look.widgets import draw_fitted
from netra_desktop.ui.panes.documents import decoded

PAGES_TYPE = "application/x-netra-pages"
"""Marks a drag of the selected pages. It carries nothing, so nothing reaches another program."""
CELL = QSize(112, 160)
CAPTION_HEIGHT = 22


class _Model(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.document = 0
        self.pages: list[int] = []
        """Their ids, which stay the same as they move."""
        self.blanks: set[int] = set()
        self.parts: dict[int, int] = {}
        """For each page's number, the number of the document that it would go to."""

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.pages)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        number = index.row()
        if number in self.blanks:
            return tr("{page}: blank", page=number + 1)
        return (
            tr("{page}: paper {part}", page=number + 1, part=self.parts[number])
            if number in self.parts
            else str(number + 1)
        )

    def is_cut_before(self, number: int) -> bool:
        earlier = next((self.parts[each] for each in reversed(range(number)) if each in self.parts), None)
        return earlier is not None and self.parts.get(number, earlier) != earlier


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: _Model, thumbnails: Thumbnails) -> None:
        super().__init__()
        self._model, self._thumbnails = model, thumbnails

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return CELL

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        palette, area, number = colours(), option.rect, index.row()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area.adjusted(3, 1, -3, -1), QColor(palette.selected))
        frame, is_blank = area.adjusted(10, 6, -10, -CAPTION_HEIGHT - 2), number in self._model.blanks
        picture = decoded(self._thumbnails.get(PageKey(self._model.document, number)))
        if not picture.isNull():
            width = picture.size().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio).width()
            frame = draw_fitted(painter, picture, frame.translated((frame.width() - width) // 2, 0))
        painter.setPen(QColor(palette.doubt if is_blank else palette.border))
        painter.drawRect(frame)
        if is_blank:
            painter.drawLine(frame.bottomLeft(), frame.topRight())
        if self._model.is_cut_before(number):
            painter.fillRect(area.left(), area.top() + 4, 3, area.height() - 8, QColor(palette.accent))
        painter.setFont(interface_font(9))
        painter.setPen(QColor(palette.doubt if is_blank else palette.text))
        caption = area.adjusted(0, area.height() - CAPTION_HEIGHT, 0, 0)
        painter.drawText(caption, Qt.AlignmentFlag.AlignCenter, index.data())


class PageGrid(QListView):
    dropped = Signal(int)
    """The selected pages have been dragged in front of the page with this number."""

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__(uniformItemSizes=True, flow=QListView.Flow.LeftToRight, resizeMode=QListView.ResizeMode.Adjust)
        self.pages, self._thumbnails = _Model(), thumbnails
        self._delegate = _Delegate(self.pages, thumbnails)
        self._drop_mark: QRect | None = None
        self.setModel(self.pages)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName(tr("Pages"))
        self.setWrapping(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListView.DragDropMode.DragDrop)
        listen(self, thumbnails.arrived, self.viewport().update)

    @property
    def selected(self) -> list[int]:
        """The pages' numbers."""
        return selected_rows(self)

    def show_pages(self, document: int, pages: list[int], suggestion: Suggestion | None) -> None:
        model = self.pages
        if (document, pages) != (model.document, model.pages):
            selected, place = {model.pages[number] for number in self.selected}, self.verticalScrollBar().value()
            is_same = document == model.document
            model.beginResetModel()
            model.document, model.pages = document, pages
            model.endResetModel()
            for number in (number for number, page in enumerate(pages) if page in selected):
                self.selectionModel().select(model.index(number), QItemSelectionModel.SelectionFlag.Select)
            self.verticalScrollBar().setValue(place if is_same else 0)
        parts = suggestion.parts if suggestion and len(suggestion.parts) > 1 else []
        model.parts = {number: at for at, part in enumerate(parts, 1) for number in part}
        model.blanks = set(suggestion.blanks if suggestion else ())
        self.viewport().update()

    def startDrag(self, actions: Qt.DropAction) -> None:
        drag, data = QDrag(self), QMimeData()
        data.setData(PAGES_TYPE, b"")
        drag.setMimeData(data)
        drag.setPixmap(QPixmap(decoded(self._thumbnails.get(PageKey(self.pages.document, self.selected[0])))))
        drag.exec(Qt.DropAction.MoveAction)

    def _gap_at(self, point: QPoint) -> tuple[int, QRect]:
        """The number of the page after the nearest gap, and where to mark that gap."""
        first, last = (self.visualRect(self.pages.index(each)) for each in (0, len(self.pages.pages) - 1))
        # Right of a row's last page is still that row.
        index = self.indexAt(
            QPoint(min(point.x(), self.viewport().width() // first.width() * first.width() - 2), point.y())
        )
        cell = self.visualRect(index) if index.isValid() else last
        is_after = not index.isValid() or point.x() > cell.center().x()
        number = index.row() + is_after if index.isValid() else len(self.pages.pages)
        return number, QRect((cell.right() if is_after else cell.left()) - 2, cell.top(), 5, cell.height())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(PAGES_TYPE))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        # It scrolls when the pointer nears an edge.
        super().dragMoveEvent(event)
        self._drop_mark = self._gap_at(event.position().toPoint())[1]
        self.viewport().update()
        event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._drop_mark = None
        super().dragLeaveEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        event.accept()
        self.dropped.emit(self._gap_at(event.position().toPoint())[0])

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._drop_mark:
            with QPainter(self.viewport()) as painter:
                painter.fillRect(self._drop_mark, QColor(colours().text))
