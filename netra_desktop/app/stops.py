"""The order in which a clerk is led through doubtful lines and fields."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.settings import Settings
from netra_desktop.document.model import Field, Line, Proofing, Record


class Stop(NamedTuple):
    """A place where the review halts: a line, or a field of a record."""

    key: PageKey
    line: str | None = None
    record: Record | None = None
    field: str = ""

    @property
    def place(self) -> object:
        """What identifies a field's stop. It stays the same when the record is derived again."""
        return self.key, self.record and self.record.sides[0].quad, self.field


class Stops:
    """Finds them one document at a time, so that the size of the library does not matter."""

    def __init__(self, repository: Repository, settings: Settings) -> None:
        self._repository, self._settings = repository, settings

    @property
    def at_every_line(self) -> bool:
        return self._settings.stops == "unchecked"

    def is_open(self, item: Line | Field) -> bool:
        return item.check is None if self.at_every_line else item.doubtful

    def _was_just_confirmed(self, document: int, name: str, field: Field) -> bool:
        """The stored records lag a moment behind the person's choices."""
        if not self._repository.has_stale_records(document):
            return False
        page = self._repository.page(PageKey(document, field.anchor.page))
        chosen = page.chosen_values if page else ()
        return any(each.check and (each.key, each.point) == (name, field.anchor.point) for each in chosen)

    def _open_lines(self, key: PageKey, lines: Iterable[Line]) -> Iterator[Stop]:
        """A form is checked by its fields, unless the clerk has asked for every line."""
        is_form = any(each.proofing is Proofing.FIELDS for each in self._repository.records(*key))
        is_skipped = is_form and not self.at_every_line
        return (Stop(key, line.id) for line in lines if self.is_open(line) and (line.half_typed or not is_skipped))

    def _line_stops(self, document: int, first: int = 0) -> Iterator[Stop]:
        for key in self._repository.pages_with(self._settings.stops, document):
            if key.number >= first and (page := self._repository.page(key)):
                yield from self._open_lines(key, page.stops)

    def _field_stops(self, document: int, after: Stop | None = None) -> Iterator[Stop]:
        keys = self._repository.records_with(self._settings.stops, document)
        for key in (each for each in keys if not after or each.number >= after.key.number):
            records = self._repository.records(*key)
            stops = [Stop(key, None, each, name) for each in records if each.page == key.number for name in each.stops]
            places = [each.place for each in stops]
            for stop in stops[places.index(after.place) + 1 if after and after.place in places else 0 :]:
                field = stop.record and stop.record.fields[stop.field]
                if field and self.is_open(field) and not self._was_just_confirmed(document, stop.field, field):
                    yield stop

    def in_document(self, document: int) -> Iterator[Stop]:
        yield from self._line_stops(document)
        yield from self._field_stops(document)

    def _documents_after(self, document: int) -> Iterator[int]:
        """The later ones that may have stops, then round from the first to this one."""
        for after, last in ((document, math.inf), (0, document)):
            while (found := self._repository.next_document_with(self._settings.stops, after)) and found <= last:
                yield (after := found)

    def ahead(self, here: PageKey, line_id: str | None, last: Stop | None) -> Iterator[Stop]:
        """The rest of this document and its fields, then the other documents. `last` is the stop that is being left."""
        # A field that cannot be settled now must not hold the clerk for ever.
        after = last if last and last.record and last.key.document == here.document else None
        if page := self._repository.page(here):
            ids = [line.id for line in page.stops]
            yield from self._open_lines(here, page.stops[ids.index(line_id) + 1 if line_id in ids else 0 :])
        yield from self._line_stops(here.document, here.number + 1)
        yield from self._field_stops(here.document, after)
        for document in self._documents_after(here.document):
            yield from self.in_document(document)
