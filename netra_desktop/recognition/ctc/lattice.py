"""A CTC network's scores for one line, and the texts that they allow."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netra_desktop.document.images import Floats
from netra_desktop.models.alphabet import BLANK

BEAM = 10
MOST_OPTIONS = 6
FAINTEST = 1e-3
"""Less likely symbols and beams are not followed."""
_LOG_FAINTEST = math.log(FAINTEST)
SURE = 0.99
CLEAR_SPACING = 0.8
"""A slot that is this likely a space, or this likely none, raises no question."""
ZERO, KHMER_ZERO = "0", "០"

Spelling = tuple[str, ...]


class Spike(NamedTuple):
    symbol: str
    slot: int
    probability: float
    x: float


def _sureness(scores: Floats, best: NDArray[np.intp], likeliest: Floats, space: int) -> Floats:
    """Each slot's probability of leaving the text as it is. Most rivals only move a letter's edge by a slot."""
    padded, sure = np.concatenate([[BLANK], best, [BLANK]]), np.concatenate([[False], likeliest >= SURE, [False]])
    left, right, is_clear = padded[:-2], padded[2:], likeliest > CLEAR_SPACING
    rivals = np.stack([left, right, np.full_like(best, space), np.full_like(best, BLANK)])
    is_gap = (best == BLANK) & (left != right)
    ends_a_run = (left != right) & ((left == best) & sure[:-2] | (right == best) & sure[2:])
    harmless = [
        is_gap & (left != BLANK),
        is_gap & (right != BLANK),
        (best == BLANK) & is_clear & (left != space) & (right != space) & (space != BLANK),
        (best != BLANK) & (ends_a_run | (best == space) & is_clear),
    ]
    return np.asarray(likeliest + np.exp(scores[np.arange(len(best)), rivals]).sum(0, where=harmless))


class Lattice:
    def __init__(self, scores: Floats, symbols: Sequence[str], slot_width: float, width: int, left: int = 0) -> None:
        """`scores` are log-probabilities (slot, class) for the `width` pixels of a line from `left` on."""
        self._lean = np.zeros(len(scores))
        if KHMER_ZERO in symbols and ZERO in symbols:
            latin, khmer = symbols.index(ZERO), symbols.index(KHMER_ZERO)
            self._lean = np.exp(scores[:, khmer]) - np.exp(scores[:, latin])
            if scores[:, khmer].max() > _LOG_FAINTEST:
                scores = scores.copy()
                scores[:, latin], scores[:, khmer] = np.logaddexp(scores[:, latin], scores[:, khmer]), -np.inf
        self.slots, self.slot_width, self.left, self.right = len(scores), slot_width, left, left + width
        self._scores, self._symbols = scores, symbols
        best = scores.argmax(1)
        likeliest = np.exp(scores[np.arange(self.slots), best])
        space = symbols.index(" ") if " " in symbols else BLANK
        self._sureness = _sureness(scores, best, likeliest, space)
        self._unsure: list[int] = np.flatnonzero(self._sureness < SURE).tolist()
        # A line is fused twice: alone, and with the second opinions that its doubts ask for.
        self._known_spellings: dict[tuple[int, int], dict[Spelling, float]] = {}
        self.spikes: list[Spike] = []
        inked, last = np.flatnonzero(best), (-1, BLANK)
        for slot, index, probability in zip(
            inked.tolist(), best[inked].tolist(), likeliest[inked].tolist(), strict=True
        ):
            spike = Spike(symbols[index], slot, probability, left + (slot + 0.5) * slot_width)
            if last != (slot - 1, index):
                self.spikes += [spike] if spike.symbol else []
            elif spike.symbol and probability > self.spikes[-1].probability:
                self.spikes[-1] = spike
            last = slot, index
        self._peaks = [spike.slot for spike in self.spikes]
        self.best = tuple(spike.symbol for spike in self.spikes)

    @cached_property
    def anchors(self) -> list[int]:
        """The numbers of the sure spikes. None is in a run of one symbol, whose length may be the thing in doubt."""
        around = ("", *self.best, "")
        return [
            at
            for at, (symbol, _, probability, _) in enumerate(self.spikes)
            if probability >= SURE and symbol not in (" ", around[at], around[at + 2])
        ]

    def unsure_gaps(self) -> list[tuple[int, int]]:
        """The anchors on each side of every unsure slot. The line's ends are -1 and the number of spikes."""
        ends, slots = [-1, *self.anchors, len(self.spikes)], [self._peaks[at] for at in self.anchors]
        return [(ends[at], ends[at + 1]) for at in dict.fromkeys(bisect_left(slots, slot) for slot in self._unsure)]

    def lean_to_khmer_zero(self, left: float, right: float) -> float:
        first, last = (max(0, round((x - self.left) / self.slot_width)) for x in (left, right))
        return float(self._lean[first:last].sum())

    def _slots_between(self, after: int, before: int) -> tuple[int, int]:
        start = self._peaks[after] + 1 if after >= 0 else 0
        return start, self._peaks[before] if before < len(self._peaks) else self.slots

    def least_sure(self, after: int, before: int) -> float:
        """The sureness of the weakest slot between two spikes."""
        return float(self._sureness[slice(*self._slots_between(after, before))].min(initial=1))

    def spellings(self, after: int, before: int) -> dict[Spelling, float]:
        """The likely symbols between two spikes, each with its probability summed over every alignment."""
        start, end = self._slots_between(after, before)
        if bisect_left(self._unsure, start) == bisect_left(self._unsure, end):
            return {self.best[after + 1 : before]: 1.0}
        if (after, before) not in self._known_spellings:
            opening, closing = self.best[max(after, 0) : after + 1], self.best[before : before + 1]
            self._known_spellings[after, before] = _search(self._options(start, end), opening, closing)
        return self._known_spellings[after, before]

    def _options(self, start: int, end: int) -> list[list[tuple[str, float]]]:
        """The likely symbols of each slot, best first."""
        rows = self._scores[start:end]
        options: list[list[tuple[str, float]]] = [[] for _ in rows]
        slots, indices = np.nonzero(rows > _LOG_FAINTEST)
        likely = zip(rows[slots, indices].tolist(), slots.tolist(), indices.tolist(), strict=True)
        for score, slot, index in sorted(likely, reverse=True):
            options[slot].append((self._symbols[index], math.exp(score)))
        # A run of slots that allow only one and the same symbol says no more than its first.
        return [each for each, last in zip(options, [[], *options], strict=False) if not _repeats(each, last)]


