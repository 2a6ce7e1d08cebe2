"""What helps a clerk to key a form in: other values, completions, and the lines that her value shows to be right."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, islice

from rapidfuzz.distance import Levenshtein

from netra_desktop.document.model import Field
from netra_desktop.fields.checks import canonical_value, validation_error
from netra_desktop.fields.dates import KHMER_MONTHS, WEEKDAYS, in_calendar
from netra_desktop.fields.decoding import NATIONALITIES
from netra_desktop.fields.kinds import ValueType
from netra_desktop.fields.written import Written
from netra_desktop.fields.written_places import addresses_from
from netra_desktop.khmer.script import khmer_digits, latin_digits
from netra_desktop.khmer.search import fold_for_search

MOST_COMPLETIONS = 8
NAMES = (ValueType.KHMER_NAME, ValueType.LATIN_NAME)
MOST_MISREAD = 0.6
"""The share of a line. Beyond it, the value may not be what that line holds at all."""


def alternatives(field: Field, value_type: ValueType) -> list[str]:
    """The values that the objections to it point to."""
    few = {ValueType.SEX: ["M", "F"], ValueType.TICK: ["yes", "no"]}.get(value_type, [])
    others = [*(canonical_value(value_type, each.other) for each in field.objections if each.other), *few]
    return list(
        dict.fromkeys(each for each in others if each != field.value and not validation_error(value_type, each))
    )


def completions(typed: str, field: Field, value_type: ValueType, known: Iterable[str]) -> list[str]:
    """Whole values that begin as `typed` does. `known` are the library's values of the type, the latest first."""
    before, last = re.split(r"(?=[^ ]*$)", typed, maxsplit=1)
    if value_type is ValueType.DATE:
        start = re.sub("[ក-៓]+$", "", typed) + ("ខែ" if last.startswith("ខែ") else "")
        found = [f"{start}{month} " for month in KHMER_MONTHS if start != typed]
    elif value_type in NAMES:
        found = [before + word for name in known for word in name.split() if last]
    elif value_type is ValueType.PLACE:
        found = [*known, *addresses_from(typed, Written(field.printed, b""), MOST_COMPLETIONS)]
    else:
        found = [*known, *NATIONALITIES] if value_type is ValueType.NATIONALITY else []
    fitting = (each for each in dict.fromkeys(found) if typed and each.startswith(typed) and each != typed)
    return list(islice(fitting, MOST_COMPLETIONS))


def _date_as_written(value: str, read: Written) -> str | None:
    """The date with the words that the reading shows round it, if they are plain enough to tell."""
    day = in_calendar(value)
    slots = [["ឆ្នាំ", ""], [value[:4]]]
    if day:
        named = [f"ថ្ងៃ{WEEKDAYS[day.weekday()]} ទី", "ថ្ងៃទី", "ទី", ""]
        slots = [named, [f"{day.day:02} ", f"{day.day} "], ["ខែ", ""], [f"{KHMER_MONTHS[day.month - 1]} "], *slots]
    words, distance = read.nearest_words(slots)
    return "".join(words) if distance <= len(read.folded) / 4 else None


def _as_written(value: str, value_type: ValueType, printed: str) -> str | None:
    if value_type is ValueType.SEX:
        return None if printed.isascii() else {"M": "ប្រុស", "F": "ស្រី"}[value]
    if value_type in NAMES and (mark := re.search("[.-]", printed)):
        return value if mark[0] in value else value.replace(" ", mark[0], 1)
    if value_type in (ValueType.NUMBER, ValueType.DATE):
        text = _date_as_written(value, Written(printed, b"")) if value_type is ValueType.DATE else value
        return text and (khmer_digits(text) if latin_digits(printed) != printed else text)
    # An amount is kept without the marks that it was written with.
    return None if value_type in (ValueType.AMOUNT, ValueType.TICK) else value


def lines_for(value: str, value_type: ValueType, read: Sequence[str]) -> list[str] | None:
    """What the lines that a value was read from must say, now that it is accepted. None if that is not plain."""
    text = _as_written(value, value_type, printed := " ".join(read))
    if not text:
        return None
    ends = list(accumulate(len(fold_for_search(each)) for each in read))
    lines: list[list[str]] = [[] for _ in read]
    for piece in Written(printed, b"").pieces(text.split()):
        lines[sum(end < (piece.start + piece.end) / 2 for end in ends)].append(piece.word)
    texts = [" ".join(words) for words in lines]
    for old, new in zip(map(fold_for_search, read), map(fold_for_search, texts), strict=True):
        # A value that is much longer has a part that no line was found for.
        if not new or len(new) > 1.3 * len(old) + 1 or Levenshtein.normalized_distance(old, new) > MOST_MISREAD:
            return None
    return texts
