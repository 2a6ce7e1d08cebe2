"""Picks a value of each type out of a segment of a line."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from netra_desktop.document.model import Objection
from netra_desktop.fields.dates import find_dates
from netra_desktop.fields.kinds import FieldRule, ValueType
from netra_desktop.fields.labels import Segment
from netra_desktop.khmer.script import latin_digits

SEXES = {"ប្រុស": "M", "ស្រី": "F", "male": "M", "female": "F", "m": "M", "f": "F", "ប": "M", "ស": "F"}
TICKS = {"yes": "yes", "y": "yes", "1": "yes", "បាទ": "yes", "ចាស": "yes", "no": "no", "n": "no", "0": "no", "ទេ": "no"}
_AMOUNT = re.compile(
    "(?P<whole>[1-9][0-9]{0,2}(?P<group>[ .,])[0-9]{3}(?:(?P=group)[0-9]{3})*|[0-9]+)"
    "(?:(?P<point>[.,])(?P<part>[0-9]{1,2}))?"
)
# What follows a match when the value goes on past it, so that the match is only part of it.
_MORE_NUMBER = re.compile("[^/-]?[0-9]|[A-Za-z]")
_MORE_AMOUNT = re.compile("[.,]?[^ ][0-9]| ?(?:រយ|ពាន់|ម៉ឺន|សែន|លាន|(?i:hundred|thousand|million|billion))")
_MORE_NAME = re.compile(" ?[-.?A-Za-z] ?[ក-ឳ]")


class Value(NamedTuple):
    """A field's text, and the segments that it was read from."""

    text: str
    segments: tuple[Segment, ...]
    exact: bool = True
    labelled: bool = True
    objections: tuple[Objection, ...] = ()
    confirmed_by: str = ""
    """Other evidence that outweighs any doubt about its letters."""


def plain_amount(text: str) -> str | None:
    """Without the marks between thousands, and with a decimal point. None if its digits are grouped wrongly."""
    match = _AMOUNT.fullmatch(re.sub(" ?([.,]) ?", r"\1", latin_digits(text).strip()))
    if match is None or (match["group"] and match["group"] == match["point"]):
        return None
    return re.sub("[^0-9]", "", match["whole"]) + (f".{match['part']}" if match["part"] else "")


def _first_match(
    segment: Segment, pattern: str, text: str | None = None, more: re.Pattern[str] | None = None
) -> Value | None:
    match = re.search(pattern, segment.text if text is None else text)
    if match is None:
        return None
    return Value(match[0], (segment.part(*match.span()),), exact=not (more and more.match(match.string, match.end())))


def _text(segment: Segment, rule: FieldRule) -> Value | None:
    return Value(segment.text, (segment,)) if any(map(str.isalnum, segment.text)) else None


def _number(segment: Segment, rule: FieldRule) -> Value | None:
    pattern = rule.pattern or "[A-Z0-9/-]*[0-9]"
    return _first_match(segment, f"(?<![A-Z0-9])(?:{pattern})(?![0-9])", latin_digits(segment.text), _MORE_NUMBER)


def _amount(segment: Segment, rule: FieldRule) -> Value | None:
    found = _first_match(segment, "[0-9]+(?:(?: ?[.,] ?| )[0-9]+)*", latin_digits(segment.text), _MORE_AMOUNT)
    if found is None:
        return None
    plain = plain_amount(found.text)
    return found._replace(text=plain or found.text, exact=found.exact and bool(plain))


def _date(segment: Segment, rule: FieldRule) -> Value | None:
    found = next(find_dates(segment.text), None)
    return found and Value(found.iso, (segment.part(found.start, found.end),), found.exact)


def _sex(segment: Segment, rule: FieldRule) -> Value | None:
    found = _first_match(segment, "^(?:ប្រុស|ស្រី)|(?<![^ /])(?i:female|male|[mfបស])(?![^ /])")
    return found and found._replace(text=SEXES[found.text.lower()])


def _khmer_name(segment: Segment, rule: FieldRule) -> Value | None:
    found = _first_match(segment, "[ក-ឳ][ក-៓]*(?: [ក-៓]+)*", more=_MORE_NAME)
    if found is None or any(map(str.isdigit, segment.text)):
        return None
    return found._replace(exact=found.exact and found.text.count(" ") < 4 and len(found.text) < 40)


def _latin_name(segment: Segment, rule: FieldRule) -> Value | None:
    found = _first_match(segment, r"\b[A-Z][A-Za-z'-]+(?: [A-Z][A-Za-z'-]*)*\b")
    if found is None or "<" in segment.text:
        return None
    # Latin letters or digits left over mean that part of the name was misread.
    return found._replace(exact=not re.search("[A-Za-z0-9]", segment.text.replace(found.text, "", 1)))


_READERS: Mapping[ValueType, Callable[[Segment, FieldRule], Value | None]] = {
    ValueType.TEXT: _text,
    ValueType.PLACE: _text,
    ValueType.NATIONALITY: _text,
    ValueType.AMOUNT: _amount,
    ValueType.TICK: lambda *_: None,
    ValueType.NUMBER: _number,
    ValueType.DATE: _date,
    ValueType.SEX: _sex,
    ValueType.KHMER_NAME: _khmer_name,
    ValueType.LATIN_NAME: _latin_name,
}


def read_value(segment: Segment, rule: FieldRule) -> Value | None:
    return _READERS[rule.type](segment, rule)
