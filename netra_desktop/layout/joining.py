"""Parts lines at the rules that cross them, and joins the fragments of a line."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from netra_desktop.detection.text_line import TextLine, joined
from netra_desktop.document.geometry import Box
from netra_desktop.document.sheet import Matrix

WORD_GAP = 1.1
"""The widest gap within one line, unless a rule parts it. It and the rest are in letter heights."""
JUSTIFIED_GAP = 5
"""The widest such gap that a neighbouring line spans, or that a seal covers."""
NEIGHBOUR_REACH = 4.5


def crossings(line: TextLine, rules: Matrix) -> Matrix:
    """Where rules cross the line's course, as distances from its start."""
    offsets = rules - line.middle[0]
    along, across = offsets @ line.direction, offsets @ line.down
    half = line.letter_height / 2
    crosses = (across.min(1) < -half) & (across.max(1) > half) & (np.ptp(across, axis=1) > 2 * np.ptp(along, axis=1))
    along, across = along[crosses], across[crosses]
    return np.sort(along[:, 0] + (along[:, 1] - along[:, 0]) * across[:, 0] / (across[:, 0] - across[:, 1]))


def split_at_rules(line: TextLine, rules: Matrix) -> list[TextLine]:
    """Writing by hand runs over its cell's rule and stays whole."""
    if not len(rules) or line.is_boxed or line.has_handwriting:
        return [line]
    least = 0.55 * line.letter_height
    cuts = [cut for cut in crossings(line, rules).tolist() if least < cut < line.length - least]
    parts = [line.between(start, end) for start, end in pairwise([0, *cuts, line.length]) if end - start > least]
    return parts if cuts else [line]


def join_fragments(lines: Sequence[TextLine], rules: Matrix, seals: Sequence[Box]) -> list[TextLine]:
    if not lines:
        return []
    starts, ends = (np.array([line.middle[at] for line in lines]) for at in (0, -1))
    directions, heights = np.array([line.direction for line in lines]), np.array([line.letter_height for line in lines])
    following: dict[int, int] = {}
    gaps: dict[int, float] = {}
    for index, line in enumerate(lines):
        last = line.middle[-1] - line.middle[-2]
        last = last / max(np.hypot(*last), 1e-6)
        axes, larger = np.array([last, (-last[1], last[0])]), np.maximum(heights, line.letter_height)
        (ahead, aside), (reach, _) = axes @ (starts - ends[index]).T, axes @ (ends - ends[index]).T
        parallel = directions @ line.direction > 0.9
        in_line = parallel & (abs(aside) < 0.6 * larger) & (ahead > -1.5 * larger) & (reach > 0.2 * larger)
        if not in_line.any():
            continue
        other = int(np.where(in_line, ahead, np.inf).argmin())
        gap, height = float(ahead[other]), float(larger[other])
        if gap > JUSTIFIED_GAP * height or height > 2.2 * min(heights[other], line.letter_height):
            continue
        cuts = crossings(line, rules) - line.length
        if ((cuts > -0.6 * height) & (cuts < gap + 0.6 * height)).any() and not (
            line.is_boxed or lines[other].is_boxed
        ):
            continue
        near = parallel & (abs(aside) < NEIGHBOUR_REACH * height) & (abs(aside) > height)
        spanned = (near & (ahead < -height) & (reach > gap + height)).any() and max(line.span, lines[other].span) > 9
        covered = any(seal.holds(tuple((ends[index] + starts[other]) / 2)) for seal in seals)
        if (gap < WORD_GAP * height or spanned or covered) and gap < gaps.get(other, np.inf):
            following = (
                {before: after for before, after in following.items() if after != other} if other in gaps else following
            )
            following[index], gaps[other] = other, gap
    whole = []
    for index in range(len(lines)):
        if index not in gaps:
            chain = [index]
            while chain[-1] in following:
                chain.append(following[chain[-1]])
            whole.append(joined([lines[each] for each in chain]))
    return whole
