"""One reading from one network's lattice and a second network's opinions on parts of it.

Symbols on which both are sure are anchors. Between two anchors, each network proposes spellings, and the one that
both find likeliest wins. Whatever chance they give to visibly different spellings is the doubt.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from netra_desktop.document.model import Reading
from netra_desktop.khmer.script import fold_glyphs, malformed_clusters
from netra_desktop.recognition.ctc.lattice import SURE, Lattice, Spelling, Spike
from netra_desktop.recognition.ctc.prior import ORDER, Prior
from netra_desktop.recognition.ctc.prose import is_prose, is_spelling
from netra_desktop.recognition.ctc.zeros import with_zeros_chosen
from netra_desktop.recognition.letters import Letter, assemble

CUT_MARGIN = 20
"""Pixels at the cut end of a piece, where its letters are not whole."""
NEGLIGIBLE = 1e-4
MAX_DRIFT = 28
MALFORMED_COST = 4.0
"""In nats, for a cluster that Khmer cannot spell, such as one with the same vowel twice."""
PRIOR_WEIGHT = 0.4
MAX_PRIOR_SWING = 3.0
"""In nats: the prior cannot overturn pixels that favour a spelling twenty to one."""


@dataclass(frozen=True)
class Anchor:
    index: int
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
        agreed = []
        symbols = [first.spikes[index].symbol for index in inside], [spike.symbol for spike in piece.spikes]
        for block in Levenshtein.opcodes(*symbols).as_matching_blocks():
            for step in range(block.size):
                index, twin = inside[block.a + step], piece.spikes[block.b + step]
                if _can_anchor(first, index) and twin.chance > 0.98 and abs(twin.x - first.spikes[index].x) < MAX_DRIFT:
                    agreed.append(Anchor(index, first.spikes[index], piece, twin))
        covered |= dict.fromkeys(inside) | {anchor.index: anchor for anchor in agreed}
        # Outside its outermost anchors a piece has no say, so the first lattice's own anchors stand there.
        for index in inside:
            too_early = piece is not opening and (not agreed or index < agreed[0].index)
            if too_early or (piece is not closing and (not agreed or index > agreed[-1].index)):
                del covered[index]
    yield Anchor(-1, None, opening)
    for index, spike in enumerate(first.spikes):
        if anchor := covered.get(index, Anchor(index, spike) if _can_anchor(first, index) else None):
            yield anchor
    yield Anchor(len(first.spikes), None, closing)


def _can_anchor(lattice: Lattice, index: int) -> bool:
    """Not within a run of one symbol, whose length may be the very thing in doubt."""
    spikes = lattice.spikes
    symbol, _, chance, _ = spikes[index]
    repeats = (index > 0 and spikes[index - 1].symbol == symbol) or (
        index + 1 < len(spikes) and spikes[index + 1].symbol == symbol
    )
    return chance >= SURE and symbol != " " and not repeats


def _opinion(lattice: Lattice, after: Spike | None, before: Spike | None) -> dict[Spelling, float]:
    start, end = after.slot if after else -1, before.slot if before else lattice.slots
    if lattice.is_sure(start, end):
        return {lattice.best_between(start, end): 1.0}
    return lattice.spellings(after, before)


def _rank(
    opinions: list[dict[Spelling, float]], prior: Prior | None, before: str, after: str
) -> list[tuple[Spelling, float]]:
    """The likeliest spelling of each different look, with its chance, best first."""

    def likelihood(spelling: Spelling) -> float:
        return sum(opinion.get(spelling, 0) for opinion in opinions)

    groups: dict[str, list[Spelling]] = {}
    for spelling in dict.fromkeys(spelling for opinion in opinions for spelling in opinion):
        groups.setdefault(fold_glyphs("".join(spelling)), []).append(spelling)
    if len(groups) == 1:
        return [(max(next(iter(groups.values())), key=likelihood), 1.0)]
    scores = {look: -MALFORMED_COST * len(malformed_clusters(before[-6:] + look + after[:3])) for look in groups}
    for opinion in opinions:
        # A long, unclear stretch spreads its chances thin, so the floor for an unproposed spelling follows the best.
        floor = NEGLIGIBLE * max(opinion.values(), default=0) + 1e-300
        for look, group in groups.items():
            scores[look] += math.log(sum(opinion.get(each, 0) for each in group) + floor) / len(opinions)
    close = [
        look for look, score in scores.items() if score > max(scores.values()) - MAX_PRIOR_SWING and is_spelling(look)
    ]
    if prior and len(close) > 1 and max(scores, key=lambda look: scores[look]) in close and is_prose(before, after):
        likely = {look: PRIOR_WEIGHT * prior.log_chance(before, look + after[: ORDER - 1]) for look in close}
        first = max(close, key=lambda look: scores[look])
        # Measured from the pixels' own choice, so that it neither gains nor loses against a digit.
        for look in close:
            scores[look] += min(max(likely[look] - likely[first], -MAX_PRIOR_SWING), MAX_PRIOR_SWING)
    weights = {look: math.exp(score - max(scores.values())) for look, score in scores.items()}
    return [
        (
            max(groups[look], key=likelihood),
            weight / sum(weights.values()),
        )
        for look, weight in sorted(weights.items(), key=lambda each: -each[1])
    ]


def _alike(one: Spelling, other: Spelling) -> int:
    """How many symbols they start with in common."""
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _chances(ranked: list[tuple[Spelling, float]], opinions: list[dict[Spelling, float]]) -> list[float]:
    """For each symbol of the best spelling and the anchor on each side: one less what its rivals take from it."""
    best = ranked[0][0]
    # What the beam let go of is shared among the symbols.
    kept = sum(sum(opinion.values()) for opinion in opinions) / len(opinions)
    chances = [kept ** (1 / max(len(best), 1))] * (len(best) + 2)
    for rival, share in ranked[1:]:
        start = _alike(best, rival)
        end = len(best) - _alike(best[start:][::-1], rival[start:][::-1])
        # A missing symbol casts its doubt on both neighbours.
        for index in range(start + 1, end + 1) if end > start else (start, start + 1):
            chances[index] -= share
    return chances


def settle(first: Lattice, pieces: Sequence[Lattice], prior: Prior | None, model: str) -> Reading:
    letters: list[Letter] = []
    weakest = 1.0
    alternative: tuple[int, int, Spelling] = 0, 0, ()
    anchors = list(_anchors(first, pieces))
    for after, before in pairwise(anchors):
        opinions = [_opinion(first, after.spike, before.spike)]
        if after.piece and after.piece is before.piece:
            opinions.append(_opinion(after.piece, after.twin, before.twin))
        best, chances = next(iter(opinions[0])), None
        if any(opinion.keys() != {best} for opinion in opinions):
            following = "".join(spike.symbol for spike in first.spikes[before.index : before.index + 20])
            ranked = _rank(opinions, prior, "".join(letter.symbol for letter in letters), following)
            best, chances = ranked[0][0], _chances(ranked, opinions)
            if len(ranked) > 1 and min(chances) < weakest:
                weakest, alternative = min(chances), (len(letters), len(letters) + len(best), ranked[1][0])
        chances = chances or [1.0] * (len(best) + 2)
        xs = [spike.x for spike in first.spikes[after.index + 1 : before.index]]
        if len(xs) != len(best):
            left, right = after.spike.x if after.spike else 0, before.spike.x if before.spike else first.right
            xs = [left + (right - left) * (step + 1) / (len(best) + 1) for step in range(len(best))]
        if letters:
            letters[-1] = letters[-1]._replace(chance=min(letters[-1].chance, chances[0]))
        letters += [
            Letter(symbol, chance, x / first.right) for symbol, chance, x in zip(best, chances[1:], xs, strict=False)
        ]
        if before.spike:
            letters.append(Letter(before.spike.symbol, chances[-1], before.spike.x / first.right))
    start, end, rival = alternative
    place = letters[min(start, len(letters) - 1)].place if letters else 0
    other = [*letters[:start], *(Letter(symbol, 0, place) for symbol in rival), *letters[end:]]
    letters, other = (with_zeros_chosen(each, [first, *pieces]) for each in (letters, other))
    return assemble(letters, model, "".join(letter.symbol for letter in other))
