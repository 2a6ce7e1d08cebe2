"""What kind of paper one side is, and the values that it holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from netra_desktop.fields.form import Form
from netra_desktop.fields.kinds import Kind
from netra_desktop.fields.labels import PlacedLine, Segment, find_label
from netra_desktop.fields.mrz import Zone
from netra_desktop.fields.sides import SideText
from netra_desktop.fields.values import Value

MOST_LINES = 400
"""No certificate has more on one side, and the search for values slows with their square."""
LEAST_FIELDS = 3


@dataclass(frozen=True, eq=False)
class Extraction:
    """What was found on one side, read as one kind."""

    side: SideText
    kind: Kind
    values: dict[str, Value]
    labels: frozenset[str]
    """The labels that are printed, whether or not their values could be read."""
    zone: Zone | None
    has_heading: bool

    @property
    def keys(self) -> set[str]:
        """The keys of the fields that it gives."""
        return self.values.keys() | (self.kind.fields.keys() & self.zone.values.keys() if self.zone else set())


def has_enough_fields(kind: Kind, keys: set[str]) -> bool:
    return len(keys) >= min(LEAST_FIELDS, len(kind.fields))


def headings_in(lines: Sequence[PlacedLine], kind: Kind) -> Iterator[PlacedLine]:
    """Short lines that start with the kind's name. A law or a letter only mentions it."""
    for line in lines:
        text = line.line.text
        if len(text) < 80 and any(
            start <= 2 and not re.search("[0-9០-៩:៖។]", text[end:])
            for heading in kind.headings
            for start, end, _ in find_label(line, heading)[:1]
        ):
            yield line


def has_own_labels(lines: Sequence[PlacedLine], kind: Kind) -> bool:
    return bool(kind.own_labels) and all(any(find_label(line, each) for line in lines) for each in kind.own_labels)


def zones_of(side: SideText, kind: Kind) -> list[Zone]:
    return [zone for zone in side.zones if kind.mrz and zone.start.startswith(kind.mrz)]


def extract_as(side: SideText, kind: Kind) -> Extraction:
    lines = side.lines[:MOST_LINES]
    form, values = Form(lines, kind), {}
    taken: list[Segment] = []
    for key, rule in kind.fields.items():
        if value := form.value(rule, taken):
            values[key] = value
            taken += value.segments
    labels = frozenset(label for segment in form.segments for label in segment.labels)
    return Extraction(side, kind, values, labels, next(iter(zones_of(side, kind)), None), any(headings_in(lines, kind)))


def classify(side: SideText, kinds: Sequence[Kind]) -> Extraction | None:
    """The side read as the kind that fits best, of those whose heading, labels or zone it shows."""
    best, most = None, (False, 0)
    for kind in kinds if len(side.lines) <= MOST_LINES else ():
        markers = 2 * bool(zones_of(side, kind)) + any(headings_in(side.lines, kind)) + has_own_labels(side.lines, kind)
        if markers:
            found = extract_as(side, kind)
            if (fit := (has_enough_fields(kind, found.keys), 3 * markers + len(found.keys))) > most:
                best, most = found, fit
    return best
