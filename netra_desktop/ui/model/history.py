"""Undo and redo. Pages are immutable, so a command is the pages before and after."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtGui import QUndoCommand, QUndoStack

from netra_desktop.document.model import Choices, Page
from netra_desktop.ui.model.ledger import Ledger, PageKey

UNDO_LIMIT = 500


class Snapshot(NamedTuple):
    pages: Mapping[PageKey, Page]
    choices: Mapping[int, Choices]


class Change(QUndoCommand):
    def __init__(self, ledger: Ledger, title: str, after: Snapshot, burst: object) -> None:
        super().__init__(title)
        self._ledger, self.after, self._burst = ledger, after, burst
        self.before = Snapshot(
            {key: ledger.page(key) or page for key, page in after.pages.items()},
            {document: ledger.choices(document) for document in after.choices},
        )

    def id(self) -> int:
        return -1 if self._burst is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Change) or other._burst != self._burst:
            return False
        self.before = self.before._replace(choices={**other.before.choices, **self.before.choices})
        self.after = Snapshot(other.after.pages, {**self.after.choices, **other.after.choices})
        return True

    def redo(self) -> None:
        self._ledger.save(*self.after)

    def undo(self) -> None:
        self._ledger.save(*self.before)


class History(QUndoStack):
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(undoLimit=UNDO_LIMIT)
        self._ledger = ledger

    def change(
        self,
        title: str,
        pages: Mapping[PageKey, Page],
        choices: Mapping[int, Choices] | None = None,
        burst: object = None,
    ) -> None:
        """Changes that follow one another with the same `burst`, such as keystrokes in one line, undo as one."""
        pages = {key: page for key, page in pages.items() if page != self._ledger.page(key)}
        if pages or choices:
            self.push(Change(self._ledger, title, Snapshot(pages, self._lapsed(pages) | dict(choices or {})), burst))

    def _lapsed(self, pages: Mapping[PageKey, Page]) -> dict[int, Choices]:
        """A field that was only confirmed follows its line when a person retypes that, and is unchecked again."""
        changed: dict[int, Choices] = {}
        for key, page in pages.items():
            choices, before = changed.get(key.document) or self._ledger.choices(key.document), self._ledger.page(key)
            if not choices.fields or before is None:
                continue
            retyped = {
                (key.number, line.id)
                for line in page.lines
                if (old := before.line(line.id)) and old.text != line.text and old.reading == line.reading
            }
            kept = {
                name: field for name, field in choices.fields.items() if field.typed or retyped.isdisjoint(field.lines)
            }
            if len(kept) < len(choices.fields):
                changed[key.document] = replace(choices, fields=kept)
        return changed

    def touches(self, key: PageKey) -> bool:
        commands = (self.command(index) for index in range(self.count()))
        return any(isinstance(each, Change) and key in each.after.pages for each in commands)
