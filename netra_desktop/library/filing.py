"""What people say of whole documents, and which pages make up each. All of it is within the caller's transaction."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence

from netra_desktop.document.changes import Act, Difference
from netra_desktop.library import history
from netra_desktop.library.letters import letters_of
from netra_desktop.library.summary import Detail, Stage, State

Arrangement = Mapping[int, Sequence[int]]
"""For each document, the ids of its pages in order."""


def index_document(database: sqlite3.Connection, document: int) -> None:
    """Lets search find it by its name, its case, its tags and the names of its files."""
    texts = [
        *database.execute("SELECT name, case_path, tags FROM documents WHERE id = ?", (document,)).fetchone(),
        *(name for (name,) in database.execute("SELECT name FROM originals WHERE document = ?", (document,))),
    ]
    letters = b" ".join(letters_of(text) for text in dict.fromkeys(texts) if text)
    database.execute("UPDATE documents SET letters = ? WHERE id = ?", (letters, document))


def details(database: sqlite3.Connection, detail: Detail, documents: Iterable[int]) -> dict[int, str]:
    query = f"SELECT id, {Detail(detail)} FROM documents WHERE id = ?"
    return dict(row for document in documents for row in database.execute(query, (document,)))


def set_details(database: sqlite3.Connection, detail: Detail, values: Mapping[int, str], by: str) -> None:
    for document, before in details(database, detail, values).items():
        if (after := values[document]) != before:
            database.execute(f"UPDATE documents SET {detail} = ? WHERE id = ?", (after, document))
            history.note_for_document(database, document, by, Difference(Act[detail.name], "", before, after))
            if detail in (Detail.NAME, Detail.CASE, Detail.TAGS):
                index_document(database, document)


def withdraw_approval(database: sqlite3.Connection, document: int, by: str) -> None:
    """What has changed is no longer what was approved or exported."""
    if details(database, Detail.STAGE, [document]).get(document) in (Stage.APPROVED, Stage.EXPORTED):
        set_details(database, Detail.STAGE, {document: ""}, by)


def add_part(database: sqlite3.Connection, parent: int, name: str, *, binned: bool = False) -> int:
    """A new document that is filed like `parent`. It is unseen until `arrange` gives it pages."""
    [(part,)] = database.execute(
        "INSERT INTO documents (uid, name, binned_at, added_at, state, case_path, tags, split_from, merged_into)"
        " SELECT ?, ?, ?, added_at, state, case_path, tags, coalesce(split_from, id), id FROM documents WHERE id = ?"
        " RETURNING id",
        (history.new_uid(), name, history.now() if binned else "", parent),
    )
    return int(part)


def arrangement_of(database: sqlite3.Connection, documents: Iterable[int]) -> dict[int, list[int]]:
    query = "SELECT id FROM pages WHERE document = ? ORDER BY number"
    return {document: [page for (page,) in database.execute(query, (document,))] for document in documents}


def _move_pages(database: sqlite3.Connection, before: Arrangement, after: Arrangement, by: str) -> None:
    was = {page: (document, number) for document, pages in before.items() for number, page in enumerate(pages)}
    # Out of the way first, since no two pages may have one place even for a moment.
    database.executemany("UPDATE pages SET number = -1 - number WHERE document = ?", [(each,) for each in after])
    for document, pages in after.items():
        staying = [page for page in pages if was[page][0] == document]
        shifted = {
            page for page, earlier in zip(staying, sorted(staying, key=was.__getitem__), strict=True) if page != earlier
        }
        for number, page in enumerate(pages):
            query = "UPDATE pages SET document = ?, number = ?, records_stale = 1 WHERE id = ?"
            database.execute(query, (document, number, page))
            if page in shifted or was[page][0] != document:
                act = Act.PAGE_MOVED if page in shifted else Act.PAGE_TRANSFERRED
                history.note_for_page(database, page, by, Difference(act, "", str(was[page][1] + 1), str(number + 1)))


def _share_out_originals(database: sqlite3.Connection, documents: Iterable[int]) -> None:
    """Each document holds just the originals that its pages point into."""
    files: dict[str, tuple[object, ...]] = {}
    for document in documents:
        query = "DELETE FROM originals WHERE document = ? RETURNING sha256, name, size, page_count, signed"
        files |= {row[0]: row for row in database.execute(query, (document,)).fetchall()}
    for document in documents:
        query = "SELECT sha256 FROM pages WHERE document = ? GROUP BY sha256 ORDER BY min(number)"
        hashes = [sha256 for (sha256,) in database.execute(query, (document,))]
        rows = [(document, position, *files[sha256]) for position, sha256 in enumerate(hashes)]
        database.executemany("INSERT INTO originals VALUES (?, ?, ?, ?, ?, ?, ?)", rows)


def arrange(database: sqlite3.Connection, wanted: Arrangement, by: str) -> None:
    """Shares the pages of some documents out among them anew. No page may be lost or doubled."""
    before = arrangement_of(database, wanted)
    holders = {page: document for document, pages in wanted.items() for page in pages}
    if sorted(page for pages in wanted.values() for page in pages) != sorted(
        page for pages in before.values() for page in pages
    ):
        raise ValueError("an arrangement must hold each page of its documents once")
    after = {document: pages for document, pages in wanted.items() if list(pages) != before[document]}
    _move_pages(database, before, after, by)
    _share_out_originals(database, after)
    for document, pages in after.items():
        is_unread = database.execute("SELECT 1 FROM pages WHERE document = ? AND to_read_again", (document,)).fetchone()
        database.execute(
            "UPDATE documents SET page_count = ?, merged_into = ?, state = ?, problem = NULL WHERE id = ?",
            (
                len(pages),
                None if pages else holders[before[document][0]],
                State.WAITING if is_unread else State.READ,
                document,
            ),
        )
        database.execute("DELETE FROM records WHERE document = ?", (document,))
        index_document(database, document)
        # Whoever called it checked may not have seen these pages.
        set_details(database, Detail.STAGE, {document: ""}, by)


def missing_pages(database: sqlite3.Connection, sha256: str) -> list[int]:
    [(count,)] = database.execute("SELECT max(page_count) FROM originals WHERE sha256 = ?", (sha256,))
    here = {number for (number,) in database.execute("SELECT source_number FROM pages WHERE sha256 = ?", (sha256,))}
    return [number for number in range(count or 0) if number not in here]
