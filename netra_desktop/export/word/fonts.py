"""The fonts of a Word file, and how wide text is in them."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz

from netra_desktop.folders import bundled

_KHMER_RUN = re.compile("([\u1780-\u17ff][\u1780-\u17ff\u200b ]*)")


class Font(NamedTuple):
    name: str
    stand_in: str
    """What a program that ignores embedded fonts should use: the same design, as Cambodian offices have it."""

    @property
    def path(self) -> Path:
        return bundled("resources", "fonts", f"{self.name}-Regular.ttf")


TEXT, MOUL = Font("Siemreap", "Khmer OS Siemreap"), Font("Moul", "Khmer OS Muol Light")
LATIN = Font("Tinos", "Times New Roman")
"""It is only measured. Every PC has its stand-in, whose widths are the same."""


def by_script(text: str) -> Iterator[tuple[str, bool]]:
    """Each stretch of the text, and whether it is Khmer."""
    return ((part, bool(index % 2)) for index, part in enumerate(_KHMER_RUN.split(text)) if part)


@cache
def _shaper(font: Font) -> uharfbuzz.Font:
    return uharfbuzz.Font(uharfbuzz.Face(font.path.read_bytes()))


def width_of(text: str, *, moul: bool) -> float:
    """In ems."""
    width = 0.0
    for part, is_khmer in by_script(text):
        shaper, buffer = _shaper((MOUL if moul else TEXT) if is_khmer else LATIN), uharfbuzz.Buffer()
        buffer.add_codepoints([ord(char) for char in part])
        buffer.guess_segment_properties()
        uharfbuzz.shape(shaper, buffer)
        width += sum(glyph.x_advance for glyph in buffer.glyph_positions) / shaper.face.upem
    return width
