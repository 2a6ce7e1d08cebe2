"""Where one Khmer word ends and the next begins."""

import re
from functools import lru_cache

import khmercut

ZERO_WIDTH_SPACE = "\u200b"
_PHRASE = re.compile("[ក-៓\u17dd\u200c\u200d]{6,}")


@lru_cache(4096)
def _marked(phrase: str) -> str:
    words: list[str] = khmercut.tokenize(phrase)
    # Only before a letter, so that no mark is parted from its own.
    return words[0] + "".join(ZERO_WIDTH_SPACE + word if "ក" <= word[0] <= "ឳ" else word for word in words[1:])


def with_word_breaks(text: str) -> str:
    """With a zero-width space between words, as typists put it. Word breaks a Khmer line nowhere else."""
    return _PHRASE.sub(lambda match: _marked(match[0]), text)
