"""Weighs the spellings that networks propose for one place in a line."""

import math
import re
from collections.abc import Sequence

from netra_desktop.khmer.script import fold_glyphs, malformed_clusters
from netra_desktop.recognition.ctc.language_model import ORDER, LanguageModel
from netra_desktop.recognition.ctc.lattice import Spelling
from netra_desktop.recognition.ctc.prose import is_prose, is_spelling

NEGLIGIBLE = 1e-3
MALFORMED_COST = 4.0
"""In nats, as are the next four: for a cluster that Khmer cannot spell, such as one with the same vowel twice."""
MISPLACED_COST = 1.5
"""For a zero inside a word or an O inside a number, which many fonts draw alike."""
MOST_FOR_RIVAL = 3.0
"""The language cannot overturn pixels that favour a spelling twenty to one."""
MOST_AGAINST_RIVAL = 6.0
"""It may do more to bear them out, since a misprint is rare."""
FAINTEST_RIVAL = 7.0
"""Rivals that cannot win are weighed too, as that tells which are worth a second opinion."""
LANGUAGE_WEIGHT = 0.65
FIRST_SAY = 0.6
"""The first network's share in a choice between two."""

Opinion = dict[Spelling, float]

_MISPLACED_O = re.compile(r"(?<=[A-Za-z])0+(?=[A-Za-z])|(?<=\d)[Oo]|[Oo](?=\d\d)")
_DIGIT_OR_LATIN = re.compile(r"[\dA-Za-z]")
_QUOTES = re.compile("[\"'«»]")


def _look(spelling: Spelling, after: str) -> str:
    """Spellings that differ only in a dash, a quote or spacing look alike, but for a minus or a dash in an address."""
    text = _QUOTES.sub("", fold_glyphs("".join(spelling)))
    dashes_matter = _DIGIT_OR_LATIN.search(text + after.lstrip()[:1])
    return text if dashes_matter else text.replace("-", "").replace("_", "")


def _oddness(text: str) -> float:
    return MALFORMED_COST * len(malformed_clusters(text)) + MISPLACED_COST * len(_MISPLACED_O.findall(text))


def rank_spellings(
    opinions: Sequence[Opinion], language_model: LanguageModel | None, before: str, after: str
) -> list[tuple[Spelling, float]]:
    """The likeliest spelling of each different look, with its probability, best first."""

    def likeliest(group: list[Spelling]) -> Spelling:
        if len(group) == 1:
            return group[0]
        return max(group, key=lambda spelling: sum(opinion.get(spelling, 0) for opinion in opinions))

    groups: dict[str, list[Spelling]] = {}
    for spelling in dict.fromkeys(spelling for opinion in opinions for spelling in opinion):
        groups.setdefault(_look(spelling, after), []).append(spelling)
    if len(groups) == 1:
        return [(likeliest(*groups.values()), 1.0)]
    scores = {look: -_oddness(before[-6:] + look + after[:3]) for look in groups}
    says = (1.0,) if len(opinions) == 1 else (FIRST_SAY, 1 - FIRST_SAY)
    for opinion, say in zip(opinions, says, strict=True):
        # Probability spreads thin over a long, unclear stretch, so an unproposed spelling gets a share of the best.
        floor = NEGLIGIBLE * max(opinion.values(), default=0) + 1e-300
        for look, group in groups.items():
            scores[look] += say * math.log(sum(opinion.get(each, 0) for each in group) + floor)
    first = max(scores, key=scores.__getitem__)
    close = [look for look, score in scores.items() if score > scores[first] - FAINTEST_RIVAL and is_spelling(look)]
    if language_model and len(close) > 1 and first in close and is_prose(before, after):
        texts = [look + after[:ORDER] for look in close]
        likely = dict(zip(close, language_model.log_probabilities(before, texts), strict=True))
        # Measured from the pixels' own choice, so that it neither gains nor loses against a digit.
        for look in close:
            swing = LANGUAGE_WEIGHT * (likely[look] - likely[first])
            scores[look] += min(max(swing, -MOST_AGAINST_RIVAL), MOST_FOR_RIVAL)
    weights = {look: math.exp(score - scores[first]) for look, score in scores.items()}
    total, ranked = sum(weights.values()), sorted(weights, key=weights.__getitem__, reverse=True)
    return [(likeliest(groups[look]), weights[look] / total) for look in ranked]
