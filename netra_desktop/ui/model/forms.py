"""Keeps each document's records in step with its pages, and writes down a person's choices about them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject

from netra_desktop.document import edits
from netra_desktop.document.geometry import Point
from netra_desktop.document.model import ChosenKind, ChosenValue, Page, Record
from netra_desktop.errors import NetraError
from netra_desktop.fields.checks import canonical_value, validation_error
from netra_desktop.fields.extract import affected_pages
from netra_desktop.fields.kinds import ValueType, kind_problems, kinds_digest, load_kinds
from netra_desktop.ui.look.language import tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.model.desk import Desk
from netra_desktop.ui.model.ledger import PageKey
from netra_desktop.ui.model.settings import Settings
from netra_desktop.workers import viewing
from netra_desktop.workers.process import Worker

PAGES_AT_ONCE = 30
"""The same process draws the pages, so it is never kept busy for long."""


class Forms(QObject):
    def __init__(self, desk: Desk, settings: Settings, worker: Worker) -> None:
        super().__init__()
        self._desk, self._ledger, self._settings, self._worker = desk, desk.ledger, settings, worker
        self._stale: dict[int, None] = {}
        self._filling: int | None = None
        self._waiting: list[Callable[[], object]] = []
        desk.ledger.document_changed.connect(self.refresh)
        desk.turned.connect(self._put_desk_first)

    @property
    def is_busy(self) -> bool:
        return self._filling is not None

    def when_filled(self, act: Callable[[], object]) -> None:
        """Runs `act` once the library's records are up to date."""
        self._waiting.append(act)
        self._fill_next()

    def take_stock(self) -> None:
        """Fills whatever is out of date, which is everything if the kinds have changed."""
        library, digest = self._ledger.library, kinds_digest()
        if problems := kind_problems():
            self._ledger.said.emit(Message("kinds", " ".join(map(worded, problems)), urgent=True))
        if digest != self._settings.kinds and self._ledger.attempt(library.mark_records_stale):
            self._settings.kinds = digest
        self._stale |= dict.fromkeys(library.with_stale_records())
        self._put_desk_first()
        self._fill_next()

    def _put_desk_first(self) -> None:
        if self._desk.key and self._desk.key.document in self._stale:
            self.refresh(self._desk.key.document)

    def refresh(self, document: int) -> None:
        self._stale.pop(document, None)
        self._stale[document] = None
        self._fill_next()

    def _fill_next(self) -> None:
        library = self._ledger.library
        while self._filling is None and self._stale:
            document = self._stale.popitem()[0]
            summary, stale = library.summary(document), library.stale_pages(document, PAGES_AT_ONCE)
            if summary is None or not summary.is_whole or not stale:
                continue
            changed = range(stale[0], min(stale[-1] + 1, stale[0] + PAGES_AT_ONCE))
            affected, needed = affected_pages(changed, summary.page_count)
            self._filling = document
            self._worker.submit(
                viewing.find_records,
                library.stored_pages(document, needed),
                needed.start,
                summary.page_count,
                done=partial(self._filled, document, changed, affected),
                failed=self._failed,
            )
        while self._filling is None and self._waiting:
            self._waiting.pop(0)()

    def _filled(self, document: int, changed: range, affected: range, records: Sequence[Record]) -> None:
        self._filling = None
        own = [record for record in records if record.page in affected]
        store = partial(self._ledger.library.set_records, document, affected, own, changed)
        if document not in self._stale and self._ledger.attempt(store):
            # Its other stale pages wait behind the documents that were already waiting.
            self._stale = {document: None} | self._stale
            self._ledger.fields_changed.emit(document)
        self._fill_next()

    def _failed(self, problem: NetraError) -> None:
        self._filling = None
        self._ledger.said.emit(Message("fields", worded(problem), urgent=True))
        self._fill_next()

    def set_value(self, document: int, record: Record, name: str, value: str, *, confirm: bool) -> bool:
        """Returns whether it is confirmed, which an impossible value never is."""
        field = record.fields[name]
        if (page := self._ledger.page(key := PageKey(document, field.anchor.page))) is None:
            return False
        if confirm:
            kind = load_kinds().get(record.kind)
            value_type = kind.fields[name].type if kind and name in kind.fields else ValueType.TEXT
            value = canonical_value(value_type, value)
            confirm = validation_error(value_type, value) is None
        check, typed = self._desk.signature() if confirm else None, field.typed or value != (field.value or "")
        chosen = ChosenValue(field.anchor.point, record.kind, name, value or None, field.printed, check, typed)
        burst = None if confirm else (key, field.anchor, name)
        self._desk.history.change(tr("Edit field"), {key: edits.choose_value(page, chosen)}, burst)
        return confirm

    def set_kind(self, key: PageKey, record: Record | None, kind: str, card: Point | None = None) -> None:
        """Of a record; or with none, of the card at that point or else the page."""
        pages: dict[PageKey, Page] = {}
        for number, point in [side.anchor for side in record.sides] if record else [(key.number, card)]:
            if page := pages.get(where := key._replace(number=number)) or self._ledger.page(where):
                pages[where] = edits.choose_kind(page, ChosenKind(point, kind))
        self._desk.history.change(tr("Change kind"), pages)
