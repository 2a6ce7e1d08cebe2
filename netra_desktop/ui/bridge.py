"""Joins the application, which knows nothing of Qt, to Qt's event loop, objects and images."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from netra_desktop.app.events import Arguments, Event
from netra_desktop.app.main_loop import MainLoop
from netra_desktop.app.pictures import PictureCache, Pixels

Pictures = PictureCache[QImage]


class _Mailbox(QObject):
    posted = Signal(object)

    def __init__(self, call: Callable[[Callable[[], object]], None]) -> None:
        super().__init__()
        self._call = call
        self.posted.connect(self._receive, Qt.ConnectionType.QueuedConnection)

    def _receive(self, function: Callable[[], object]) -> None:
        self._call(function)


class QtMainLoop(MainLoop):
    def __init__(self) -> None:
        self._mailbox = _Mailbox(self._call)

    def _call(self, function: Callable[[], object]) -> None:
        if not self.is_closed:
            function()

    def post(self, function: Callable[[], object]) -> None:
        if not self.is_closed:
            self._mailbox.posted.emit(function)

    def call_later(self, seconds: float, function: Callable[[], object]) -> None:
        QTimer.singleShot(round(1000 * seconds), self._mailbox, partial(self._call, function))


def listen(owner: QObject, event: Event[Arguments], slot: Callable[Arguments, object]) -> None:
    """Connects `slot` as Qt would: until `owner` is destroyed, and so that its fault does not stop the sender."""

    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        try:
            slot(*arguments, **keywords)
        except Exception:
            sys.excepthook(*sys.exc_info())

    event.connect(call)
    owner.destroyed.connect(lambda: event.disconnect(call))


def to_qimage(picture: Pixels) -> QImage:
    kind = QImage.Format.Format_Grayscale8 if picture.channels == 1 else QImage.Format.Format_RGB888
    return QImage(picture.pixels, picture.width, picture.height, picture.width * picture.channels, kind).copy()
