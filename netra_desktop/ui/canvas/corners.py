"""Lets a person put the sheet's four corners where they are."""

import math

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.repository import PageKey
from netra_desktop.document.geometry import Box, as_quad, quarter_turns, turned
from netra_desktop.document.model import Page
from netra_desktop.document.sheet import is_convex
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.canvas.painting import polygon_of, rect_of
from netra_desktop.ui.look.widgets import Dialog, button, label, row


class CornersView(QWidget):
    moved = Signal()

    def __init__(self, pictures: Pictures, key: PageKey, page: Page) -> None:
        super().__init__(minimumWidth=320, minimumHeight=240, accessibleName=tr("Corners of the sheet"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._pictures, self._key, self._whole = pictures, key, Box(0, 0, page.width, page.height)
        self.corners, self._held = page.corners, 0
        listen(self, pictures.arrived, self.update)

    def to_screen(self) -> QTransform:
        scale = 0.92 * min(self.width() / self._whole.width, self.height() / self._whole.height)
        x, y = self._whole.centre
        return QTransform().translate(self.width() / 2, self.height() / 2).scale(scale, scale).translate(-x, -y)

    def use_whole_image(self) -> None:
        self.corners = turned(self._whole.quad, quarter_turns(self.corners))
        self.moved.emit()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            if image := self._pictures.get(self._key, None):
                painter.drawImage(self.to_screen().mapRect(rect_of(self._whole)), image)
            outline = self.to_screen().map(polygon_of(self.corners))
            painter.setPen(QPen(QColor("#2f7bff"), 2))
            painter.drawPolygon(outline)
            painter.setBrush(Qt.GlobalColor.white)
            for corner in outline.toList():
                painter.drawEllipse(corner, 7, 7)

    def _point(self, event: QMouseEvent) -> tuple[float, float]:
        point: QPointF = self.to_screen().inverted()[0].map(event.position())
        return min(max(point.x(), 0), self._whole.right), min(max(point.y(), 0), self._whole.bottom)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = min(range(4), key=lambda index: math.dist(self.corners[index], self._point(event)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.corners = as_quad(
            self._point(event) if index == self._held else each for index, each in enumerate(self.corners)
        )
        self.moved.emit()
        self.update()


class CornersDialog(Dialog):
    def __init__(self, parent: QWidget, pictures: Pictures, key: PageKey, page: Page) -> None:
        super().__init__(parent, tr("Corners of the sheet"), tr("Read again"))
        self.view = CornersView(pictures, key, page)
        self.view.moved.connect(lambda: self.go.setEnabled(is_convex(self.view.corners)))
        hint = label(tr("Drag each circle to a corner of the sheet."), "quiet")
        self.lay_out(self.view, row(hint, None, button(tr("Use the whole picture"), self.view.use_whole_image)))
        self.resize(640, 640)
