"""Netra's encoder over many lines at once."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from netra_desktop.document.images import Floats, Grey
from netra_desktop.recognition.chunks import cut_chunks
from netra_desktop.recognition.runtime.devices import Part
from netra_desktop.recognition.runtime.engine import Engine

CHUNKS_AT_ONCE = 8


class LineEncoder:
    def __init__(self, folder: Path, engine: Engine) -> None:
        self._engine, self._run = engine, engine.runner(folder, Part.ENCODER)

    def __call__(self, lines: Sequence[Grey]) -> list[Floats]:
        """(chunk, 32, 384) for each scaled line."""
        by_line = [cut_chunks(line) for line in lines]
        chunks, step = np.concatenate(by_line), CHUNKS_AT_ONCE * self._engine.batch_scale
        tokens = np.concatenate([self._run(chunks[start : start + step]) for start in range(0, len(chunks), step)])
        return np.split(tokens, np.cumsum([len(each) for each in by_line])[:-1])
