"""A tool bar whose buttons give up their words before any of them is hidden."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QToolBar, QToolButton


class WordedToolBar(QToolBar):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._worded: list[QToolButton] = []

    def show_words(self, actions: list[QAction]) -> None:
        """The last of them loses its words first."""
        self._worded = [each for each in map(self.widgetForAction, actions) if isinstance(each, QToolButton)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        for each in self._worded:
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for each in reversed(self._worded):
            if self.sizeHint().width() > self.width():
                each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        super().resizeEvent(event)
        # Qt has placed the buttons already, at the widths that they had.
        if layout := self.layout():
            layout.setGeometry(self.contentsRect())
