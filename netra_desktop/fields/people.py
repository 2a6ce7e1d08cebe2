"""Tells which sides are one person's paper. In doubt they stay apart, so that no value crosses between people."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import product

from netra_desktop.document.model import Page
from netra_desktop.fields.checks import agrees, value_from_zone
from netra_desktop.fields.classify import (
    Extraction,
    classify,
    extract_as,
    has_enough_fields,
    has_own_labels,
    headings_in,
)
from netra_desktop.fields.instruments import is_in_gazette
from netra_desktop.fields.kinds import Kind, ValueType
from netra_desktop.fields.labels import PlacedLine, find_label
from netra_desktop.fields.sides import SideText, assign_choices, candidate_splits, sides_of
from netra_desktop.khmer.search import fold_for_search

PLAIN = ""
"""The kind that a person gives to a paper that has no fields."""
MOST_PAGES = 4
"""The most pages that one record spans."""
IDENTITY = frozenset({"number", "name_km", "name_latin"})
SAME_FORM_SHARE = 0.75
"""The share of labels that two copies of one form have in common, allowing for some that are misread."""
FEWEST_LABELS = 4
COPY_DISTANCE = 2
"""Pages from one copy of a form to the next, in a stack that was scanned on both sides."""

Paper = list[Extraction]


class Owner(Enum):
    """Whether two sides belong to the same person."""

    SAME = auto()
    OTHER = auto()
    UNKNOWN = auto()


def _has_name_label(found: Extraction) -> bool:
    names = (rule for rule in found.kind.fields.values() if rule.type in (ValueType.KHMER_NAME, ValueType.LATIN_NAME))
    return bool(found.blanks) or any(not found.labels.isdisjoint(way.labels) for rule in names for way in rule.ways)


def _zone_votes(coded: Extraction, other: Extraction) -> dict[str, bool]:
    """Whether the other side agrees with this one's machine-readable zone, on each thing that tells people apart."""
    if coded.zone is None:
        return {}
    said = {key: value_from_zone(key, each) for key, each in other.zone.values.items()} if other.zone else {}
    said |= {key: value.text for key, value in other.values.items()}
    keys = {"number", "name_latin", "birth_date"} & said.keys() & coded.zone.values.keys()
    return {key: agrees(key, said[key], coded.zone.values[key]) for key in keys}


def compare_owners(one: Extraction, other: Extraction) -> Owner:
    if one.kind.name != other.kind.name:
        return Owner.OTHER
    both_named = _has_name_label(one) and _has_name_label(other)
    shared = {
        key: fold_for_search(value.text) == fold_for_search(twin.text)
        for key, value in one.values.items()
        # Any page may have some date on it.
        if (twin := other.values.get(key)) and (both_named or key in IDENTITY or (value.labelled and twin.labelled))
    }
    # One misread digit does not part a card's front from its back, if the name and the date of birth agree.
    votes = _zone_votes(one, other) | _zone_votes(other, one)
    if not all(shared.values()) or (votes and 2 * sum(votes.values()) <= len(votes)):
        return Owner.OTHER
    if IDENTITY & (shared.keys() | {key for key, agreed in votes.items() if agreed}):
        return Owner.SAME
    return Owner.OTHER if shared or both_named else Owner.UNKNOWN


def _compare_papers(paper: Paper, more: Paper) -> Owner:
    pages = [each.side.page for each in (*paper, *more)]
    if max(pages) - min(pages) >= MOST_PAGES:
        return Owner.OTHER
    owners = {compare_owners(*pair) for pair in product(paper, more)}
    return next(each for each in (Owner.OTHER, Owner.SAME, Owner.UNKNOWN) if each in owners)


def _are_two_papers(one: Extraction, other: Extraction) -> bool:
    """Whether two halves of a side are two papers. One may repeat its heading, as over the parents' part."""
    is_repeat = 2 * len(one.labels & other.labels) > len(one.labels | other.labels)
    return (
        all(has_enough_fields(each.kind, each.keys) for each in (one, other))
        and (is_repeat or bool(one.zone or other.zone))
        and compare_owners(one, other) is Owner.OTHER
    )


def _repeated_markers(found: Extraction, kinds: Sequence[Kind]) -> Iterator[list[PlacedLine]]:
    side, kind = found.side, found.kind
    yield (zones := [side.lines[zone.values["number"].line] for zone in side.zones])
    yield list(headings_in(side.lines, kind))
    yield from ([line for line in side.lines if find_label(line, label)] for label in kind.own_labels)
    # A card may have been copied onto one sheet with a certificate.
    for other in (each for each in kinds if zones and not each.mrz):
        yield [zones[0], *headings_in(side.lines, other)]


