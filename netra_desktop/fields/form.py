"""Finds each field's value by where it stands from its label. No position on the page is assumed."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from netra_desktop.document.spacing import join_texts
from netra_desktop.fields.kinds import FieldRule, Kind, ValueType, Way
from netra_desktop.fields.labels import PlacedLine, Segment, segments_of
from netra_desktop.fields.mrz import is_zone_line
from netra_desktop.fields.places import LEVELS, MENTIONS_PLACE
from netra_desktop.fields.prose import Prose
from netra_desktop.fields.values import Value, read_value

MOST_LINES = 3


class Form:
    """The labels and values on one side of one paper."""

    def __init__(self, lines: Sequence[PlacedLine], kind: Kind) -> None:
        labels, self._lines = kind.labels, lines
        self._headings = {each for rule in kind.fields.values() for way in rule.ways for each in way.column}
        self.segments = [
            each for line in lines if not is_zone_line(line.line.text) for each in segments_of(line, labels)
        ]

    @cached_property
    def _prose(self) -> Prose:
        return Prose(self._lines)

    def labelled(self, labels: Sequence[str]) -> list[Segment]:
        found = (each for each in self.segments if not each.labels.isdisjoint(labels))
        return sorted(found, key=lambda each: each.box.centre[1])

    def _others(self, anchor: Segment) -> Iterator[Segment]:
        return (each for each in self.segments if each is not anchor)

    def _row_after(self, anchor: Segment) -> list[Segment]:
        """What follows on the same row, nearest first."""
        row = [each for each in self._others(anchor) if each.box.is_level_with(anchor.box)]
        # A line that is set close under another overlaps it, but is not on its row.
        row = [
            each
            for each in row
            if each.source is anchor.source or each.source.box.shared_width(anchor.source.box) < anchor.box.height
        ]
        return sorted(
            (each for each in row if each.box.centre[0] > anchor.box.right - 1), key=lambda each: each.box.left
        )

    def _beside(self, label: Segment) -> list[Segment]:
        row = self._row_after(label)
        return row[: next((at for at, each in enumerate(row) if each.labels), None)]

    def _is_claimed(self, segment: Segment) -> bool:
        """Whether a label stands just before it on its row."""
        return any(each.labels and self._beside(each)[:1] == [segment] for each in self._others(segment))

    def _under(self, anchor: Segment, left: float, right: float) -> Segment | None:
        box = anchor.box
        lower = [
            each
            for each in self._others(anchor)
            if each.box.centre[1] > box.centre[1]
            and not each.box.is_level_with(box)
            and each.box.top - box.bottom < 1.3 * max(box.height, each.box.height)
            and each.box.right > left
            and each.box.left < right
        ]
        nearest = min(lower, key=lambda each: each.box.top, default=None)
        row = [each for each in lower if nearest and each.box.is_level_with(nearest.box)]
        return min(
            row,
            key=lambda each: (bool(each.labels) and each.box.right < box.left, abs(each.box.left - box.left)),
            default=None,
        )

    def _below(self, label: Segment, beside: Sequence[Segment]) -> Iterator[Segment]:
        right = max(each.box.right for each in (label, *beside[:1]))
        anchor = label
        for _ in range(2):
            under = self._under(anchor, label.box.left, right)
            # A label's English may stand on a line of its own.
            is_translation = under and under.labels and under.text.isascii() and not anchor.text.isascii()
            if under is None or (under.labels and not is_translation) or self._is_claimed(under):
                return
            if not under.labels:
                yield self._within_column(under, label)
            anchor = under

    def _within_column(self, value: Segment, label: Segment) -> Segment:
        """The part of `value` under `label`: values under neighbouring labels may have been read as one line."""
        row = [label, *(each for each in self._others(label) if each.labels and each.box.is_level_with(label.box))]
        lefts = [each.box.left - label.box.height for each in row]
        start, end = lefts[0], min((left for left in lefts if left > lefts[0]), default=float("inf"))
        start = start if min(lefts) < start else float("-inf")
        words = [
            word.span()
            for word in re.finditer(r"\S+", value.text)
            if start <= value.part(*word.span()).box.centre[0] < end
        ]
        return value.part(words[0][0], words[-1][1]) if words else value

    def _continued(self, value: Value, label: Segment) -> Value:
        """The address with its further lines, which go on until it reaches its province."""
        while len(value.segments) < MOST_LINES and not re.search(f"(?:{LEVELS[0]}) ?\\S{{2,}}|ភ្នំពេញ", value.text):
            last = value.segments[-1]
            following = self._row_after(last)[:1]
            is_close = (
                following and not following[0].labels and following[0].box.left - last.box.right < 2 * last.box.height
            )
            more = following[0] if is_close else self._under(last, min(label.box.left, last.box.left), last.box.right)
            if more is None or more.labels or not MENTIONS_PLACE.search(more.text):
                break
            # A label in a table's cell is level with the middle of its value, so it may claim either line.
            if self._is_claimed(more) and more not in self._beside(label):
                break
            gap = " " if MENTIONS_PLACE.match(more.text) or is_close else ""
            value = Value(join_texts(value.text, more.text, gap), (*value.segments, more))
        return value

    def _value_at(self, label: Segment, rule: FieldRule, below_first: bool = False) -> Value | None:
        beside = self._beside(label)
        below = list(self._below(label, beside))
        if rule.type is ValueType.DATE and label.end < len(label.source.line.text):
            # Words of the date itself may look like labels.
            beside = [Segment(label.source, label.end, len(label.source.line.text)), *beside]
        if rule.type is ValueType.PLACE and beside:
            above = [each for each in self._others(label) if not each.labels and each.box.shared_height(label.box) > 0]
            starts = [
                each
                for each in above
                if abs(each.box.left - beside[0].box.left) < label.box.height and not self._is_claimed(each)
            ]
            beside = sorted(
                {*beside[:1], *(each for each in starts if MENTIONS_PLACE.match(each.text))},
                key=lambda each: each.box.top,
            )
        is_far = beside and beside[0].box.left - label.box.right > 6 * label.box.height
        for segment in [*below, *beside[:2]] if below_first or is_far else [*beside[:2], *below]:
            if value := read_value(segment, rule):
                return self._continued(value, label) if rule.type is ValueType.PLACE else self._whole_name(value, rule)
        return None

    def _whole_name(self, value: Value, rule: FieldRule) -> Value:
        """The name with its second half, if a wide space has split it into two lines."""
        last = value.segments[-1]
        if rule.type in (ValueType.KHMER_NAME, ValueType.LATIN_NAME) and " " not in value.text:
            for more in self._beside(last)[:1]:
                if more.box.left - last.box.right < 3 * last.box.height and (rest := read_value(more, rule)):
                    return _joined(value, rest)
        return value

    def _in_column(self, way: Way, rule: FieldRule) -> Value | None:
        for heading in self.labelled(way.column):
            competitors = [
                each
                for each in self._others(heading)
                if each.labels & self._headings and each.box.is_level_with(heading.box)
            ]
            competitors = [each for each in competitors if each.labels.isdisjoint(way.column)]
            rows = [each for each in self.labelled(way.labels) if each.box.top > heading.box.centre[1]]
            if not competitors or not rows:
                continue
            centres = [each.box.centre[0] for each in (heading, *competitors)]
            values = [each for each in self._row_after(rows[0]) if not each.labels]
            if len(values) == 1:
                values = _split_at(values[0], sum(centres[:2]) / 2)
            # With one value for each column their order tells which is which, however they are aligned.
            if len(values) == len(centres):
                own = [values[sorted(centres).index(centres[0])]]
            else:
                own = [each for each in values if min(centres, key=lambda x: abs(x - each.box.centre[0])) == centres[0]]
            if own and (value := read_value(own[0], rule)):
                return value
        return None

    def _anywhere(self, way: Way, rule: FieldRule, taken: Sequence[Segment]) -> Value | None:
        free = [
            each
            for each in self.segments
            if not each.labels and all(each.source is not other.source for other in taken)
        ]
        values = [value for each in free if (value := read_value(each, rule))]
        if rule.type is ValueType.DATE:
            # "Dated" cites some other document.
            values = [value for value in values if "ចុះថ្ងៃ" not in value.segments[0].source.line.text]
        values.sort(key=lambda value: value.segments[0].box.top)
        return values[0 if way.anywhere == "first" else -1]._replace(labelled=False) if values else None

    def value(self, rule: FieldRule, taken: Sequence[Segment]) -> Value | None:
        """The field's value by the first way that finds one. `taken` are the values of the fields found before."""
        for way in rule.ways:
            if way.anywhere:
                value = self._anywhere(way, rule, taken)
            elif way.between:
                value = self._prose.value(way, rule)
            elif way.column:
                value = self._in_column(way, rule)
            else:
                value = self._first_labelled(way.labels, rule, way.below)
                if value and way.then:
                    rest = self._first_labelled(way.then, rule, way.below)
                    value = rest and _joined(value, rest)
            if value:
                return value
        return None

    def _first_labelled(self, labels: Sequence[str], rule: FieldRule, below_first: bool) -> Value | None:
        """The value at the topmost label. Labels under the parents' headings are about them, so come last."""
        pairs = [
            (each, other)
            for each in self.labelled(list(self._headings))
            for other in self._row_after(each)
            if other.labels & self._headings
        ]
        tops = [each.box.top for each, _ in pairs]
        for label in self.labelled(labels):
            if value := self._value_at(label, rule, below_first):
                is_shared_row = tops and label.box.top > tops[0] and len(self._beside(label)) > 1
                return value._replace(exact=False) if is_shared_row and rule.type is not ValueType.PLACE else value
        return None


def _joined(first: Value, second: Value) -> Value:
    return Value(f"{first.text} {second.text}", first.segments + second.segments, first.exact and second.exact)


def _split_at(segment: Segment, x: float) -> list[Segment]:
    """The segment split at the space nearest to `x`, if it runs well across it."""
    spaces = [at for at, char in enumerate(segment.text) if char == " "]
    box = segment.box
    if not spaces or not box.left + 2 * box.height < x < box.right - 2 * box.height:
        return [segment]
    at = min(spaces, key=lambda each: abs(segment.part(each, each + 1).box.centre[0] - x))
    return [segment.part(0, at), segment.part(at + 1, len(segment.text))]
