"""Decides which page is read next, for the window, the command line and the API alike. It reads nothing itself."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

MOST_COUNTED_AT_ONCE = 2
"""Documents. Counting pages is quick, but shares a process with reading them."""


class Task(NamedTuple):
    document: int
    page: int | None = None
    """None for the task of counting the document's pages."""


class Scheduler:
    """Documents go in the order that they were added, except that the page in view and those after it go first.

    Tasks that were running when the reader crashed are then run one at a time, so that the one to blame is found.
    """

    def __init__(self) -> None:
        self._uncounted: dict[int, None] = {}
        self._pages: dict[int, dict[int, None]] = {}
        """The pages that each counted document still needs, running or not. Dicts serve as ordered sets."""
        self._running: set[Task] = set()
        self._suspects: set[Task] = set()
        self.pages_left = 0
        """An uncounted document counts as one page."""

    def __contains__(self, document: int) -> bool:
        return document in self._uncounted or document in self._pages

    @property
    def documents(self) -> list[int]:
        return [*self._pages, *self._uncounted]

    def is_wanted(self, task: Task) -> bool:
        """False once its document has been removed, so that a result which comes late can be ignored."""
        if task.page is None:
            return task.document in self._uncounted
        return task.page in self._pages.get(task.document, ())

    def is_complete(self, document: int) -> bool:
        return self._pages.get(document) == {}

    def add(self, document: int, pages: Iterable[int] | None = None) -> None:
        """Replaces whatever the document was waiting for. With no `pages`, they are counted first."""
        self.pages_left -= self._size_of(document)
        if pages is None:
            self._pages.pop(document, None)
            self._uncounted[document] = None
        else:
            self._uncounted.pop(document, None)
            self._pages[document] = dict.fromkeys(pages)
        self.pages_left += self._size_of(document)

    def remove(self, document: int) -> None:
        self.pages_left -= self._size_of(document)
        self._uncounted.pop(document, None)
        self._pages.pop(document, None)
        self._suspects = {task for task in self._suspects if task.document != document}

    def _size_of(self, document: int) -> int:
        return 1 if document in self._uncounted else len(self._pages.get(document, ()))

    def _counting_order(self, in_view: Task | None) -> Iterator[Task]:
        if in_view and in_view.document in self._uncounted:
            yield Task(in_view.document)
        yield from map(Task, self._uncounted)

    def _reading_order(self, in_view: Task | None) -> Iterator[Task]:
        if in_view:
            first = in_view.page or 0
            for page in sorted(self._pages.get(in_view.document, ()), key=lambda each: (each < first, each)):
                yield Task(in_view.document, page)
        for document, pages in self._pages.items():
            yield from (Task(document, page) for page in pages)

    def _may_start(self, task: Task) -> bool:
        return not self._running or (task not in self._suspects and self._suspects.isdisjoint(self._running))

    def start_next(self, pages_at_once: int, in_view: Task | None = None) -> Task | None:
        """The task to start now, if any. It is running until `finish`, `release` or `note_crash`.

        One page more than `pages_at_once` is started, so that no thread waits while a page is drawn.
        """
        counting = sum(task.page is None for task in self._running)
        for order, has_room in (
            (self._counting_order, counting < MOST_COUNTED_AT_ONCE),
            (self._reading_order, len(self._running) - counting <= pages_at_once),
        ):
            task = next((each for each in order(in_view) if each not in self._running), None) if has_room else None
            if task and self._may_start(task):
                self._running.add(task)
                return task
        return None

    def release(self, task: Task) -> None:
        """Ends a task that ran without a crash, and leaves it waiting to be run again."""
        self._running.discard(task)
        self._suspects.discard(task)

    def finish(self, task: Task) -> None:
        """Ends the reading of a page, which is then no longer waiting."""
        self.release(task)
        if task.page is not None and self.is_wanted(task):
            del self._pages[task.document][task.page]
            self.pages_left -= 1

    def note_crash(self, task: Task) -> bool:
        """Ends a task under which the reader crashed. Returns whether it is to blame, having crashed it alone."""
        self._running.discard(task)
        was_suspect = task in self._suspects
        self._suspects.add(task)
        return was_suspect

    def release_all(self) -> None:
        """Forgets what was running, when the reader has been stopped on purpose."""
        self._running.clear()
