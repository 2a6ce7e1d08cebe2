"""Works out what a received document changes in the library, without writing anything."""

from collections.abc import Callable, Container, Iterable
from functools import cached_property, partial
from typing import NamedTuple

from netra_desktop.document.changes import Act, HistoryEntry
from netra_desktop.document.merging import Answer, Conflict, Subject, in_order, merge_pages, merged_set
from netra_desktop.document.model import Page
from netra_desktop.library import filing, history
from netra_desktop.library.handover.parcel import SentDocument, SentPage
from netra_desktop.library.handover.versions import latest_shared, versions_of
from netra_desktop.library.store import Library
from netra_desktop.library.stored import decode_page
from netra_desktop.library.summary import TAG_SEPARATOR, Detail

MOVES = Act.PAGE_MOVED, Act.PAGE_TRANSFERRED


class Question(NamedTuple):
    """A conflict, and where in the library it is."""

    name: str
    document: int
    page: int | None
    conflict: Conflict


def document_with_uid(library: Library, uid: str) -> int | None:
    return next((each for (each,) in library.database.execute("SELECT id FROM documents WHERE uid = ?", (uid,))), None)


def _tags(text: str) -> list[str]:
    return text.split(TAG_SEPARATOR) if text else []


class Plan:
    """The changes that one received document makes. Pages are known by their uids, wherever either side moved them.

    Who changed a whole document is told by the entries of history that the other side lacks.
    """

    def __init__(self, library: Library, sent: SentDocument, takes_theirs: Callable[[Question], bool]) -> None:
        self._library, self.sent, self._takes_theirs = library, sent, takes_theirs
        self.places = {page.uid: place for page in sent.pages if (place := library.place_of(page.uid))}
        """Where its pages are here."""
        self.document = document_with_uid(library, sent.uid)
        self.their_pages = {page.uid: decode_page(page.record) for page in sent.pages if page.record}
        self.pages = {page.uid: merged for page in sent.pages if (merged := self._merged(page))}
        """Those that change."""
        self.details = self._details(self.document) if self.document else {}
        self.order = self._order()
        """The uids of the pages that the document is to have, or None if they stay as they are."""
        self.dropped = self._dropped()
        here, there = self._news([Act.STAGE])
        self.has_new_stage = bool(there) and not here

    def _ask(self, place: tuple[int, int | None], conflict: Conflict) -> bool:
        document, number = place
        if conflict.subject is Subject.FIELD and number is not None:
            records = self._library.records(document, range(number, number + 1))
            fields = (each.fields[conflict.key] for each in records if conflict.key in each.fields)
            quads = (each.quad for each in fields if each.anchor == (number, conflict.point) and each.page == number)
            conflict = conflict._replace(quad=next(quads, None))
        name = filing.details(self._library.database, Detail.NAME, [document])[document]
        return self._takes_theirs(Question(name, document, number, conflict))

    def _merged(self, sent: SentPage) -> Page | None:
        if not sent.record:
            return None
        theirs, place = self.their_pages[sent.uid], self.places.get(sent.uid)
        if not (place and (mine := self._library.page(*place))):
            return theirs
        known = versions_of(self._library.database, self._library.page_rows(*place)[0].id)
        if sent.versions[-1] in known:
            return None
        base = latest_shared(known, sent.versions)
        page = merge_pages(decode_page(base) if base else None, mine, theirs, partial(self._ask, place))
        return page if page != mine else None

    @cached_property
    def _own_history(self) -> list[HistoryEntry]:
        """That of the document, and of its pages wherever they are."""
        places = set(self.places.values())
        documents = {document for document, _ in places} | {self.document} - {None}
        return [
            entry
            for document in filter(None, documents)
            for entry in history.of_document(self._library.database, document)
            if (document, entry.page) in places or (document == self.document and entry.page is None)
        ]

    def _news(self, acts: Container[Act]) -> tuple[list[HistoryEntry], list[HistoryEntry]]:
        """The entries that only this side has, and those that only the sender has."""

        def beyond(entries: Iterable[HistoryEntry], others: Iterable[HistoryEntry]) -> list[HistoryEntry]:
            known = {each.uid for each in others}
            return [each for each in entries if each.difference.act in acts and each.uid not in known]

        return beyond(self._own_history, self.sent.history), beyond(self.sent.history, self._own_history)

    def _details(self, document: int) -> dict[Detail, str]:
        sent, changes = self.sent, dict[Detail, str]()
        wanted = {Detail.NAME: sent.name, Detail.CASE: sent.case, Detail.TAGS: TAG_SEPARATOR.join(sent.tags)}
        for detail, theirs in wanted.items():
            mine = filing.details(self._library.database, detail, [document])[document]
            here, there = self._news([Act[detail.name]])
            if not there or mine == theirs:
                continue
            if detail is Detail.TAGS:
                base = _tags(there[0].difference.before)
                changes[detail] = TAG_SEPARATOR.join(merged_set(base, _tags(mine), sent.tags))
            elif not here or self._ask((document, None), Conflict(Subject[detail.name], Answer(mine), Answer(theirs))):
                changes[detail] = theirs
        return changes

    @cached_property
    def own_pages(self) -> list[str]:
        return [row.uid for row in self._library.page_rows(self.document)] if self.document else []

    def _order(self) -> list[str] | None:
        theirs, (here, there) = [page.uid for page in self.sent.pages], self._news(MOVES)
        order = in_order(theirs, self.own_pages)
        if order == self.own_pages:
            return None
        if there and here:
            places = [self.places[uid] for uid in theirs if uid in self.places]
            numbers = Answer(""), Answer(", ".join(str(number + 1) for _, number in places))
            there = there if self._ask((places[0][0], None), Conflict(Subject.ORDER, *numbers)) else []
        if not there:
            order = in_order(self.own_pages, [uid for uid in theirs if uid in self.own_pages or uid not in self.places])
        return order if order != self.own_pages else None

    def _dropped(self) -> list[str]:
        """The pages that the sender put in the bin, unless they have been worked on here since."""
        library, found = self._library, []
        for number, uid in enumerate(self.own_pages):
            if self.document and uid in self.sent.dropped:
                known = versions_of(library.database, library.page_rows(self.document, number)[0].id)
                if library.stored_pages(self.document, range(number, number + 1)) == [*known.values()][-1:]:
                    found.append(uid)
        return found
