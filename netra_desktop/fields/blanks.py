"""Where each of a fitted template's blanks lies on the side, and what is written in it."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from netra_desktop.document.geometry import Box
from netra_desktop.fields.kinds import Blank, Kind, ValueType
from netra_desktop.fields.labels import PlacedLine, Segment
from netra_desktop.fields.sides import SideText
from netra_desktop.fields.templates import Fit, Match
from netra_desktop.khmer.script import clusters

RULE_REACH = 3.5
"""How far to the side of where the labels put it a table's rule is looked for, in label heights."""
NEXT_TO = 1.5
"""The widest gap between a label and the blank that it leads, in label heights."""
_WORD = re.compile(r"\S*?\d(?=[ក-ឳ])|\S+")
"""A year may run straight into the next cell's first word."""
LEAST_RULED = 0.6
TICK_REACH = 2
"""How far from its expected place a tick box is looked for, in its own heights."""


class FoundBlank(NamedTuple):
    box: Box
    is_sure: bool
    segments: tuple[Segment, ...] = ()
    has_unread_ink: bool = False
    tick_ink: int | None = None


def _expected(fit: Fit, box: Box) -> Box:
    x, y = box.centre
    left, top, right, bottom = fit.locate([(box.left, y), (x, box.top), (box.right, y), (x, box.bottom)]).tolist()
    return Box(left[0], top[1], max(right[0], left[0] + 1), max(bottom[1], top[1] + 1))


def _nearest(edges: Sequence[float], expected: float, reach: float) -> float | None:
    return min((each for each in edges if abs(each - expected) < reach), key=lambda x: abs(x - expected), default=None)


def _between_rules(box: Box, cells: Sequence[Box], height: float) -> FoundBlank:
    """`box` with each edge moved to the nearest rule. One side may be open, as at the edge of a picture."""
    row = [cell for cell in cells if cell.shared_height(box) > 0.6 * min(cell.height, box.height)]
    reach = min(RULE_REACH * height, 0.8 * box.width)
    left = _nearest([cell.left for cell in row], box.left, reach)
    start = box.left if left is None else left
    right = _nearest([cell.right for cell in row if cell.right > start + 0.3 * box.width], box.right, reach)
    across = box._replace(left=start, right=box.right if right is None else right)
    column = [cell for cell in cells if cell.shared_width(across) > 0.5 * min(cell.width, across.width)]
    reach = min(0.48 * box.height, 1.5 * height)
    top = _nearest([cell.top for cell in column], box.top, reach)
    bottom = _nearest([cell.bottom for cell in column], box.bottom, reach)
    found = across._replace(top=box.top if top is None else top, bottom=box.bottom if bottom is None else bottom)
    return FoundBlank(found, None not in (top, bottom) and (left, right) != (None, None))


def _leads(fit: Fit, label: Box, blank: Box) -> bool:
    is_next = abs(blank.left - label.right) < NEXT_TO * fit.label_height and label.left < blank.left
    return is_next and blank.top < label.centre[1] < blank.bottom


def _between_labels(fit: Fit, own: Box, box: Box, row: Sequence[Match]) -> Box:
    """`box` moved to follow the label before it, and to end at the label after it."""
    gap = NEXT_TO * fit.label_height
    for match in sorted(row, key=lambda each: fit.box_of(each).left):
        label, seen = fit.box_of(match), match.box
        if _leads(fit, label, own):
            middle = seen.centre[1] + (own.centre[1] - label.centre[1]) * fit.scale[1]
            right = max(box.right, seen.right + box.width)
            box = Box(seen.right, middle - box.height / 2, right, middle + box.height / 2)
        elif label.left > own.centre[0] and box.left < seen.left:
            return box._replace(right=seen.left if label.left < own.right + gap else min(box.right, seen.left))
    return box


def _locate(fit: Fit, blank: Blank, cells: Sequence[Box]) -> FoundBlank:
    own = Box(*blank.box)
    box, height = _expected(fit, own), fit.label_height * fit.scale[1]
    row = [each for each in fit.matches if own.top < fit.box_of(each).centre[1] < own.bottom]
    if blank.ruled:
        return _between_rules(box, cells, height)
    leading = [label for each in fit.template.labels if _leads(fit, label := Box(*each.box), own)]
    if leading and not any(fit.box_of(each) in leading for each in row):
        # Its label was misread, and may be shorter in this printing.
        return FoundBlank(box._replace(left=_expected(fit, leading[0]).centre[0]), is_sure=False)
    above = (each for each in map(fit.box_of, fit.matches) if each.shared_width(own) > 0)
    is_labelled = bool(row) or any(each.shared_height(own) > -NEXT_TO * fit.label_height for each in above)
    return FoundBlank(_between_labels(fit, own, box, row), is_labelled)


def follows_rules(fit: Fit, cells: Sequence[Box]) -> bool:
    """Whether most of its ruled blanks fall between the side's own rules."""
    sure = [_locate(fit, blank, cells).is_sure for blank in fit.template.blanks.values() if blank.ruled]
    return sum(sure) >= LEAST_RULED * len(sure)


