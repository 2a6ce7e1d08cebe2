"""The history of a document: who changed what, when, from what and to what."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from netra_desktop.document.geometry import Point, quarter_turns
from netra_desktop.document.model import ChosenValue, Line, Page


class Act(StrEnum):
    """What was done. The values are stored."""

    LINE_TYPED = "line_typed"
    LINE_ACCEPTED = "line_accepted"
    LINE_REOPENED = "line_reopened"
    """Its check was undone."""
    LINE_ADDED = "line_added"
    LINE_DELETED = "line_deleted"
    LINE_READ = "line_read"
    BOX_MOVED = "box_moved"
    LINES_REORDERED = "lines_reordered"
    MARK_PASSED = "mark_passed"
    FIELD_TYPED = "field_typed"
    FIELD_ACCEPTED = "field_accepted"
    FIELD_REOPENED = "field_reopened"
    KIND = "kind"
    PAGE_TURNED = "page_turned"
    PAGE_FRAMED = "page_framed"
    PAGE_READ = "page_read"
    PAGE_MOVED = "page_moved"
    """Within its document. Before and after are its number, from 1."""
    PAGE_TRANSFERRED = "page_transferred"
    """From another document, which is not named: its name must go when it is erased."""
    ADDED = "added"
    NAME = "name"
    CASE = "case"
    TAGS = "tags"
    STAGE = "stage"
    BIN = "bin"
    EXPORTED = "exported"
    SENT = "sent"
    MERGED = "merged"


class Difference(NamedTuple):
    act: Act
    subject: str = ""
    """A line's id or a field's key."""
    before: str = ""
    after: str = ""
    point: Point | None = None
    """Where a field is, since one page may hold several people."""


class HistoryEntry(NamedTuple):
    uid: str
    """The same on every PC."""
    at: str
    by: str
    difference: Difference
    document: int
    """The document that it belongs to now."""
    page: int | None
    """The page's number there now, or None for a change to the whole document."""


def _line_differences(old: Line, new: Line) -> Iterator[Difference]:
    if new.check and (new.check != old.check or new.text != old.text):
        yield Difference(Act.LINE_ACCEPTED, new.id, old.text, new.text)
    elif new.text != old.text:
        is_typed = new.person_text != old.person_text
        yield Difference(Act.LINE_TYPED if is_typed else Act.LINE_READ, new.id, old.text, new.text)
    elif old.check and not new.check:
        yield Difference(Act.LINE_REOPENED, new.id, old.text, new.text)
    if new.quad != old.quad:
        yield Difference(Act.BOX_MOVED, new.id, old.text, new.text)


def _lines_differences(old: Page, new: Page) -> Iterator[Difference]:
    before, after = ({line.id: line for line in page.lines} for page in (old, new))
    yield from (Difference(Act.LINE_DELETED, key, line.text) for key, line in before.items() if key not in after)
    for key, line in after.items():
        if key in before:
            yield from _line_differences(before[key], line)
        else:
            yield Difference(Act.LINE_ADDED, key, "", line.text)
    if [key for key in before if key in after] != [key for key in after if key in before]:
        yield Difference(Act.LINES_REORDERED)
    if len(new.dismissed) > len(old.dismissed):
        yield Difference(Act.MARK_PASSED)


def _value_differences(old: Page, new: Page, shown: Callable[[ChosenValue], str]) -> Iterator[Difference]:
    before, after = ({(each.key, each.point): each for each in page.chosen_values} for page in (old, new))
    for place, value in after.items():
        if (earlier := before.get(place)) != value:
            was, now = (earlier.value or "") if earlier else shown(value), value.value or ""
            act = Act.FIELD_ACCEPTED if value.check else Act.FIELD_TYPED if was != now else Act.FIELD_REOPENED
            yield Difference(act, value.key, was, now, value.point)
    for place, value in before.items():
        # A value from the first library format has no point, and gives way to any later one.
        if place not in after and (value.point or all(key != value.key for key, _ in after)):
            yield Difference(Act.FIELD_REOPENED, value.key, value.value or "", value.printed, value.point)


def differences(old: Page, new: Page, shown: Callable[[ChosenValue], str]) -> Iterator[Difference]:
    """What a person did to a page. `shown` gives what a field said before anyone chose its value."""
    yield from _lines_differences(old, new)
    yield from _value_differences(old, new, shown)
    if old.chosen_kinds != new.chosen_kinds:
        was, now = (page.chosen_kinds[-1].kind if page.chosen_kinds else "" for page in (old, new))
        yield Difference(Act.KIND, "", was, now)
    if old.corners != new.corners:
        was, now = (f"{90 * quarter_turns(page.corners)}°" for page in (old, new))
        yield Difference(Act.PAGE_FRAMED) if was == now else Difference(Act.PAGE_TURNED, "", was, now)
