"""The headings of the open document, kept in step with its pages for as long as they are shown."""

from collections.abc import Sequence
from functools import partial

from netra_desktop.app.editor import Editor
from netra_desktop.app.events import Event
from netra_desktop.app.notices import Notices
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.errors import NetraError
from netra_desktop.structure.headings import Heading
from netra_desktop.structure.outline import outline_of
from netra_desktop.workers import viewing
from netra_desktop.workers.process import Worker

PAGES_AT_ONCE = 40
"""The same process draws the pages, so it is never kept busy for long."""


class Outline:
    def __init__(self, repository: Repository, editor: Editor, notices: Notices, worker: Worker) -> None:
        self._repository, self._editor, self._notices, self._worker = repository, editor, notices, worker
        self._document: int | None = None
        self._possible: list[Sequence[Heading]] = []
        """What may be a heading on each page."""
        self._stale: set[int] = set()
        self._is_wanted = self.is_busy = False
        self.headings: list[Heading] = []
        self.changed: Event[[]] = Event()
        editor.page_turned.connect(self._refresh)
        repository.page_changed.connect(self._on_page_changed)
        repository.rearranged.connect(lambda documents: self._start_again() if self._document in documents else None)
        repository.reloaded.connect(self._start_again)

    def set_wanted(self, is_wanted: bool) -> None:
        self._is_wanted = is_wanted
        self._refresh()

    def go_to(self, heading: Heading) -> None:
        if self._document is not None:
            self._editor.go_to(PageKey(self._document, heading.page), heading.line_ids[0])

    @property
    def current(self) -> int | None:
        """The index of the heading that the selected line, or else the top of the page in view, stands under."""
        if not (key := self._editor.key):
            return None
        ids = [line.id for line in page.lines] if (page := self._editor.page) else []
        passed = ids[: ids.index(self._editor.line_id) + 1] if self._editor.line_id in ids else []
        above = (
            at
            for at, each in enumerate(self.headings)
            if each.page < key.number or (each.page == key.number and each.line_ids[0] in passed)
        )
        return max(above, default=None)

    def _start_again(self) -> None:
        self._document = None
        self._refresh()

    def _on_page_changed(self, key: PageKey) -> None:
        if key.document == self._document:
            self._stale.add(key.number)
            self._refresh()

    def _show(self, headings: list[Heading]) -> None:
        if headings != self.headings:
            self.headings = headings
            self.changed.emit()

    def _refresh(self) -> None:
        if not self._is_wanted:
            return
        if (document := self._editor.key.document if self._editor.key else None) != self._document:
            rows = [] if document is None else self._repository.page_rows(document)
            self._document, self._possible = document, []
            self._stale = {number for number, row in enumerate(rows) if row.is_read}
            self._show([])
        if document is not None and self._stale and not self.is_busy:
            numbers = sorted(self._stale)[:PAGES_AT_ONCE]
            self._stale -= set(numbers)
            pages = {at: each for at in numbers for each in self._repository.encoded_pages(document, range(at, at + 1))}
            self.is_busy = True
            done = partial(self._on_found, self._possible)
            self._worker.submit(viewing.find_headings, pages, done=done, failed=self._on_failed)

    def _on_found(self, possible: list[Sequence[Heading]], found: dict[int, list[Heading]]) -> None:
        self.is_busy = False
        # Another document has a list of its own.
        if possible is self._possible:
            possible += [()] * (max(found, default=0) + 1 - len(possible))
            for number, headings in found.items():
                possible[number] = headings
            if not (self._stale and self.headings):
                self._show(outline_of(possible))
        self._refresh()

    def _on_failed(self, problem: NetraError) -> None:
        self.is_busy = False
        self._notices.report(problem, "outline")
        self._refresh()
