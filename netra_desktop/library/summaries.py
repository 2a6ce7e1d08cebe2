"""The query behind every list of documents."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any

from netra_desktop.errors import NetraError
from netra_desktop.library.summary import TAG_SEPARATOR, Stage, State, Summary

NOT_BINNED = "document NOT IN (SELECT id FROM documents WHERE binned_at != '')"
"""A condition on a table of pages or records."""
_SUMMARIES = """
    SELECT documents.id, name, state, problem, page_count,
           (SELECT max(signed) FROM originals WHERE originals.document = documents.id),
           total(is_read), total(lines), total(doubtful) FILTER (WHERE NOT EXISTS (
               SELECT 1 FROM records WHERE records.document = documents.id AND page = pages.number AND is_form
           )), total(checked), total(trainable),
           (SELECT total(records.doubtful) FROM records WHERE records.document = documents.id), max(has_checks),
           (SELECT group_concat(kind, '/') FROM records WHERE records.document = documents.id),
           documents.uid, added_at, case_path, tags, stage, binned_at, coalesce(split_from, documents.id)
    FROM documents LEFT JOIN pages ON document = documents.id WHERE {} GROUP BY documents.id
"""


def _summary(row: tuple[Any, ...]) -> Summary:
    identity, name, state, problem, page_count, signed, *counts, has_checks, kinds = row[:14]
    uid, added_at, case, tags, stage, binned_at, rank = row[14:]
    reading = State(state), problem and NetraError(*json.loads(problem)), page_count, bool(signed)
    found = *map(int, counts), bool(has_checks), tuple(dict.fromkeys(kinds.split("/"))) if kinds else ()
    filed = case, tuple(tags.split(TAG_SEPARATOR)) if tags else (), Stage(stage) if stage else None, binned_at, rank
    return Summary._make((identity, name, *reading, *found, uid, added_at, *filed))


def summaries(database: sqlite3.Connection, documents: Iterable[int] | None, *, with_bin: bool) -> list[Summary]:
    condition = "merged_into IS NULL" if with_bin else "merged_into IS NULL AND binned_at = ''"
    if documents is None:
        return [_summary(row) for row in database.execute(_SUMMARIES.format(condition))]
    query = _SUMMARIES.format(f"{condition} AND documents.id IN (SELECT value FROM json_each(?))")
    return [_summary(row) for row in database.execute(query, (json.dumps(list(documents)),))]
