"""The register's rows, found without opening a single record."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from netra_desktop.document.model import Record
from netra_desktop.library.search import Word, word_tests
from netra_desktop.library.stored import decode_record
from netra_desktop.library.summaries import NOT_BINNED

RowKey = tuple[int, int, int]
"""A record's document, first page and position. It stays the same when the record is derived again."""
FoundRow = tuple[int, int, int, str, str]
"""A row's key, its kind, and the value to sort it by. A plain tuple, as there are tens of thousands."""
Number = tuple[str, str]
"""A kind, and the number of a paper of that kind."""


class Cells(NamedTuple):
    kind: str
    values: dict[str, str]
    doubtful: list[str]
    """The keys of the values that are in doubt."""

    @property
    def number(self) -> Number:
        return self.kind, self.values.get("number", "")


class Wanted(NamedTuple):
    """Which records to list."""

    kind: str = ""
    words: Sequence[Word] = ()
    only_doubtful: bool = False
    only_repeated: bool = False


_REPEATED = f"""
    SELECT kind, number FROM records WHERE number IS NOT NULL AND {NOT_BINNED} GROUP BY 1, 2 HAVING count(*) > 1
"""
_AT_KEY = "document = ? AND page = ? AND position = ?"


def repeated_numbers(database: sqlite3.Connection) -> set[Number]:
    return set(database.execute(_REPEATED))


def find_rows(database: sqlite3.Connection, wanted: Wanted, key: str = "") -> list[FoundRow]:
    """Each comes with the value of its field `key`. The bin is not left out."""
    in_record, values = word_tests(wanted.words, "letters")
    in_document, _ = word_tests(wanted.words, "(SELECT letters FROM documents WHERE documents.id = document)")
    conditions = [f"({own} OR {named})" for own, named in zip(in_record, in_document, strict=True)]
    for is_wanted, condition in (
        (wanted.kind, "kind = :kind"),
        (wanted.only_doubtful, "doubtful_keys != '[]'"),
        (wanted.only_repeated, f"(kind, number) IN ({_REPEATED})"),
    ):
        if is_wanted:
            conditions.append(condition)
    value = "coalesce(json_extract(cells, '$.' || json_quote(:key)), '')" if key else "''"
    query = f"SELECT document, page, position, kind, {value} FROM records WHERE {' AND '.join(conditions) or 1}"
    return database.execute(query, {**values, "kind": wanted.kind, "key": key}).fetchall()


def cells_of(database: sqlite3.Connection, row: RowKey) -> Cells | None:
    query = f"SELECT kind, cells, doubtful_keys FROM records WHERE {_AT_KEY}"
    found = database.execute(query, row).fetchone()
    return Cells(found[0], json.loads(found[1]), json.loads(found[2])) if found else None


def record_at(database: sqlite3.Connection, row: RowKey) -> Record | None:
    query = f"SELECT record FROM records JOIN record_texts USING (id) WHERE {_AT_KEY}"
    return next((decode_record(text) for (text,) in database.execute(query, row)), None)
