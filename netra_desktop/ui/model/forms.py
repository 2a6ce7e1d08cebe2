"""Keeps each document's fields in step with its lines, and records a person's values."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from netra_desktop.document.model import Choices, Document, Field
from netra_desktop.errors import NetraError
from netra_desktop.fields.extract import MOST_PAGES
from netra_desktop.ui.look.language import tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.model.desk import Desk
from netra_desktop.ui.model.ledger import PageKey
from netra_desktop.workers import viewing
from netra_desktop.workers.process import Worker


class Forms(QObject):
    def __init__(self, desk: Desk, worker: Worker) -> None:
        super().__init__()
        self._desk, self._ledger, self._worker = desk, desk.ledger, worker
        self._stale: dict[int, None] = {}
        self._filling: int | None = None
        desk.ledger.document_changed.connect(self.refresh)

    @property
    def is_busy(self) -> bool:
        return self._filling is not None

    def refresh(self, document: int) -> None:
        self._stale[document] = None
        self._fill_next()

    def _fill_next(self) -> None:
        while self._filling is None and self._stale:
            document = self._stale.popitem()[0]
            summary, choices = self._ledger.library.summary(document), self._ledger.choices(document)
            if summary is None or not summary.is_whole:
                continue
            if summary.page_count > MOST_PAGES and not choices.kind:
                if summary.kind or document in self._ledger.library.with_stale_fields():
                    self._store(document, None, {})
                continue
            pages = (
                self._ledger.page(PageKey(document, number)) for number in range(min(summary.page_count, MOST_PAGES))
            )
            self._filling = document
            arguments = Document(summary.name, (), tuple(filter(None, pages))), choices
            self._worker.submit(
                viewing.fill_fields, *arguments, done=partial(self._filled, document), failed=self._failed
            )

    def _store(self, document: int, kind: str | None, fields: Mapping[str, Field]) -> None:
        if self._ledger.attempt(lambda: self._ledger.library.set_fields(document, kind, fields)):
            self._ledger.fields_changed.emit(document)

    def _filled(self, document: int, result: tuple[str | None, Mapping[str, Field]]) -> None:
        self._filling = None
        if document not in self._stale:
            self._store(document, *result)
        self._fill_next()

    def _failed(self, problem: NetraError) -> None:
        self._filling = None
        self._ledger.said.emit(Message("fields", worded(problem), urgent=True))
        self._fill_next()

    def set_value(self, document: int, name: str, value: str, *, confirm: bool) -> None:
        field, choices = self._ledger.library.fields(document).get(name), self._ledger.choices(document)
        if field is None:
            return
        was_typed = name in choices.fields and choices.fields[name].typed
        check = self._desk.signature() if confirm else None
        own = Field(value or None, lines=field.lines, check=check, typed=was_typed or value != (field.value or ""))
        chosen = replace(choices, fields={**choices.fields, name: own})
        self._desk.history.change(tr("Edit field"), {}, {document: chosen}, burst=None if confirm else (document, name))

    def set_kind(self, document: int, kind: str | None) -> None:
        self._desk.history.change(
            tr("Change kind"), {}, {document: Choices(kind, self._ledger.choices(document).fields)}
        )
