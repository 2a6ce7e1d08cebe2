"""Blocks from lines that stand one under another, as in a paragraph, a letterhead or a signature block."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

import numpy as np

from netra_desktop.document.geometry import Box
from netra_desktop.layout.items import Block, Item, in_rows, is_centred, is_recipients

WIDEST_LEADING = 3.6
"""The widest gap within a stack, in letter heights from one line's foot to the top of the next."""
LETTERHEAD_REACH = 16
FARTHEST_VALUE = 22
"""How far a value may be from its label, unless a colon or a figure says that it is one."""
TALLEST_LETTERHEAD = 4
"""The most lines in a letterhead."""


def _stacks(items: Sequence[Item]) -> list[list[Item]]:
    """A stack ends where a line has two under it, or shares the one under it."""
    items = sorted(items, key=lambda item: item.box.top)
    left, top, right, bottom = np.array([item.box for item in items], np.float32).T
    heights = bottom - top
    overlaps = np.minimum(right[:, None], right) - np.maximum(left[:, None], left) > np.minimum(
        heights, right - left
    ) / 2 + 0.05 * np.minimum((right - left)[:, None], right - left)
    gaps = np.where(overlaps & (top > (top + heights / 2)[:, None]), top - bottom[:, None], np.inf)
    gaps[gaps > WIDEST_LEADING * np.maximum(heights[:, None], heights)] = np.inf
    slack = 0.8 * heights
    below = np.isfinite(gaps) & (gaps <= (gaps.min(1) + slack)[:, None])
    above = np.isfinite(gaps) & (gaps <= gaps.min(0) + slack)
    links = below & above & (below.sum(1) == 1)[:, None] & (above.sum(0) == 1)
    stack_of: list[list[Item]] = []
    stacks = []
    for index, item in enumerate(items):
        if links[:, index].any():
            stack_of.append(stack_of[links[:, index].argmax()])
        else:
            stacks.append(list[Item]())
            stack_of.append(stacks[-1])
        stack_of[-1].append(item)
    return stacks


def _beside(stack: Sequence[Item], other: Box) -> list[Item]:
    """The lines of `stack` at the height of `other`, with the next above and below if they too are clear of it."""
    return [
        item
        for item in stack
        if item.box.shared_height(other) > -WIDEST_LEADING * item.box.height and item.box.shared_width(other) <= 0
    ]


def _share_rows(first: Sequence[Item], second: Sequence[Item]) -> bool:
    """Labels and their values do, and the parts of a wide line. Blocks side by side only do so by chance."""
    if is_recipients(first) or is_recipients(second):
        return False
    boxes = [Box.union(item.box for item in stack) for stack in (first, second)]
    fewer, more = sorted((first, second), key=len)
    level = [(a, b) for a in fewer for b in more if a.box.is_level_with(b.box)]
    if len(fewer) == 1:
        nearest = min((-a.box.shared_width(b.box) / a.box.height for a, b in level), default=np.inf)
        # Far from a centred block, a lone line is a reference number beside a letterhead or a signature.
        is_alike = any(0.8 < a.box.height / b.box.height < 1.25 or a.is_figure for a, b in level)
        return nearest < 4 or (is_alike and not is_centred(_beside(more, fewer[0].box)))
    sides = _beside(first, boxes[1]), _beside(second, boxes[0])
    if any(is_centred(side) and not any(item.is_figure for item in side) for side in sides):
        return False
    gaps = [-a.box.shared_width(b.box) / a.box.height for a, b in level]
    labels = [pair for pair in level if any(item.is_figure or item.text.endswith((":", "៖", "ៈ")) for item in pair)]
    labelled = 2 * len(labels) > len(level)
    if len(level) <= TALLEST_LETTERHEAD and min(gaps, default=0) > FARTHEST_VALUE and not labelled:
        return False
    return len(level) >= max(2, 0.7 * min(map(len, sides))) or (bool(level) and min(map(len, sides)) < 2)


def is_letterhead(left: Box, right: Box, others: Iterable[Box], size: float) -> bool:
    """Whether the page's own text goes on beneath two blocks, as it does not beneath a signature."""
    beneath = (box for box in others if 0 < box.top - left.bottom < LETTERHEAD_REACH * size)
    return any(box.left < left.right < right.centre[0] < box.right for box in beneath)


def _cut_beside(main: Sequence[Item], side: Sequence[Item], items: Sequence[Item]) -> int | None:
    """Where the lines of `side`, which start lower and to the left, come in among those of `main`."""
    box = Box.union(item.box for item in side)
    later = [at for at, item in enumerate(main) if item.box.bottom > box.top]
    if is_recipients(side) or not later or not later[0] or main[later[0]].box.left < box.centre[0]:
        return None
    if is_letterhead(box, main[later[0]].box, (item.box for item in items), side[0].box.height):
        # The widest space is where the letterhead ends.
        choices = [at for at in later if main[at - 1].box.top < box.bottom]
        is_all_letterhead = main[-1].box.top < box.bottom and main[-1].box.top < side[-1].box.top - side[-1].box.height
        return None if is_all_letterhead else max(choices, key=lambda at: main[at].box.top - main[at - 1].box.bottom)
    starts_level = main[later[0]].box.is_level_with(side[0].box)
    return later[0] if starts_level and min(later[0], len(later)) > 1 and is_centred(side) else None


def _cut_at_side_blocks(blocks: Sequence[list[Item]], items: Sequence[Item]) -> list[list[Item]]:
    parts = []
    tops = [block[0].box.top for block in blocks]
    for main, top in zip(blocks, tops, strict=True):
        beside = (side for side, start in zip(blocks, tops, strict=True) if top < start < main[-1].box.bottom)
        cuts = sorted({cut for side in beside if (cut := _cut_beside(main, side, items))})
        parts += [main[start:end] for start, end in pairwise([0, *cuts, len(main)])]
    return parts


def stacked_blocks(items: Sequence[Item]) -> list[Block]:
    if not items:
        return []
    stacks = _stacks(items)
    boxes = [Box.union(item.box for item in stack) for stack in stacks]
    groups = {index: [index] for index in range(len(stacks))}
    for first, second in combinations(range(len(stacks)), 2):
        if boxes[second].top >= boxes[first].bottom or groups[first] is groups[second]:
            continue
        if _share_rows(stacks[first], stacks[second]):
            merged = groups[first] + groups[second]
            groups |= dict.fromkeys(merged, merged)
    distinct = {min(group): group for group in groups.values()}.values()
    blocks = [in_rows(item for index in group for item in stacks[index]) for group in distinct]
    return list(map(Block, _cut_at_side_blocks(blocks, items)))
