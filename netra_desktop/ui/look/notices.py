"""The strip above the work that shows the application's notices."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.notices import Notice, Notices
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.theme import icon
from netra_desktop.ui.look.widgets import button, column, configured, label, row

PASSING_MS = 8000
"""How long a notice stays, unless it is urgent or has a button."""


class Banner(QFrame):
    def __init__(self, notice: Notice, dismiss: Callable[[], None]) -> None:
        super().__init__()
        self.notice, self._dismiss = notice, dismiss
        self.setProperty("urgent", notice.urgent)
        close = configured(QToolButton(), icon=icon("close"), accessibleName=tr("Dismiss"))
        close.clicked.connect(lambda: dismiss())
        buttons = [button(notice.action.title, self.act)] if notice.action else []
        layout = row(label(notice.text, wrap=True), *buttons, close)
        layout.setContentsMargins(12, 3, 6, 3)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        if not notice.urgent and not notice.action:
            QTimer.singleShot(PASSING_MS, self, dismiss)

    def act(self) -> None:
        self._dismiss()
        if self.notice.action:
            self.notice.action.run()


class NoticeStrip(QWidget):
    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices, self._column = notices, column(spacing=1)
        self.shown: dict[str, Banner] = {}
        self.setLayout(self._column)
        listen(self, notices.changed, self._show)

    def _show(self, topic: str) -> None:
        if old := self.shown.pop(topic, None):
            old.hide()
            old.deleteLater()
        if notice := self._notices.current.get(topic):
            self.shown[topic] = Banner(notice, partial(self._notices.dismiss, topic))
            self._column.addWidget(self.shown[topic])
