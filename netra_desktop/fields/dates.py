"""Dates as Cambodian papers print them. The day always comes before the month."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from netra_desktop.khmer.script import latin_digits
from netra_desktop.khmer.search import fold_for_search

KHMER_MONTHS = "មករា កុម្ភៈ មីនា មេសា ឧសភា មិថុនា កក្កដា សីហា កញ្ញា តុលា វិច្ឆិកា ធ្នូ".split()
WEEKDAYS = "ចន្ទ អង្គារ ពុធ ព្រហស្បតិ៍ សុក្រ សៅរ៍ អាទិត្យ".split()
_ENGLISH = "january february march april may june july august september october november december".split()
_MONTHS = {
    fold_for_search(name).rstrip(":"): number
    for names in (KHMER_MONTHS, _ENGLISH, [name[:3] for name in _ENGLISH])
    for number, name in enumerate(names, 1)
} | {"មិនា": 3, "គុម្ភ": 2, "ធ្នូរ": 12, "sept": 9}
_DATE = re.compile(
    r"""(?<!\d)(?:
        (?P<iso_year>\d{4})-(?P<iso_month>\d\d)-(?P<iso_day>\d\d)
      | (?P<day>\d\ ?\d?)(?:st|nd|rd|th)?
        (?: \ ?[./-]\ ?(?P<month>\d\d?)\ ?[./-]\ ?
          | [ .,-]*ខែ[ .]*(?P<khmer_month>\d\d?)[ .]*ឆ្នាំ[ .]*
          | [ .,-]*(?:ខែ)?[ .]*(?P<name>[ក-៓]{3,10}?|[A-Za-z]{3,9})(?:\ ?/\ ?[A-Za-z]{3,9})?[ .,:-]*(?:ឆ្នាំ)?[ .]*
        )(?P<year>\d{4})
    )(?!\d)""",
    re.VERBOSE,
)


class FoundDate(NamedTuple):
    iso: str
    """The date as printed, so not always a day in the calendar."""
    start: int
    end: int
    exact: bool
    """False when the month's name was misspelt."""


def find_dates(text: str) -> Iterator[FoundDate]:
    for match in _DATE.finditer(latin_digits(text)):
        month, exact = match["iso_month"] or match["month"] or match["khmer_month"], True
        if match["name"]:
            name = fold_for_search(match["name"]).rstrip(":")
            nearest = process.extractOne(name, list(_MONTHS), scorer=Levenshtein.distance, score_cutoff=1)
            if nearest is None:
                continue
            month, exact = _MONTHS[nearest[0]], nearest[1] == 0
        year, day = match["iso_year"] or match["year"], (match["iso_day"] or match["day"]).replace(" ", "")
        yield FoundDate(f"{year}-{int(month):02}-{int(day):02}", *match.span(), exact)


def in_calendar(iso: str) -> date | None:
    try:
        return date.fromisoformat(iso)
    except ValueError:
        return None
