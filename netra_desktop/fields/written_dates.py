"""Reads a handwritten date by its grammar. It makes up no digit: one that cannot be read is a question mark."""

import re
from datetime import date
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from netra_desktop.fields.dates import KHMER_MONTHS, WEEKDAYS, find_dates
from netra_desktop.fields.written import SURE, Piece, Written
from netra_desktop.khmer.script import latin_digits
from netra_desktop.khmer.search import fold_word

_YEAR_WORD, _MONTH_WORD = fold_word("ឆ្នាំ"), fold_word("ខែ")
_CENTURIES = ("19", "20")
_YEAR = re.compile(r"(?:19|20)\d\d(?!\d)")


class ReadDate(NamedTuple):
    text: str
    """YYYY-MM-DD, or only a year."""
    is_as_read: bool
    weekday: int | None = None
    """The one that is written with it, from 0 for Monday."""


def _best_word(text: str, words: list[str], before: str, after: str) -> tuple[int, int, int] | None:
    """Which of `words` stands in the folded text, and from where to where. None unless one is plainly nearest."""
    scored = []
    for number, word in enumerate(fold_word(each).rstrip(":") for each in words):
        options = [
            (len(whole) - 2.2 * typos, number, start, end)
            for whole in dict.fromkeys((word, before + word, before + word + after, word + after))
            for start in range(len(text))
            for end in range(start + len(whole) - 2, start + len(whole) + 2)
            if (typos := Levenshtein.distance(whole, text[start:end])) < len(word) / 2 + (whole != word) / 4
            if not (text[start].isdigit() or text[start:end][-1:].isdigit())
        ]
        scored.append(max(options, key=lambda each: each[0], default=(0, number, 0, 0)))
    best, second, *_ = sorted(scored, reverse=True)
    return best[1:] if best[0] >= 1.5 and best[0] - second[0] >= 0.9 else None


def _year(written: Written, start: int) -> str:
    runs = list(re.finditer(r"\d+", written.folded[start:].replace("o", "0")))
    run = max(reversed(runs), key=lambda each: len(each[0]), default=None)
    if run is None or len(run[0]) != 4:
        # A leader's dot may lie within it, and the word before it may have been taken for a digit.
        loose = _YEAR.search(written.folded[start:].replace(".", ""))
        # Initials after it may have been taken for a digit too.
        spaced = _YEAR.search(latin_digits(written.as_read(start, len(written.folded))))
        return found[0] if (found := loose or spaced) else "????"
    at = start + run.start()
    for century in _CENTURIES if run[0][:2] not in _CENTURIES else ():
        changes = written.changes(Piece(at, at + 2, century))
        if len(changes) == 1 and changes[0] < SURE and int(century + run[0][2:]) <= date.today().year:
            return century + run[0][2:]
    return run[0]


def _weekday(text: str) -> int | None:
    found = _best_word(text[:18], WEEKDAYS, "", "") if text.startswith("ថ") else None
    # A short name is too like ថ្ងៃទី to be known by less than all of it.
    return found[0] if found and found[2] - found[1] >= 3 else None


def _digits_of_day(written: Written, end: int) -> list[str]:
    """Those that follow the word for it, up to a space."""
    found = re.search(r"(?:^|ទី) ?(\d ?\d|\d)(?!\d)", latin_digits(written.as_read(0, end)))
    return [found[1].replace(" ", "")] if found else []


def read_date(written: Written) -> ReadDate | None:
    text = written.folded
    if (plain := next(find_dates(written.text), None)) and plain.exact and plain.iso[:2] in _CENTURIES:
        return ReadDate(plain.iso, is_as_read=True, weekday=_weekday(text))
    numeric = re.search(r"(\d\d?)[./-](\d\d?)[./-](?=\d{4})", text)
    if numeric:
        iso = f"{_year(written, numeric.end())}-{int(numeric[2]):02}-{int(numeric[1]):02}"
        return ReadDate(iso, bool(plain and plain.iso == iso))
    runs = list(re.finditer(r"\d+", text))
    if len(runs) == 1 and len(text) - len(runs[0][0]) <= len(_YEAR_WORD) + 1:
        year = _year(written, 0)
        return ReadDate(year, year == runs[0][0]) if "?" not in year else None
    # A place may come first, and its name may be like a month's.
    offset = runs[0].start() if len(runs) > 1 else max(len(text) - 24, 0)
    if month := _best_word(text[offset:], KHMER_MONTHS, _MONTH_WORD, _YEAR_WORD):
        number, start, end = f"{month[0] + 1:02}", offset + month[1], offset + month[2]
    else:
        number, start, end = "??", *[max(len(text) - 6, 0)] * 2
    days = re.findall(r"\d+", text[:start].replace("o", "0"))
    # The month, or the word before it, may have been taken for digits.
    days = _digits_of_day(written, start) or (days[-1:] if month else [])
    day = f"{int(days[0]):02}" if days and len(days[0]) <= 2 else "??"
    if month and re.search(r"(?<![\do])\d[ក-ឳ]$", text[:start]) and text[start:].startswith(_MONTH_WORD):
        day = f"{day[1]}?"
    iso = f"{_year(written, end)}-{number}-{day}"
    return ReadDate(iso, bool(plain and plain.exact and plain.iso == iso), _weekday(text)) if iso.strip("?-") else None
