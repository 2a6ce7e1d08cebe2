"""The order in which a clerk is led through doubtful lines and fields."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from netra_desktop.document import edits
from netra_desktop.document.model import Line, Page
from netra_desktop.ui.look.language import tr
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.model.desk import Desk
from netra_desktop.ui.model.ledger import PageKey
from netra_desktop.ui.model.settings import Settings


class Review(QObject):
    reached_line = Signal()
    reached_field = Signal(str)
    corrected = Signal(object)
    """A line whose text was changed has been confirmed."""

    def __init__(self, desk: Desk, settings: Settings) -> None:
        super().__init__()
        self._desk, self._ledger, self._settings = desk, desk.ledger, settings

    def _is_stop(self, line: Line) -> bool:
        return line.doubtful if self._settings.stops == "doubtful" else line.check is None

    def _open_fields(self, document: int) -> list[str]:
        # The stored fields lag a moment behind the person's choices.
        chosen, fields = self._ledger.choices(document).fields, self._ledger.library.fields(document)
        every = self._settings.stops != "doubtful"
        return [key for key, field in fields.items() if key not in chosen and (every or field.doubtful)]

    def _stops_in(self, document: int, pages: list[int]) -> Iterator[tuple[PageKey, str | None, str | None]]:
        for key in (PageKey(document, number) for number in pages):
            page = self._ledger.page(key)
            yield from ((key, line.id, None) for line in (page.stops if page else ()) if self._is_stop(line))
        for name in self._open_fields(document):
            yield PageKey(document, 0), None, name

    def _stops_ahead(self) -> Iterator[tuple[PageKey, str | None, str | None]]:
        """The rest of this document and its fields, then the later documents, then round to the earlier ones."""
        desk, library = self._desk, self._ledger.library
        here = desk.key or PageKey(0, 0)
        if desk.key and desk.page:
            ids = [line.id for line in desk.page.stops]
            rest = desk.page.stops[ids.index(desk.line_id) + 1 if desk.line_id in ids else 0 :]
            yield from ((here, line.id, None) for line in rest if self._is_stop(line))
        pages: dict[int, list[int]] = {document: [] for document in library.with_fields()}
        for document, number in library.pages_with(self._settings.stops):
            pages.setdefault(document, []).append(number)
        yield from self._stops_in(
            here.document, [number for number in pages.get(here.document, ()) if number > here.number]
        )
        for document in sorted(pages, key=lambda each: (each <= here.document, each)):
            yield from self._stops_in(document, pages[document])

    def go_on(self) -> None:
        self._desk.keep_typing()
        stop = next(self._stops_ahead(), None)
        if stop is None:
            self._ledger.said.emit(Message("review", tr("Nothing is left to check.")))
            return
        key, line, field = stop
        if field is None:
            self._desk.go_to(key, line)
            self.reached_line.emit()
        else:
            if self._desk.key is None or self._desk.key.document != key.document:
                self._desk.go_to(key)
            self.reached_field.emit(field)

    def accept(self) -> None:
        def confirm(page: Page, line: Line) -> Page:
            is_mark = line not in page.lines
            return (
                edits.delete_line(page, line)
                if is_mark
                else edits.put_line(page, edits.confirmed(line, self._desk.signature()))
            )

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
