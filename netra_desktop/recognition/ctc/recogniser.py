"""Reads with one CTC network, and asks a second about the stretches where a mistake is likely or costly."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from netra_desktop.document.images import Grey
from netra_desktop.document.model import Reading
from netra_desktop.recognition.ctc.fusion import CUT_MARGIN, Draft, anchor_places, fuse_lattices
from netra_desktop.recognition.ctc.language_model import LanguageModel
from netra_desktop.recognition.ctc.lattice import Lattice
from netra_desktop.recognition.ctc.scorers import Scorer

SURE_ENOUGH = 0.99
"""Any lower, and more wrong lines go unflagged."""
CONTEXT = 60
"""Pixels that the second network sees on each side of a letter, at the least."""
PAST_ANCHOR = CUT_MARGIN + 4
# Numbers, machine-readable zones, and whatever follows a label.
_COSTLY = re.compile(r"[0-9០-៩<]|[A-Z]{2,}|(?<=[:៖]).{1,32}")


def _stretches(draft: Draft) -> list[tuple[int, int]]:
    """Each takes in an anchor on either side, as a second opinion counts only between two."""
    letters, [lattice] = draft.letters, draft.lattices
    wanted = {index for index, letter in enumerate(letters) if letter.probability < SURE_ENOUGH}
    text = "".join(letter.symbol[0] for letter in letters)
    wanted |= {index for match in _COSTLY.finditer(text) for index in range(*match.span())}
    width, anchors = lattice.right, [-math.inf, *map(round, anchor_places(lattice)), math.inf]
    found: list[tuple[int, int]] = []
    for x in sorted(round(letters[index].place * width) for index in wanted):
        before, after = anchors[bisect_left(anchors, x) - 1], anchors[bisect_right(anchors, x)]
        left = int(max(min(x - CONTEXT, before - PAST_ANCHOR), 0))
        if found and left <= found[-1][1]:
            left = found.pop()[0]
        found.append((left, int(min(max(x + CONTEXT, after + PAST_ANCHOR), width))))
    return found


class CtcRecogniser:
    def __init__(
        self,
        first: Scorer,
        second: Scorer | None = None,
        language_model: LanguageModel | None = None,
        *,
        everything: bool = False,
    ) -> None:
        """With `everything`, the second network reads every line whole."""
        self._first, self._second, self._language_model, self._everything = first, second, language_model, everything
        self.id = "+".join(scorer.manifest.id for scorer in (first, second) if scorer)

    def legibility(self, crops: Sequence[Grey]) -> float:
        lines = [self._first.prepare(crop) for crop in crops]
        spikes = [spike for lattice in self._first.score(lines) for spike in lattice.spikes if spike.symbol != " "]
        # Symbols are seldom as wide as a line is high, so fewer than that means that some ink went unread.
        expected = sum(line.shape[1] / line.shape[0] for line in lines)
        return sum(spike.probability > 0.9 for spike in spikes) / max(len(spikes), expected, 1)

    def read(self, crops: Sequence[Grey]) -> list[Reading]:
        lines = [self._first.prepare(crop) for crop in crops]
        lattices = self._first.score(lines)
        if self._second is None:
            return [fuse_lattices(lattice, (), self._language_model).reading(self.id) for lattice in lattices]
        if self._everything:
            alone, asked = [], [(index, 0, line.shape[1]) for index, line in enumerate(lines)]
        else:
            alone = [fuse_lattices(lattice, (), self._language_model) for lattice in lattices]
            asked = [(at, *each) for at, draft in enumerate(alone) for each in _stretches(draft)]
        images, lefts = [lines[index][:, left:right] for index, left, right in asked], [each[1] for each in asked]
        pieces: dict[int, list[Lattice]] = {}
        for (index, _, _), piece in zip(asked, self._second.score(images, lefts), strict=True):
            pieces.setdefault(index, []).append(piece)
        return [
            fuse_lattices(lattice, pieces[index], self._language_model).reading(self.id)
            if index in pieces
            else alone[index].reading(self._first.manifest.id)
            for index, lattice in enumerate(lattices)
        ]
