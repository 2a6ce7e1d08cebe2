"""The few indents that stand for the many that a scan's paragraphs measure."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from netra_desktop.export.word.markup import NO_INDENT, Indent

MOST_INDENTS = 10
STEP = 3
"""Points. Measurements are rounded to it, as a long document has thousands and only some dozens differ."""


class Measured(NamedTuple):
    first: float
    rest: float | None
    """None for a paragraph of one row."""
    is_list_item: bool = False


def _are_alike(one: Measured, other: Measured | Indent, em: float) -> bool:
    rests_agree = one.rest is None or other.rest is None or abs(one.rest - other.rest) < em
    return abs(one.first - other.first) < em and rests_agree


def _typical(members: Sequence[Measured], em: float) -> Indent:
    first = median(each.first for each in members)
    # Where none has a second row, an item would hang, a block stay where it is, and a paragraph go back to the margin.
    unseen = first + em / 2 if members[0].is_list_item else first if first > 5 * em else 0
    rest = median([each.rest for each in members if each.rest is not None] or [unseen])
    return Indent(round(first), 0 if rest < em / 2 else round(rest))


class Indents:
    def __init__(self, measured: Iterable[Measured], em: float) -> None:
        """Takes the largest group of like indents, and then the largest of what is left."""
        left = Counter(
            Measured(STEP * round(first / STEP), rest and STEP * round(rest / STEP), is_item)
            for first, rest, is_item in measured
        )
        self._chosen, group = [NO_INDENT], list[Measured]()
        while len(self._chosen) < MOST_INDENTS:
            for each in [each for each in left if each in group or _are_alike(each, self._chosen[-1], em)]:
                del left[each]
            if not left:
                break
            # One with a second row says more, so it wins a tie.
            seeds = sorted(left, key=lambda each: each.rest is None)
            groups = ([each for each in left if _are_alike(seed, each, em)] for seed in seeds)
            group = max(groups, key=lambda members: sum(map(left.__getitem__, members)))
            self._chosen.append(_typical([each for each in group for _ in range(left[each])], em))

    def nearest(self, first: float, rest: float | None) -> Indent:
        return min(
            self._chosen, key=lambda each: abs(each.first - first) + (0 if rest is None else abs(each.rest - rest))
        )
