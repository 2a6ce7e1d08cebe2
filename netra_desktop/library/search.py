"""Substring search over every page."""

import json
import sqlite3
from bisect import bisect

from netra_desktop.library.letters import letters_of
from netra_desktop.library.summary import Hit


def search(
    database: sqlite3.Connection, query: str, most: int, document: int | None = None, *, doubtful: bool = False
) -> list[Hit]:
    """The lines that hold `query`, newest first. With `doubtful`, only on pages that have a doubtful line."""
    wanted = letters_of(query)
    if not wanted:
        return []
    within = "" if document is None else "AND page IN (SELECT id FROM pages WHERE document = :document)"
    if doubtful:
        within += " AND page IN (SELECT id FROM pages WHERE doubtful)"
    pages = database.execute(
        f"SELECT page, letters, line_ends FROM page_letters WHERE instr(letters, :wanted) {within} ORDER BY page DESC",
        {"wanted": wanted, "document": document},
    )
    hits: list[Hit] = []
    for page, letters, line_ends in pages:
        owner, name, number, record, binned_at = database.execute(
            "SELECT document, name, number, record, binned_at FROM pages JOIN documents ON documents.id = document"
            " JOIN page_records ON page = pages.id WHERE pages.id = ?",
            (page,),
        ).fetchone()
        if binned_at:
            continue
        ends, lines, at = json.loads(line_ends), json.loads(record)["lines"], 0
        while (at := letters.find(wanted, at)) >= 0:
            index = bisect(ends, at)
            line, at = lines[index], ends[index]
            hits.append(
                Hit(
                    owner,
                    name,
                    number,
                    line["id"],
                    line["text"] if line["person_text"] is None else line["person_text"],
                )
            )
        if len(hits) >= most:
            break
    pages.close()
    return sorted(hits[:most], key=lambda hit: (-hit.document, hit.page))
