"""Reads with Netra's own autoregressive decoder."""

import math
import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

import torch
from torch import Tensor

from netra_desktop.document.images import Floats, Grey
from netra_desktop.document.model import Reading
from netra_desktop.models.alphabet import END, START, UNKNOWN, Alphabet
from netra_desktop.models.manifest import read_manifest
from netra_desktop.models.weights import load_network
from netra_desktop.networks.netra import MAX_TEXT_TOKENS, Netra
from netra_desktop.recognition.contrast import prepare_line
from netra_desktop.recognition.decoder.gaps import cut_at_gaps
from netra_desktop.recognition.decoder.search import search
from netra_desktop.recognition.encoder import ChunkEncoder
from netra_desktop.recognition.letters import Letter, assemble
from netra_desktop.runtime.devices import Device
from netra_desktop.runtime.engine import Engine

PIECES_AT_ONCE = 48
LONGEST_LINE = 4000
Result = TypeVar("Result")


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
            found = self._on_device(partial(search, self._network, beam=self._beam), patches)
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

    def preference(self, crop: Grey, one: str, other: str) -> float:
        """How much likelier the decoder finds `one`, in nats; zero if it cannot write them both."""
        alphabet, line = Alphabet(self._symbols), prepare_line(crop)
        if not alphabet.can_write(one + other) or len(one) > MAX_TEXT_TOKENS // 2 or line.shape[1] > LONGEST_LINE:
            return 0

        @torch.inference_mode()
        def compare(patches: Sequence[Tensor]) -> float:
            lines, totals = self._network.dec.remember(self._network.merge(patches[0])), []
            for text in (one, other):
                ids = torch.tensor([[START, *alphabet.encode(text), END]], device=patches[0].device)
                totals.append(float(self._network.dec(ids[:, :-1], lines, None)[0].gather(2, ids[:, 1:, None]).sum()))
            return totals[0] - totals[1]

        return self._on_device(compare, self._encode([line]))

    def _on_device(self, work: Callable[[Sequence[Tensor]], Result], patches: Sequence[Floats]) -> Result:
        with self._searching:
            while True:
                device = self._engine.device
                try:
                    with torch.autocast(device.value, torch.float16, enabled=device is not Device.CPU):
                        self._network.to(device.value)
                        return work([torch.from_numpy(each).to(device.value) for each in patches])
                except RuntimeError:
                    if device is Device.CPU:
                        raise
                    self._engine.device = Device.CPU
