"""Messages in a strip above the work. Unlike a dialog, they stop nothing."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from netra_desktop.ui.look.language import tr
from netra_desktop.ui.look.theme import icon
from netra_desktop.ui.look.widgets import button, column, having, label, row

PASSING_MS = 8000


class Message(NamedTuple):
    topic: str
    """A message replaces the last on its topic; an empty one only removes it."""
    text: str = ""
    urgent: bool = False
    action: str = ""
    act: Callable[[], object] | None = None


class Notice(QFrame):
    def __init__(self, message: Message, dismiss: Callable[[], None]) -> None:
        super().__init__()
        self.message, self._dismiss = message, dismiss
        self.setProperty("urgent", message.urgent)
        close = having(QToolButton(), icon=icon("close"), accessibleName=tr("Dismiss"))
        close.clicked.connect(dismiss)
        layout = row(
            label(message.text, wrap=True), *([button(message.action, self.act)] if message.act else []), close
        )
        layout.setContentsMargins(12, 3, 6, 3)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        if not message.urgent and not message.act:
            QTimer.singleShot(PASSING_MS, self, dismiss)

    def act(self) -> None:
        self._dismiss()
        if self.message.act:
            self.message.act()


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, Notice] = {}
        self._column = column(spacing=1)
        self.setLayout(self._column)

    def say(self, message: Message) -> None:
        if old := self.shown.pop(message.topic, None):
            old.hide()
            old.deleteLater()
        if message.text:
            self.shown[message.topic] = Notice(message, lambda: self.say(Message(message.topic)))
            self._column.addWidget(self.shown[message.topic])
