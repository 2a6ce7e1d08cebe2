"""What kind of paper one side is, and the values that it holds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Objection
from netra_desktop.fields.blanks import FoundBlank, find_blanks
from netra_desktop.fields.by_layout import fit_by_layout
from netra_desktop.fields.decoding import decode, with_listed_place
from netra_desktop.fields.form import Form
from netra_desktop.fields.kinds import FieldRule, Kind, ValueType
from netra_desktop.fields.labels import PlacedLine, Segment, find_label
from netra_desktop.fields.mrz import Zone
from netra_desktop.fields.sides import SideText
from netra_desktop.fields.templates import Fit, best_fit
from netra_desktop.fields.values import Value

MOST_LINES = 400
"""No certificate has more on one side, and the search for values slows with their square."""
LEAST_FIELDS = 3
CLEARLY_BETTER = 0.2
TICK_INK = range(12, 75)
"""Percent of a box. Less may be dirt or a neighbour's stroke, and more a tick that was scribbled out."""
FITTED = 1000
"""What a form that fits a template is worth: more than any number of headings and labels."""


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
    blanks: Mapping[str, FoundBlank] = field(default_factory=dict)
    """Where each value belongs, if the side is a form that fits one of the kind's templates."""

    @property
    def is_handwritten(self) -> bool:
        """A neat hand passes for print, so one blank in handwriting makes them all suspect."""
        return any(each.source.line.style.handwritten for blank in self.blanks.values() for each in blank.segments)

    @property
    def keys(self) -> set[str]:
        """The keys of the fields that it gives."""
        coded = self.kind.fields.keys() & self.zone.values.keys() if self.zone else set()
        return self.values.keys() | self.blanks.keys() | coded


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


def _by_labels(side: SideText, kind: Kind) -> Extraction:
    lines = side.lines[:MOST_LINES]
    form, values = Form(lines, kind), {}
    taken: list[Segment] = []
    for key, rule in kind.fields.items():
        if value := form.value(rule, taken):
            values[key] = with_listed_place(value) if rule.type is ValueType.PLACE else value
            taken += value.segments
    labels = frozenset(label for segment in form.segments for label in segment.labels)
    return Extraction(side, kind, values, labels, next(iter(zones_of(side, kind)), None), any(headings_in(lines, kind)))


def _value_in(blank: FoundBlank, rule: FieldRule) -> Value | None:
    if blank.tick_ink is None:
        return decode(blank.segments, rule)
    is_plain = blank.tick_ink == 0 or blank.tick_ink in TICK_INK
    objections = () if is_plain else (Objection("The mark in the box is unclear."),)
    return Value("yes" if blank.tick_ink >= TICK_INK.start / 2 else "no", (), objections=objections)


def _extract(side: SideText, kind: Kind, fit: Fit | None) -> Extraction:
    found = _by_labels(side, kind)
    if fit is None:
        return found
    blanks = find_blanks(fit, side, kind)
    values = {key: value for key, value in found.values.items() if key not in kind.blank_keys}
    values |= {key: value for key, blank in blanks.items() if (value := _value_in(blank, kind.fields[key]))}
    fitted = replace(found, values=values, blanks=blanks)
    # Another design of the same paper has much the same labels, and where it is typed they lead to its values.
    is_other_design = not fitted.is_handwritten and _well_formed(found) > _well_formed(fitted) + 1
    return found if is_other_design else fitted


def _well_formed(found: Extraction) -> int:
    return sum(value.exact for key, value in found.values.items() if found.kind.fields[key].ways)


def _has_other_heading(fit: Fit, lines: Sequence[PlacedLine], kind: Kind) -> bool:
    """Whether a line that was plainly read stands in the heading's place, and names some other paper."""
    places = [fit.locate([Box(*each.box).centre])[0] for each in fit.template.labels if each.text in kind.headings]
    titles = (each for each in lines if not each.line.doubtful and any(each.box.holds((x, y)) for x, y in places))
    return any(not any(find_label(title, heading) for heading in kind.headings) for title in titles)


def _fit(side: SideText, kind: Kind, *, is_named: bool) -> Fit | None:
    lines = side.lines[:MOST_LINES]
    fit = best_fit(lines, kind.templates) or fit_by_layout(lines, side.cells, kind.templates, is_named=is_named)
    return fit if fit and (is_named or not _has_other_heading(fit, lines, kind)) else None


def extract_as(side: SideText, kind: Kind) -> Extraction:
    is_named = side.chosen_kind == kind.name or any(headings_in(side.lines, kind))
    return _extract(side, kind, _fit(side, kind, is_named=is_named))


def classify(side: SideText, kinds: Sequence[Kind]) -> Extraction | None:
    """The side read as the kind that fits best, of those whose heading, labels or zone it shows."""
    best, most = None, (False, 0.0)
    for kind in kinds if len(side.lines) <= MOST_LINES else ():
        signs = any(headings_in(side.lines, kind)), has_own_labels(side.lines, kind)
        markers = signs.count(True) + (2 if zones_of(side, kind) else 0)
        fit = _fit(side, kind, is_named=any(signs))
        if markers or fit:
            found = _extract(side, kind, fit)
            worth = FITTED + fit.share if fit and found.blanks else 3 * markers + len(found.keys)
            if (rank := (has_enough_fields(kind, found.keys), worth)) > most:
                # Of two kinds that fit about as well, the clerk's own comes first and wins.
                best, most = found, (rank[0], worth + CLEARLY_BETTER)
    return best
