"""One decision for the like lines or marks of a whole document. Each is seen beside its picture first."""

from collections.abc import Iterable, Iterator

from netra_desktop.app.answers import holds_people
from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.replacing import LineRow, changed_pages
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.document import edits
from netra_desktop.document.model import Line, Page
from netra_desktop.document.questions import doubts_a_digit
from netra_desktop.document.repeats import lines_like, marks_like


class Alike:
    def __init__(self, repository: Repository, editor: Editor) -> None:
        self._repository, self._editor = repository, editor

    def by_page(self, key: PageKey, line: Line) -> Iterator[list[LineRow]]:
        """The stops that are like `line`, from its page on and round to the start. A line with no text is a mark.

        The line itself comes first if it is still a stop. A doubtful digit, and anything on a person's paper, waits
        for its own tick.
        """
        repository = self._repository
        if (home := repository.page(key)) is None:
            return
        yield [LineRow(key, line, line.text)] if line in home.stops and line.check is None else []
        keys = repository.pages_with("doubtful", key.document)
        for where in sorted(keys, key=lambda each: (each < key, each)):
            if page := repository.page(where):
                found = lines_like(line, page) if line.text else [(each, "") for each in marks_like(line, home, page)]
                is_personal = bool(found) and holds_people(repository, where)
                yield [
                    LineRow(where, each, text, ticked=not (is_personal or doubts_a_digit(each, text)))
                    for each, text in found
                    if (where, each.id) != (key, line.id)
                ]

    def accept(self, rows: Iterable[LineRow]) -> None:
        """Checks the ticked lines, and passes over the ticked marks, as one step to undo."""
        check = self._editor.check_now()

        def accepted(page: Page, line: Line, text: str) -> Page:
            return edits.accept_line(page, edits.with_text(line, text), check)

        self._editor.change(tr("Accept all like this"), changed_pages(self._repository, rows, accepted))
