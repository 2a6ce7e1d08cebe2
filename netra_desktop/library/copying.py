"""Copies documents from one library's database to another's, as far as they can be read."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from netra_desktop.library.health import is_record_error
from netra_desktop.library.originals import HASH
from netra_desktop.library.store import Library
from netra_desktop.library.summary import State

Value = TypeVar("Value")
_CARRIED = "added_at, state, problem, page_count, signed, thumbnail"


def readable(read: Callable[[], Value]) -> Value | None:
    try:
        return read()
    except Exception as error:
        if not is_record_error(error):
            raise
        return None


def copy_document(source: Library, document: int, target: Library, name: str) -> bool:
    """Returns whether all of it could be read. A page that could not is left to be read from the original again."""
    query = f"SELECT {_CARRIED} FROM documents WHERE id = ?"
    values = readable(lambda: source.database.execute(query, (document,)).fetchone())
    copies = readable(partial(source.copies, document))
    # A hash becomes a path, so nothing else may pass for one.
    if not values or not copies or not all(HASH.fullmatch(str(each.sha256)) for each in copies):
        return False
    _, state, _, page_count, *_ = values
    with target.database:
        identity = target.insert(name, copies)
        target.database.execute(
            f"UPDATE documents SET ({_CARRIED}) = (?, ?, ?, ?, ?, ?) WHERE id = ?", (*values, identity)
        )
        for number in range(page_count):
            if page := readable(partial(source.page, document, number)):
                target.put_page(identity, number, page)
        lacks_pages = state == State.READ and bool(target.pages_to_read(identity))
        if lacks_pages:
            target.database.execute("UPDATE documents SET state = ? WHERE id = ?", (State.WAITING, identity))
    return not lacks_pages
