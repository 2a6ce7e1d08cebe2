"""A document's records: one for each person's paper, with its fields filled."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, starmap

from netra_desktop.document.geometry import Box, centre_of
from netra_desktop.document.model import (
    DOUBTFUL_PERCENT,
    Anchor,
    ChosenKind,
    Document,
    Field,
    Objection,
    Page,
    Proofing,
    Record,
    Side,
)
from netra_desktop.fields.checks import cross_check, value_from_zone
from netra_desktop.fields.choices import with_choice
from netra_desktop.fields.classify import Extraction, has_enough_fields
from netra_desktop.fields.kinds import Kind, load_kinds
from netra_desktop.fields.labels import Segment
from netra_desktop.fields.laws import LAW, find_laws
from netra_desktop.fields.mrz import Zone
from netra_desktop.fields.people import COPY_DISTANCE, MOST_PAGES, Owner, Paper, compare_owners, find_papers
from netra_desktop.fields.sides import SideText
from netra_desktop.fields.values import Value


def _is_handwritten(segment: Segment, found: Extraction) -> bool:
    line = segment.source.line
    return not (line.check or line.person_text is not None) and (line.style.handwritten or found.is_handwritten)


def _field(side: SideText, text: str | None, segments: Sequence[Segment], box: Box | None = None) -> Field:
    quad = side.sheet.source((box or Box.union(each.box for each in segments)).quad)
    lines = dict.fromkeys((side.page, each.source.line.id) for each in segments)
    printed, anchor = " ".join(each.text for each in segments), Anchor(side.page, centre_of(quad))
    return Field(text, printed, tuple(lines), quad=quad, anchor=anchor)


def _value_objections(value: Value, found: Extraction) -> Iterator[Objection]:
    yield from value.objections
    if not value.exact:
        yield Objection("It is not printed in the usual way.")
    if value.confirmed_by:
        return
    if any(min(each.confidences, default=100) < DOUBTFUL_PERCENT for each in value.segments):
        yield Objection("Some of it is hard to read.")
    elif any(_is_handwritten(each, found) for each in value.segments):
        yield Objection("It is written by hand.")


def _printed_field(found: Extraction, key: str, *, is_owner_uncertain: bool) -> Field:
    value, blank = found.values.get(key), found.blanks.get(key)
    objections = list(_value_objections(value, found)) if value else []
    if blank and blank.has_unread_ink:
        objections.append(Objection("Some of it could not be read."))
    elif value is None and not found.kind.fields[key].optional:
        objections.append(Objection("Nothing was found in its place."))
    if blank and not blank.is_sure:
        objections.append(Objection("Its place on the form is uncertain."))
    if is_owner_uncertain:
        objections.append(Objection("Make sure that it is this person's, and not from another paper."))
    field = _field(found.side, value.text if value else None, value.segments if value else (), blank and blank.box)
    confirmed_by = value.confirmed_by if value and not objections else ""
    return replace(field, objections=tuple(objections), confirmed_by=confirmed_by)


def _mrz_field(found: Extraction, key: str) -> Field | None:
    if found.zone is None or key not in found.zone.values:
        return None
    line = found.side.lines[found.zone.values[key].line]
    field = _field(found.side, value_from_zone(key, found.zone.values[key]), [Segment(line, 0, len(line.line.text))])
    return replace(field, printed="", objections=(Objection("It was found only in the machine-readable zone."),))


def _with_line_doubts(field: Field, sides: Sequence[SideText]) -> Field:
    """Adds the objections that its lines raise, which stand whatever else agrees with the value."""
    lines = [each.line for side in sides for each in side.lines if (side.page, each.line.id) in field.lines]
    objections = list(field.objections)
    if any(line.half_typed for line in lines):
        objections.append(Objection("It was typed, but not accepted."))
    if any(line.style.struck_out and line.check is None for line in lines):
        objections.append(Objection("It is struck out."))
    return replace(field, objections=tuple(objections))


def _checked(
    kind: Kind, read: Mapping[str, Field], sides: Sequence[SideText], zone: Zone | None, *, is_alone: bool
) -> dict[str, Field]:
    """The fields with a person's values in their places, and every objection."""
    chosen = {key: with_choice(key, field, sides, is_alone=is_alone) for key, field in read.items()}
    checked = cross_check(kind, {key: field for key, (field, _) in chosen.items()}, zone)
    return {
        key: _with_line_doubts(replace(field, objections=(*chosen[key][1], *field.objections)), sides)
        for key, field in checked.items()
    }


