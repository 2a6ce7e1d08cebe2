"""Small pictures of pages. Reading makes them, and any that is missing is drawn when it is first wanted."""

from functools import partial

from netra_desktop.app.events import Event
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.document.geometry import Quad
from netra_desktop.workers import viewing
from netra_desktop.workers.process import Worker
from netra_desktop.workers.reading import PageSource

MOST_REQUESTS = 80
"""About what one screen shows. Those scrolled past are forgotten."""


class Thumbnails:
    def __init__(self, repository: Repository, worker: Worker) -> None:
        self._repository, self._worker = repository, worker
        self._requests: dict[PageKey, None] = {}
        self._running: PageKey | None = None
        self._failed: set[PageSource] = set()
        """With another password, a page is another source and is tried again."""
        self.arrived: Event[[]] = Event()

    def get(self, key: PageKey) -> bytes | None:
        """A JPEG. If it is not here yet, `arrived` follows."""
        if (picture := self._repository.thumbnail(*key)) is None and key != self._running:
            self._requests[key] = None
            if len(self._requests) > MOST_REQUESTS:
                del self._requests[next(iter(self._requests))]
            self._draw_next()
        return picture

    def _look_of(self, key: PageKey) -> tuple[PageSource | None, Quad | None]:
        page = self._repository.page(key)
        return self._repository.source(key), page.corners if page else None

    def _draw_next(self) -> None:
        while self._running is None and self._requests:
            del self._requests[key := next(iter(self._requests))]
            source, corners = self._look_of(key)
            if source and source not in self._failed:
                self._running = key
                self._draw(key, source, corners)

    def _draw(self, key: PageKey, source: PageSource, corners: Quad | None) -> None:
        end = partial(self._on_ended, key, source, corners)
        self._worker.submit(viewing.draw_thumbnail, source, corners, done=end, failed=lambda _: end(None))

    def _on_ended(self, key: PageKey, source: PageSource, corners: Quad | None, picture: bytes | None) -> None:
        is_current = self._look_of(key) == (source, corners)
        if is_current and not (picture and self._repository.save_thumbnail(key, picture)):
            self._failed.add(source)
        self._running = None
        self.arrived.emit()
        self._draw_next()
