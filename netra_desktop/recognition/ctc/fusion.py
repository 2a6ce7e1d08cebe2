"""One reading from one network's lattice and a second network's opinions on parts of it.

Symbols on which both are sure are anchors. Between two anchors, each network proposes spellings, and the one that
both find likeliest wins. Whatever probability they give to visibly different spellings is the doubt.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from netra_desktop.document.model import Reading
from netra_desktop.recognition.ctc.language_model import LanguageModel
from netra_desktop.recognition.ctc.lattice import Lattice, Spelling, Spike
from netra_desktop.recognition.ctc.ranking import Opinion, rank_spellings
from netra_desktop.recognition.ctc.zeros import with_zeros_chosen
from netra_desktop.recognition.letters import Letter, assemble

CUT_MARGIN = 20
"""Pixels at the cut end of a piece, where its letters are not whole."""
MAX_DRIFT = 28
SURE_TWIN = 0.98
SURELY_BLANK = 0.8
"""An empty reading that is this likely is given no alternative."""


class Choice(NamedTuple):
    """What stands between two anchors of the first lattice."""

    after: int
    before: int
    best: Spelling
    probabilities: list[float]
    """For each of its symbols, and the anchor on each side."""
    rival: Spelling | None


def _is_twin(spike: Spike, piece: Lattice, at: int) -> bool:
    """Matching by text alone can take the same letter a syllable away, which would then be written twice."""
    drift = abs(piece.spikes[at].x - spike.x)
    near = piece.spikes[max(at - 3, 0) : at + 4]
    return drift < MAX_DRIFT and not any(each.symbol == spike.symbol and abs(each.x - spike.x) < drift for each in near)


def _shared_anchors(first: Lattice, piece: Lattice) -> list[tuple[int, int]]:
    """Each one's number in the two lattices. An end of the line that the piece reaches is one too."""
    opens, closes = piece.left == 0, piece.right >= first.right
    left, right = -math.inf if opens else piece.left + CUT_MARGIN, math.inf if closes else piece.right - CUT_MARGIN
    inside, anchors = [at for at, spike in enumerate(first.spikes) if left <= spike.x <= right], set(first.anchors)
    alike = [
        (inside[block.a + step], block.b + step)
        for block in Levenshtein.opcodes([first.best[at] for at in inside], piece.best).as_matching_blocks()
        for step in range(block.size)
    ]
    alike = [(at, twin) for at, twin in alike if at in anchors and _is_twin(first.spikes[at], piece, twin)]
    # Near a cut a piece is often unsure, and to lose that anchor would silence it on what it was asked about.
    by_cuts = [*([] if opens else alike[:1]), *([] if closes else alike[-1:])]
    agreed = [(at, twin) for at, twin in alike if piece.spikes[twin].probability > SURE_TWIN or (at, twin) in by_cuts]
    return [*([(-1, -1)] if opens else []), *agreed, *([(len(first.best), len(piece.best))] if closes else [])]


def _places_in_doubt(best: Spelling, rival: Spelling) -> Sequence[int]:
    """Both have their anchors, with an empty one for a line's end."""
    start = Prefix.similarity(best, rival)
    common = Postfix.similarity(best[start:], rival[start:])
    if start < len(best) - common:
        return range(start, len(best) - common)
    # A missing symbol casts its doubt on both neighbours, but a full stop after a number says nothing of its digits.
    neighbours = [at for at in (start - 1, start) if 0 <= at < len(best)]
    digits = [at for at in neighbours if best[at].isdigit()]
    missing = rival[start : len(rival) - common]
    is_sign = start in digits and "-" in missing
    is_harmless = len(digits) < 2 and not is_sign and not any(map(str.isalnum, missing))
    return [at for at in neighbours if not (is_harmless and at in digits)]


def _probabilities(ranked: list[tuple[Spelling, float]], opinions: Sequence[Opinion], ends: Spelling) -> list[float]:
    """For each symbol of the best spelling and the anchors at its `ends`: one less what its rivals take from it."""
    best = ranked[0][0]
    # What the beam let go of is shared among the symbols.
    kept = sum(sum(opinion.values()) for opinion in opinions) / len(opinions)
    probabilities = [kept ** (1 / max(len(best), 1))] * (len(best) + 2)
    for rival, share in ranked[1:]:
        for at in _places_in_doubt((ends[0], *best, ends[1]), (ends[0], *rival, ends[1])):
            probabilities[at] -= share
    return probabilities


class Draft:
    """A line as the first network reads it, until a second has its say."""

    def __init__(self, first: Lattice, language_model: LanguageModel | None) -> None:
        self.first, self._language_model, self._pieces = first, language_model, list[Lattice]()
        self.choices = [self._choice(*gap, [first.spellings(*gap)]) for gap in first.unsure_gaps()]

    def _choice(self, after: int, before: int, opinions: Sequence[Opinion]) -> Choice:
        preceding, following = self.first.best[: after + 1], self.first.best[before:]
        ranked = rank_spellings(opinions, self._language_model, "".join(preceding), "".join(following))
        ends = "".join(preceding[-1:]), "".join(following[:1])
        rival = ranked[1][0] if len(ranked) > 1 else None
        return Choice(after, before, ranked[0][0], _probabilities(ranked, opinions, ends), rival)

    def add_opinion(self, piece: Lattice) -> None:
        """It counts only between its outermost anchors."""
        self._pieces.append(piece)
        if not (anchors := _shared_anchors(self.first, piece)):
            return
        choices = [each for each in self.choices if each.before <= anchors[0][0] or each.after >= anchors[-1][0]]
        for (after, own_after), (before, own_before) in pairwise(anchors):
            opinions = self.first.spellings(after, before), piece.spellings(own_after, own_before)
            if opinions[0] != opinions[1] or len(opinions[0]) > 1:
                choices.append(self._choice(after, before, opinions))
        self.choices = sorted(choices)

    def _letters(self, changed: Choice | None = None) -> list[Letter]:
        """With the runner-up in the place of `changed`."""
        spikes, width = self.first.spikes, self.first.right
        letters = [Letter(spike.symbol, 1.0, spike.x / width) for spike in spikes]
        for choice in reversed(self.choices):
            after, before, best, probabilities, rival = choice
            if choice is changed and rival is not None:
                best, probabilities = rival, [0.0] * (len(rival) + 2)
            xs = [spike.x for spike in spikes[after + 1 : before]]
            if len(xs) != len(best):
                left, right = spikes[after].x if after >= 0 else 0, spikes[before].x if before < len(spikes) else width
                xs = [left + (right - left) * (step + 1) / (len(best) + 1) for step in range(len(best))]
            for at, probability in (after, probabilities[0]), (before, probabilities[-1]):
                if 0 <= at < len(letters) and probability < letters[at].probability:
                    letters[at] = letters[at]._replace(probability=probability)
            letters[after + 1 : before] = map(Letter, best, probabilities[1:], (x / width for x in xs))
        return with_zeros_chosen(letters, [self.first, *self._pieces])

    def reading(self, model: str) -> Reading:
        contested = (each for each in self.choices if each.rival is not None)
        weakest = min(contested, key=lambda each: min(each.probabilities), default=None)
        if not (letters := self._letters()) and (not weakest or min(weakest.probabilities) > SURELY_BLANK):
            return assemble([], model)
        return assemble(letters, model, lambda: "".join(each.symbol for each in self._letters(weakest)))
