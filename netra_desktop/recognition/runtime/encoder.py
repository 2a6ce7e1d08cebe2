"""Netra's encoder over many lines at once."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from netra_desktop.document.images import Floats, Grey
from netra_desktop.recognition.chunks import apart, cut_chunks, stitch, whole
from netra_desktop.recognition.runtime.devices import Device, Part
from netra_desktop.recognition.runtime.engine import Engine

CHUNKS_AT_ONCE = 8


class LineEncoder:
    def __init__(self, folder: Path, engine: Engine) -> None:
        self._engine, self._run = engine, engine.runner(folder, Part.ENCODER)

    def patches(self, lines: Sequence[Grey]) -> list[Floats]:
        """(chunk, 32, 384) for each scaled line."""
        by_line = [cut_chunks(line) for line in lines]
        chunks, step = np.concatenate(by_line), CHUNKS_AT_ONCE * self._engine.batch_scale
        tokens = [self._run(*apart(chunks[start : start + step])) for start in range(0, len(chunks), step)]
        return np.split(np.concatenate(tokens), np.cumsum([len(each) for each in by_line])[:-1])

    def tokens(self, lines: Sequence[Grey]) -> list[Floats]:
        """(token, 384) for each scaled line, for a CTC head. A GPU is quicker on many pictures of one size."""
        on_cpu = self._engine.device is Device.CPU
        patches = [self._run(*whole(line)) for line in lines] if on_cpu else self.patches(lines)
        return [stitch(own, line.shape[1]) for own, line in zip(patches, lines, strict=True)]
