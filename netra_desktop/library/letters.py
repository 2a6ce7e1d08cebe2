"""Text as search keeps it: folded, and at one byte a letter.

Scanning 10,000 pages of that takes milliseconds. Unlike a trigram index, it finds one or two letters as well, and
leaves nothing behind when a document is erased.
"""

import json
from collections.abc import Iterable
from functools import lru_cache

from netra_desktop.document.model import Page
from netra_desktop.document.spacing import seam
from netra_desktop.khmer.search import fold_for_search


def _packed(char: str) -> bytes:
    if "\u1780" <= char <= "\u17ff":
        return bytes([ord(char) - 0x1700])
    # Anything else is spelt in control codes, which no other text can match.
    return char.encode() if " " < char <= "~" else bytes([1, *(0x10 + int(digit, 16) for digit in f"{ord(char):x}"), 2])


@lru_cache(2048)
def letters_of(text: str) -> bytes:
    return b"".join(map(_packed, fold_for_search(text)))


def run_together(texts: Iterable[str]) -> tuple[bytes, list[int]]:
    """The texts' letters, and where each ends in them. Khmer runs on from one to the next, and figures do not."""
    letters, ends, before = b"", [], ""
    for text in texts:
        letters += seam(before, text).encode() + letters_of(text)
        ends.append(len(letters))
        before = text
    return letters, ends


PageIndex = tuple[bytes, str]


def index_page(page: Page) -> PageIndex:
    letters, ends = run_together(line.text for line in page.lines)
    return letters, json.dumps(ends)
