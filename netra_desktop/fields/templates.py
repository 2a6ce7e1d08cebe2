"""Finds a form's printed labels on a side, and from them where any point of its template lies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from netra_desktop.document.geometry import Box
from netra_desktop.document.sheet import Matrix
from netra_desktop.fields.kinds import Label, Template
from netra_desktop.fields.labels import PlacedLine, Segment
from netra_desktop.khmer.search import fold_word

LEAST_LIKENESS = 0.6
LEAST_SHARE = 0.55
"""The share of a template's labels, by weight, that a copy of the form shows in their places."""
FEWEST_LABELS = 3
LONG_LABEL = 12
"""A longer one is no better evidence."""
LEEWAY = np.array([5, 1.1])
"""How far across and down, in label heights, a label may stand from where its neighbours put it."""
SEEDS = 14
_NEARNESS = np.array([[1, 0.3], [0.12, 1]])
"""A label says most about x in its own column, and about y in its own row."""


class Match(NamedTuple):
    """One of the template's labels, seen on the side."""

    number: int
    segment: Segment
    weight: float

    @property
    def box(self) -> Box:
        """The label's box to its last letter, though its line may run on over leaders or unread writing."""
        box, source = self.segment.box, self.segment.source
        if source.line.person_text is not None or not source.line.reading.places:
            return box
        last = max(source.line.reading.places[self.segment.start : self.segment.end]) / 255
        return box._replace(right=min(box.right, source.box.left + last * source.box.width + 0.4 * box.height))


def weight_of(label: Label) -> float:
    return min(len(fold_word(label.text)), LONG_LABEL)


