"""An example page, on which a clerk draws the place of each value."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.repository import PageKey
from netra_desktop.document import edits
from netra_desktop.document.geometry import Box, Quad
from netra_desktop.document.model import Page
from netra_desktop.ui.bridge import Pictures, listen

SMALLEST_DRAG = 6
NARROWEST, ENLARGED = 300, 1100


class PlaceView(QWidget):
    """The example's picture, as wide as its room."""

    drawn = Signal(object, bool)
    """Gives the quad, and whether it goes on from the selected field."""

    def __init__(self, pictures: Pictures, key: PageKey, page: Page) -> None:
        super().__init__(minimumWidth=NARROWEST, accessibleName=tr("Example page"))
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._pictures, self._key, self._page = pictures, key, page
        self._places: Sequence[Sequence[Quad]] = ()
        self._selected = -1
        self._drag: QRectF | None = None
        listen(self, pictures.arrived, self.update)

    @property
    def zoom(self) -> float:
        return self.width() / self._page.sheet.width

    def enlarge(self, wanted: bool) -> None:
        """On a small screen one word of a line is too small to draw round."""
        self.setMinimumWidth(ENLARGED if wanted else NARROWEST)

    def show_places(self, places: Sequence[Sequence[Quad]], selected: int) -> None:
        self._places, self._selected = places, selected
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(round(self._page.sheet.height * self.zoom))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if image := self._pictures.get(self._key, self._page.corners):
                painter.drawImage(self.rect(), image)
            painter.setPen(QPen(QColor("#2f7bff"), 2))
            for number, quads in enumerate(self._places):
                painter.setBrush(QColor(47, 123, 255, 70 if number == self._selected else 20))
                for left, top, right, bottom in map(self._page.sheet.box, quads):
                    area = QRectF(QPointF(left, top) * self.zoom, QPointF(right, bottom) * self.zoom)
                    painter.drawRect(area)
                    painter.drawText(area.topLeft() + QPointF(2, -3), str(number + 1))
            if self._drag is not None:
                painter.drawRect(self._drag.normalized())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag = QRectF(event.position(), event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag is not None:
            self._drag.setBottomRight(event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        area, self._drag = (self._drag or QRectF()).normalized() & QRectF(self.rect()), None
        if min(area.width(), area.height()) >= SMALLEST_DRAG:
            box = Box(*(each / self.zoom for each in (area.left(), area.top(), area.right(), area.bottom())))
            self.drawn.emit(
                edits.quad_for(self._page, box), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            )
