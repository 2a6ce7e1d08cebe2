"""Page and line images, drawn by another process and kept for a while."""

from collections import OrderedDict
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from netra_desktop.document.geometry import Quad
from netra_desktop.errors import NetraError
from netra_desktop.ui.model.ledger import Ledger, PageKey
from netra_desktop.workers import viewing
from netra_desktop.workers.process import Worker
from netra_desktop.workers.reading import PageSource

KEPT_BYTES = 45_000_000
MOST_WANTED = 60


class Wish(NamedTuple):
    key: PageKey
    quad: Quad | None


class Pictures(QObject):
    arrived = Signal()

    def __init__(self, ledger: Ledger, worker: Worker) -> None:
        super().__init__()
        self._ledger, self._worker = ledger, worker
        self._kept: OrderedDict[Wish, QImage] = OrderedDict()
        self._wanted: OrderedDict[Wish, None] = OrderedDict()
        self._asked: Wish | None = None
        self.problems: dict[PageKey, NetraError] = {}

    def get(self, key: PageKey, quad: Quad | None, *, soon: bool = True) -> QImage | None:
        """What `quad` holds, upright. If it is not here yet, `arrived` follows."""
        wish = Wish(key, quad)
        if wish in self._kept:
            self._kept.move_to_end(wish)
            return self._kept[wish]
        if wish != self._asked and key not in self.problems:
            self._wanted[wish] = None
            self._wanted.move_to_end(wish, last=soon)
            if len(self._wanted) > MOST_WANTED:
                self._wanted.popitem(last=False)
            self._ask()
        return None

    def forget(self, document: int) -> None:
        for store in (self._kept, self._wanted):
            for wish in [each for each in store if each.key.document == document]:
                del store[wish]
        self.problems = {key: problem for key, problem in self.problems.items() if key.document != document}

    def _ask(self) -> None:
        """One at a time, newest first, so that pages flicked past are never drawn ahead of the one in view."""
        while self._asked is None and self._wanted:
            wish = self._wanted.popitem()[0]
            if source := self._ledger.source(wish.key):
                self._asked = wish
                self._worker.submit(
                    viewing.draw,
                    source,
                    wish.quad,
                    done=partial(self._drawn, wish),
                    failed=partial(self._failed, wish, source),
                )

    def _drawn(self, wish: Wish, picture: viewing.Picture) -> None:
        kind = QImage.Format.Format_Grayscale8 if picture.channels == 1 else QImage.Format.Format_RGB888
        self._kept[wish] = QImage(
            picture.pixels, picture.width, picture.height, picture.width * picture.channels, kind
        ).copy()
        while sum(image.sizeInBytes() for image in self._kept.values()) > KEPT_BYTES:
            self._kept.popitem(last=False)
        self._move_on()

    def _failed(self, wish: Wish, source: PageSource, problem: NetraError) -> None:
        # The password may have been given while this was under way.
        if source == self._ledger.source(wish.key):
            self.problems[wish.key] = problem
        self._move_on()

    def _move_on(self) -> None:
        self._asked = None
        self.arrived.emit()
        self._ask()
