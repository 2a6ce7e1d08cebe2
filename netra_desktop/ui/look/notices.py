"""The application's notices. They float over the work, so that nothing moves under the pointer when one comes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.notices import Notice, Notices
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.theme import icon
from netra_desktop.ui.look.widgets import button, configured, label, row

PASSING_MS, OFFER_MS = 8000, 30_000
"""How long a notice that is not urgent covers the work, without a button and with one."""
WIDEST, NARROWEST, GAP = 760, 440, 4


class Banner(QFrame):
    def __init__(self, parent: QWidget, notice: Notice, dismiss: Callable[[], None]) -> None:
        super().__init__(parent)
        self.notice, self._dismiss = notice, dismiss
        self.setProperty("urgent", notice.urgent)
        close = configured(QToolButton(), icon=icon("close"), accessibleName=tr("Dismiss"))
        close.clicked.connect(lambda: dismiss())
        buttons = [button(notice.action.title, self.act)] if notice.action else []
        for each in (*buttons, close):
            # A click leaves the cursor in the line that is being typed.
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(label(notice.text, wrap=True), *buttons, close)
        layout.setContentsMargins(12, 4, 6, 4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        if not notice.urgent:
            QTimer.singleShot(OFFER_MS if notice.action else PASSING_MS, self, self._pass)

    def _pass(self) -> None:
        """Goes, unless a click that was meant for it would then land on the page."""
        if self.underMouse():
            QTimer.singleShot(PASSING_MS, self, self._pass)
        else:
            self._dismiss()

    def act(self) -> None:
        self._dismiss()
        if self.notice.action:
            self.notice.action.run()


class Banners(QObject):
    """Each takes the lowest free place at the foot of a pane, and keeps it while others come and go."""

    def __init__(self, window: QWidget, notices: Notices) -> None:
        super().__init__(window)
        self._window, self._notices, self._pane = window, notices, window
        self.shown: dict[str, Banner] = {}
        listen(self, notices.changed, self._show)
        for topic in notices.current:
            self._show(topic)

    def float_over(self, pane: QWidget) -> None:
        if pane is not self._pane:
            self._pane.removeEventFilter(self)
            self._pane = pane
            pane.installEventFilter(self)
            self._place_all()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._place_all()
        return False

    def _show(self, topic: str) -> None:
        if old := self.shown.pop(topic, None):
            old.hide()
            old.deleteLater()
        if notice := self._notices.current.get(topic):
            banner = Banner(self._window, notice, partial(self._notices.dismiss, topic))
            self._place(banner, [each.geometry() for each in self.shown.values()])
            self.shown[topic] = banner
            banner.show()

    def _place_all(self) -> None:
        taken: list[QRect] = []
        for banner in self.shown.values():
            self._place(banner, taken)
            taken.append(banner.geometry())

    def _place(self, banner: Banner, taken: list[QRect]) -> None:
        pane = QRect(self._pane.mapTo(self._window, QPoint()), self._pane.size())
        width = max(min(pane.width() - 8 * GAP, WIDEST), NARROWEST)
        banner.ensurePolished()
        area = QRect(max(pane.center().x() - width // 2, 0), 0, width, banner.heightForWidth(width))
        area.moveBottom(pane.bottom() - GAP)
        for other in sorted(taken, key=QRect.bottom, reverse=True):
            if area.intersects(other):
                area.moveBottom(other.top() - GAP)
        area.moveTop(max(area.top(), 0))
        banner.setGeometry(area)
        banner.raise_()
