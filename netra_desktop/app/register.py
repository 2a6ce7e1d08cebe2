"""The register's rows: filtered and sorted off the main thread, and filled in only as they come into view."""

import sqlite3
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from netra_desktop.app.events import Event
from netra_desktop.app.filters import SORT_KEYS, Filter, Order, natural_order
from netra_desktop.app.jobs import LibraryJobs
from netra_desktop.app.language import tr
from netra_desktop.app.main_loop import MainLoop, Timer
from netra_desktop.app.notices import Notices
from netra_desktop.app.queries import LatestQuery
from netra_desktop.app.records import Records
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.fields.kinds import load_kinds
from netra_desktop.library.register import Cells, FoundRow, Number, RowKey, Wanted, find_rows, repeated_numbers
from netra_desktop.library.summary import Summary
from netra_desktop.workers import jobs

__all__ = ["Cells", "Column", "Register", "RowKey", "View", "Wanted"]

REFRESH_SECONDS = 0.5
CACHED_ROWS = 200


class Column(Enum):
    """The columns that come before the fields."""

    DOCUMENT = auto()
    CASE = auto()
    KIND = auto()
    STAGE = auto()


class View(NamedTuple):
    records: Wanted = Wanted()
    documents: Filter = Filter()
    sorted_by: Column | str | None = None
    """A field's key, if it is text."""
    descending: bool = False


class Rows(NamedTuple):
    keys: list[RowKey]
    kinds: set[str]
    repeated: set[Number]
    has_cases: bool


_ORDERS = {Column.DOCUMENT: Order.NAME, Column.CASE: Order.CASE, Column.STAGE: Order.STAGE}


def _sort_key(by: Column | str, summaries: Mapping[int, Summary]) -> Callable[[FoundRow], Any]:
    if isinstance(by, str):
        return lambda row: natural_order(row[4])
    if by is Column.KIND:
        return lambda row: row[3]
    key = SORT_KEYS[_ORDERS[by]]
    return lambda row: key(summaries[row[0]])


def _find(view: View, summaries: list[Summary], database: sqlite3.Connection) -> Rows:
    shown, by = {each.id: each for each in summaries if view.documents.accepts(each)}, view.sorted_by
    found = find_rows(database, view.records, by if isinstance(by, str) else "")
    rows = sorted((row for row in found if row[0] in shown), key=lambda row: (shown[row[0]].rank, row))
    if by:
        rows.sort(key=_sort_key(by, shown), reverse=view.descending)
    kinds, has_cases = {row[3] for row in rows}, any(each.case for each in summaries)
    return Rows([row[:3] for row in rows], kinds, repeated_numbers(database), has_cases)


class Register:
    def __init__(
        self, repository: Repository, records: Records, library_jobs: LibraryJobs, loop: MainLoop, notices: Notices
    ) -> None:
        self._repository, self._records, self._jobs, self._notices = repository, records, library_jobs, notices
        self._query, self._timer = LatestQuery(repository, self._on_found), Timer(loop, self.refresh)
        self._view: View | None = None
        self.cells = lru_cache(CACHED_ROWS)(repository.register_cells)
        self.rows = Rows([], set(), set(), False)
        self.found: Event[[]] = Event()
        self.touched: Event[[]] = Event()
        """What some rows say may have changed. `found` follows, a moment later."""
        for event in (repository.document_changed, repository.records_changed):
            event.connect(lambda _: self._on_change())
        repository.reloaded.connect(self._on_change)

    @property
    def is_busy(self) -> bool:
        return self._query.is_busy

    @property
    def columns(self) -> list[Column | str]:
        """Those of the chosen kind, or else of the kinds in view."""
        chosen = self._view.records.kind if self._view else ""
        kinds = [kind for name, kind in load_kinds().items() if name in ({chosen} if chosen else self.rows.kinds)]
        needless = {Column.KIND: len(kinds) < 2, Column.CASE: not self.rows.has_cases}
        keys = dict.fromkeys(key for kind in kinds for key in kind.fields)
        return [*(each for each in Column if not needless.get(each)), *keys]

    def show(self, view: View | None) -> None:
        """With None, nobody is looking, and it stops following the library."""
        self._view = view
        self.refresh()

    def _on_change(self) -> None:
        self.cells.cache_clear()
        if self._view:
            self._timer.start(REFRESH_SECONDS)
            self.touched.emit()

    def refresh(self) -> None:
        if self._view:
            self._query.ask(partial(_find, self._view, self._repository.summaries()))

    def _on_found(self, rows: Rows) -> None:
        self.rows = rows
        self.found.emit()

    def place_of(self, row: RowKey) -> tuple[PageKey, str | None]:
        """The page and line of a row's first value."""
        record = self._repository.record_at(row)
        lines = (each for field in (record.fields.values() if record else ()) for each in field.lines)
        page, line = next(lines, (row[1], None))
        return PageKey(row[0], page), line

    def export(self, target: Path, language: str) -> None:
        """Writes the rows in view, or all if it is not in view, once every change has reached them."""
        view, repository = self._view or View(), self._repository

        def saved(_: object) -> None:
            self._notices.show("export", tr("Saved {name}.", name=target), self._notices.offer_folder(target.parent))

        def write(rows: Rows) -> None:
            self._jobs.run(jobs.export_register, repository.folder, rows.keys, target, language, done=saved)

        self._records.when_up_to_date(
            lambda: repository.query_in_thread(partial(_find, view, repository.summaries()), write)
        )
