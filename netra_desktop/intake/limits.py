"""Input past these is refused before it is decoded."""

from netra_desktop.errors import NetraError

MAX_BYTES = 1_000_000_000
MAX_PAGES = 5_000
MAX_PIXELS = 210_000_000
"""The most pixels of one picture: the largest phone cameras have 200 million."""
WORKING_PIXELS = 13_000_000
"""A larger page is read from a reduced copy."""


def refuse_by_pages(count: int) -> None:
    if count > MAX_PAGES:
        raise NetraError("It has more than {limit} pages. Split it into smaller files.", {"limit": MAX_PAGES})


def refuse_by_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        values = {"width": width, "height": height, "limit": MAX_PIXELS // 10**6}
        raise NetraError("The picture is {width} by {height} pixels; the limit is {limit} million.", values)
