"""Every document's summary, kept in memory: asking the library for thousands would hold up the window."""

from collections.abc import Iterable
from operator import attrgetter

from netra_desktop.library.store import Library
from netra_desktop.library.summary import Summary


class SummaryCache:
    """It includes the bin."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._summaries = {each.id: each for each in library.summaries(with_bin=True)}
        self._outdated: set[int] = set()
        self._changed_while_reloading: set[int] | None = None

    def outdate(self, documents: Iterable[int]) -> None:
        self._outdated.update(documents := list(documents))
        if self._changed_while_reloading is not None:
            self._changed_while_reloading.update(documents)

    def begin_reload(self) -> None:
        self._changed_while_reloading = self._changed_while_reloading or set()

    def end_reload(self, summaries: Iterable[Summary]) -> None:
        """Takes what another thread has read since `begin_reload`."""
        self._summaries = {each.id: each for each in summaries}
        self._outdated |= self._changed_while_reloading or set()
        self._changed_while_reloading = None

    def _current(self) -> dict[int, Summary]:
        if self._outdated:
            found = {each.id: each for each in self._library.summaries(self._outdated, with_bin=True)}
            for document in self._outdated - found.keys():
                self._summaries.pop(document, None)
            self._summaries |= found
            self._outdated = set()
        return self._summaries

    def of(self, documents: Iterable[int]) -> Iterable[Summary]:
        return filter(None, map(self._current().get, documents))

    def in_order(self, *, binned: bool) -> list[Summary]:
        """As they were added, with the parts of a split document after it."""
        wanted = (each for each in self._current().values() if bool(each.binned_at) == binned)
        return sorted(wanted, key=attrgetter("rank", "id"))
