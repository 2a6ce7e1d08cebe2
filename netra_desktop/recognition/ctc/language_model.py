"""How likely a run of Khmer letters is in prose: an interpolated n-gram model of letters, marks and subscripts."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from netra_desktop.folders import bundled
from netra_desktop.khmer import script

ORDER = 8
BITS = 7
"""An n-gram's key holds each of its symbols' codes in this many, the last symbol lowest."""
STEPS_A_NAT = 16
"""Probabilities are stored as bytes, on this scale."""
SYMBOLS = ("", " ", *map(chr, range(0x1780, 0x17D4)), *(script.COENG + letter for letter in script.CONSONANTS))
EDGE = 1
"""The code of a space, and of anything else that is not a Khmer letter or mark."""
MASKS = np.array([(1 << BITS * length) - 1 for length in range(ORDER + 1)])

_CODES = {symbol: code for code, symbol in enumerate(SYMBOLS)} | {"្ដ": SYMBOLS.index("្ត")}
_SYMBOL = re.compile(f"{script.COENG}[{script.CONSONANTS}]|.", re.DOTALL)
_LONGEST = int(MASKS[-1])


def codes_of(text: str) -> list[int]:
    return [_CODES.get(symbol, EDGE) for symbol in _SYMBOL.findall(text)]


def _keys_after(key: int, text: str) -> list[int]:
    """`key`, and the longest n-gram that ends at each symbol of the text that follows it."""
    keys = [key]
    for code in codes_of(text):
        keys.append((keys[-1] << BITS | code) & _LONGEST)
    return keys


def _context(before: str) -> int:
    # A line's start is an edge. Edges fill the key, since no stored n-gram has two in a row.
    return _keys_after(_LONGEST // ((1 << BITS) - 1), before[-2 * ORDER :])[-1]


class LanguageModel:
    def __init__(self, path: Path) -> None:
        """The file is a tree of n-grams, length by length: each one's last code, and how many longer ones it begins."""
        with np.load(path) as saved:
            codes, branches, self._shares, self._leftovers = (
                saved[name] for name in ("codes", "branches", "shares", "leftovers")
            )
        self._keys = codes.astype(np.int64)
        start, end = 0, 1
        while end < len(codes):
            longer = np.repeat(self._keys[start:end] << BITS, branches[start:end])
            start, end = end, end + len(longer)
            self._keys[start:end] |= longer
        self._scale = np.exp(np.arange(256) / -STEPS_A_NAT)

    def _probabilities(self, keys: Sequence[int]) -> NDArray[np.float64]:
        """Of each key's last symbol, with the key before it in the list as its context."""
        wanted = np.array(keys)[:, None] & MASKS
        at = np.minimum(self._keys.searchsorted(wanted), len(self._keys) - 1)
        known = self._keys[at] == wanted
        # Column 0 is a symbol that was never seen. Each context passes on what its own symbols leave over.
        shares = self._scale[self._shares[at[1:]]] * known[1:]
        leftovers = self._scale[self._leftovers[at[:-1, -2::-1]] * known[:-1, -2::-1]].cumprod(1)
        return np.asarray(shares[:, -1] + (shares[:, -2::-1] * leftovers).sum(1))

    def log_probabilities(self, before: str, texts: Sequence[str]) -> list[float]:
        context = _context(before)
        rows = [_keys_after(context, text) for text in texts]
        logs = iter(np.log(self._probabilities([key for row in rows for key in row])).tolist())
        # The step from one row's end to the next row's context means nothing.
        return [sum(list(islice(logs, len(row)))[: len(row) - 1]) for row in rows]

    def next_probabilities(self, before: str) -> tuple[Sequence[str], list[float]]:
        """Every symbol that may follow, with its probability."""
        context = _context(before)
        pairs = [key for symbol in SYMBOLS[EDGE:] for key in _keys_after(context, symbol)]
        return SYMBOLS[EDGE:], self._probabilities(pairs)[::2].tolist()


@cache
def bundled_language_model() -> LanguageModel:
    return LanguageModel(bundled("models", "language_model.npz"))
