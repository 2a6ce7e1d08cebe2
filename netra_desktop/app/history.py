"""Undo and redo. Pages are immutable, so a step is the pages before and after."""

from collections import deque
from collections.abc import Mapping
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


class History:
    def __init__(self) -> None:
        self._done: deque[Change] = deque(maxlen=UNDO_LIMIT)
        self._undone: list[Change] = []

    def __len__(self) -> int:
        """The number of steps that can be undone."""
        return len(self._done)

    def record(self, change: Change) -> None:
        if self._done and change.merge_key is not None and change.merge_key == self._done[-1].merge_key:
            change = change._replace(before=self._done.pop().before)
        self._done.append(change)
        self._undone.clear()

    def step_back(self) -> Change | None:
        if not self._done:
            return None
        self._undone.append(self._done.pop())
        return self._undone[-1]

    def step_forward(self) -> Change | None:
        if not self._undone:
            return None
        self._done.append(self._undone.pop())
        return self._done[-1]

    def touches(self, key: PageKey) -> bool:
        return any(key in each.after for each in (*self._done, *self._undone))

    def clear(self) -> None:
        self._done.clear()
        self._undone.clear()
