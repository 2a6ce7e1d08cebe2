"""A table's figures as a spreadsheet's numbers, where nothing is lost, each with a format that shows it as printed."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from netra_desktop.khmer.script import is_khmer, latin_digits

MOST_DIGITS = 15
"""A spreadsheet rounds away any more."""
KHMER_DIGITS = "[$-12000453]"
_FIGURE = re.compile(
    r"(?P<sign>(?:\(?[-+]\)? ?)?)"
    r"(?P<whole>0|[1-9][0-9]{0,2}(?P<thousands>[ .,])[0-9]{3}(?:(?P=thousands)[0-9]{3})*|[1-9][0-9]*)"
    r"(?:(?P<point>[.,])(?P<part>[0-9]+))?(?P<percent> ?%)?"
)


class Number(NamedTuple):
    value: Decimal
    format: str


def _is_ambiguous(match: re.Match[str]) -> bool:
    """As 1.250 is, where both marks are used both ways."""
    return match["thousands"] in (".", ",") and not match["point"] and match["whole"].count(match["thousands"]) == 1


class Figures:
    """Reads the figures of one table, whose others show what a point and a comma mean in it."""

    def __init__(self, texts: Iterable[str]) -> None:
        matches = filter(None, (_FIGURE.fullmatch(latin_digits(text)) for text in texts))
        plain = [match for match in matches if not _is_ambiguous(match)]
        self._thousands, self._points = ({match[name] for match in plain} for name in ("thousands", "point"))

    def _parts_thousands(self, mark: str) -> bool:
        other = "," if mark == "." else "."
        return mark not in self._points and (mark in self._thousands or other in self._points)

    def number(self, text: str) -> Number | None:
        match, scripts = _FIGURE.fullmatch(latin_digits(text)), {is_khmer(char) for char in text if char.isdecimal()}
        if not match or len(scripts) > 1 or (match["point"] and match["point"] == match["thousands"]):
            return None
        whole, part = re.sub(r"\D", "", match["whole"]), match["part"] or ""
        if len(whole + part) > MOST_DIGITS or (_is_ambiguous(match) and not self._parts_thousands(match["thousands"])):
            return None
        is_negative, value = "-" in match["sign"], Decimal(f"{whole}.{part}")
        if is_negative and not value:
            return None
        # Literal marks, since Excel's own follow the PC's settings.
        groups = f'"{match["thousands"]}"'.join("#" * len(each) for each in re.split(r"\D", match["whole"]))
        percent = (match["percent"] or "").replace(" ", '" "')
        digits = f"{groups[:-1]}0{'.' if part else ''}{'0' * len(part)}{percent}"
        script = KHMER_DIGITS if True in scripts else ""
        shown, signed = script + digits, f'{script}"{match["sign"]}"{digits}'
        number_format = (
            f"{shown};{signed}" if is_negative else f"{signed};{script}-{digits}" if match["sign"] else shown
        )
        return Number((-value if is_negative else value) / (100 if percent else 1), number_format)
