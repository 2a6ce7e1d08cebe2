"""Picks a value of each type out of a stretch of a line."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from netra_desktop.fields.dates import find_dates
from netra_desktop.fields.kinds import FieldRule, ValueType
from netra_desktop.fields.labels import Stretch
from netra_desktop.khmer.script import latin_digits

SEXES = {"ប្រុស": "M", "ស្រី": "F", "male": "M", "female": "F", "m": "M", "f": "F", "ប": "M", "ស": "F"}


class Value(NamedTuple):
    text: str
    stretches: tuple[Stretch, ...]
    exact: bool = True
    labelled: bool = True


def _first_match(stretch: Stretch, pattern: str, text: str | None = None) -> Value | None:
    match = re.search(pattern, stretch.text if text is None else text)
    return Value(match[0], (stretch.part(*match.span()),)) if match else None


def _text(stretch: Stretch, rule: FieldRule) -> Value | None:
    return Value(stretch.text, (stretch,)) if any(map(str.isalnum, stretch.text)) else None


def _number(stretch: Stretch, rule: FieldRule) -> Value | None:
    pattern = rule.pattern or "[A-Z0-9/-]*[0-9]"
    return _first_match(stretch, f"(?<![A-Z0-9])(?:{pattern})(?![0-9])", latin_digits(stretch.text))


def _date(stretch: Stretch, rule: FieldRule) -> Value | None:
    found = next(find_dates(stretch.text), None)
    return found and Value(found.iso, (stretch.part(found.start, found.end),), found.exact)


def _sex(stretch: Stretch, rule: FieldRule) -> Value | None:
    found = _first_match(stretch, "^(?:ប្រុស|ស្រី)|(?<![^ /])(?i:female|male|[mfបស])(?![^ /])")
    return found and found._replace(text=SEXES[found.text.lower()])


def _khmer_name(stretch: Stretch, rule: FieldRule) -> Value | None:
    found = _first_match(stretch, "[ក-ឳ][ក-៓]*(?: [ក-៓]+)*")
    if found is None or any(map(str.isdigit, stretch.text)):
        return None
    return found._replace(exact=found.text.count(" ") < 4 and len(found.text) < 40)


def _latin_name(stretch: Stretch, rule: FieldRule) -> Value | None:
    found = _first_match(stretch, r"\b[A-Z][A-Za-z'-]+(?: [A-Z][A-Za-z'-]*)*\b")
    if found is None or "<" in stretch.text:
        return None
    # Latin letters or digits left over mean that part of the name was misread.
    return found._replace(exact=not re.search("[A-Za-z0-9]", stretch.text.replace(found.text, "", 1)))


_READERS: Mapping[ValueType, Callable[[Stretch, FieldRule], Value | None]] = {
    ValueType.TEXT: _text,
    ValueType.PLACE: _text,
    ValueType.NUMBER: _number,
    ValueType.DATE: _date,
    ValueType.SEX: _sex,
    ValueType.KHMER_NAME: _khmer_name,
    ValueType.LATIN_NAME: _latin_name,
}


def read_value(stretch: Stretch, rule: FieldRule) -> Value | None:
    return _READERS[rule.type](stretch, rule)
