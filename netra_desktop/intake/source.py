"""What every kind of file offers once it is open."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from netra_desktop.document.geometry import Point
from netra_desktop.document.images import Pixels


class PrintedChar(NamedTuple):
    char: str
    centre: Point


@dataclass(frozen=True)
class SourcePage:
    image: Pixels
    width: int
    height: int
    """The page at full size, with its EXIF or PDF turn applied and square pixels. `image` may be smaller."""
    own_text: Sequence[PrintedChar] = ()
    """A PDF's visible text, in the order that it is stored."""


class Source(Protocol):
    page_count: int
    signed: bool

    def render(self, index: int) -> SourcePage: ...

    def close(self) -> None: ...
