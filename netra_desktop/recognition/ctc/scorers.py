"""Each family of CTC network, from line crops to lattices."""

from collections.abc import Sequence
from pathlib import Path

from netra_desktop.document.images import Floats, Grey
from netra_desktop.imaging.warp import resized_to
from netra_desktop.models.manifest import read_manifest
from netra_desktop.networks.chunks import CHUNK_STEP, KEPT_TOKENS, batches_by_width, centred, scale_line
from netra_desktop.networks.strip import PIXELS_PER_FRAME, TOKENS_PER_FRAME, ink_columns, strip_of
from netra_desktop.recognition.contrast import prepare_line
from netra_desktop.recognition.ctc.lattice import Lattice
from netra_desktop.recognition.encoder import LineEncoder
from netra_desktop.runtime.devices import Part
from netra_desktop.runtime.engine import Engine

STRIP_PIXELS = 4000
CRNN_HEIGHT = 64


class Scorer:
    slot_width: float

    def __init__(self, folder: Path, engine: Engine) -> None:
        self.manifest = read_manifest(folder)
        self._engine, self._run = engine, engine.runner(folder, Part.READER)

    def prepare(self, crop: Grey) -> Grey:
        return prepare_line(crop)

    def score(self, lines: Sequence[Grey], lefts: Sequence[int] = (), stretch: float = 1) -> list[Lattice]:
        """`lefts` says where each starts, if the prepared `lines` are pieces of longer ones.

        The network sees them `stretch` times as wide, and the lattices' places are those on the lines as given.
        """
        seen = (
            lines if stretch == 1 else [resized_to(line, (round(stretch * line.shape[1]), len(line))) for line in lines]
        )
        scores = [
            each
            for batch in batches_by_width(seen, STRIP_PIXELS * self._engine.batch_scale)
            for each in self._scores(batch)
        ]
        return [
            Lattice(each, self.manifest.alphabet, self.slot_width / stretch, line.shape[1], left)
            for each, line, left in zip(scores, lines, lefts or [0] * len(lines), strict=True)
        ]

    def _scores(self, lines: Sequence[Grey]) -> list[Floats]:
        raise NotImplementedError

    def _strip_scores(self, lines: Sequence[Floats], per_frame: int) -> list[Floats]:
        columns, inside, spans = strip_of(lines, per_frame)
        scores = self._run(columns, inside)
        return [scores[start:end].reshape(-1, scores.shape[2]) for start, end in spans]


class SwiftScorer(Scorer):
    slot_width = PIXELS_PER_FRAME / 2

    def _scores(self, lines: Sequence[Grey]) -> list[Floats]:
        return self._strip_scores([ink_columns(line) for line in lines], PIXELS_PER_FRAME)


class NetraScorer(Scorer):
    slot_width = CHUNK_STEP / KEPT_TOKENS

    def __init__(self, folder: Path, encoder: Path, engine: Engine) -> None:
        super().__init__(folder, engine)
        self._encode = LineEncoder(encoder, engine)

    def _scores(self, lines: Sequence[Grey]) -> list[Floats]:
        return self._strip_scores(self._encode(lines), TOKENS_PER_FRAME)


class CrnnScorer(Scorer):
    slot_width = 8

    def prepare(self, crop: Grey) -> Grey:
        return scale_line(crop, CRNN_HEIGHT)

    def _scores(self, lines: Sequence[Grey]) -> list[Floats]:
        return [self._run(centred(line)[None, None])[0] for line in lines]
