"""The order in which a clerk is led through doubtful lines and fields."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from netra_desktop.document import edits
from netra_desktop.document.model import Field, Line, Page, Record
from netra_desktop.ui.look.language import tr
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.model.desk import Desk
from netra_desktop.ui.model.ledger import PageKey
from netra_desktop.ui.model.settings import Settings


def _by_document(pages: Iterable[tuple[int, int]]) -> defaultdict[int, list[int]]:
    numbers = defaultdict(list)
    for document, number in pages:
        numbers[document].append(number)
    return numbers


class Stop(NamedTuple):
    key: PageKey
    line: str | None = None
    record: Record | None = None
    field: str = ""

    @property
    def place(self) -> object:
        """Of a field. It stays the same when the record is derived again."""
        return self.key, self.record and self.record.sides[0].quad, self.field


class Review(QObject):
    reached_line = Signal()
    reached_field = Signal(object, str)
    """A record, and the key of one of its fields."""
    corrected = Signal(object)
    """A line whose text was changed has been confirmed."""

    def __init__(self, desk: Desk, settings: Settings) -> None:
        super().__init__()
        self._desk, self._ledger, self._settings = desk, desk.ledger, settings
        self._last: Stop | None = None

    def _is_open(self, item: Line | Field) -> bool:
        return item.doubtful if self._settings.stops == "doubtful" else item.check is None

    def _was_just_confirmed(self, document: int, name: str, field: Field) -> bool:
        """The stored records lag a moment behind the person's choices."""
        if not (self._ledger.has_unsaved or self._ledger.library.stale_pages(document, 1)):
            return False
        page = self._ledger.page(PageKey(document, field.anchor.page))
        chosen = page.chosen_values if page else ()
        return any(each.check and (each.key, each.point) == (name, field.anchor.point) for each in chosen)

    def _line_stops(self, document: int, pages: Iterable[int]) -> Iterator[Stop]:
        for key in (PageKey(document, number) for number in pages):
            page = self._ledger.page(key)
            yield from (Stop(key, line.id) for line in (page.stops if page else ()) if self._is_open(line))

    def _field_stops(self, document: int, pages: Iterable[int], after: Stop | None = None) -> Iterator[Stop]:
        for key in (PageKey(document, number) for number in pages if not after or number >= after.key.number):
            records = self._ledger.library.records(document, range(key.number, key.number + 1))
            stops = [Stop(key, None, each, name) for each in records if each.page == key.number for name in each.fields]
            places = [each.place for each in stops]
            for stop in stops[places.index(after.place) + 1 if after and after.place in places else 0 :]:
                field = stop.record and stop.record.fields[stop.field]
                if field and self._is_open(field) and not self._was_just_confirmed(document, stop.field, field):
                    yield stop

    def _stops_ahead(self) -> Iterator[Stop]:
        """The rest of this document and its fields, then the later documents, then round to the earlier ones."""
        desk, library = self._desk, self._ledger.library
        here = desk.key or PageKey(0, 0)
        lines, fields = (
            _by_document(each(self._settings.stops)) for each in (library.pages_with, library.records_with)
        )
        # A field that cannot be settled now must not hold the clerk for ever.
        after = self._last if self._last and self._last.record and self._last.key.document == here.document else None
        if desk.page:
            ids = [line.id for line in desk.page.stops]
            rest = desk.page.stops[ids.index(desk.line_id) + 1 if desk.line_id in ids else 0 :]
            yield from (Stop(here, line.id) for line in rest if self._is_open(line))
        yield from self._line_stops(here.document, (each for each in lines[here.document] if each > here.number))
        yield from self._field_stops(here.document, fields[here.document], after)
        for document in sorted(lines.keys() | fields.keys(), key=lambda each: (each <= here.document, each)):
            yield from self._line_stops(document, lines[document])
            yield from self._field_stops(document, fields[document])

    def go_on(self) -> None:
        self._desk.keep_typing()
        self._last = stop = next(self._stops_ahead(), None)
        if stop is None:
            self._ledger.said.emit(Message("review", tr("Nothing is left to check.")))
        elif stop.record is None:
            self._desk.go_to(stop.key, stop.line)
            self.reached_line.emit()
        else:
            self._desk.go_to(stop.key._replace(number=stop.record.fields[stop.field].page))
            self.reached_field.emit(stop.record, stop.field)

    def accept(self) -> None:
        def confirm(page: Page, line: Line) -> Page:
            is_mark = line not in page.lines
            return (
                edits.delete_line(page, line)
                if is_mark
                else edits.put_line(page, edits.confirmed(line, self._desk.signature()))
            )

        self._last = None
        self._desk.edit_line(tr("Accept line"), confirm)
        if (line := self._desk.line) and line.text != line.reading.text:
            self.corrected.emit(line)
        self.go_on()

    def step(self, lines: int) -> None:
        """To the line before or after, doubtful or not."""
        self._desk.keep_typing()
        if ids := [line.id for line in (self._desk.page.stops if self._desk.page else ())]:
            at = ids.index(self._desk.line_id) + lines if self._desk.line_id in ids else 0
            self._desk.select(ids[min(max(at, 0), len(ids) - 1)])

    def turn(self, pages: int) -> None:
        key = self._desk.key
        summary = self._ledger.library.summary(key.document) if key else None
        if key and summary and 0 <= key.number + pages < summary.page_count:
            self._desk.go_to(PageKey(key.document, key.number + pages))
