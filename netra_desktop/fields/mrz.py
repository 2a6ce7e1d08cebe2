"""The machine-readable zones of ID cards (TD1 and TD2) and passports (TD3), as in ICAO 9303."""

import re
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

TD2_LENGTH, TD3_LENGTH = 36, 44
DATE_DIGITS = 6
_ZONE_LINE = re.compile(r"(?=.*<)[A-Z0-9<]{24,48}|[A-Z0-9]{44}")


class ZoneValue(NamedTuple):
    text: str
    line: int
    """The index of its line, among those that were searched."""
    is_valid: bool | None
    """None where there is no check digit."""


class Zone(NamedTuple):
    start: str
    values: dict[str, ZoneValue]
    """The zone's values by field key. Dates are YYMMDD, as the century is not encoded."""
    is_composite_valid: bool | None
    """None when a line has the wrong length, which hides the last check digit's place."""


def check_digit(text: str) -> str:
    return str(sum(weight * (0 if char == "<" else int(char, 36)) for weight, char in zip(cycle((7, 3, 1)), text)) % 10)


def is_zone_line(text: str) -> bool:
    return bool(_ZONE_LINE.fullmatch(text.replace(" ", "")))


def _checked(line: tuple[int, str], start: int, end: int) -> ZoneValue:
    index, text = line
    return ZoneValue(text[start:end].rstrip("<"), index, check_digit(text[start:end]) == text[end : end + 1])


def _plain(line: tuple[int, str], start: int, end: int | None = None) -> ZoneValue:
    return ZoneValue(" ".join(line[1][start:end].replace("<", " ").split()), line[0], None)


def _number(line: tuple[int, str], start: int, rest: int, end: int) -> ZoneValue:
    """A number of over nine characters has a filler for its check digit, and goes on in the optional data at `rest`."""
    index, text = line
    more = text[rest:end].split("<")[0]
    if text[start + 9 : start + 10] != "<" or len(more) < 2:
        return _checked(line, start, start + 9)
    number = text[start : start + 9] + more[:-1]
    return ZoneValue(number, index, check_digit(number) == more[-1])


def _three_lines(first: tuple[int, str], second: tuple[int, str], third: tuple[int, str] | None) -> Zone:
    values = {
        "number": _number(first, 5, 15, 30),
        "birth_date": _checked(second, 0, 6),
        "sex": _plain(second, 7, 8),
        "expiry_date": _checked(second, 8, 14),
    } | ({"name_latin": _plain(third, 0)} if third else {})
    top, middle = first[1], second[1]
    whole = check_digit(top[5:] + middle[:7] + middle[8:15] + middle[18:29]) == middle[-1]
    return Zone(top, values, whole if len(top) == len(middle) == 30 else None)


def _two_lines(first: tuple[int, str], second: tuple[int, str], length: int) -> Zone:
    values = {
        "name_latin": _plain(first, 5),
        "number": _number(second, 0, 28, 35) if length == TD2_LENGTH else _checked(second, 0, 9),
        "birth_date": _checked(second, 13, 19),
        "sex": _plain(second, 20, 21),
        "expiry_date": _checked(second, 21, 27),
    }
    bottom = second[1]
    whole = check_digit(bottom[:10] + bottom[13:20] + bottom[21 : length - 1]) == bottom[-1]
    return Zone(first[1], values, whole if len(bottom) == length else None)


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text))


def find_zones(texts: Sequence[str]) -> list[Zone]:
    lines = [(index, text.replace(" ", "")) for index, text in enumerate(texts) if is_zone_line(text)]
    zones, at = [], 0
    while at + 1 < len(lines):
        first, second = lines[at : at + 2]
        if first[1].startswith("P") and len(second[1]) > TD2_LENGTH:
            zones.append(_two_lines(first, second, TD3_LENGTH))
        elif first[1][0] not in "IAC" or _digits(second[1]) < DATE_DIGITS:
            at += 1
            continue
        # Fillers are easily miscounted, so lengths do not tell. TD2 has a country where TD1 has part of a date.
        elif _digits(second[1][10:13]) < 2:
            zones.append(_two_lines(first, second, TD2_LENGTH))
        else:
            # A line of figures is the start of another card's zone, not this one's name.
            name = next((each for each in lines[at + 2 : at + 3] if _digits(each[1]) < DATE_DIGITS), None)
            zones.append(_three_lines(first, second, name))
            at += name is not None
        at += 2
    return zones