def _split_papers(side: SideText, kinds: Sequence[Kind]) -> Iterator[tuple[SideText, Extraction | None]]:
    """The papers on a side. One that shows a heading or zone twice may be two whose edges were not found."""
    if found := classify(side, kinds):
        for markers in (each for each in _repeated_markers(found, kinds) if len(each) > 1):
            for halves in candidate_splits(side, markers[0].box, markers[-1].box):
                first, second = (classify(half, kinds) for half in halves)
                if first and second and _are_two_papers(first, second):
                    yield from (part for half in halves for part in _split_papers(half, kinds))
                    return
        side.is_crowded |= len({zone.values["number"].text for zone in side.zones}) > 1
    yield side, found


def _sides_of(page: Page, number: int, kinds: Mapping[str, Kind]) -> Iterator[tuple[SideText, Extraction | None]]:
    """The page's sides, each with its extraction if it has a kind by itself or a person has given it one."""
    if is_in_gazette(page) and not (page.chosen_kinds or page.chosen_values):
        # Its laws speak of diplomas and certificates, and are nobody's paper.
        return
    parts = dict(part for side in sides_of(page, number) for part in _split_papers(side, list(kinds.values())))
    parts = {side: found for side, found in parts.items() if found or not side.is_turned}
    assign_choices(page, list(parts))
    for side, found in parts.items():
        # A person's values must not drop out of sight when a heading is misread.
        implied = None if found else next((each.kind for each in reversed(side.chosen_values)), None)
        if given := kinds.get(side.chosen_kind or "") or kinds.get(implied or ""):
            found = extract_as(side, given)
        if side.chosen_kind != PLAIN and (side.lines or found):
            yield side, found


def _as_same_form(side: SideText, neighbours: Sequence[Extraction]) -> Extraction | None:
    """The side as a copy of a neighbour's form, if it has the same labels. Its heading may have been misread."""
    for model in neighbours:
        if len(model.labels) >= FEWEST_LABELS:
            found = extract_as(side, model.kind)
            if len(found.labels & model.labels) >= SAME_FORM_SHARE * len(found.labels | model.labels):
                return found
    return None


class _SideGrouper:
    def __init__(self, sides: dict[SideText, Extraction | None]) -> None:
        self._sides = sides
        self.papers: dict[SideText, Paper] = {}
        self._on_page: dict[int, list[SideText]] = {}
        for side in sides:
            self._on_page.setdefault(side.page, []).append(side)

    def _near(self, side: SideText, pages: int) -> list[SideText]:
        return [each for at in range(side.page - pages, side.page + pages + 1) for each in self._on_page.get(at, ())]

    def _papers_near(self, side: SideText, pages: int) -> list[Paper]:
        return list({id(paper): paper for each in self._near(side, pages) if (paper := self.papers.get(each))}.values())

    def _join(self, paper: Paper, more: Paper) -> None:
        paper += more
        self.papers |= dict.fromkeys((each.side for each in more), paper)

    def find_copies(self) -> None:
        self._sides = {
            side: found
            or _as_same_form(side, [model for each in self._near(side, COPY_DISTANCE) if (model := self._sides[each])])
            for side, found in self._sides.items()
        }

    def join_by_evidence(self) -> None:
        for side, found in sorted(self._sides.items(), key=lambda pair: pair[1] is None):
            for paper in self._papers_near(side, MOST_PAGES - 1):
                if _compare_papers(paper, more := [found or extract_as(side, paper[0].kind)]) is Owner.SAME:
                    self._join(paper, more)
                    break
            else:
                if found:
                    self._join([], [found])

    def join_by_order(self, sides: Sequence[SideText]) -> None:
        """A side that says nothing of whose it is goes with the paper before it, unless a third lies with them."""
        latest: Paper | None = None
        for side in sides:
            own = self.papers.get(side)
            if latest and own is not latest:
                more = own or [extract_as(side, latest[0].kind)]
                competitors = (paper for each in (side, latest[-1].side) for paper in self._papers_near(each, 0))
                if (
                    all(each is latest or each is own for each in competitors)
                    and _compare_papers(latest, more) is not Owner.OTHER
                ):
                    if own or more[0].keys - {key for each in latest for key in each.keys}:
                        self._join(latest, more)
                    continue
            latest = own


def find_papers(pages: Sequence[Page], first: int, kinds: Mapping[str, Kind], *, is_short: bool) -> list[Paper]:
    """The papers in `pages`, which start at number `first`. A short document is one unless it shows otherwise."""
    sides = dict(pair for number, page in enumerate(pages, first) for pair in _sides_of(page, number, kinds))
    if is_short and sides and not any(sides.values()):
        # A kind's own labels may be shared between the front and the back.
        lines, front = [line for side in sides for line in side.lines], next(iter(sides))
        sides[front] = next((extract_as(front, kind) for kind in kinds.values() if has_own_labels(lines, kind)), None)
    grouper = _SideGrouper(sides)
    grouper.find_copies()
    grouper.join_by_evidence()
    grouper.join_by_order(list(sides))
    if is_short:
        grouper.join_by_order(list(reversed(sides)))
    order = {side: index for index, side in enumerate(sides)}
    papers = {id(paper): paper for side in sides if (paper := grouper.papers.get(side))}
    return [sorted(paper, key=lambda each: order[each.side]) for paper in papers.values()]
