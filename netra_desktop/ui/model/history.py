"""Undo and redo. Pages are immutable, so a command is the pages before and after."""

from collections.abc import Mapping

from PySide6.QtGui import QUndoCommand, QUndoStack

from netra_desktop.document.model import Page
from netra_desktop.ui.model.ledger import Ledger, PageKey

UNDO_LIMIT = 500


class Change(QUndoCommand):
    def __init__(self, ledger: Ledger, title: str, after: Mapping[PageKey, Page], burst: object) -> None:
        super().__init__(title)
        self._ledger, self.after, self._burst = ledger, after, burst
        self.before = {key: ledger.page(key) or page for key, page in after.items()}

    def id(self) -> int:
        return -1 if self._burst is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Change) or other._burst != self._burst:
            return False
        self.after = other.after
        return True

    def redo(self) -> None:
        self._ledger.save(self.after)

    def undo(self) -> None:
        self._ledger.save(self.before)


class History(QUndoStack):
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(undoLimit=UNDO_LIMIT)
        self._ledger = ledger

    def change(self, title: str, pages: Mapping[PageKey, Page], burst: object = None) -> None:
        """Changes that follow one another with the same `burst`, such as keystrokes in one line, undo as one."""
        if pages := {key: page for key, page in pages.items() if page != self._ledger.page(key)}:
            self.push(Change(self._ledger, title, pages, burst))

    def touches(self, key: PageKey) -> bool:
        commands = (self.command(index) for index in range(self.count()))
        return any(isinstance(each, Change) and key in each.after for each in commands)
