"""A line chart of some measure against the share of a run that is done."""

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from netra_desktop.app.language import tr
from netra_desktop.ui.look.theme import colours, interface_font

Series = Mapping[str, Sequence[tuple[float, float]]]
"""Named lines, each point of which is the share of the run done and the value then."""
ROW = 20
"""Pixels for one row of words."""


def ticks_for(highest: float) -> list[float]:
    """An axis's round values: at most five, from zero to `highest` or just over."""
    highest = highest or 1
    unit = 10 ** math.floor(math.log10(highest / 3))
    step = next(unit * each for each in (1, 2, 5, 10) if 4 * unit * each >= highest)
    return [step * index for index in range(math.ceil(highest / step) + 1)]


class Chart(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__(accessibleName=title)
        self.setFixedHeight(160)
        self.series: Series = {}

    def show_series(self, series: Series) -> None:
        self.series = series
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = colours()
        area = QRectF(self.rect()).adjusted(44, ROW + 12, -24, -2 * ROW)
        ticks = ticks_for(max((value for points in self.series.values() for _, value in points), default=0))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(palette.surface))
            painter.setFont(interface_font(8.5))
            self._draw_axes(painter, area, ticks)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            legend = QRectF(0, 2, self.width() - 8, ROW)
            coloured = zip(self.series.items(), (palette.accent, palette.doubt), strict=False)
            for (name, points), colour in reversed(list(coloured)):
                painter.setPen(QPen(QColor(colour), 2))
                places = [
                    QPointF(area.left() + x * area.width(), area.bottom() - y / ticks[-1] * area.height())
                    for x, y in points
                ]
                painter.drawPolyline(places)
                painter.drawEllipse(places[-1], 2, 2)
                legend.setRight(painter.drawText(legend, Qt.AlignmentFlag.AlignRight, name).left() - 12)

    def _draw_axes(self, painter: QPainter, area: QRectF, ticks: list[float]) -> None:
        palette, centred = colours(), Qt.AlignmentFlag.AlignCenter
        for tick in ticks:
            y = area.bottom() - tick / ticks[-1] * area.height()
            painter.setPen(QColor(palette.border))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(QColor(palette.quiet))
            painter.drawText(QRectF(0, y - ROW / 2, area.left(), ROW), centred, f"{tick:g}")
        painter.drawPolyline([area.topLeft(), area.bottomLeft(), area.bottomRight()])
        for percent in range(0, 101, 25):
            x = area.left() + percent / 100 * area.width()
            painter.drawText(QRectF(x - 24, area.bottom(), 48, ROW), centred, f"{percent}%")
        painter.drawText(QRectF(area.left(), area.bottom() + ROW - 2, area.width(), ROW), centred, tr("Learning done"))
        painter.drawText(QRectF(8, 2, self.width(), ROW), Qt.AlignmentFlag.AlignLeft, self.accessibleName())