def _occurrences(wanted: str, line: PlacedLine) -> Iterator[tuple[Segment, float]]:
    """Each place where a word starts like the folded label, and how alike it is."""
    (folded, bounds), text = line.folded, line.line.text
    allowed = int(len(wanted) * (1 - LEAST_LIKENESS))
    if not wanted or not fuzz.partial_ratio(wanted, folded, score_cutoff=100 * LEAST_LIKENESS - 10):
        return
    for at, (start, _) in enumerate(bounds):
        if at and (bounds[at - 1][0] == start or (text[start - 1] not in " (.:៖" and not text[start - 1].isdigit())):
            continue
        ends = range(at + len(wanted) - allowed, min(at + len(wanted) + allowed, len(folded)) + 1)
        typos, _, end = min(
            ((Levenshtein.distance(wanted, folded[at:end]), abs(end - at - len(wanted)), end) for end in ends),
            default=(allowed + 1, 0, 0),
        )
        if typos <= (allowed // 2 if at else allowed):
            yield Segment(line, start, bounds[end - 1][1]), 1 - typos / len(wanted)


def _candidates(lines: Sequence[PlacedLine], labels: Sequence[Label]) -> list[Match]:
    found: dict[tuple[int, PlacedLine, int], Match] = {}
    for number, label in enumerate(labels):
        for wanted in map(fold_word, (label.text, *label.also)):
            for segment, likeness in (each for line in lines for each in _occurrences(wanted, line)):
                # Of two wordings that fit, the longer explains more of the line.
                weight = min(weight_of(label), len(wanted) + 2) * likeness**2 + len(segment.text) * likeness / 100
                key = number, segment.source, segment.start
                if key not in found or weight > found[key].weight:
                    found[key] = Match(number, segment, weight)
    return list(found.values())


@dataclass(frozen=True)
class Fit:
    """A template laid over a side."""

    template: Template
    matches: Sequence[Match]
    rough_scale: float
    is_legible: bool = True
    """False if its labels were known by their places more than by their words."""

    @cached_property
    def label_height(self) -> float:
        """The usual height of a label, in the template's units."""
        return float(np.median([Box(*label.box).height for label in self.template.labels]))

    @property
    def share(self) -> float:
        return sum(each.weight for each in self.matches) / sum(map(weight_of, self.template.labels))

    def box_of(self, match: Match) -> Box:
        """Where its label is in the template."""
        return Box(*self.template.labels[match.number].box)

    @cached_property
    def _centres(self) -> tuple[Matrix, Matrix]:
        return (
            np.array([self.box_of(each).centre for each in self.matches]),
            np.array([each.box.centre for each in self.matches]),
        )

    @cached_property
    def scale(self) -> Matrix:
        """Across and down. Labels in one column say nothing of the width, which then follows the height."""
        own, seen = (each - each.mean(0) for each in self._centres)
        pull = (6 * self.label_height) ** 2
        return np.asarray(((own * seen).sum(0) + pull * self.rough_scale) / ((own**2).sum(0) + pull))

    def locate(self, points: ArrayLike) -> Matrix:
        """Printings differ in their proportions, so each point goes with the labels nearest to it."""
        own, seen = self._centres
        away = (np.asarray(points, float)[:, None] - own) / self.label_height
        weights = (away**2 @ _NEARNESS.T**2 + 0.05) ** -1.5
        shifts = (weights * (seen - own * self.scale)).sum(1) / weights.sum(1)
        return np.asarray(np.asarray(points) * self.scale + shifts)


def _overlap(one: Segment, other: Segment) -> bool:
    return one.source is other.source and one.start < other.end and other.start < one.end


def _grown(template: Template, candidates: Sequence[Match]) -> Fit | None:
    """Starts from the two labels that explain most of the others, and takes the rest in, the surest first."""
    numbers, weights = np.array([each.number for each in candidates]), np.array([each.weight for each in candidates])
    own = np.array([Box(*template.labels[number].box).centre for number in numbers])
    seen = np.array([each.box.centre for each in candidates])
    leeway = LEEWAY * Fit(template, (), 1).label_height

    def closeness(expected: Matrix, scale: float) -> Matrix:
        return np.asarray(np.exp(-(((seen - expected) / (leeway * scale)) ** 2).sum(1)))

    best, most = None, 0.0
    for one, other in combinations(np.argsort(-weights / np.bincount(numbers)[numbers] ** 0.5)[:SEEDS], 2):
        apart, seen_apart = own[one] - own[other], seen[one] - seen[other]
        if np.hypot(*apart) < 2 * leeway[1] or (scale := float(apart @ seen_apart / (apart @ apart))) <= 0:
            continue
        near, totals = closeness((own - own[one]) * scale + seen[one], scale), np.zeros(len(template.labels))
        np.maximum.at(totals, numbers, weights * near)
        if near[other] > 0.3 and totals.sum() > most:
            best, most = Fit(template, [candidates[one], candidates[other]], scale), totals.sum()
    free = np.ones(len(candidates), bool)
    while best:
        for match in best.matches[-2:]:
            free &= (numbers != match.number) & [not _overlap(each.segment, match.segment) for each in candidates]
        near = closeness(best.locate(own), best.rough_scale) * free
        if near.max() < 0.1:
            break
        surest = int((near * weights * (near >= 0.1)).argmax())
        best = Fit(template, [*best.matches, candidates[surest]], best.rough_scale)
    return best


def _may_fit(text: str, template: Template) -> bool:
    """Cheaply, since every page is asked."""
    seen = sum(
        weight_of(label)
        for label in template.labels
        if any(fuzz.partial_ratio(fold_word(each), text, score_cutoff=70) for each in (label.text, *label.also))
    )
    return seen > LEAST_SHARE * sum(map(weight_of, template.labels))


def best_fit(lines: Sequence[PlacedLine], templates: Sequence[Template]) -> Fit | None:
    text, fits = "".join(line.folded[0] for line in lines) if templates else "", []
    for template in templates:
        if _may_fit(text, template) and (candidates := _candidates(lines, template.labels)):
            fit = _grown(template, candidates)
            if fit and len(fit.matches) >= FEWEST_LABELS and fit.share >= LEAST_SHARE and (fit.scale > 0).all():
                fits.append(fit)
    return max(fits, key=lambda each: each.share, default=None)
