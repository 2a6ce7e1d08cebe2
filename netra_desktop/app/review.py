"""Leads a clerk from stop to stop, and takes her acceptance of each line."""

from netra_desktop.app.answers import EarlierAnswers
from netra_desktop.app.editor import Editor
from netra_desktop.app.events import Event
from netra_desktop.app.language import tr
from netra_desktop.app.notices import Action, Notices
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.settings import Settings
from netra_desktop.app.stops import Stop, Stops
from netra_desktop.document import edits
from netra_desktop.document.model import Line, Record
from netra_desktop.library.summary import Summary


class Review:
    def __init__(self, repository: Repository, editor: Editor, settings: Settings, notices: Notices) -> None:
        self._repository, self._editor, self._settings, self._notices = repository, editor, settings, notices
        self._stops, self._answers = Stops(repository, settings), EarlierAnswers(repository)
        self._last: Stop | None = None
        self._halted: tuple[PageKey | None, str | None] | None = None
        """The page and line at which the clerk was told that a document is finished."""
        self.reached_line: Event[[]] = Event()
        self.reached_field: Event[[Record, str]] = Event()
        """Gives a record, and the key of one of its fields."""
        self.accepted: Event[[PageKey, Line]] = Event()
        """A line has been accepted, or a mark passed over."""
        editor.page_turned.connect(lambda: notices.dismiss("review"))

    @property
    def stops_at_every_line(self) -> bool:
        return self._stops.at_every_line

    def stop_at_every_line(self, wanted: bool) -> None:
        self._settings.stops = "unchecked" if wanted else "doubtful"

    def _next_stop(self) -> Stop | None:
        return next(self._stops.ahead(self._editor.key or PageKey(0, 0), self._editor.line_id, self._last), None)

    def go_to_next(self) -> None:
        self._go_to(self._next_stop())

    @property
    def _has_halted_here(self) -> bool:
        return self._halted == (self._editor.key, self._editor.line_id)

    def move_on(self) -> None:
        """Goes to the next stop after one was accepted, but halts once at the end of a document to say so."""
        stop, key = self._next_stop(), self._editor.key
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
        if next(self._stops.in_document(summary.id), None):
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
        if self._has_halted_here and not (line and self._stops.is_open(line)):
            self.go_to_next()
            return
        self._last = None
        if key and page and line:
            page = edits.accept_line(page, line, editor.check_now())
            editor.change(tr("Accept line"), self._answers.after(key, page))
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