def _record(paper: Paper, *, is_alone: bool) -> Record | None:
    main, sides = max(paper, key=lambda each: len(each.blanks or each.values)), [each.side for each in paper]
    proven = [main, *(each for each in paper if each is not main and compare_owners(main, each) is Owner.SAME)]
    ranked = [*proven, *(each for each in paper if each not in proven)]
    keys = {key for each in (ranked if is_alone else proven) for key in each.keys}
    if not has_enough_fields(main.kind, keys) and not any(side.chosen_kind or side.chosen_values for side in sides):
        return None

    def is_owner_uncertain(found: Extraction, key: str) -> bool:
        if found in proven:
            return found.side.is_crowded
        repeats_main = bool(found.labels & main.labels) or (found.has_heading and main.has_heading)
        return not is_alone or repeats_main or (key in found.values and not found.values[key].labelled)

    def read(key: str) -> Field:
        printed = (
            _printed_field(each, key, is_owner_uncertain=is_owner_uncertain(each, key))
            for each in ranked
            if key in each.values or key in each.blanks
        )
        coded = (field for each in ranked if (field := _mrz_field(each, key)))
        # A form that fits its template lacks a field that only another printing has.
        objections = () if main.blanks and key in main.kind.blank_keys else (Objection("It was not found."),)
        missing = Field(None, objections=objections, anchor=main.side.side.anchor)
        return next(printed, None) or next(coded, missing)

    sought = {key for key, rule in main.kind.fields.items() if not rule.template_only}
    wanted = sought | keys | {each.key for side in sides for each in side.chosen_values}
    zone = next((each.zone for each in ranked if each.zone), None)
    # A form is keyed in from top to bottom.
    found = {key: read(key) for key in dict.fromkeys((*main.blanks, *main.kind.fields)) if key in wanted}
    fields = _checked(main.kind, found, sides, zone, is_alone=is_alone)
    proofing = Proofing.FIELDS if main.blanks and len(paper) == 1 else Proofing.LINES_AND_FIELDS
    return Record(main.kind.name, fields, tuple(side.side for side in sides), proofing)


def _law_record(title: Anchor, parts: Sequence[Extraction]) -> Record:
    kind, sides = parts[0].kind, [each.side for each in parts]

    def read(key: str) -> Field:
        found = (_printed_field(each, key, is_owner_uncertain=False) for each in parts if key in each.values)
        # The page with its date may also begin the next law, so a person's values are kept at its title.
        return replace(next(found, Field(None, objections=(Objection("It was not found."),))), anchor=title)

    fields = _checked(kind, {key: read(key) for key in kind.fields}, sides, None, is_alone=True)
    closing = [sides[-1].side] if len(sides) > 1 else []
    return Record(kind.name, fields, (Side(title, sides[0].quad), *closing), Proofing.LINES)


def find_records(
    pages: Sequence[Page],
    first: int = 0,
    page_count: int | None = None,
    following: Callable[[], Iterable[Page]] = tuple,
) -> list[Record]:
    """The records in `pages`, which start at number `first` of a document of `page_count`.

    A law may be dated far from its title, in the pages `following` these.
    """
    is_short, kinds = (page_count or len(pages)) <= MOST_PAGES, load_kinds()
    law = kinds.pop(LAW)
    papers = find_papers(pages, first, kinds, is_short=is_short)
    records = [record for paper in papers if (record := _record(paper, is_alone=is_short and len(papers) == 1))]
    taken = {side.anchor.page for record in records for side in record.sides}
    for at in (each for each in range(len(pages)) if first + each not in taken):
        records += starmap(_law_record, find_laws(pages[at], chain(pages[at + 1 :], following()), first + at, law))
    return sorted(records, key=lambda record: record.page)


def try_kind(kind: Kind, example: Page, others: Iterable[Page]) -> list[Record | None]:
    """What a kind that is not saved yet would give on its example, and on each other page that it would claim."""
    kinds = {kind.name: kind} | {name: each for name, each in load_kinds().items() if name not in (kind.name, LAW)}
    pages = [replace(example, chosen_kinds=(ChosenKind(None, kind.name),)), *others]

    def record_of(page: Page) -> Record | None:
        papers = find_papers([replace(page, chosen_values=())], 0, kinds, is_short=True)
        own = [paper for paper in papers if paper[0].kind is kind]
        return _record(max(own, key=lambda paper: len(paper[0].keys)), is_alone=True) if own else None

    return list(map(record_of, pages))


def affected_pages(changed: range, page_count: int) -> tuple[range, range]:
    """The pages where a record may start that depends on `changed`, and the pages needed to find those records."""

    def widened(pages: range, before: int, after: int) -> range:
        return range(max(pages.start - before, 0), min(pages.stop + after, page_count))

    farthest = MOST_PAGES - 1 + COPY_DISTANCE
    affected = widened(changed, farthest, MOST_PAGES - 1)
    return affected, widened(affected, farthest, farthest)


def with_fields(document: Document) -> Document:
    return replace(document, records=tuple(find_records(document.pages)))
