"""A PDF's own words in scripts that the models cannot read, such as Thai, Lao and Chinese."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby

FEWEST_LETTERS = 2
"""The fewest letters that make a word. A wrongly mapped font scatters single letters of many scripts."""
_READ_BY_THE_MODELS = "KHMER", "LATIN"


def _script(char: str) -> str:
    name = unicodedata.name(char, "").partition(" ")[0] if unicodedata.category(char)[0] in "LM" else ""
    return "CJK" if name in ("HIRAGANA", "KATAKANA") else name


def foreign_words(text: str) -> Iterator[slice]:
    start = 0
    for script, run in groupby(text, _script):
        word = "".join(run)
        if script not in ("", *_READ_BY_THE_MODELS) and len(word) >= FEWEST_LETTERS and any(map(str.isalpha, word)):
            yield slice(start, start + len(word))
        start += len(word)
