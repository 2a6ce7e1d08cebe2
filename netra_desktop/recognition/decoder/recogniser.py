"""Reads with Netra's own autoregressive decoder."""

import math
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import torch

from netra_desktop.document.images import Floats, Grey
from netra_desktop.document.model import Reading
from netra_desktop.models.alphabet import UNKNOWN
from netra_desktop.models.manifest import read_manifest
from netra_desktop.models.weights import load_network
from netra_desktop.networks.netra import Netra
from netra_desktop.recognition.contrast import prepare_line
from netra_desktop.recognition.decoder.gaps import cut_at_gaps
from netra_desktop.recognition.decoder.search import search
from netra_desktop.recognition.encoder import ChunkEncoder
from netra_desktop.recognition.letters import Letter, assemble
from netra_desktop.runtime.devices import Device
from netra_desktop.runtime.engine import Engine

PIECES_AT_ONCE = 48


class DecoderRecogniser:
    def __init__(self, folder: Path, engine: Engine, beam: int = 1) -> None:
        manifest = read_manifest(folder)
        self.id, self._symbols, self._beam = manifest.id, manifest.alphabet, beam
        self._engine, self._encode = engine, ChunkEncoder(folder, engine)
        self._network = cast(Netra, load_network(folder))
        # torch spreads one search over every core already.
        self._searching = threading.Lock()

    def legibility(self, crops: Sequence[Grey]) -> float:
        confidences = b"".join(reading.confidences for reading in self.read(crops))
        return sum(percent > 90 for percent in confidences) / max(len(confidences), 1)

    def read(self, crops: Sequence[Grey]) -> list[Reading]:
        lines = [prepare_line(crop) for crop in crops]
        pieces = [(index, piece) for index, line in enumerate(lines) for piece in cut_at_gaps(line)]
        letters: list[list[Letter]] = [[] for _ in lines]
        for start in range(0, len(pieces), PIECES_AT_ONCE):
            batch = pieces[start : start + PIECES_AT_ONCE]
            patches = self._encode([lines[index][:, piece.left : piece.right] for index, piece in batch])
            found = self._search(patches)
            for (index, piece), tokens in zip(batch, found, strict=True):
                left, right = piece.left / lines[index].shape[1], piece.right / lines[index].shape[1]
                for step, (token, score) in enumerate(tokens):
                    # The decoder is confident of "unknown", but a person has to supply the letter.
                    symbol, probability = ("\ufffd", 0) if token == UNKNOWN else (self._symbols[token], math.exp(score))
                    letters[index].append(
                        Letter(symbol, probability, left + (right - left) * (step + 0.5) / len(tokens))
                    )
                if piece.spaced:
                    letters[index].append(Letter(" ", 1, right))
        return [assemble(each, self.id) for each in letters]

    def _search(self, patches: Sequence[Floats]) -> list[list[tuple[int, float]]]:
        with self._searching:
            while True:
                device = self._engine.device
                try:
                    with torch.autocast(device.value, torch.float16, enabled=device is not Device.CPU):
                        self._network.to(device.value)
                        tokens = [torch.from_numpy(each).to(device.value) for each in patches]
                        return search(self._network, tokens, self._beam)
                except RuntimeError:
                    if device is Device.CPU:
                        raise
                    self._engine.device = Device.CPU
