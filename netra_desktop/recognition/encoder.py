"""Netra's encoder over many lines at once."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from netra_desktop.document.images import Floats, Grey
from netra_desktop.networks.chunks import batches_by_width, chunk_count, cut_chunks, side_by_side, stitch
from netra_desktop.runtime.devices import Device, Part
from netra_desktop.runtime.engine import Engine

CHUNKS_AT_ONCE = 8
PIXELS_AT_ONCE = 450
"""With many more, the features no longer fit a CPU's cache."""


class ChunkEncoder:
    """For the decoder, which learnt from chunks that were encoded apart, and bears little rounding."""

    def __init__(self, folder: Path, engine: Engine) -> None:
        self._engine, self._run = engine, engine.runner(folder, Part.ENCODER)

    def __call__(self, lines: Sequence[Grey]) -> list[Floats]:
        """(chunk, 32, 384) for each scaled line."""
        by_line = [cut_chunks(line) for line in lines]
        chunks, step = np.concatenate(by_line), CHUNKS_AT_ONCE * self._engine.batch_scale
        tokens = [self._run(chunks[start : start + step]) for start in range(0, len(chunks), step)]
        return np.split(np.concatenate(tokens), np.cumsum([len(each) for each in by_line])[:-1])


class JoinedEncoder:
    """Encodes lines whole and side by side, which is quickest on a CPU."""

    def __init__(self, folder: Path, engine: Engine) -> None:
        self._run = engine.runner(folder, Part.WHOLE_LINE_ENCODER)

    def __call__(self, lines: Sequence[Grey]) -> list[Floats]:
        """(chunk, 32, 384) for each scaled line."""
        tokens = np.concatenate([self._run(*side_by_side(batch)) for batch in batches_by_width(lines, PIXELS_AT_ONCE)])
        return np.split(tokens, np.cumsum([chunk_count(line.shape[1]) for line in lines])[:-1])


class LineEncoder:
    """For a CTC head. A CPU is quickest on whole lines, a GPU on many chunks of one size."""

    def __init__(self, folder: Path, engine: Engine) -> None:
        self._patches = (JoinedEncoder if engine.device is Device.CPU else ChunkEncoder)(folder, engine)

    def __call__(self, lines: Sequence[Grey]) -> list[Floats]:
        """(token, 384) for each scaled line."""
        return [stitch(own, line.shape[1]) for own, line in zip(self._patches(lines), lines, strict=True)]
