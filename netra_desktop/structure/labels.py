"""The labels that open a law's divisions and a list's items, such as មាត្រា ៥.- and ក), even when misread."""

import re
from enum import StrEnum
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein


class Division(StrEnum):
    """From the largest to the smallest."""

    TITLE = "title"
    ANNEX = "annex"
    BOOK = "book"
    PART = "part"
    SUBPART = "subpart"
    CHAPTER = "chapter"
    SECTION = "section"
    SUBSECTION = "subsection"
    ARTICLE = "article"
    HEADING = "heading"
    """Any other, in a document that has no articles."""


_WORDS = {
    "មាត្រា": Division.ARTICLE, "ប្រការ": Division.ARTICLE, "article": Division.ARTICLE,
    "ជំពូក": Division.CHAPTER, "chapter": Division.CHAPTER,
    "ផ្នែក": Division.SECTION, "section": Division.SECTION,
    "កថាភាគ": Division.SUBSECTION,
    "មាតិកា": Division.SUBPART,
    "ភាគ": Division.PART, "part": Division.PART,
    "គន្ថី": Division.BOOK, "book": Division.BOOK,
    "ឧបសម្ព័ន្ធ": Division.ANNEX, "annex": Division.ANNEX,
}  # fmt: skip
_SPELT = {
    word: number
    for number, words in enumerate("មួយ|ទោល|ដំបូង ពីរ បី បួន ប្រាំ ប្រាំមួយ ប្រាំពីរ ប្រាំបី ប្រាំបួន ដប់".split(), 1)
    for word in words.split("|")
}
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
_AMENDED = r"(?: ?\(?(?:ថ្មី|ស្ទួន)+(?: ?\))?(?: ?\((?:មួយ|ពីរ|បី|\d)\))?)"
_LABEL = re.compile(
    r"[\W_]{0,3}(?P<word>[^\d\t]{2,14}?) ?(?:ទី|តែ)?[ .]?"
    rf"(?P<number>\d{{1,4}}(?!\d)|(?<= )[IVXL]{{1,7}}\b|(?:{'|'.join(sorted(_SPELT, key=len, reverse=True))})(?![ក-៓]))"
    rf"(?:(?:,? \d+)+(?= ?\.-))?{_AMENDED}?(?P<mark>(?:\s?[-.:៖ៈ_–—,]){{1,4}}(?!\d{{1,2}}[.)]?\d))?{_AMENDED}?\s*"
)
_GARBLED = re.compile(r"(?P<word>.{0,6}[ក-៓]{2}) ?(?P<number>\d{1,3}) ?(?P<mark>\.? ?-|[:៖])")
_CITING = re.compile("នៃ|និង|ឬ|ដល់|ខាងលើ|កថាខ|វាក្យខ|ចំណុច|មាត្រា|។|(?:of|and|or|to)\\b")
BULLET = re.compile(r"([-–—•●▪+*])\s*(?=[^\s\d-])|([-–—•●▪+*])\s+(?=\d)")
NUMBERED = re.compile(
    r"\(?\d{1,2}(?:\.\d{1,2})* ?[.)/-](?!\d)|\(?[ក-អ] ?[.)/-](?![ក-អ]\.)|\(?(?:[a-z]|[IVX]{1,4})[.)-] "
)


class Label(NamedTuple):
    division: Division
    number: int | None
    slips: int
    """How many characters of its word were misread."""
    length: int
    """In the row's text, with the marks and space that follow."""
    mark: str = ""
    """What parts it from the text after it."""
    is_cited: bool = False
    """It goes on as a mention in a sentence does: "article 5 of this law"."""


def _number(text: str) -> int:
    if text.isdecimal():
        return int(text)
    if text in _SPELT:
        return _SPELT[text]
    values = [_ROMAN[letter] for letter in text]
    return sum(-value if value < max(values[at:]) else value for at, value in enumerate(values))


def _division(word: str) -> tuple[Division, int] | None:
    # The last part is ទី, which makes the number an ordinal.
    word = re.sub(r"[\s.:_-]|(?<=...)[ទខ][ិីឹ]$", "", word).casefold()
    nearest = process.extractOne(word, _WORDS.keys(), scorer=Levenshtein.distance, score_cutoff=3)
    return (_WORDS[nearest[0]], int(nearest[1])) if nearest and 2 * nearest[1] <= len(nearest[0]) else None


def label_of(text: str) -> Label | None:
    if (match := _LABEL.match(text)) and (found := _division(match["word"])):
        mark = re.sub(r"\s", "", match["mark"] or "")
        is_cited = mark in ("", ",") and bool(_CITING.match(text, match.end()))
        return Label(found[0], _number(match["number"]), found[1], match.end(), mark, is_cited)
    if match := _GARBLED.fullmatch(text):
        return Label(Division.ARTICLE, int(match["number"]), len(match["word"]) + 3, len(text), match["mark"])
    # The number may be lost, or read as letters.
    word, _, rest = text.rstrip(" .-:៖ៈ_").partition(" ")
    if len(rest) <= 5 and (found := _division(word)) and found[1] < 2:
        return Label(found[0], None, found[1], len(text))
    return None


def is_list_item(text: str) -> bool:
    return bool(BULLET.match(text) or NUMBERED.match(text))
