"""How likely a run of Khmer letters is in prose: an interpolated n-gram model of code points."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from netra_desktop.folders import bundled

ORDER = 7
DISCOUNT = 0.8
EDGE = 1
"""Stands for a space, and for anything else that is not a Khmer letter or mark."""
_LETTERS = re.compile("[ក-៓]+")
_FIRST, _CODES = 0x1780 - 2, 0x54 + 2


def _codes(text: str) -> list[int]:
    return [ord(char) - _FIRST if "ក" <= char <= "៓" else EDGE for char in text.replace("្ដ", "្ត")]


def _keys(codes: Sequence[int]) -> NDArray[np.int64]:
    """(place, length): each n-gram that ends at each place, seven bits a code point. Length 0 is key 0."""
    padded = np.array([0] * (ORDER - 1) + list(codes), np.int64)
    shifted = np.lib.stride_tricks.sliding_window_view(padded, ORDER)[:, ::-1] << 7 * np.arange(ORDER)
    keys = np.concatenate([np.zeros((len(codes), 1), np.int64), shifted.cumsum(1)], 1)
    keys[:, 1:][shifted == 0] = -1
    return keys


class LanguageModel:
    def __init__(self, path: Path) -> None:
        with np.load(path) as saved:
            self._keys = saved["steps"].cumsum()
            self._shares, self._leftovers = (np.exp(saved[name] / np.float32(-16)) for name in ("shares", "leftovers"))

    def _probabilities(self, keys: NDArray[np.int64], contexts: NDArray[np.int64]) -> NDArray[np.float64]:
        def look_up(wanted: NDArray[np.int64], values: NDArray[np.float32], default: float) -> NDArray[np.float32]:
            at = np.searchsorted(self._keys, wanted).clip(max=len(self._keys) - 1)
            return np.where(self._keys[at] == wanted, values[at], default)

        shares, leftovers = look_up(keys[:, 1:], self._shares, 0), look_up(contexts[:, :-1], self._leftovers, 1)
        probabilities = np.full(len(keys), 1 / _CODES)
        for length in range(ORDER):
            probabilities = shares[:, length] + leftovers[:, length] * probabilities
        return probabilities

    def log_probabilities(self, before: str, texts: Sequence[str]) -> list[float]:
        start = ([0] * ORDER + _codes(f" {before}"))[-ORDER:]
        rows = [start + _codes(text) for text in texts]
        keys = _keys([code for row in rows for code in row])
        own = np.flatnonzero([place >= ORDER for row in rows for place in range(len(row))])
        logs = iter(np.log(self._probabilities(keys[own], keys[own - 1])).tolist())
        return [sum(islice(logs, len(row) - ORDER)) for row in rows]

    def next_probabilities(self, before: str) -> tuple[str, list[float]]:
        """Every character that may follow, with its probability."""
        context = np.repeat(_keys(_codes(f" {before[-ORDER:]}"))[-1:], _CODES - 1, 0)
        keys = np.roll(context << 7 | np.arange(1, _CODES)[:, None], 1, 1)
        return " " + "".join(chr(_FIRST + code) for code in range(2, _CODES)), self._probabilities(
            keys, context
        ).tolist()


@cache
def bundled_language_model() -> LanguageModel:
    return LanguageModel(bundled("models", "language_model.npz"))


def build_language_model(lines: Iterable[str], target: Path) -> None:
    counts: Counter[int] = Counter()
    # Each different phrase counts once, so that a law's refrains do not become certainties.
    for phrase in {phrase for line in lines for phrase in _LETTERS.findall(line)}:
        counts.update(_keys([EDGE, *_codes(phrase), EDGE])[1:, 1:].ravel().tolist())
    del counts[-1]
    totals: dict[int, int] = defaultdict(int)
    for key, count in counts.items():
        totals[key >> 7] += count
    # Long n-grams seen once are most of the table and say little.
    kept = {key: count - DISCOUNT for key, count in counts.items() if count > 1 or key < 1 << 7 * 4}
    shares = {key: count / totals[key >> 7] for key, count in kept.items()}
    leftovers: dict[int, float] = defaultdict(lambda: 1.0)
    for key, share in shares.items():
        leftovers[key >> 7] -= share
    keys = sorted(shares.keys() | leftovers.keys())

    def packed(values: Iterable[float]) -> NDArray[np.uint8]:
        return np.array([min(255, round(-16 * math.log(max(value, 1e-9)))) for value in values], np.uint8)

    np.savez_compressed(
        target,
        steps=np.diff(keys, prepend=0),
        shares=packed(shares.get(key, 0) for key in keys),
        leftovers=packed(leftovers[key] for key in keys),
    )
