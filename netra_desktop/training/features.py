"""Netra's tokens for many lines, worked out once. Its encoder is frozen, and costs four times as much as the head."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from netra_desktop.atomic import atomic_file
from netra_desktop.document.images import Floats, Grey

SHARD_LINES = 1000
# Tokens seldom pass 3, so a byte holds them well.
STEPS_PER_UNIT = 42

Stored = tuple[NDArray[np.int8], str]


class FeatureBank:
    """Lines 0 to `count` of `make`, encoded. With a `folder`, they are kept there for a resumed run."""

    def __init__(
        self,
        make: Callable[[int], tuple[Grey, str]],
        encode: Callable[[Grey], Floats],
        count: int,
        folder: Path | None = None,
    ) -> None:
        self._make, self._encode = make, encode
        self._lines: list[Stored] = []
        for start in range(0, count, SHARD_LINES):
            seeds = range(start, min(start + SHARD_LINES, count))
            self._lines += self._shard(seeds, folder / f"{start}-{seeds.stop}.npz") if folder else self._work_out(seeds)

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, index: int) -> tuple[Floats, str]:
        tokens, text = self._lines[index]
        return tokens.astype(np.float32) / np.float32(STEPS_PER_UNIT), text

    def _work_out(self, seeds: Sequence[int]) -> list[Stored]:
        made = map(self._make, seeds)
        return [
            ((self._encode(line) * STEPS_PER_UNIT).round().clip(-127, 127).astype(np.int8), text) for line, text in made
        ]

    def _shard(self, seeds: Sequence[int], path: Path) -> list[Stored]:
        if not path.exists():
            tokens, texts = zip(*self._work_out(seeds), strict=True)
            with atomic_file(path) as part, part.open("wb") as file:
                np.savez(
                    file, tokens=np.concatenate(tokens), ends=np.cumsum([len(each) for each in tokens]), texts=texts
                )
        with np.load(path) as saved:
            return list(zip(np.split(saved["tokens"], saved["ends"][:-1]), saved["texts"].tolist(), strict=True))
