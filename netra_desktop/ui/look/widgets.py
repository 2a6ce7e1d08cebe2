"""Small widgets, made so that a document's text is never taken for markup."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from netra_desktop.app.language import tr

Widget = TypeVar("Widget", bound=QWidget)

FRAME = QSize(8, 32)
"""What the system adds round a window."""


def configured(widget: Widget, **properties: object) -> Widget:
    """Sets inherited Qt properties, which the constructors' type stubs leave out."""
    for name, value in properties.items():
        getattr(widget, f"set{name[0].upper()}{name[1:]}")(value)
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


class ShortLabel(QLabel):
    """One row of words, which gives way to its neighbours and then ends in dots."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


def set_style(widget: QWidget, name: str, value: object) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)


def button(text: str, pressed: Callable[[], object], *, primary: bool = False) -> QPushButton:
    made = QPushButton(text.replace("&", "&&"))
    made.setProperty("primary", primary)
    made.setAutoDefault(False)
    made.setDefault(primary)
    made.clicked.connect(lambda: pressed())
    return made


def _box(
    direction: QBoxLayout.Direction, items: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
    return layout


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    """Lays the items out from left to right. None is a stretch."""
    return _box(QBoxLayout.Direction.LeftToRight, items, margin, spacing)


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margin, spacing)


def container(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Scrolling(QScrollArea):
    """A pane as large as what it holds, which scrolls on a low screen."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self._content = container(layout)
        self.setWidget(self._content)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(self._content.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width(), 40)


def fit_to_screen(window: QWidget) -> None:
    window.resize(window.size().boundedTo(window.screen().availableSize() - FRAME))


def ask(parent: QWidget | None, question: str, *answers: str) -> int | None:
    """The index of the chosen answer. The last is the safe one, which Enter and Escape give."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Netra Desktop", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[-1])
    box.setEscapeButton(buttons[-1])
    box.exec()
    return next((index for index, each in enumerate(buttons) if each is box.clickedButton()), None)


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, action: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.go = button(action, self.accept, primary=True)

    def lay_out(self, *items: QWidget | QLayout | None) -> None:
        buttons = row(None, button(tr("Cancel"), self.reject), self.go)
        self.setLayout(column(Scrolling(column(*items, spacing=10)), buttons, margin=14, spacing=10))

    def showEvent(self, event: QShowEvent) -> None:
        fit_to_screen(self)
        super().showEvent(event)


def draw_fitted(painter: QPainter, image: QImage, area: QRect) -> QRect:
    """Draws the image as large as fits, against the left edge."""
    size = image.size().scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio)
    target = QRect(area.left(), area.top() + (area.height() - size.height()) // 2, size.width(), size.height())
    pixels = size * painter.device().devicePixelRatioF()
    painter.drawImage(target, image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation))
    return target


class CropView(QWidget):
    def __init__(self, height: int, name: str) -> None:
        super().__init__(accessibleName=name)
        self.image: QImage | None = None
        self.setFixedHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(120, self.height())

    def show_image(self, image: QImage | None) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image:
            with QPainter(self) as painter:
                self.decorate(painter, draw_fitted(painter, self.image, self.rect()))

    def decorate(self, painter: QPainter, area: QRect) -> None:
        pass
