"""Netra's encoder over many lines at once."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from netra_desktop.document.images import Floats, Grey
from netra_desktop.networks.chunks import cut_chunks, stitch, whole
from netra_desktop.runtime.devices import Device, Part
from netra_desktop.runtime.engine import Engine

CHUNKS_AT_ONCE = 8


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


class LineEncoder:
    """For a CTC head. A CPU is quickest on whole lines, a GPU on many chunks of one size."""

    def __init__(self, folder: Path, engine: Engine) -> None:
        self._patches: Callable[[Sequence[Grey]], list[Floats]]
        if engine.device is Device.CPU:
            run = engine.runner(folder, Part.WHOLE_LINE_ENCODER)
            self._patches = lambda lines: [run(*whole(line)) for line in lines]
        else:
            self._patches = ChunkEncoder(folder, engine)

    def __call__(self, lines: Sequence[Grey]) -> list[Floats]:
        """(token, 384) for each scaled line."""
        return [stitch(own, line.shape[1]) for own, line in zip(self._patches(lines), lines, strict=True)]
