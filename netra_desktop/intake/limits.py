"""Input past these is refused before it is decoded."""

MAX_BYTES = 1_000_000_000
MAX_PAGES = 5_000
MAX_PIXELS = 210_000_000
"""Of one picture: the largest phone cameras have 200 million."""
WORKING_PIXELS = 13_000_000
"""A larger page is read from a reduced copy."""
