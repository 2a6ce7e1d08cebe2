"""A document's records: one for each person's paper, with its fields filled."""

from collections.abc import Sequence
from dataclasses import replace

from netra_desktop.document.geometry import Box, centre_of
from netra_desktop.document.model import DOUBTFUL_PERCENT, Anchor, Document, Field, Objection, Page, Record
from netra_desktop.fields.checks import cross_check, value_from_zone
from netra_desktop.fields.choices import with_choice
from netra_desktop.fields.classify import Extraction, has_enough_fields
from netra_desktop.fields.kinds import load_kinds
from netra_desktop.fields.labels import Segment
from netra_desktop.fields.people import COPY_DISTANCE, MOST_PAGES, Owner, Paper, compare_owners, find_papers
from netra_desktop.fields.sides import SideText


def _has_low_confidence(segment: Segment) -> bool:
    line = segment.source.line
    if line.check or line.person_text is not None:
        return False
    return (
        min(line.reading.confidences[segment.start : segment.end], default=0 if line.doubtful else 100)
        < DOUBTFUL_PERCENT
    )


def _field(side: SideText, text: str, segments: Sequence[Segment], objections: Sequence[Objection]) -> Field:
    quad = side.sheet.source(Box.union(each.box for each in segments).quad)
    lines = dict.fromkeys((side.page, each.source.line.id) for each in segments)
    printed, anchor = " ".join(each.text for each in segments), Anchor(side.page, centre_of(quad))
    return Field(text, printed, tuple(lines), tuple(objections), quad=quad, anchor=anchor)


def _printed_field(found: Extraction, key: str, *, is_owner_uncertain: bool) -> Field:
    value = found.values[key]
    objections = [Objection("Some of it is hard to read.")] if any(map(_has_low_confidence, value.segments)) else []
    if not value.exact:
        objections.append(Objection("It is not printed in the usual way."))
    if is_owner_uncertain:
        objections.append(Objection("Make sure that it is this person's, and not from another paper."))
    return _field(found.side, value.text, value.segments, objections)


def _mrz_field(found: Extraction, key: str) -> Field | None:
    if found.zone is None or key not in found.zone.values:
        return None
    line = found.side.lines[found.zone.values[key].line]
    segment, objection = (
        Segment(line, 0, len(line.line.text)),
        Objection("It was found only in the machine-readable zone."),
    )
    return replace(_field(found.side, value_from_zone(key, found.zone.values[key]), [segment], [objection]), printed="")


def _with_line_doubts(field: Field, sides: Sequence[SideText]) -> Field:
    """Adds the objections that its lines raise, which stand whatever else agrees with the value."""
    lines = [each.line for side in sides for each in side.lines if (side.page, each.line.id) in field.lines]
    objections = list(field.objections)
    if any(line.half_typed for line in lines):
        objections.append(Objection("It was typed, but not accepted."))
    if any(line.style.struck_out and line.check is None for line in lines):
        objections.append(Objection("It is struck out."))
    return replace(field, objections=tuple(objections))


def _record(paper: Paper, *, is_alone: bool) -> Record | None:
    main, sides = max(paper, key=lambda each: len(each.values)), [each.side for each in paper]
    proven = [main, *(each for each in paper if each is not main and compare_owners(main, each) is Owner.SAME)]
    ranked = [*proven, *(each for each in paper if each not in proven)]
    keys = {key for each in (ranked if is_alone else proven) for key in each.keys}
    if not has_enough_fields(main.kind, keys) and not any(side.chosen_kind or side.chosen_values for side in sides):
        return None

    def is_owner_uncertain(found: Extraction, key: str) -> bool:
        if found in proven:
            return found.side.is_crowded
        repeats_main = bool(found.labels & main.labels) or (found.has_heading and main.has_heading)
        return not is_alone or repeats_main or not found.values[key].labelled

    def read(key: str) -> Field:
        printed = (
            _printed_field(each, key, is_owner_uncertain=is_owner_uncertain(each, key))
            for each in ranked
            if key in each.values
        )
        coded = (field for each in ranked if (field := _mrz_field(each, key)))
        missing = Field(None, objections=(Objection("It was not found."),), anchor=main.side.side.anchor)
        return next(printed, None) or next(coded, missing)

    chosen = {key: with_choice(key, read(key), sides, is_alone=is_alone) for key in main.kind.fields}
    zone = next((each.zone for each in ranked if each.zone), None)
    checked = cross_check(main.kind, {key: field for key, (field, _) in chosen.items()}, zone)
    fields = {
        key: _with_line_doubts(replace(field, objections=(*chosen[key][1], *field.objections)), sides)
        for key, field in checked.items()
    }
    return Record(main.kind.name, fields, tuple(side.side for side in sides))


def find_records(pages: Sequence[Page], first: int = 0, page_count: int | None = None) -> list[Record]:
    """The records in `pages`, which start at number `first` of a document of `page_count`."""
    is_short = (page_count or len(pages)) <= MOST_PAGES
    papers = find_papers(pages, first, load_kinds(), is_short=is_short)
    return [record for paper in papers if (record := _record(paper, is_alone=is_short and len(papers) == 1))]


def affected_pages(changed: range, page_count: int) -> tuple[range, range]:
    """The pages where a record may start that depends on `changed`, and the pages needed to find those records."""

    def widened(pages: range, before: int, after: int) -> range:
        return range(max(pages.start - before, 0), min(pages.stop + after, page_count))

    farthest = MOST_PAGES - 1 + COPY_DISTANCE
    affected = widened(changed, farthest, MOST_PAGES - 1)
    return affected, widened(affected, farthest, farthest)


def with_fields(document: Document) -> Document:
    return replace(document, records=tuple(find_records(document.pages)))
