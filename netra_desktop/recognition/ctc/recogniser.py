"""Reads with one CTC network, and asks a second about the stretches where a mistake is likely or costly."""

import re
from collections.abc import Sequence

from netra_desktop.document.images import Grey
from netra_desktop.document.model import Reading
from netra_desktop.recognition.chunks import CHUNK_STEP
from netra_desktop.recognition.ctc.lattice import Lattice
from netra_desktop.recognition.ctc.prior import Prior
from netra_desktop.recognition.ctc.scorers import Scorer
from netra_desktop.recognition.ctc.settle import settle

SURE_PERCENT = 100
CONTEXT = 60
"""Pixels each side of a stretch, enough for a whole letter or two to anchor on."""
# Numbers, machine-readable zones, and whatever follows a label.
_COSTLY = re.compile(r"[0-9០-៩<]|[A-Z]{2,}|(?<=[:៖]).{1,32}")


def _stretches(reading: Reading, width: int) -> list[tuple[int, int]]:
    wanted = {index for index, percent in enumerate(reading.confidences) if percent < SURE_PERCENT}
    wanted |= {index for match in _COSTLY.finditer(reading.text) for index in range(*match.span())}
    found: list[tuple[int, int]] = []
    for x in sorted(reading.places[index] * width // 255 for index in wanted):
        left = max(x - CONTEXT, 0)
        if found and left <= found[-1][1]:
            left = found.pop()[0]
        # The encoder's cost goes by whole chunks.
        found.append((left, min(left - (left - x - CONTEXT) // CHUNK_STEP * CHUNK_STEP, width)))
    return found


class CtcRecogniser:
    def __init__(
        self, first: Scorer, second: Scorer | None = None, prior: Prior | None = None, *, everything: bool = False
    ) -> None:
        """With `everything`, the second network reads every line whole."""
        self._first, self._second, self._prior, self._everything = first, second, prior, everything
        self.id = "+".join(scorer.manifest.id for scorer in (first, second) if scorer)

    def legibility(self, crops: Sequence[Grey]) -> float:
        lines = [self._first.prepare(crop) for crop in crops]
        spikes = [spike for lattice in self._first.score(lines) for spike in lattice.spikes if spike.symbol != " "]
        # Symbols are seldom as wide as a line is high, so fewer than that means that some ink went unread.
        expected = sum(line.shape[1] / line.shape[0] for line in lines)
        return sum(spike.chance > 0.9 for spike in spikes) / max(len(spikes), expected, 1)

    def read(self, crops: Sequence[Grey]) -> list[Reading]:
        lines = [self._first.prepare(crop) for crop in crops]
        lattices = self._first.score(lines)
        readings = [settle(lattice, (), self._prior, self._first.manifest.id) for lattice in lattices]
        if self._second is None:
            return readings
        asked = [
            (index, left, right)
            for index, (line, reading) in enumerate(zip(lines, readings, strict=True))
            for left, right in ([(0, line.shape[1])] if self._everything else _stretches(reading, line.shape[1]))
        ]
        images, lefts = [lines[index][:, left:right] for index, left, right in asked], [each[1] for each in asked]
        pieces: dict[int, list[Lattice]] = {}
        for (index, _, _), piece in zip(asked, self._second.score(images, lefts), strict=True):
            pieces.setdefault(index, []).append(piece)
        for index, own in pieces.items():
            readings[index] = settle(lattices[index], own, self._prior, self.id)
        return readings
