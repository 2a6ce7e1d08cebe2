"""Adds received documents to the library, or merges them with the ones that were sent from it."""

import sqlite3
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from netra_desktop.document.changes import Act, Difference
from netra_desktop.hashing import is_intact
from netra_desktop.library import filing, history
from netra_desktop.library.archives import BAD_ARCHIVE, holds, unpack_kinds, unpack_original
from netra_desktop.library.handover.parcel import Parcel, SentPage, unusable
from netra_desktop.library.handover.planning import Plan, Question, document_with_uid
from netra_desktop.library.handover.versions import note_received
from netra_desktop.library.letters import PageIndex, index_page
from netra_desktop.library.originals import Copy
from netra_desktop.library.store import Library
from netra_desktop.library.stored import decode_page
from netra_desktop.library.summary import TAG_SEPARATOR, Detail, State


def questions_about(library: Library, parcel: Parcel) -> list[Question]:
    questions: list[Question] = []

    def note(question: Question) -> bool:
        questions.append(question)
        return False

    for document in parcel.documents:
        Plan(library, document, note)
    return questions


Indexes = Mapping[str, PageIndex]
"""Those of pages as they were sent, by their uids."""


def index_new_pages(library: Library, parcel: Parcel) -> Indexes:
    return {page.uid: index_page(decode_page(page.record)) for page in _new_pages(library, parcel) if page.record}


def _new_pages(library: Library, parcel: Parcel) -> Iterator[SentPage]:
    return (page for document in parcel.documents for page in document.pages if not library.place_of(page.uid))


def unpack(library: Library, parcel: Parcel, path: Path, kinds: Path) -> None:
    """Stores the originals of the pages that are new here: all of them or, if one is damaged, none."""
    needed = {page.sha256 for page in _new_pages(library, parcel)}
    lacking = [each for each in needed if not is_intact(library.originals_folder / each, each)]
    try:
        with zipfile.ZipFile(path) as archive:
            if not all(holds(archive, f"originals/{each}", each) for each in lacking):
                raise unusable(path)
            unpack_kinds(archive, kinds)
            for each in lacking:
                unpack_original(archive, Copy(each, parcel.files[each].name, 0), library.originals_folder)
    except BAD_ARCHIVE:
        raise unusable(path) from None


@contextmanager
def _without_history(database: sqlite3.Connection) -> Iterator[None]:
    """For changes whose entries came with them, under the name of whoever really made them."""
    [last] = database.execute("SELECT coalesce(max(id), 0) FROM history").fetchone()
    yield
    database.execute("DELETE FROM history WHERE id > ?", (last,))


