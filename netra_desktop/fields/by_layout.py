"""Lays a template over a side whose labels are too small or faint to read, by where its lines stand."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel

from netra_desktop.document.geometry import Box
from netra_desktop.document.sheet import Matrix
from netra_desktop.fields.blanks import follows_rules
from netra_desktop.fields.kinds import Label, Template
from netra_desktop.fields.labels import PlacedLine, Segment
from netra_desktop.fields.templates import Fit, Match, weight_of
from netra_desktop.khmer.search import fold_word

HEIGHTS = (0.75, 0.85, 0.95, 1.05, 1.2)
"""How much taller than its width makes it a printing, or a picture of one, may be."""
ACROSS, DOWN = 2, 0.25
"""The usual error of a label's place, in label heights: across the form, and down from the label before it."""
UNEVENNESS = 0.14
"""How much a row's height differs between printings, as a share of it."""
PRESENCE, LIKENESS = 1.5, 5
"""What a line is worth in a label's place: for being there, and for reading just like it."""
LEAST_PLACED = 0.5
"""The share of a template's labels that must have a line."""
LEAST_LEGIBLE = 0.3
"""The share of its labels, by weight, that a form must show if nothing names it."""


def _likeness(label: Label, line: PlacedLine) -> float:
    """How like the label the line's start is, since a value may follow its label."""
    wordings = map(fold_word, (label.text, *label.also))
    return max(Indel.normalized_similarity(each, line.folded[0][: len(each) + 2]) for each in wordings)


def _best_chain(worth: Matrix, own_y: Matrix, seen_y: Matrix, height: float) -> tuple[float, list[tuple[int, int]]]:
    """The labels and lines that pair best, going down both. `worth` is (label, line), with the labels from the top."""
    totals, before = worth.copy(), np.full(worth.shape, -1)
    steps = seen_y[None] - seen_y[:, None] + np.diag(np.full(len(seen_y), np.inf))
    for label in range(1, len(worth)):
        apart = (own_y[label] - own_y[:label])[:, None, None]
        costs = ((steps - apart) / (DOWN * height + UNEVENNESS * apart)) ** 2 / 2
        options = (totals[:label, :, None] - costs).reshape(-1, len(seen_y))
        gain = options.max(0)
        totals[label] += np.maximum(gain, 0)
        before[label] = np.where(gain > 0, options.argmax(0), -1)
    at, chain = int(totals.argmax()), []
    while at >= 0:
        chain.append(divmod(at, len(seen_y)))
        at = int(before.flat[at])
    return float(totals.max()), chain


def _label_in(line: PlacedLine, width: float) -> Segment:
    """All of the line, unless it runs on well past the label's width."""
    if line.box.width <= 1.5 * width:
        return Segment(line, 0, len(line.line.text))
    return Segment(line, 0, max(bisect_left(line.edges, line.box.left + width), 1))


def _fit(template: Template, lines: Sequence[PlacedLine]) -> tuple[float, Fit]:
    order = sorted(range(len(template.labels)), key=lambda at: Box(*template.labels[at].box).centre[::-1])
    labels = [template.labels[at] for at in order]
    whole = Box.union([*(Box(*each.box) for each in labels), *(Box(*each.box) for each in template.blanks.values())])
    text = Box.union(line.box for line in lines)
    scale = text.width / whole.width
    own = (np.array([label.box for label in labels]) - whole.left) * scale + text.left
    seen, height = np.array([line.box for line in lines]), scale * Fit(template, (), 1).label_height
    likeness = np.array([[_likeness(label, line) for line in lines] for label in labels])
    widths = own[:, 2] - own[:, 0]
    longer = np.log((seen[:, 2] - seen[:, 0]).clip(1) / widths[:, None])
    worth = PRESENCE + LIKENESS * likeness**2 - ((seen[:, 0] - own[:, :1]) / (ACROSS * height)) ** 2 / 2
    worth -= np.minimum((longer / 0.35) ** 2 / 2, np.where(longer > 0, 1, 2))
    own_y, seen_y = own[:, 1::2].mean(1), seen[:, 1::2].mean(1)
    total, chain = max(_best_chain(worth, each * own_y, seen_y, height) for each in HEIGHTS)
    matches = {
        line: Match(order[at], _label_in(lines[line], widths[at]), weight_of(labels[at]) * likeness[at, line] ** 2)
        for at, line in chain
    }
    return total, Fit(template, list(matches.values()), scale, is_legible=False)


def fit_by_layout(
    lines: Sequence[PlacedLine], cells: Sequence[Box], templates: Sequence[Template], *, is_named: bool
) -> Fit | None:
    """The best fit of a form that is a table, if its rules bear that out.

    Many forms are laid out alike, so a side that `is_named` by neither its heading nor a person must show more.
    """
    lines = [line for line in lines if line.line.text]
    fits = [
        _fit(template, lines)
        for template in templates
        if 0 < sum(blank.ruled for blank in template.blanks.values()) <= len(cells)
        and LEAST_PLACED * len(template.labels) <= len(lines) <= 5 * len(template.labels)
    ]
    _, best = max(fits, key=lambda each: each[0], default=(0, None))
    if best is None or len(best.matches) < LEAST_PLACED * len(best.template.labels):
        return None
    return best if (is_named or best.share >= LEAST_LEGIBLE) and follows_rules(best, cells) else None