def _repeats(options: list[tuple[str, float]], last: list[tuple[str, float]]) -> bool:
    return len(options) == len(last) == 1 and options[0][0] == last[0][0]


def _search(slots: list[list[tuple[str, float]]], opening: Spelling, closing: Spelling) -> dict[Spelling, float]:
    """A beam search between two symbols, either of which may be missing."""
    # A beam is a spelling, and whether its last slot was blank.
    beams: list[tuple[tuple[Spelling, bool], float]] = [((opening, not opening), 1.0)]
    for options in filter(None, slots):
        floor = FAINTEST * beams[0][1] * options[0][1]
        grown: dict[tuple[Spelling, bool], float] = defaultdict(float)
        for symbol, probability in options[:MOST_OPTIONS]:
            for (spelling, closed), so_far in beams:
                if so_far * probability < floor:
                    break
                is_new = symbol and (closed or spelling[-1] != symbol)
                grown[(*spelling, symbol) if is_new else spelling, not symbol] += so_far * probability
        beams = sorted(grown.items(), key=itemgetter(1), reverse=True)[:BEAM]
    found: dict[Spelling, float] = defaultdict(float)
    for (spelling, closed), probability in beams:
        inner = spelling[len(opening) :]
        runs_into_next = closing and not closed and inner[-1:] == closing
        found[inner[:-1] if runs_into_next else inner] += probability
    return found
