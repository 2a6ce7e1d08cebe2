"""What every kind of file offers once it is open."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from netra_desktop.document.geometry import Box, Point, Quad, centre_of
from netra_desktop.document.images import Pixels
from netra_desktop.document.model import Flaw, Page

_A4 = Box(0, 0, 1240, 1754)
DAMAGED_PAGE = Page(round(_A4.width), round(_A4.height), _A4.quad, flaws=(Flaw.DAMAGED,))
"""Holds the place of a page that cannot be drawn, so that the others keep their numbers."""


class PrintedChar(NamedTuple):
    char: str
    body: Quad
    is_seen: bool = True
    """False when it is covered, clipped away, or in the colour of what lies behind it."""
    is_blanked: bool = False
    """Whether one flat colour shows in its place, so that there is nothing else to read there."""

    @property
    def centre(self) -> Point:
        return centre_of(self.body)


@dataclass(frozen=True)
class SourcePage:
    image: Pixels
    width: int
    height: int
    """The page at full size, with its EXIF or PDF turn applied and square pixels. `image` may be smaller."""
    own_text: Sequence[PrintedChar] = ()
    """A PDF's drawn text, in the order that it is stored."""


class Source(Protocol):
    page_count: int
    signed: bool

    def render(self, index: int) -> SourcePage: ...

    def close(self) -> None: ...
