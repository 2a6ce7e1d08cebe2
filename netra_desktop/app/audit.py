"""Answers from the history: what happened to a line or a field, and what each clerk did in a day."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from netra_desktop.app.events import Event
from netra_desktop.app.queries import LatestQuery
from netra_desktop.app.repository import Repository
from netra_desktop.document.changes import Act, HistoryEntry
from netra_desktop.document.geometry import encloses
from netra_desktop.document.model import Record
from netra_desktop.library import history
from netra_desktop.library.summary import Stage

FIELD_ACTS = Act.FIELD_TYPED, Act.FIELD_ACCEPTED, Act.FIELD_REOPENED


def of_line(entries: Iterable[HistoryEntry], page: int, line: str) -> list[HistoryEntry]:
    return [each for each in entries if (each.page, each.difference.subject) == (page, line)]


def of_field(entries: Iterable[HistoryEntry], record: Record, key: str) -> list[HistoryEntry]:
    """With that of the lines it was read from, and without that of other people on its page."""
    field = record.fields[key]

    def is_own(entry: HistoryEntry) -> bool:
        act, subject, _, _, point = entry.difference
        if act not in FIELD_ACTS:
            return (entry.page, subject) in field.lines
        sides = (side for side in record.sides if side.anchor.page == entry.page)
        return subject == key and any(
            point in (None, field.anchor.point) or encloses(side.quad, point or (0, 0)) for side in sides
        )

    return list(filter(is_own, entries))


class Work(NamedTuple):
    """What one clerk did in a day. A line or field that was accepted twice counts once."""

    clerk: str
    documents: int
    added: int
    lines: int
    fields: int
    corrected: int
    """Of those lines and fields, the ones whose text the clerk changed."""
    approved: int
    exported: int
    entries: Sequence[HistoryEntry]


def _work(clerk: str, entries: Sequence[HistoryEntry]) -> Work:
    places: defaultdict[Act, set[object]] = defaultdict(set)
    corrected, stages = set(), Counter[str]()
    for entry in entries:
        act, subject, before, after, point = entry.difference
        places[act].add(place := (entry.document, entry.page, subject, point))
        if act in (Act.LINE_ACCEPTED, Act.FIELD_ACCEPTED, *history.TYPING) and before != after:
            corrected.add(place)
        stages[after] += act is Act.STAGE
    accepted = places[Act.LINE_ACCEPTED], places[Act.FIELD_ACCEPTED]
    return Work(
        clerk,
        documents=len({each.document for each in entries}),
        added=len(places[Act.ADDED]),
        lines=len(accepted[0]),
        fields=len(accepted[1]),
        corrected=len(corrected & (accepted[0] | accepted[1])),
        approved=stages[Stage.APPROVED],
        exported=len(places[Act.EXPORTED]),
        entries=entries,
    )


def work_by_clerk(entries: Iterable[HistoryEntry]) -> list[Work]:
    by_clerk = defaultdict(list)
    for entry in entries:
        by_clerk[entry.by].append(entry)
    return [_work(clerk, own) for clerk, own in sorted(by_clerk.items())]


class DaysWork:
    def __init__(self, repository: Repository) -> None:
        self.found: Event[[list[Work]]] = Event()
        self._query = LatestQuery(repository, self.found.emit)

    def ask(self, day: date) -> None:
        self._query.ask(lambda database: work_by_clerk(history.of_day(database, day)))
