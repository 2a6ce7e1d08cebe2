"""One reading from one network's lattice and a second network's opinions on parts of it.

Symbols on which both are sure are anchors. Between two anchors, each network proposes spellings, and the one that
both find likeliest wins. Whatever probability they give to visibly different spellings is the doubt.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from netra_desktop.document.model import Reading
from netra_desktop.khmer.script import fold_glyphs, malformed_clusters
from netra_desktop.recognition.ctc.language_model import ORDER, LanguageModel
from netra_desktop.recognition.ctc.lattice import SURE, Lattice, Spelling, Spike
from netra_desktop.recognition.ctc.prose import NAME_REACH, is_prose, is_spelling
from netra_desktop.recognition.ctc.zeros import with_zeros_chosen
from netra_desktop.recognition.letters import Letter, assemble

CUT_MARGIN = 20
"""Pixels at the cut end of a piece, where its letters are not whole."""
NEGLIGIBLE = 1e-4
MAX_DRIFT = 28
MALFORMED_COST = 4.0
"""In nats, for a cluster that Khmer cannot spell, such as one with the same vowel twice."""
LANGUAGE_MODEL_WEIGHT = 0.4
MAX_LANGUAGE_MODEL_SWING = 3.0
"""In nats: the language model cannot overturn pixels that favour a spelling twenty to one."""
FAINTEST_RIVAL = 7.0
"""In nats. The language model weighs rivals that cannot win too, as it tells which are worth a second opinion."""


class Anchor(NamedTuple):
    at: int
    """Among the first lattice's spikes; -1 and one past the last are the line's ends."""
    spike: Spike | None
    piece: Lattice | None = None
    twin: Spike | None = None


def _anchors(first: Lattice, pieces: Sequence[Lattice]) -> Iterator[Anchor]:
    opening = next((piece for piece in pieces if piece.left == 0), None)
    closing = next((piece for piece in pieces if piece.right >= first.right), None)
    covered: dict[int, Anchor | None] = {}
    for piece in pieces:
        left = -math.inf if piece is opening else piece.left + CUT_MARGIN
        right = math.inf if piece is closing else piece.right - CUT_MARGIN
        inside = [index for index, spike in enumerate(first.spikes) if left <= spike.x <= right]
        alike = []
        symbols = [first.spikes[index].symbol for index in inside], [spike.symbol for spike in piece.spikes]
        for block in Levenshtein.opcodes(*symbols).as_matching_blocks():
            for step in range(block.size):
                index, twin = inside[block.a + step], piece.spikes[block.b + step]
                if _can_anchor(first, index) and _is_twin(first.spikes[index], piece, block.b + step):
                    alike.append((index, twin))
        # Near a cut a piece is often unsure, and to lose that anchor would silence it on what it was asked about.
        by_cuts = alike[:1] * (piece is not opening) + alike[-1:] * (piece is not closing)
        agreed = [
            Anchor(index, first.spikes[index], piece, twin)
            for index, twin in alike
            if twin.probability > 0.98 or (index, twin) in by_cuts
        ]
        covered |= dict.fromkeys(inside) | {anchor.at: anchor for anchor in agreed}
        # Outside its outermost anchors a piece has no say, so the first lattice's own anchors stand there.
        for index in inside:
            too_early = piece is not opening and (not agreed or index < agreed[0].at)
            if too_early or (piece is not closing and (not agreed or index > agreed[-1].at)):
                del covered[index]
    yield Anchor(-1, None, opening)
    for index, spike in enumerate(first.spikes):
        if anchor := covered.get(index, Anchor(index, spike) if _can_anchor(first, index) else None):
            yield anchor
    yield Anchor(len(first.spikes), None, closing)


def _is_twin(spike: Spike, piece: Lattice, at: int) -> bool:
    """Matching by text alone can take the same letter a syllable away, which would then be written twice."""
    drift = abs(piece.spikes[at].x - spike.x)
    near = piece.spikes[max(at - 3, 0) : at + 4]
    return drift < MAX_DRIFT and not any(each.symbol == spike.symbol and abs(each.x - spike.x) < drift for each in near)


def _can_anchor(lattice: Lattice, index: int) -> bool:
    """Not within a run of one symbol, whose length may be the very thing in doubt."""
    spikes = lattice.spikes
    symbol, _, probability, _ = spikes[index]
    repeats = (index > 0 and spikes[index - 1].symbol == symbol) or (
        index + 1 < len(spikes) and spikes[index + 1].symbol == symbol
    )
    return probability >= SURE and symbol != " " and not repeats


def anchor_places(lattice: Lattice) -> list[float]:
    return [spike.x for index, spike in enumerate(lattice.spikes) if _can_anchor(lattice, index)]


def _opinion(lattice: Lattice, after: Spike | None, before: Spike | None) -> dict[Spelling, float]:
    start, end = after.slot if after else -1, before.slot if before else lattice.slots
    if lattice.is_sure(start, end):
        return {lattice.best_between(start, end): 1.0}
    return lattice.spellings(after, before)


def _rank(
    opinions: list[dict[Spelling, float]], language_model: LanguageModel | None, before: str, after: str
) -> list[tuple[Spelling, float]]:
    """The likeliest spelling of each different look, with its probability, best first."""

    def likeliest(group: list[Spelling]) -> Spelling:
        if len(group) == 1:
            return group[0]
        return max(group, key=lambda spelling: sum(opinion.get(spelling, 0) for opinion in opinions))

    groups: dict[str, list[Spelling]] = {}
    for spelling in dict.fromkeys(spelling for opinion in opinions for spelling in opinion):
        groups.setdefault(fold_glyphs("".join(spelling)), []).append(spelling)
    if len(groups) == 1:
        return [(likeliest(*groups.values()), 1.0)]
    scores = {look: -MALFORMED_COST * len(malformed_clusters(before[-6:] + look + after[:3])) for look in groups}
    for opinion in opinions:
        # Probability spreads thin over a long, unclear stretch, so an unproposed spelling gets a share of the best.
        floor = NEGLIGIBLE * max(opinion.values(), default=0) + 1e-300
        for look, group in groups.items():
            scores[look] += math.log(sum(opinion.get(each, 0) for each in group) + floor) / len(opinions)
    first = max(scores, key=scores.__getitem__)
    close = [look for look, score in scores.items() if score > scores[first] - FAINTEST_RIVAL and is_spelling(look)]
    if language_model and len(close) > 1 and first in close and is_prose(before, after):
        likely = dict(
            zip(
                close,
                language_model.log_probabilities(before, [look + after[: ORDER - 1] for look in close]),
                strict=True,
            )
        )
        # Measured from the pixels' own choice, so that it neither gains nor loses against a digit.
        for look in close:
            swing = LANGUAGE_MODEL_WEIGHT * (likely[look] - likely[first])
            scores[look] += min(max(swing, -MAX_LANGUAGE_MODEL_SWING), MAX_LANGUAGE_MODEL_SWING)
    weights = {look: math.exp(score - scores[first]) for look, score in scores.items()}
    total, ranked = sum(weights.values()), sorted(weights, key=weights.__getitem__, reverse=True)
    return [(likeliest(groups[look]), weights[look] / total) for look in ranked]


def _probabilities(ranked: list[tuple[Spelling, float]], opinions: list[dict[Spelling, float]]) -> list[float]:
    """For each symbol of the best spelling and the anchor on each side: one less what its rivals take from it."""
    best = ranked[0][0]
    # What the beam let go of is shared among the symbols.
    kept = sum(sum(opinion.values()) for opinion in opinions) / len(opinions)
    probabilities = [kept ** (1 / max(len(best), 1))] * (len(best) + 2)
    for rival, share in ranked[1:]:
        start = Prefix.similarity(best, rival)
        end = len(best) - Postfix.similarity(best[start:], rival[start:])
        # A missing symbol casts its doubt on both neighbours.
        for index in range(start + 1, end + 1) if end > start else (start, start + 1):
            probabilities[index] -= share
    return probabilities


class Draft(NamedTuple):
    letters: list[Letter]
    rival: list[Letter]
    """The same, with the runner-up in the most doubtful place."""
    lattices: Sequence[Lattice]

    def reading(self, model: str) -> Reading:
        letters, rival = (with_zeros_chosen(each, self.lattices) for each in (self.letters, self.rival))
        return assemble(letters, model, "".join(letter.symbol for letter in rival))


def _is_plain(first: Lattice, after: Anchor, before: Anchor) -> bool:
    """Whether two anchors have surely nothing between them, as most have."""
    if after.spike is None or before.spike is None or not first.is_surely_blank(after.spike, before.spike):
        return False
    if after.piece is None or after.piece is not before.piece:
        return True
    return bool(after.twin and before.twin and after.piece.is_surely_blank(after.twin, before.twin))


def fuse_lattices(first: Lattice, pieces: Sequence[Lattice], language_model: LanguageModel | None) -> Draft:
    letters: list[Letter] = []
    weakest = 1.0
    alternative: tuple[int, int, Spelling] = 0, 0, ()
    for after, before in pairwise(_anchors(first, pieces)):
        if before.spike and _is_plain(first, after, before):
            letters.append(Letter(before.spike.symbol, 1.0, before.spike.x / first.right))
            continue
        opinions = [_opinion(first, after.spike, before.spike)]
        if after.piece and after.piece is before.piece:
            opinions.append(_opinion(after.piece, after.twin, before.twin))
        best, probabilities = next(iter(opinions[0])), None
        if any(opinion.keys() != {best} for opinion in opinions):
            preceding = "".join(letter.symbol for letter in letters[-NAME_REACH:])
            following = "".join(spike.symbol for spike in first.spikes[before.at : before.at + 20])
            ranked = _rank(opinions, language_model, preceding, following)
            best, probabilities = ranked[0][0], _probabilities(ranked, opinions)
            if len(ranked) > 1 and min(probabilities) < weakest:
                weakest, alternative = min(probabilities), (len(letters), len(letters) + len(best), ranked[1][0])
        probabilities = probabilities or [1.0] * (len(best) + 2)
        xs = [spike.x for spike in first.spikes[after.at + 1 : before.at]]
        if len(xs) != len(best):
            left, right = after.spike.x if after.spike else 0, before.spike.x if before.spike else first.right
            xs = [left + (right - left) * (step + 1) / (len(best) + 1) for step in range(len(best))]
        if letters and probabilities[0] < letters[-1].probability:
            letters[-1] = letters[-1]._replace(probability=probabilities[0])
        letters += [
            Letter(symbol, probability, x / first.right)
            for symbol, probability, x in zip(best, probabilities[1:], xs, strict=False)
        ]
        if before.spike:
            letters.append(Letter(before.spike.symbol, probabilities[-1], before.spike.x / first.right))
    start, end, rival = alternative
    place = letters[min(start, len(letters) - 1)].place if letters else 0
    other = [*letters[:start], *(Letter(symbol, 0, place) for symbol in rival), *letters[end:]]
    return Draft(letters, other, [first, *pieces])
