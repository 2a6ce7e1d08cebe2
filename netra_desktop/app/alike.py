"""One decision for the like lines or marks of a whole document. Each is seen beside its picture first."""

from collections.abc import Iterable, Iterator

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.replacing import LineRow, changed_pages
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.settling import holds_people
from netra_desktop.document import edits
from netra_desktop.document.model import Line, Page
from netra_desktop.document.questions import doubts_a_digit
from netra_desktop.document.repeats import lines_like, marks_like

MOST_ROWS = 500


class Alike:
    def __init__(self, repository: Repository, editor: Editor) -> None:
        self._repository, self._editor = repository, editor

    def _open_pages(self, key: PageKey, most: int | None) -> Iterator[tuple[PageKey, Page]]:
        """The document's pages that have stops, from `key` on and then round to the start."""
        keys = {key, *(each for each in self._repository.pages_with("doubtful") if each.document == key.document)}
        for each in sorted(keys, key=lambda each: (each < key, each))[:most]:
            if page := self._repository.page(each):
                yield each, page

    def rows(self, key: PageKey, line: Line, most_pages: int | None = None) -> list[LineRow]:
        """The stops that are like `line`, with itself first if it still is one. A line with no text is a mark.

        A doubtful digit, and anything on a person's paper, waits for its own tick.
        """
        rows: list[LineRow] = []
        home = self._repository.page(key)
        for where, page in self._open_pages(key, most_pages):
            if home is None or len(rows) >= MOST_ROWS:
                break
            found = lines_like(line, page) if line.text else [(each, "") for each in marks_like(line, home, page)]
            is_personal = bool(found) and holds_people(self._repository, where)
            rows += [
                LineRow(where, each, text, ticked=not (is_personal or doubts_a_digit(each, text)))
                for each, text in found
                if (where, each.id) != (key, line.id)
            ]
        is_open = home is not None and line in home.stops and line.check is None
        return [LineRow(key, line, line.text), *rows] if is_open else rows

    def accept(self, rows: Iterable[LineRow]) -> None:
        """Checks the ticked lines, and passes over the ticked marks, as one step to undo."""
        check = self._editor.check_now()

        def accepted(page: Page, line: Line, text: str) -> Page:
            return edits.accept_line(page, edits.with_text(line, text), check)

        self._editor.change(tr("Accept all like this"), changed_pages(self._repository, rows, accepted))
