"""Substring search: of lines, to replace in them, and of whole documents."""

import json
import sqlite3
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence

from netra_desktop.library.letters import letters_of
from netra_desktop.library.summaries import NOT_BINNED
from netra_desktop.library.summary import Hit

Word = Sequence[str]
"""The ways in which one word of a query may be written."""


def search(
    database: sqlite3.Connection, query: str, most: int, document: int | None = None, *, doubtful: bool = False
) -> list[Hit]:
    """The lines that hold `query`, newest first. With `doubtful`, only on pages that have a doubtful line."""
    wanted = letters_of(query)
    if not wanted:
        return []
    within = "" if document is None else "AND document = :document"
    pages = database.execute(
        "SELECT page, letters, line_ends FROM pages JOIN page_letters ON page = id"
        f" WHERE {NOT_BINNED} {within} {'AND doubtful' if doubtful else ''} AND instr(letters, :wanted)"
        " ORDER BY id DESC",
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
            text = line["text"] if line["person_text"] is None else line["person_text"]
            hits.append(Hit(owner, name, number, line["id"], text))
        if len(hits) >= most:
            break
    pages.close()
    return sorted(hits[:most], key=lambda hit: (-hit.document, hit.page))


def word_tests(words: Sequence[Word], column: str) -> tuple[list[str], dict[str, bytes]]:
    """For each word, the SQL that tells whether a column of letters holds it; and the values that those name."""
    spellings = [
        {f"word{at}_{way}": letters_of(each) for way, each in enumerate(word)} for at, word in enumerate(words)
    ]
    tests = [f"({' OR '.join(f'instr({column}, :{name}) > 0' for name in ways)})" for ways in spellings]
    return tests, {name: letters for ways in spellings for name, letters in ways.items()}


def find_pages(database: sqlite3.Connection, words: Sequence[Word]) -> dict[int, list[int]]:
    """The documents that hold every word, in a name, case, tag, field or line. The bin is not left out.

    Each comes with those of its pages that hold the most of the words, or else its first.
    """
    tests, values = word_tests(words, "letters")
    # One bit for each word that a row holds.
    found = " | ".join(f"({test} << {at})" for at, test in enumerate(tests))
    in_documents = dict(database.execute(f"SELECT id, {found} AS found FROM documents WHERE found", values))
    on_pages: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for place in ("document, number, {} FROM page_letters JOIN pages ON page = id", "document, page, {} FROM records"):
        for document, page, bits in database.execute(f"SELECT {place.format(f'{found} AS found')} WHERE found", values):
            on_pages[document][page] = on_pages[document].get(page, 0) | bits
            in_documents[document] = in_documents.get(document, 0) | bits

    def best(pages: dict[int, int]) -> list[int]:
        most = max(map(int.bit_count, pages.values()), default=0)
        return sorted(page for page, bits in pages.items() if bits.bit_count() == most) or [0]

    every = (1 << len(words)) - 1
    return {document: best(on_pages[document]) for document, bits in in_documents.items() if bits == every}