def _tick_box(blank: FoundBlank, boxes: Sequence[tuple[Box, int]]) -> FoundBlank:
    """Sure only if no other box is nearly as near to where it should be."""
    near = sorted((math.dist(box.centre, blank.box.centre) / box.height, box, ink) for box, ink in boxes)
    if not near or near[0][0] > TICK_REACH:
        return blank
    distance, box, ink = near[0]
    is_alone = all(other[0] > 2 * distance for other in near[1:2]) and box.is_level_with(blank.box)
    return FoundBlank(box, blank.is_sure and is_alone, tick_ink=ink)


def _unlabelled(line: PlacedLine, labels: Sequence[Segment]) -> Iterator[Segment]:
    reached = 0
    for label in sorted((each for each in labels if each.source is line), key=lambda each: each.start):
        yield Segment(line, reached, label.start)
        reached = label.end
    yield Segment(line, reached, len(line.line.text))


def _owner(box: Box, blanks: Mapping[str, FoundBlank]) -> str | None:
    """The blank that holds most of it, of those that its middle is level with."""
    shares = {
        key: box.share_within(blank.box)
        for key, blank in blanks.items()
        if blank.box.top - 0.15 * box.height < box.centre[1] < blank.box.bottom + 0.15 * box.height
    }
    key = max(shares, key=shares.__getitem__, default=None)
    return key if key and shares[key] > 0.15 else None


def _parted(word: Segment, blanks: Mapping[str, FoundBlank]) -> list[Segment]:
    """A word that lies well into two blanks is two, written with no space between them."""
    box, reach = word.box, word.box.height
    ends = [_owner(box._replace(left=x - 1, right=x + 1), blanks) for x in (box.left + reach, box.right - reach)]
    if box.width < 2 * reach or not (ends[0] and ends[1]) or ends[0] == ends[1]:
        return [word]
    cuts = list(accumulate(map(len, clusters(word.text))))
    cut = min(cuts, key=lambda at: abs(word.source.edges[word.start + at] - blanks[ends[1] or ""].box.left))
    return [each for each in (word.part(0, cut), word.part(cut, len(word.text))) if each.text]


def _with_overflow(written: dict[str, list[Segment]], blanks: Mapping[str, FoundBlank]) -> None:
    """A last line on a cell's lower rule is that cell's, if the cell below has a line of its own under it."""
    for key, segments in written.items():
        for segment in list(segments):
            box = segment.box
            above = _owner(box._replace(top=box.top - 0.4 * box.height, bottom=box.bottom - 0.4 * box.height), blanks)
            has_own = any(each.box.centre[1] > box.centre[1] + box.height / 2 for each in segments)
            if (
                above
                and above != key
                and has_own
                and any(each.box.shared_height(box) > -box.height / 4 for each in written[above])
            ):
                segments.remove(segment)
                written[above].append(segment)


def _parts(segment: Segment, blanks: Mapping[str, FoundBlank], dates: set[str]) -> Iterator[tuple[str, Segment]]:
    """Word by word, since writing in two cells may have been read as one line, and may run past a blank's end."""
    words = [part for each in _WORD.finditer(segment.text) for part in _parted(segment.part(*each.span()), blanks)]
    owners = [_owner(word.box, blanks) for word in words]
    for at in range(1, len(words)):
        owners[at] = owners[at] or owners[at - 1]
    for at in reversed(range(len(words) - 1)):
        # A date is picked out by its grammar, so it is better given too much.
        owners[at] = owners[at] or (owners[at + 1] if owners[at + 1] in dates else None)
    for key, group in groupby(zip(owners, words, strict=True), key=lambda pair: pair[0]):
        own = [word for _, word in group]
        if key and (part := Segment(segment.source, own[0].start, own[-1].end).trimmed()).text:
            yield key, part


def in_reading_order(segments: Sequence[Segment]) -> tuple[Segment, ...]:
    rows: list[list[Segment]] = []
    for segment in sorted(segments, key=lambda each: each.box.centre[1]):
        box = segment.box
        if rows and all(box.is_level_with(each.box) and box.shared_width(each.box) < box.height for each in rows[-1]):
            rows[-1].append(segment)
        else:
            rows.append([segment])
    return tuple(each for row in rows for each in sorted(row, key=lambda each: each.box.left))


def find_blanks(fit: Fit, side: SideText, kind: Kind) -> dict[str, FoundBlank]:
    wanted = {key: blank for key, blank in fit.template.blanks.items() if key in kind.fields}
    blanks = {key: _locate(fit, blank, side.cells) for key, blank in wanted.items()}
    ticked = [key for key in blanks if kind.fields[key].type is ValueType.TICK]
    ticks = {key: _tick_box(blanks.pop(key), side.tick_boxes) for key in ticked}
    dates = {key for key, blank in wanted.items() if kind.fields[key].type is ValueType.DATE and not blank.ruled}
    written: dict[str, list[Segment]] = {key: [] for key in blanks}
    labels = [each.segment for each in fit.matches]
    for segment in (each for line in side.lines for each in _unlabelled(line, labels)):
        for key, part in _parts(segment, blanks, dates):
            written[key].append(part)
    _with_overflow(written, blanks)
    unread = {_owner(mark, blanks) for mark in side.unread}
    filled = ticks | {
        key: FoundBlank(
            Box.union([blank.box, *(each.box for each in written[key] if not wanted[key].ruled)]),
            blank.is_sure and fit.is_legible,
            in_reading_order(written[key]),
            key in unread,
        )
        for key, blank in blanks.items()
    }
    return {key: filled[key] for key in wanted}