class _Receipt:
    def __init__(self, library: Library, parcel: Parcel, plan: Plan) -> None:
        self._library, self._database, self._parcel, self._plan = library, library.database, parcel, plan
        self.changed: set[int] = set()

    def _place(self, uid: str) -> tuple[int, int]:
        place = self._library.place_of(uid)
        if place is None:
            raise LookupError("a received page has not been placed")
        return place

    @property
    def _home(self) -> int:
        """The document itself, or the one that has its pages here."""
        sent = self._plan.sent
        return document_with_uid(self._library, sent.uid) or self._place(sent.pages[0].uid)[0]

    def _new_document(self) -> int:
        sent = self._plan.sent
        document = self._library.insert(sent.name, [], case=sent.case)
        self._database.execute("UPDATE documents SET uid = ? WHERE id = ?", (sent.uid, document))
        filing.set_details(self._database, Detail.TAGS, {document: TAG_SEPARATOR.join(sent.tags)}, "")
        return document

    def _add_new_pages(self, document: int) -> None:
        for page in (each for each in self._plan.sent.pages if each.uid not in self._plan.places):
            if all(copy.sha256 != page.sha256 for copy in self._library.copies(document)):
                file, position = self._parcel.files[page.sha256], len(self._library.copies(document))
                self._database.execute(
                    "INSERT INTO originals VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (document, position, page.sha256, file.name, file.size, file.page_count, file.signed),
                )
            self._library.insert_page(document, page.sha256, page.source_number, page.uid)
        self._database.execute("UPDATE documents SET merged_into = NULL WHERE id = ?", (document,))
        filing.index_document(self._database, document)

    def _move(self, uids: list[str], document: int) -> None:
        """Makes them the document's pages. It may have no others."""
        places = [self._place(uid) for uid in uids]
        before = filing.arrangement_of(self._database, {document, *(holder for holder, _ in places)})
        moved = [before[holder][number] for holder, number in places]
        rest = {holder: [page for page in pages if page not in moved] for holder, pages in before.items()}
        filing.arrange(self._database, rest | {document: moved}, "")
        self.changed.update(before)

    def arrange(self) -> None:
        plan, document = self._plan, self._plan.document
        with _without_history(self._database):
            if plan.order:
                self._add_new_pages(document := document or self._new_document())
                self._move(plan.order, document)
            for detail, value in plan.details.items():
                filing.set_details(self._database, detail, {self._home: value}, "")
                self.changed.add(self._home)
        if plan.dropped:
            self._move(plan.dropped, filing.add_part(self._database, self._home, plan.sent.name, binned=True))

    def write_pages(self, indexes: Indexes) -> None:
        for sent in self._plan.sent.pages:
            place = self._place(sent.uid)
            if page := self._plan.pages.get(sent.uid):
                is_as_sent = page is self._plan.their_pages[sent.uid]
                self._library.put_page(*place, page, indexes.get(sent.uid) if is_as_sent else None)
                self.changed.add(place[0])
                # A thumbnail shows the sheet upright, so theirs will not do for a page that was turned here.
                if sent.thumbnail and self._plan.their_pages[sent.uid].corners == page.corners:
                    self._library.put_thumbnail(*place, sent.thumbnail)
            if sent.record:
                note_received(self._database, self._library.page_rows(*place)[0].id, sent.versions, sent.record)

    def write_history(self) -> None:
        home = self._home
        places, entries = [self._place(page.uid) for page in self._plan.sent.pages], defaultdict(list)
        for entry in self._plan.sent.history:
            document, number = (home, None) if entry.page is None else places[entry.page]
            entries[document].append(entry._replace(page=number))
        for document, own in entries.items():
            history.add_entries(self._database, document, own)

    def _is_as_sent(self, document: int) -> bool:
        plan, uids = self._plan, [row.uid for row in self._library.page_rows(document)]
        return uids == [page.uid for page in plan.sent.pages] and all(
            (plan.pages.get(uid) or self._library.page(document, number)) == plan.their_pages.get(uid)
            for number, uid in enumerate(uids)
        )

    def finish(self, by: str) -> None:
        plan, database, home = self._plan, self._database, self._home
        # An approval holds only for the very pages that were approved.
        if (plan.has_new_stage or plan.pages or plan.order) and self._is_as_sent(home):
            with _without_history(database):
                filing.set_details(database, Detail.STAGE, {home: plan.sent.stage or ""}, "")
            self.changed.add(home)
        else:
            for document in {self._place(uid)[0] for uid in plan.pages}:
                filing.withdraw_approval(database, document, by)
        if home in self.changed:
            filing.set_details(database, Detail.BIN, {home: ""}, by)
            history.note_for_document(database, home, by, Difference(Act.MERGED, after=self._parcel.by))
        for document in self.changed:
            state = State.WAITING if self._library.pages_to_read(document) else State.READ
            database.execute("UPDATE documents SET state = ?, problem = NULL WHERE id = ?", (state, document))


def receive(library: Library, parcel: Parcel, plan: Plan, by: str, indexes: Indexes) -> set[int]:
    """Carries out a plan within the caller's transaction. Returns the documents that it changed."""
    receipt = _Receipt(library, parcel, plan)
    receipt.arrange()
    receipt.write_pages(indexes)
    receipt.write_history()
    receipt.finish(by)
    return receipt.changed
