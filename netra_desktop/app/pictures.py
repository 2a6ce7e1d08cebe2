"""Pictures of pages and lines, drawn by another process and kept for a while."""

from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from netra_desktop.app.events import Event
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.document.geometry import Quad
from netra_desktop.errors import NetraError
from netra_desktop.workers import viewing
from netra_desktop.workers.process import Worker
from netra_desktop.workers.reading import PageSource

CACHE_BYTES = 45_000_000
MOST_REQUESTS = 60

Image = TypeVar("Image")
Pixels = viewing.Picture


class RenderRequest(NamedTuple):
    key: PageKey
    quad: Quad | None
    """None for the whole page as it came."""


class PictureCache(Generic[Image]):
    """Holds them as whatever `convert` makes of the pixels, such as the toolkit's own images."""

    def __init__(self, repository: Repository, worker: Worker, convert: Callable[[Pixels], Image]) -> None:
        self._repository, self._worker, self._convert = repository, worker, convert
        self._cache: OrderedDict[RenderRequest, tuple[Image, int]] = OrderedDict()
        """Each with its size in bytes."""
        self._requests: OrderedDict[RenderRequest, None] = OrderedDict()
        self._running: RenderRequest | None = None
        self.problems: dict[PageKey, NetraError] = {}
        self.arrived: Event[[]] = Event()
        """A picture has come or gone, so it is worth asking again."""
        repository.source_changed.connect(self._forget)

    def get(self, key: PageKey, quad: Quad | None, *, soon: bool = True) -> Image | None:
        """What `quad` holds, upright. If it is not here yet, `arrived` follows."""
        request = RenderRequest(key, quad)
        if request in self._cache:
            self._cache.move_to_end(request)
            return self._cache[request][0]
        if request != self._running and key not in self.problems:
            self._requests[request] = None
            self._requests.move_to_end(request, last=soon)
            if len(self._requests) > MOST_REQUESTS:
                self._requests.popitem(last=False)
            self._render_next()
        return None

    def _forget(self, document: int) -> None:
        for store in (self._cache, self._requests):
            for request in [each for each in store if each.key.document == document]:
                del store[request]
        self.problems = {key: problem for key, problem in self.problems.items() if key.document != document}
        self.arrived.emit()

    def _render_next(self) -> None:
        """One at a time, newest first, so that pages flicked past are never drawn ahead of the one in view."""
        while self._running is None and self._requests:
            request = self._requests.popitem()[0]
            if source := self._repository.source(request.key):
                self._running = request
                done, failed = partial(self._on_drawn, request, source), partial(self._on_failed, request, source)
                self._worker.submit(viewing.draw, source, request.quad, done=done, failed=failed)

    def _on_drawn(self, request: RenderRequest, source: PageSource, picture: Pixels) -> None:
        # Another page may have been moved to its place meanwhile.
        if source == self._repository.source(request.key):
            self._cache[request] = self._convert(picture), len(picture.pixels)
        while sum(size for _, size in self._cache.values()) > CACHE_BYTES:
            self._cache.popitem(last=False)
        self._move_on()

    def _on_failed(self, request: RenderRequest, source: PageSource, problem: NetraError) -> None:
        # The password may have been given while this was under way.
        if source == self._repository.source(request.key):
            self.problems[request.key] = problem
        self._move_on()

    def _move_on(self) -> None:
        self._running = None
        self.arrived.emit()
        self._render_next()
