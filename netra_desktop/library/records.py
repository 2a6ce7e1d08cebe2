"""The stored records. They are derived from the pages, so nothing here is original data."""

import json
import sqlite3
from collections.abc import Sequence

from netra_desktop.document.model import Proofing, Record
from netra_desktop.library.letters import run_together
from netra_desktop.library.stored import decode_record, encode_record


def records_of(database: sqlite3.Connection, document: int, pages: range | None) -> list[Record]:
    within = () if pages is None else (pages.start, pages.stop)
    condition = "AND last_page >= ? AND page < ?" if within else ""
    query = f"SELECT record FROM records JOIN record_texts USING (id) WHERE document = ? {condition}"
    rows = database.execute(f"{query} ORDER BY page, position", (document, *within))
    return [decode_record(text) for (text,) in rows]


def replace_records(database: sqlite3.Connection, document: int, pages: range, records: Sequence[Record]) -> None:
    """Replaces those that start in `pages`, within the caller's transaction."""
    database.execute(
        "DELETE FROM records WHERE document = ? AND page >= ? AND page < ?", (document, pages.start, pages.stop)
    )
    for position, record in enumerate(records):
        cells = {key: field.value or "" for key, field in record.fields.items()}
        row = (
            *(document, record.page, position, record.last_page),
            sum(field.doubtful for field in record.stops.values()),
            sum(field.check is None for field in record.stops.values()),
            *(record.proofing is Proofing.FIELDS, record.kind, cells.get("number") or None),
            json.dumps(cells, ensure_ascii=False, separators=(",", ":")),
            json.dumps([key for key, field in record.fields.items() if field.doubtful]),
            run_together(filter(None, cells.values()))[0],
        )
        added = database.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        database.execute("INSERT INTO record_texts VALUES (?, ?)", (added.lastrowid, encode_record(record)))
