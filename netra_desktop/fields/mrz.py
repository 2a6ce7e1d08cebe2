"""The machine-readable zones of ID cards (TD1) and passports (TD3), as in ICAO 9303."""

import re
from collections.abc import Sequence
from itertools import cycle, pairwise
from typing import NamedTuple

_ZONE_LINE = re.compile(r"(?=.*<)[A-Z0-9<]{24,48}|[A-Z0-9]{44}")


class ZoneValue(NamedTuple):
    text: str
    line: int
    """Among the lines that were searched."""
    checks_out: bool | None
    """None where there is no check digit."""


class Zone(NamedTuple):
    start: str
    values: dict[str, ZoneValue]
    """By field key. Dates are YYMMDD, as the century is not encoded."""
    whole_checks_out: bool | None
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


def _td1(first: tuple[int, str], second: tuple[int, str], third: tuple[int, str] | None) -> Zone:
    values = {
        "number": _checked(first, 5, 14),
        "birth_date": _checked(second, 0, 6),
        "sex": _plain(second, 7, 8),
        "expiry_date": _checked(second, 8, 14),
    } | ({"name_latin": _plain(third, 0)} if third else {})
    top, middle = first[1], second[1]
    whole = check_digit(top[5:] + middle[:7] + middle[8:15] + middle[18:29]) == middle[-1]
    return Zone(top, values, whole if len(top) == len(middle) == 30 else None)


def _td3(first: tuple[int, str], second: tuple[int, str]) -> Zone:
    values = {
        "name_latin": _plain(first, 5),
        "number": _checked(second, 0, 9),
        "birth_date": _checked(second, 13, 19),
        "sex": _plain(second, 20, 21),
        "expiry_date": _checked(second, 21, 27),
    }
    bottom = second[1]
    whole = check_digit(bottom[:10] + bottom[13:20] + bottom[21:43]) == bottom[-1]
    return Zone(first[1], values, whole if len(bottom) == 44 else None)


def find_zone(texts: Sequence[str]) -> Zone | None:
    lines = [(index, text.replace(" ", "")) for index, text in enumerate(texts) if is_zone_line(text)]
    for at, (first, second) in enumerate(pairwise(lines)):
        if first[1].startswith("P") and len(second[1]) > 36:
            return _td3(first, second)
        if first[1][0] in "IAC" and len(second[1]) <= 36:
            return _td1(first, second, lines[at + 2] if at + 2 < len(lines) else None)
    return None
