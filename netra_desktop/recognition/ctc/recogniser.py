"""Reads with one CTC network, and asks a second about the stretches where a mistake is likely or costly."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from netra_desktop.document.images import Grey
from netra_desktop.document.model import Reading
from netra_desktop.recognition.ctc.fusion import CUT_MARGIN, Draft
from netra_desktop.recognition.ctc.language_model import LanguageModel
from netra_desktop.recognition.ctc.scorers import Scorer
from netra_desktop.recognition.doubt import COSTS, content_of

WORTH_ASKING = 0.08
"""The expected cost of a mistake, by the first network's own odds, at which the second is asked."""
BEYOND_DOUBT = 0.998
"""The first network is taken at its word on a number only if every slot of it is this sure."""
CONTEXT = 60
"""Pixels that the second network sees on each side of a letter, at the least."""
PAST_ANCHOR = CUT_MARGIN + 4
# Numbers, machine-readable zones, and whatever follows a label.
_COSTLY = re.compile(r"[0-9០-៩<]+|[A-Z]{2,}|(?<=[:៖]).{1,32}")


def _wanted(draft: Draft) -> Iterator[tuple[int, int]]:
    """Ranges of the first lattice's spikes."""
    symbols = draft.first.best
    for match in _COSTLY.finditer("".join([symbol[0] for symbol in symbols])):
        if draft.first.least_sure(match.start() - 1, match.end()) < BEYOND_DOUBT:
            yield match.span()
    for after, before, best, probabilities, rival in draft.choices:
        differing = "".join(set(best) ^ set(rival or ()) or best)
        content = content_of("".join(symbols[: after + 1]), differing, "".join(symbols[before:]))
        if COSTS[content] * (1 - min(probabilities)) >= WORTH_ASKING:
            yield after + 1, before


def _stretches(draft: Draft) -> list[tuple[int, int]]:
    """Each takes in an anchor on either side, as a second opinion counts only between two."""
    lattice, found = draft.first, list[tuple[int, int]]()
    anchors, xs = [-1, *lattice.anchors, len(lattice.spikes)], {-1: 0.0, len(lattice.spikes): float(lattice.right)}
    xs |= {at: spike.x for at, spike in enumerate(lattice.spikes)}
    for start, end in sorted(_wanted(draft)):
        first, last = sorted((xs[start], xs[end - 1]))
        opening, closing = anchors[bisect_left(anchors, start) - 1], anchors[bisect_left(anchors, end)]
        left = int(max(min(first - CONTEXT, xs[opening] - PAST_ANCHOR), 0))
        right = int(min(max(last + CONTEXT, xs[closing] + PAST_ANCHOR), lattice.right))
        while found and left <= found[-1][1]:
            left, right = min(left, found[-1][0]), max(right, found.pop()[1])
        found.append((left, right))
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
        drafts = [Draft(lattice, self._language_model) for lattice in self._first.score(lines)]
        asked: list[tuple[int, int, int]] = []
        if self._second:
            for at, draft in enumerate(drafts):
                asked += [(at, *each) for each in ([(0, draft.first.right)] if self._everything else _stretches(draft))]
            images, lefts = [lines[at][:, left:right] for at, left, right in asked], [left for _, left, _ in asked]
            for (at, _, _), piece in zip(asked, self._second.score(images, lefts), strict=True):
                drafts[at].add_opinion(piece)
        by_both = {at for at, _, _ in asked}
        return [draft.reading(self.id if at in by_both else self._first.manifest.id) for at, draft in enumerate(drafts)]
