"""Copies documents from one library's database to another's, as far as they can be read."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar

from netra_desktop.intake.limits import MAX_PAGES
from netra_desktop.library import filing, history
from netra_desktop.library.handover.versions import add_versions, versions_of
from netra_desktop.library.health import is_record_error
from netra_desktop.library.originals import HASH
from netra_desktop.library.store import Library
from netra_desktop.library.summary import State

Value = TypeVar("Value")
_CARRIED = "added_at, state, problem, case_path, tags, stage, binned_at"


def readable(read: Callable[[], Value]) -> Value | None:
    try:
        return read()
    except Exception as error:
        if not is_record_error(error):
            raise
        return None


def _sources(source: Library, document: int, page_count: int, files: list[Any]) -> Iterator[tuple[int, str, int, str]]:
    """Each page's number, with its original's hash, its number there and its uid."""
    as_it_came = [(sha256, number) for sha256, _, _, count, _ in files for number in range(min(count, MAX_PAGES))]
    for number in range(page_count):
        if rows := readable(partial(source.page_rows, document, number)):
            if any(rows[0].sha256 == sha256 for sha256, *_ in files):
                yield number, rows[0].sha256, rows[0].source_number, rows[0].uid
        elif len(as_it_came) == page_count:
            yield number, *as_it_came[number], ""


def copy_document(source: Library, document: int, target: Library, name: str) -> bool:
    """Returns whether all of it could be read. A page that could not is left to be read from the original again."""

    def rows(query: str) -> list[Any] | None:
        return readable(lambda: source.database.execute(query, (document,)).fetchall())

    found = rows(f"SELECT uid, page_count, {_CARRIED} FROM documents WHERE id = ?")
    files = rows("SELECT sha256, name, size, page_count, signed FROM originals WHERE document = ? ORDER BY position")
    # A hash becomes a path, so nothing else may pass for one.
    if not found or not files or not all(HASH.fullmatch(str(sha256)) for sha256, *_ in files):
        return False
    [(uid, page_count, *values)], database = found, target.database
    with database:
        identity = target.insert(name, [])
        database.executemany(
            "INSERT INTO originals VALUES (?, ?, ?, ?, ?, ?, ?)", [(identity, at, *row) for at, row in enumerate(files)]
        )
        database.execute(f"UPDATE documents SET ({_CARRIED}) = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?", (*values, identity))
        database.execute("UPDATE OR IGNORE documents SET uid = ? WHERE id = ?", (uid, identity))
        filing.index_document(database, identity)
        numbers: dict[int | None, int] = {}
        for old, sha256, source_number, page_uid in _sources(source, document, page_count, files):
            numbers[old] = number = target.insert_page(identity, sha256, source_number, page_uid)
            if page := readable(partial(source.page, document, old)):
                target.put_page(identity, number, page)
            if picture := readable(partial(source.thumbnail, document, old)):
                target.put_thumbnail(identity, number, picture)
            for row in readable(partial(source.page_rows, document, old)) or ():
                versions = readable(partial(versions_of, source.database, row.id)) or {}
                add_versions(database, target.page_rows(identity, number)[0].id, versions)
        entries = readable(partial(history.of_document, source.database, document)) or []
        history.add_entries(database, identity, (each._replace(page=numbers.get(each.page)) for each in entries))
        is_whole = len(numbers) == page_count and not (values[1] == State.READ and target.pages_to_read(identity))
        if not is_whole:
            database.execute("UPDATE documents SET state = ? WHERE id = ?", (State.WAITING, identity))
    return is_whole
