"""Loss and error as a run goes on."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from netra_desktop.app.language import tr
from netra_desktop.training.job import Step
from netra_desktop.ui.look.theme import colours, interface_font

SMOOTHING = 0.1
Series = dict[str, list[tuple[float, float]]]
"""For each network, the share of the run done and the value then."""


class Curves(QWidget):
    def __init__(self) -> None:
        super().__init__(minimumHeight=110, maximumHeight=130, accessibleName=tr("Loss and error curves"))
        self.losses: Series = {}
        self.errors: Series = {}

    def clear(self) -> None:
        self.losses, self.errors = {}, {}
        self.update()

    def add(self, step: Step) -> None:
        losses = self.losses.setdefault(step.network, [])
        last = losses[-1][1] if losses else step.loss
        losses.append((step.share_done, last + SMOOTHING * (step.loss - last)))
        if step.error is not None:
            self.errors.setdefault(step.network, []).append((step.share_done, step.error))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, half = colours(), self.width() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(interface_font(8.5))
            charts = ((tr("Loss"), self.losses, palette.accent), (tr("Wrong letters, %"), self.errors, palette.doubt))
            for index, (title, series, colour) in enumerate(charts):
                frame = QRectF(index * half, 0, half - 6, self.height())
                painter.fillRect(frame, QColor(palette.surface))
                values = [value for points in series.values() for _, value in points]
                painter.setPen(QColor(palette.quiet))
                painter.drawText(
                    frame.adjusted(8, 2, -8, 0),
                    Qt.AlignmentFlag.AlignLeft,
                    f"{title}  {values[-1]:.2f}" if values else title,
                )
                area, top = frame.adjusted(8, 26, -8, -8), max([*values, 1e-6])
                painter.setPen(QPen(QColor(colour), 1.8))
                for points in series.values():
                    painter.drawPolyline(
                        [
                            QPointF(area.left() + x * area.width(), area.bottom() - y / top * area.height())
                            for x, y in points
                        ]
                    )
