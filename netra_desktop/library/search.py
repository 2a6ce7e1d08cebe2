"""Substring search over every page.

A page's folded text is kept at one byte a letter, so scanning 10,000 pages takes milliseconds. Unlike a trigram index,
this finds one or two letters as well, and leaves nothing behind when a document is deleted.
"""

import json
import sqlite3
from bisect import bisect
from functools import lru_cache

from netra_desktop.document.model import Page
from netra_desktop.document.spacing import seam
from netra_desktop.khmer.search import fold_for_search
from netra_desktop.library.summary import Hit


def _packed(char: str) -> bytes:
    if "\u1780" <= char <= "\u17ff":
        return bytes([ord(char) - 0x1700])
    # Anything else is spelt in control codes, which no other text can match.
    return char.encode() if " " < char <= "~" else bytes([1, *(0x10 + int(digit, 16) for digit in f"{ord(char):x}"), 2])


@lru_cache(2048)
def letters_of(text: str) -> bytes:
    return b"".join(map(_packed, fold_for_search(text)))


def index_page(page: Page) -> tuple[bytes, str]:
    """The page's letters, and where each line ends in them. Khmer prose runs on from line to line."""
    letters, ends, before = b"", [], ""
    for line in page.lines:
        letters += seam(before, line.text).encode() + letters_of(line.text)
        ends.append(len(letters))
        before = line.text
    return letters, json.dumps(ends)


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
        owner, name, number, record = database.execute(
            "SELECT document, name, number, record FROM pages JOIN documents ON documents.id = document"
            " JOIN page_records ON page = pages.id WHERE pages.id = ?",
            (page,),
        ).fetchone()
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
