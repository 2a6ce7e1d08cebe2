"""Tells what kind a document is, and fills its fields."""

import re
from collections.abc import Sequence
from dataclasses import replace

from netra_desktop.document.model import DOUBTFUL_PERCENT, Choices, Document, Field, Objection
from netra_desktop.fields.checks import cross_check, value_from_zone
from netra_desktop.fields.form import Form
from netra_desktop.fields.kinds import Kind, load_kinds
from netra_desktop.fields.labels import PlacedLine, Stretch, find_label, place_lines
from netra_desktop.fields.mrz import Zone, find_zone
from netra_desktop.fields.values import Value

PLAIN = ""
"""The kind that a person gives to a document that has no fields."""
MOST_PAGES = 4
MOST_LINES = 400
LEAST_FIELDS = 3


def _has_heading(lines: Sequence[PlacedLine], kind: Kind) -> bool:
    """A short line that starts with the kind's name. A law or a letter only mentions it."""
    for line in lines:
        text = line.line.text
        for heading in kind.headings if len(text) < 80 else ():
            for start, end, _ in find_label(line, heading)[:1]:
                if start <= 2 and not re.search("[0-9០-៩:៖។]", text[end:]):
                    return True
    return False


def _is_faint(stretch: Stretch) -> bool:
    line = stretch.source.line
    if line.check or line.person_text is not None:
        return False
    return (
        min(line.reading.confidences[stretch.start : stretch.end], default=0 if line.doubtful else 100)
        < DOUBTFUL_PERCENT
    )


def _field(value: Value) -> Field:
    objections = [Objection("Some of it is hard to read.")] if any(map(_is_faint, value.stretches)) else []
    if not value.exact:
        objections.append(Objection("It is not printed in the usual way."))
    lines = dict.fromkeys((each.source.page, each.source.line.id) for each in value.stretches)
    return Field(value.text, " ".join(each.text for each in value.stretches), tuple(lines), tuple(objections))


def _fields_of(form: Form, kind: Kind, lines: Sequence[PlacedLine], zone: Zone | None) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    taken: list[Stretch] = []
    for key, rule in kind.fields.items():
        if value := form.value(rule, taken):
            fields[key] = _field(value)
            taken += value.stretches
        elif zone and key in zone.values:
            source = lines[zone.values[key].line]
            objection = Objection("It was found only in the machine-readable zone.")
            fields[key] = Field(
                value_from_zone(key, zone.values[key]), "", ((source.page, source.line.id),), (objection,)
            )
        else:
            fields[key] = Field(None, objections=(Objection("It was not found."),))
    return fields


def _zone_of(kind: Kind, zone: Zone | None) -> Zone | None:
    return zone if zone and kind.mrz and zone.start.startswith(kind.mrz) else None


def _recognise(
    lines: Sequence[PlacedLine], kinds: Sequence[Kind], zone: Zone | None, *, given: bool
) -> tuple[Kind, dict[str, Field]] | None:
    best, most = None, 0
    for kind in kinds:
        own_zone = _zone_of(kind, zone)
        has_own_labels = kind.own_labels and all(
            any(find_label(line, each) for line in lines) for each in kind.own_labels
        )
        signs = 2 * bool(own_zone) + _has_heading(lines, kind) + bool(has_own_labels) + given
        if not signs:
            continue
        fields = _fields_of(Form(lines, kind), kind, lines, own_zone)
        found = sum(field.value is not None for field in fields.values())
        if (given or found >= min(LEAST_FIELDS, len(fields))) and 3 * signs + found > most:
            best, most = (kind, fields), 3 * signs + found
    return best


def with_fields(document: Document, choices: Choices | None = None) -> Document:
    choices = choices or Choices()
    kinds, plain = load_kinds(), replace(document, kind=None, fields={})
    is_long = len(document.pages) > MOST_PAGES or sum(len(page.lines) for page in document.pages) > MOST_LINES
    if choices.kind == PLAIN or (is_long and choices.kind not in kinds):
        return plain
    lines = place_lines(document.pages[:MOST_PAGES])
    zone = find_zone([each.line.text for each in lines])
    given = [kind for kind in kinds.values() if kind.name == choices.kind]
    found = _recognise(lines, given or list(kinds.values()), zone, given=bool(given))
    if found is None:
        return plain
    kind, fields = found
    for key, own in choices.fields.items():
        if key in fields:
            fields[key] = replace(fields[key], value=own.value, objections=(), check=own.check, typed=own.typed)
    return replace(document, kind=kind.name, fields=cross_check(kind, fields, _zone_of(kind, zone)))
