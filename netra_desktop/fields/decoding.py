"""From what was read in a form's blank to a value, by what such a value can be. The lines are left as they are."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatch

from rapidfuzz.distance import Indel

from netra_desktop.document.model import DOUBTFUL_PERCENT, Objection, Reading
from netra_desktop.fields.dates import WEEKDAYS, in_calendar
from netra_desktop.fields.kinds import FieldRule, ValueType
from netra_desktop.fields.labels import Segment
from netra_desktop.fields.values import SEXES, Value, plain_amount
from netra_desktop.fields.written import Piece, Written
from netra_desktop.fields.written_dates import read_date
from netra_desktop.fields.written_places import read_place
from netra_desktop.khmer.script import clusters, is_khmer, latin_digits

GAZETTEER, WEEKDAY, FEW_VALUES = "gazetteer", "weekday", "few_values"
"""What may confirm a value."""
NATIONALITIES = "ខ្មែរ កម្ពុជា វៀតណាម ចិន ថៃ ឡាវ ចាម កូរ៉េ ជប៉ុន បារាំង អាមេរិក អាមេរិកាំង អូស្ត្រាលី".split()
_PRINTED_IN_A_DATE = re.compile("ថ្ងៃ|ទី|ខែ|ឆ្នាំ|[ ./-]")

Segments = tuple[Segment, ...]


def _as_read(segments: Segments) -> str:
    return " ".join(each.text for each in segments)


def _read_as(segments: Segments) -> tuple[Objection, ...]:
    return (Objection("It was read as {other}.", _as_read(segments)),)


def _misfit(segments: Segments) -> Value:
    return Value(_as_read(segments), segments, exact=False)


def _one_of(segments: Segments, words: Sequence[str], usual: int) -> Value:
    """The first `usual` words are so much the likeliest that a resemblance to one will do."""
    written = Written.of(segments)
    pieces = [Piece(0, len(written.folded), word) for word in words]
    if same := next((each for each in pieces if not written.changes(each)), None):
        return Value(same.word, segments, confirmed_by=FEW_VALUES if min(written.sureness) >= 50 else "")
    likely = [each for each in pieces[:usual] if written.resembles(each)]
    likely += [each for each in pieces if written.allows(each) and 3 * len(written.changes(each)) <= len(each.word)]
    best = max(likely, key=lambda each: Indel.normalized_similarity(written.folded, each.word), default=None)
    return Value(best.word, segments, objections=_read_as(segments)) if best else _misfit(segments)


def _sex(segments: Segments, rule: FieldRule) -> Value | None:
    if len(segments) == 1 and (short := SEXES.get(segments[0].text.lower())) and segments[0].text.isascii():
        return Value(short, segments)
    # Its label shares its cell.
    own = tuple(each for each in segments if each.text != "ភេទ")
    value = _one_of(own[-1:], ("ប្រុស", "ស្រី"), 2) if own else None
    return value and value._replace(text=SEXES.get(value.text, value.text), exact=value.exact and len(own) == 1)


def _nationality(segments: Segments, rule: FieldRule) -> Value:
    return _one_of(segments, NATIONALITIES, 1)


def _date(segments: Segments, rule: FieldRule) -> Value | None:
    written = Written.of(segments)
    if not _PRINTED_IN_A_DATE.sub("", written.text):
        return None
    if (found := read_date(written)) is None:
        return _misfit(segments)
    value, day = Value(found.text, segments), in_calendar(found.text)
    if day and found.weekday not in (None, day.weekday()):
        objection = Objection("That day was not the weekday written, {other}.", WEEKDAYS[found.weekday or 0])
        return value._replace(objections=(objection,))
    digits = [each for char, each in zip(written.text, written.confidences, strict=True) if char.isdigit()]
    # One wrong date in seven falls on the right weekday, so the digits must be plain too.
    if day and found.weekday is not None and len(digits) == 6 and min(digits) >= DOUBTFUL_PERCENT:
        return value._replace(confirmed_by=WEEKDAY)
    return value if found.is_as_read else value._replace(objections=_read_as(segments))


def _place(segments: Segments, rule: FieldRule) -> Value:
    written = Written.of(segments)
    if written.text.isascii():
        return Value(written.text, segments)
    found = read_place(written)
    if found.is_proven:
        return Value(found.text, segments, confirmed_by=GAZETTEER)
    objections = () if Written(found.text, b"").folded == written.folded else _read_as(segments)
    unlisted = () if found.is_listed else (Objection("Some of it is not in the gazetteer."),)
    return Value(found.text, segments, objections=(*unlisted, *objections))


def with_listed_place(value: Value) -> Value:
    """The listed place for one that was found by its label, if they differ only in doubtful letters."""
    whole = Written.of(value.segments)
    # No list has the house and street that may come before the village.
    start = max(whole.text.find("ភូមិ"), 0)
    written = Written(whole.text[start:], whole.confidences[start:])
    if min(written.confidences) >= DOUBTFUL_PERCENT or written.text.isascii():
        return value
    found = read_place(written)
    if not found.is_listed or Written(found.text, b"").folded == written.folded:
        return value
    return value._replace(
        text=whole.text[:start] + found.text, objections=(*value.objections, *_read_as(value.segments))
    )


def _number(segments: Segments, rule: FieldRule) -> Value:
    # A hand leaves gaps between digits, a leader's dots show through them, and its zero is a letter O to look at.
    text, pattern = latin_digits(_as_read(segments)).replace(" ", "").strip("."), rule.pattern or "[A-Z0-9/.-]*[0-9]"
    bare = re.sub("[oO]", "0", text.replace(".", ""))
    for each in (text, bare):
        if re.fullmatch(pattern, each):
            return Value(each, segments, objections=() if each == text else _read_as(segments))
    # A letter among the digits is a digit that was misread, and must not just drop out.
    draft = "".join("?" if is_khmer(each[0]) else each for each in clusters(bare))
    return _misfit(segments)._replace(text=draft if 2 * draft.count("?") <= len(draft) else text)


def _amount(segments: Segments, rule: FieldRule) -> Value:
    amount = plain_amount(re.sub(r"^(?:\$|USD)|(?:៛|រៀល|ដុល្លារ?|\$|USD|KHR)។?$", "", _as_read(segments)))
    return Value(amount, segments) if amount else _misfit(segments)


def _name(segments: Segments, rule: FieldRule) -> Value:
    if rule.type is ValueType.KHMER_NAME:
        text, shape = " ".join(re.split("[ ._-]+", _as_read(segments))).strip(), "[ក-៓]+(?: [ក-៓]+){1,3}"
    else:
        text, shape = " ".join(re.split("[ ._]+", _as_read(segments))).strip(), "[A-Z][A-Za-z'-]*(?: [A-Za-z'-]+){1,4}"
    return Value(text, segments) if re.fullmatch(shape, text) else _misfit(segments)._replace(text=text)


def _text(segments: Segments, rule: FieldRule) -> Value:
    return Value(_as_read(segments), segments)


_DECODERS: Mapping[ValueType, Callable[[Segments, FieldRule], Value | None]] = {
    ValueType.TEXT: _text,
    ValueType.TICK: lambda *_: None,
    ValueType.NUMBER: _number,
    ValueType.AMOUNT: _amount,
    ValueType.DATE: _date,
    ValueType.SEX: _sex,
    ValueType.NATIONALITY: _nationality,
    ValueType.KHMER_NAME: _name,
    ValueType.LATIN_NAME: _name,
    ValueType.PLACE: _place,
}


def _other_readings(segments: Segments) -> Iterator[Segments]:
    """The same, with the reader's second choice in one segment, wherever that differs only within it."""
    for at, segment in enumerate(segments):
        line, other = segment.source.line, segment.source.line.reading.alternative
        before, after = line.text[: segment.start], line.text[segment.end :]
        end = len(other) - len(after)
        if line.person_text is None and end > segment.start and other.startswith(before) and other.endswith(after):
            source = replace(segment.source, line=replace(line, reading=Reading(other, doubtful=True)))
            yield (*segments[:at], Segment(source, segment.start, end), *segments[at + 1 :])


def decode(segments: Segments, rule: FieldRule) -> Value | None:
    """None if nothing is written. What fits no such value is given as it was read, with an objection."""
    if not any(char.isalnum() for each in segments for char in each.text):
        return None
    value = _DECODERS[rule.type](segments, rule)
    if value is None or value.confirmed_by or rule.type is ValueType.PLACE:
        return value
    others = [_DECODERS[rule.type](each, rule) for each in _other_readings(segments)]
    # Where the second choice has the parts of a date that the first lacks, and agrees on the rest, it is the draft.
    if rule.type is ValueType.DATE and "?" in value.text:
        whole = (each.text for each in others if each and in_calendar(each.text) and fnmatch(each.text, value.text))
        value = value._replace(text=next(whole, value.text))
    likely = [each.text for each in others if each and each.exact and each.text != value.text]
    return value._replace(objections=(*value.objections, *(Objection("It may be {other}.", each) for each in likely)))
