"""Changes to many lines at once. Each is only proposed, until a person has seen it beside its picture."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from netra_desktop.app.editor import Editor
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.document import edits
from netra_desktop.document.model import Line, Page
from netra_desktop.document.repeats import corrected_like
from netra_desktop.khmer.search import replace_all
from netra_desktop.library.summary import Hit

MOST_LOOKED_AT = 300
MOST_REPLACED = 2000


@dataclass
class LineRow:
    """A line from anywhere in the library, with the text and the tick that a table shows for it."""

    key: PageKey
    line: Line
    text: str
    ticked: bool = True


def changed_pages(
    repository: Repository, rows: Iterable[LineRow], change: Callable[[Page, Line, str], Page]
) -> dict[PageKey, Page]:
    """With each ticked row's line given its text. One whose text has changed meanwhile is left."""
    pages: dict[PageKey, Page] = {}
    for row in rows:
        page = (pages.get(row.key) or repository.page(row.key)) if row.ticked else None
        if page and (line := page.line(row.line.id)) and line.text == row.line.text:
            pages[row.key] = change(page, line, row.text)
    return pages


class Replacer:
    def __init__(self, repository: Repository, editor: Editor) -> None:
        self._repository, self._editor = repository, editor

    def _propose(self, hits: Sequence[Hit], change: Callable[[Line], str | None]) -> list[LineRow]:
        """A line that a person has checked is changed only if a person ticks it."""
        rows = []
        for hit in hits:
            page = self._repository.page(key := PageKey(hit.document, hit.page))
            if page and (line := page.line(hit.line)) and (text := change(line)) is not None and text != line.text:
                rows.append(LineRow(key, line, text, ticked=line.check is None))
        return rows

    def replacements(self, document: int, wanted: str, replacement: str) -> tuple[list[LineRow], bool]:
        """The changes within one document, and whether there may be more than are listed."""
        hits = self._repository.search(wanted, MOST_REPLACED, document)
        return self._propose(hits, lambda line: replace_all(line.text, wanted, replacement)), len(hits) == MOST_REPLACED

    def same_misreadings(self, wrong: str, right: str) -> list[LineRow]:
        """The same correction, wherever the model hesitated between the same two readings."""
        hits = self._repository.search(wrong, MOST_LOOKED_AT, doubtful=True)
        return self._propose(hits, lambda line: corrected_like(line, wrong, right))

    def still_untouched(self, rows: Iterable[LineRow]) -> list[LineRow]:
        """An offer may have waited while some of its lines were checked."""
        return [row for row in rows if (page := self._repository.page(row.key)) and row.line in page.lines]

    def apply(self, title: str, rows: Iterable[LineRow]) -> None:
        """Changes the ticked lines, as one step to undo."""

        def changed(page: Page, line: Line, text: str) -> Page:
            return edits.put_line(page, edits.with_text(line, text))

        self._editor.change(title, changed_pages(self._repository, rows, changed))
