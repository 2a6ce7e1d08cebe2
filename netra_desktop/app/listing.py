"""A list of documents that follows the library."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple, Self

from netra_desktop.app.events import Event
from netra_desktop.app.filters import SORT_KEYS, Filter, Order
from netra_desktop.app.main_loop import MainLoop, Timer
from netra_desktop.app.notices import Notices
from netra_desktop.app.repository import Repository
from netra_desktop.library.summary import Summary

Places = dict[int, tuple[Any, int, int]]
"""For each listed document, what it is sorted by."""


def _place(summary: Summary, order: Order) -> tuple[Any, int, int]:
    return SORT_KEYS[order](summary), summary.rank, summary.id


def _listed(summaries: list[Summary], wanted: Filter, order: Order) -> tuple[Places, list[int]]:
    places = {each.id: _place(each, order) for each in summaries if wanted.accepts(each)}
    return places, sorted(places, key=places.__getitem__)


class Listing:
    """Changes are gathered, and looked at together. Sorting everything anew is done off the main thread."""

    def __init__(
        self, repository: Repository, loop: MainLoop, notices: Notices, wanted: Filter, *, binned: bool = False
    ) -> None:
        self._repository, self._loop, self._notices = repository, loop, notices
        self._wanted, self._binned, self.order = wanted, binned, Order.OLDEST
        self._places, self.documents = _listed(repository.summaries(binned=binned), wanted, self.order)
        self._touched: set[int] = set()
        self._requests = self._answered = 0
        self._timer = Timer(loop, self.catch_up)
        self.changed: Event[[]] = Event()
        """`documents` is a new list, or what is known of some of them has changed."""
        for event in (repository.document_changed, repository.records_changed):
            event.connect(self._touch)
        repository.reloaded.connect(self._list_anew)

    @property
    def is_busy(self) -> bool:
        return self._answered < self._requests

    def summary(self, document: int) -> Summary | None:
        return self._repository.summary(document, binned=self._binned)

    def summaries(self, documents: Iterable[int]) -> list[Summary]:
        return self._repository.summaries_of(documents, binned=self._binned)

    def show(self, wanted: Filter, order: Order) -> None:
        if (wanted, order) != (self._wanted, self.order):
            self._wanted, self.order = wanted, order
            self._list_anew()

    def _list_anew(self) -> None:
        self._requests += 1
        work = partial(_listed, self._repository.summaries(binned=self._binned), self._wanted, self.order)
        self._loop.run_in_thread(work, partial(self._on_listed, self._requests), self._notices.report)

    def _on_listed(self, request: int, listed: tuple[Places, list[int]]) -> None:
        if request == self._requests:
            self._answered, (self._places, self.documents) = request, listed
            self._look_at_touched()

    def _touch(self, document: int) -> None:
        self._touched.add(document)
        self._timer.start(0)

    def catch_up(self) -> None:
        if self._touched and not self.is_busy:
            self._look_at_touched()

    def _look_at_touched(self) -> None:
        touched, self._touched, has_moved = self._touched, set(), False
        for document in touched:
            summary = self.summary(document)
            place = _place(summary, self.order) if summary and self._wanted.accepts(summary) else None
            has_moved |= place != self._places.pop(document, None)
            if place:
                self._places[document] = place
        if has_moved:
            # From the old order, in which nearly everything is in its place already.
            kept = [each for each in self.documents if each not in touched]
            self.documents = sorted([*kept, *(self._places.keys() & touched)], key=self._places.__getitem__)
        self.changed.emit()


class Lists(NamedTuple):
    documents: Listing
    problems: Listing
    bin: Listing

    @classmethod
    def of(cls, repository: Repository, loop: MainLoop, notices: Notices) -> Self:
        listing = partial(Listing, repository, loop, notices)
        return cls(listing(Filter()), listing(Filter(needs_help=True)), listing(Filter(), binned=True))
