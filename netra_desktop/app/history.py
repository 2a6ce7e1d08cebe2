"""Undo and redo. Pages are immutable, so a step is the pages before and after."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from netra_desktop.app.repository import PageKey
from netra_desktop.document.model import Page

UNDO_LIMIT = 500


class Change(NamedTuple):
    title: str
    before: Mapping[PageKey, Page]
    after: Mapping[PageKey, Page]
    merge_key: object = None
    """Changes that follow one another with the same key, such as keystrokes in one line, undo as one."""


class Reversible(NamedTuple):
    """A change to whole documents, which knows how to undo itself. Each function returns whether it could."""

    title: str
    undo: Callable[[], bool]
    redo: Callable[[], bool]


Step = Change | Reversible


class History:
    def __init__(self) -> None:
        self._done: deque[Step] = deque(maxlen=UNDO_LIMIT)
        self._undone: list[Step] = []

    def __len__(self) -> int:
        """The number of steps that can be undone."""
        return len(self._done)

    def record(self, step: Step) -> None:
        match self._done[-1] if self._done else None, step:
            case Change() as last, Change() as change if change.merge_key and change.merge_key == last.merge_key:
                self._done[-1] = change._replace(before=last.before)
            case _:
                self._done.append(step)
        self._undone.clear()

    def step_back(self) -> Step | None:
        if not self._done:
            return None
        self._undone.append(self._done.pop())
        return self._undone[-1]

    def step_forward(self) -> Step | None:
        if not self._undone:
            return None
        self._done.append(self._undone.pop())
        return self._done[-1]

    def touches(self, key: PageKey) -> bool:
        """Whether a step holds this page. A change to whole documents may have moved it, or approved its text."""
        changes = [each for each in (*self._done, *self._undone) if isinstance(each, Change)]
        return any(key in each.after for each in changes) or len(changes) < len(self._done) + len(self._undone)

    def clear(self) -> None:
        self._done.clear()
        self._undone.clear()
