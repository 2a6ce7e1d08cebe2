"""A new kind, from the labels and values that a clerk points at on one example."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from netra_desktop.document.model import Line, Page
from netra_desktop.fields.dates import find_dates
from netra_desktop.fields.kinds import FieldRule, Kind, ValueType, Way, key_for
from netra_desktop.fields.labels import SEPARATORS
from netra_desktop.fields.places import MENTIONS_PLACE
from netra_desktop.khmer.script import latin_digits

_LABEL_END = re.compile("[:៖]|ៈ(?= )")


class ExampleField(NamedTuple):
    """A field that the clerk pointed at."""

    name: str
    label: str
    type: ValueType
    below: bool


def label_and_value(label_line: Line, value_line: Line) -> tuple[str, str]:
    """A first guess at the two texts, for the clerk to correct."""
    if label_line.id != value_line.id:
        return label_line.text.strip(SEPARATORS), value_line.text
    label, value, *_ = [*_LABEL_END.split(label_line.text, 1), ""]
    if not value:
        label, _, value = label.partition(" ")
    return label.strip(SEPARATORS), value.strip()


def guess_type(value: str) -> ValueType:
    if any(find_dates(value)):
        return ValueType.DATE
    if re.fullmatch("[A-Z0-9/-]*[0-9]", latin_digits(value)):
        return ValueType.NUMBER
    return ValueType.PLACE if MENTIONS_PLACE.match(value) else ValueType.TEXT


def stands_below(page: Page, label_line: Line, value_line: Line) -> bool:
    return not page.sheet.box(label_line.quad).is_level_with(page.sheet.box(value_line.quad))


def define_kind(title: str, heading: str, fields: Sequence[ExampleField], example: Page) -> Kind:
    rules = {key_for(each.name): FieldRule(each.type, [Way([each.label], below=each.below)]) for each in fields}
    labels = [each.label for each in fields]
    # The example's other labels end the values that share their lines. Its values are personal, and are not kept.
    others = (part.split()[-1:] for line in example.lines for part in _LABEL_END.split(line.text)[:-1])
    other_labels = sorted(
        {
            word
            for words in others
            for word in words
            if not any(word in label for label in labels) and not re.search(r"\d", word)
        }
    )
    return Kind(
        key_for(title), title, [heading] if heading else [], rules, labels if len(labels) > 1 else [], other_labels
    )
