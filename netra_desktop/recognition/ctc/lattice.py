"""A CTC network's scores for one line, and the texts that they allow."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from netra_desktop.document.images import Floats
from netra_desktop.models.alphabet import BLANK

BEAM = 8
FAINTEST = 3e-4
"""Less likely symbols and beams are not followed."""
_LOG_FAINTEST = math.log(FAINTEST)
SURE = 0.995
ZERO, KHMER_ZERO = "0", "០"

Spelling = tuple[str, ...]


class Spike(NamedTuple):
    symbol: str
    slot: int
    probability: float
    x: float


class Lattice:
    def __init__(self, scores: Floats, symbols: Sequence[str], slot_width: float, width: int, left: int = 0) -> None:
        """`scores` are log-probabilities (slot, class) for the `width` pixels of a line from `left` on."""
        self._lean = np.zeros(len(scores))
        if KHMER_ZERO in symbols and ZERO in symbols:
            scores, latin, khmer = scores.copy(), symbols.index(ZERO), symbols.index(KHMER_ZERO)
            self._lean = np.exp(scores[:, khmer]) - np.exp(scores[:, latin])
            scores[:, latin], scores[:, khmer] = np.logaddexp(scores[:, latin], scores[:, khmer]), -np.inf
        self.slots, self.slot_width, self.left, self.right = len(scores), slot_width, left, left + width
        best = scores.argmax(1)
        probabilities = np.exp(scores[np.arange(self.slots), best])
        self._unsure_before = np.concatenate([[0], np.cumsum(probabilities < SURE)]).tolist()
        self._options: list[list[tuple[str, float]]] = [[] for _ in range(self.slots)]
        slots, indices = np.nonzero(scores > _LOG_FAINTEST)
        likely = np.exp(scores[slots, indices])
        order = np.argsort(-likely, kind="stable")
        for slot, index, probability in zip(*(each[order].tolist() for each in (slots, indices, likely)), strict=True):
            self._options[slot].append((symbols[index], probability))
        # A line is decoded twice: alone, and with the second opinions that its doubts ask for.
        self._known_spellings: dict[tuple[Spike | None, Spike | None], dict[Spelling, float]] = {}
        self.spikes: list[Spike] = []
        previous = BLANK
        for slot, (index, probability) in enumerate(zip(best.tolist(), probabilities.tolist(), strict=True)):
            if symbols[index]:
                spike = Spike(symbols[index], slot, probability, left + (slot + 0.5) * slot_width)
                if index != previous:
                    self.spikes.append(spike)
                elif probability > self.spikes[-1].probability:
                    self.spikes[-1] = spike
            previous = index
        self._peaks = [spike.slot for spike in self.spikes]
        self._best = tuple(spike.symbol for spike in self.spikes)

    def lean_to_khmer_zero(self, left: float, right: float) -> float:
        first, last = (max(0, round((x - self.left) / self.slot_width)) for x in (left, right))
        return float(self._lean[first:last].sum())

    def is_sure(self, after: int, before: int) -> bool:
        return bool(self._unsure_before[before] == self._unsure_before[after + 1])

    def is_surely_blank(self, after: Spike, before: Spike) -> bool:
        return self.is_sure(after.slot, before.slot) and not self.best_between(after.slot, before.slot)

    def best_between(self, after: int, before: int) -> Spelling:
        return self._best[bisect_right(self._peaks, after) : bisect_left(self._peaks, before)]

    def spellings(self, after: Spike | None, before: Spike | None) -> dict[Spelling, float]:
        """The likely symbols between two spikes, each with its probability summed over every alignment."""
        if (after, before) not in self._known_spellings:
            self._known_spellings[after, before] = self._search(after, before)
        return self._known_spellings[after, before]

    def _search(self, after: Spike | None, before: Spike | None) -> dict[Spelling, float]:
        opening = (after.symbol,) if after else ()
        # A beam is a spelling, and whether its last slot was blank.
        beams: list[tuple[tuple[Spelling, bool], float]] = [((opening, not after), 1.0)]
        for slot in range(after.slot + 1 if after else 0, before.slot if before else self.slots):
            options = self._options[slot][:BEAM]
            floor = FAINTEST * beams[0][1] * options[0][1]
            grown: dict[tuple[Spelling, bool], float] = defaultdict(float)
            for symbol, probability in options:
                for (spelling, closed), so_far in beams:
                    if so_far * probability < floor:
                        break
                    is_new = symbol and (closed or spelling[-1] != symbol)
                    grown[(*spelling, symbol) if is_new else spelling, not symbol] += so_far * probability
            beams = sorted(grown.items(), key=itemgetter(1), reverse=True)[: 2 * BEAM]
        found: dict[Spelling, float] = defaultdict(float)
        for (spelling, closed), probability in beams:
            inner = spelling[len(opening) :]
            runs_into_next = before and not closed and inner[-1:] == (before.symbol,)
            found[inner[:-1] if runs_into_next else inner] += probability
        return found
