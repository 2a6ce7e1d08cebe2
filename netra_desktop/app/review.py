"""The order in which a clerk is led through doubtful lines and fields."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from netra_desktop.app.editor import Editor
from netra_desktop.app.events import Event
from netra_desktop.app.language import tr
from netra_desktop.app.notices import Action, Notices
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.settings import Settings
from netra_desktop.app.settling import Settler
from netra_desktop.document import edits
from netra_desktop.document.model import Field, Line, Proofing, Record
from netra_desktop.library.summary import Summary

PageNumbers = defaultdict[int, list[int]]
"""Page numbers, by document."""


def _by_document(pages: Iterable[tuple[int, int]]) -> PageNumbers:
    numbers = defaultdict(list)
    for document, number in pages:
        numbers[document].append(number)
    return numbers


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


class Review:
    def __init__(self, repository: Repository, editor: Editor, settings: Settings, notices: Notices) -> None:
        self._repository, self._editor, self._settings, self._notices = repository, editor, settings, notices
        self._settler = Settler(repository)
        self._last: Stop | None = None
        self._halted: tuple[PageKey | None, str | None] | None = None
        """The page and line at which the clerk was told that a document is finished."""
        self.reached_line: Event[[]] = Event()
        self.reached_field: Event[[Record, str]] = Event()
        """Gives a record, and the key of one of its fields."""
        self.accepted: Event[[PageKey, Line]] = Event()
        """A line has been accepted, or a mark passed over."""

    @property
    def stops_at_every_line(self) -> bool:
        return self._settings.stops == "unchecked"

    def stop_at_every_line(self, wanted: bool) -> None:
        self._settings.stops = "unchecked" if wanted else "doubtful"

    def _is_open(self, item: Line | Field) -> bool:
        return item.check is None if self.stops_at_every_line else item.doubtful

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
        is_skipped = is_form and not self.stops_at_every_line
        return (Stop(key, line.id) for line in lines if self._is_open(line) and (line.half_typed or not is_skipped))

    def _line_stops(self, document: int, pages: Iterable[int]) -> Iterator[Stop]:
        for key in (PageKey(document, number) for number in pages):
            page = self._repository.page(key)
            yield from self._open_lines(key, page.stops if page else ())

    def _field_stops(self, document: int, pages: Iterable[int], after: Stop | None = None) -> Iterator[Stop]:
        for key in (PageKey(document, number) for number in pages if not after or number >= after.key.number):
            records = self._repository.records(*key)
            stops = [Stop(key, None, each, name) for each in records if each.page == key.number for name in each.stops]
            places = [each.place for each in stops]
            for stop in stops[places.index(after.place) + 1 if after and after.place in places else 0 :]:
                field = stop.record and stop.record.fields[stop.field]
                if field and self._is_open(field) and not self._was_just_confirmed(document, stop.field, field):
                    yield stop

    def _open_pages(self) -> tuple[PageNumbers, PageNumbers]:
        """Those with lines to check, and those with fields."""
        repository, stops = self._repository, self._settings.stops
        return _by_document(repository.pages_with(stops)), _by_document(repository.records_with(stops))

    def _stops_in(self, document: int, lines: PageNumbers, fields: PageNumbers) -> Iterator[Stop]:
        yield from self._line_stops(document, lines[document])
        yield from self._field_stops(document, fields[document])

    def _stops_ahead(self) -> Iterator[Stop]:
        """The rest of this document and its fields, then the later documents, then round to the earlier ones."""
        editor = self._editor
        here = editor.key or PageKey(0, 0)
        lines, fields = self._open_pages()
        # A field that cannot be settled now must not hold the clerk for ever.
        after = self._last if self._last and self._last.record and self._last.key.document == here.document else None
        if editor.page:
            ids = [line.id for line in editor.page.stops]
            rest = editor.page.stops[ids.index(editor.line_id) + 1 if editor.line_id in ids else 0 :]
            yield from self._open_lines(here, rest)
        yield from self._line_stops(here.document, (each for each in lines[here.document] if each > here.number))
        yield from self._field_stops(here.document, fields[here.document], after)
        for document in sorted(lines.keys() | fields.keys(), key=lambda each: (each <= here.document, each)):
            yield from self._stops_in(document, lines, fields)

    def go_to_next(self) -> None:
        self._go_to(next(self._stops_ahead(), None))

    @property
    def _has_halted_here(self) -> bool:
        return self._halted == (self._editor.key, self._editor.line_id)

    def move_on(self) -> None:
        """Goes to the next stop after one was accepted, but halts once at the end of a document to say so."""
        stop, key = next(self._stops_ahead(), None), self._editor.key
        summary = self._repository.summary(key.document) if key else None
        if not summary or self._has_halted_here or (stop and stop.key.document == summary.id):
            self._go_to(stop)
            return
        self._halted = key, self._editor.line_id
        sentences = [self._ending(summary), tr("Press Enter to go on.") if stop else tr("Nothing is left to check.")]
        self._notices.show("review", " ".join(sentences), Action(tr("Go on"), self.go_to_next) if stop else None)

    def _ending(self, summary: Summary) -> str:
        if not summary.is_whole:
            return tr("{name} is checked as far as it has been read.", name=summary.name)
        if next(self._stops_in(summary.id, *self._open_pages()), None):
            return tr("That is the end of {name}, but earlier places in it are still to check.", name=summary.name)
        return tr("{name} is finished.", name=summary.name)

    def _go_to(self, stop: Stop | None) -> None:
        self._last, self._halted = stop, None
        self._notices.dismiss("review")
        if stop is None:
            self._notices.show("review", tr("Nothing is left to check."))
        elif stop.record is None:
            self._editor.go_to(stop.key, stop.line)
            self.reached_line.emit()
        else:
            self._editor.go_to(stop.key._replace(number=stop.record.fields[stop.field].page))
            self.reached_field.emit(stop.record, stop.field)

    def accept(self) -> None:
        """Marks the selected line as checked, or passes over an unread mark, and goes to the next stop."""
        editor = self._editor
        key, page, line = editor.key, editor.page, editor.line
        if self._has_halted_here and not (line and self._is_open(line)):
            self.go_to_next()
            return
        self._last = None
        if key and page and line:
            page = edits.accept_line(page, line, editor.check_now())
            editor.change(tr("Accept line"), self._settler.after(key, page))
            self.accepted.emit(key, page.line(line.id) or line)
        self.move_on()

    def step(self, lines: int) -> None:
        """Selects the line before or after, doubtful or not."""
        if ids := [line.id for line in (self._editor.page.stops if self._editor.page else ())]:
            at = ids.index(self._editor.line_id) + lines if self._editor.line_id in ids else 0
            self._editor.select(ids[min(max(at, 0), len(ids) - 1)])

    def turn_pages(self, pages: int) -> None:
        key = self._editor.key
        summary = self._repository.summary(key.document) if key else None
        if key and summary and 0 <= key.number + pages < summary.page_count:
            self._editor.go_to(PageKey(key.document, key.number + pages))
