"""Builds the language model, by Kneser and Ney's method: python -m netra_desktop.training.language_model --help"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer
from numpy.typing import NDArray

from netra_desktop.recognition.ctc.language_model import BITS, EDGE, ORDER, STEPS_A_NAT, SYMBOLS, codes_of
from netra_desktop.training.synth.texts import clean, read_corpus

DISCOUNT = 0.85
MOST_NGRAMS = 1_400_000
"""Four bytes each on the disk, and ten in memory."""
_PHRASE = re.compile("[ក-៓]+")


class Table(NamedTuple):
    """N-grams of every length, in the order of their keys. The first is the empty one."""

    keys: NDArray[np.int64]
    probabilities: NDArray[np.float64]
    """Of the last symbol after the others, less the discount."""
    frequencies: NDArray[np.float64]


def _count(files: Iterable[Path]) -> Table:
    # Each different phrase counts once, so that a law's refrains do not become certainties.
    phrases = {
        phrase for file in read_corpus(sorted(files)) for line in file for phrase in _PHRASE.findall(clean(line))
    }
    codes = np.array(codes_of(f" {' '.join(phrases)} "), np.int64)
    grams, counted = codes, [np.unique(codes, return_counts=True)]
    whole = np.ones(len(codes), bool)
    for length in range(2, ORDER + 1):
        # An edge can only begin or end an n-gram.
        whole = whole[:-1] & ((codes[length - 2 : -1] != EDGE) | (length == 2))
        grams = grams[:-1] << BITS | codes[length - 1 :]
        counted.append(np.unique(grams[whole], return_counts=True))
    columns = [(np.zeros(1, np.int64), np.array([1 / len(SYMBOLS)]), np.ones(1))]
    for length, (keys, counts) in enumerate(counted, 1):
        weights = counts
        if length < ORDER:
            # A shorter n-gram matters where the longer ones are unknown, so it counts once for each way to reach it.
            ways = np.bincount(keys.searchsorted(counted[length][0] % (1 << BITS * length)), minlength=len(keys))
            weights = np.where(ways > 0, ways, counts)
        contexts = np.unique(keys >> BITS, return_inverse=True)[1]
        columns.append((keys, (weights - DISCOUNT) / np.bincount(contexts, weights)[contexts], counts / len(codes)))
    return Table(*map(np.concatenate, zip(*columns, strict=True)))


def _mixed(tables: Sequence[Table]) -> Table:
    """In each context, a text has the more say the more often it has that context."""
    keys = np.unique(np.concatenate([table.keys for table in tables]))
    parents = keys.searchsorted(keys >> BITS)
    probabilities, frequencies = np.zeros((2, len(tables), len(keys)))
    for number, table in enumerate(tables):
        at = keys.searchsorted(table.keys)
        probabilities[number, at], frequencies[number, at] = table.probabilities, table.frequencies
    say = np.sqrt(frequencies[:, parents])
    return Table(keys, (probabilities * say).sum(0) / say.sum(0), frequencies.sum(0))


def _as_bytes(probabilities: NDArray[np.float64]) -> NDArray[np.uint8]:
    return np.asarray((-STEPS_A_NAT * np.log(probabilities.clip(1e-9))).round().clip(0, 255), np.uint8)


def build_language_model(texts: Sequence[Iterable[Path]], target: Path, most: int = MOST_NGRAMS) -> None:
    table = _mixed([_count(files) for files in texts])
    # An n-gram is never commoner than its beginning, which has the lower key, so what is kept is a whole tree.
    kept = np.sort(np.argsort(-table.frequencies, kind="stable")[:most])
    keys, shares = table.keys[kept], table.probabilities[kept]
    parents = keys.searchsorted(keys[1:] >> BITS)
    np.savez(
        target,
        codes=(keys % (1 << BITS)).astype(np.uint8),
        branches=np.bincount(parents, minlength=len(keys)).astype(np.uint8),
        shares=_as_bytes(shares),
        leftovers=_as_bytes(np.ones(len(keys)) - np.bincount(parents, shares[1:], len(keys))),
    )


def main(
    target: Path, texts: Annotated[list[Path], typer.Argument(exists=True, help="A folder for each kind of text.")]
) -> None:
    build_language_model([folder.rglob("*.txt") for folder in texts], target)


if __name__ == "__main__":
    typer.run(main)
