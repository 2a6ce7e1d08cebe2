"""Finds a value in running text, such as a contract's, by the words on each side of it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from netra_desktop.document.model import Objection
from netra_desktop.fields.decoding import decode
from netra_desktop.fields.kinds import FieldRule, Way
from netra_desktop.fields.labels import PlacedLine, Segment
from netra_desktop.fields.places import LEVELS
from netra_desktop.fields.values import Value
from netra_desktop.khmer import script
from netra_desktop.khmer.search import fold_word

CONTEXT, NEAR = 24, 6
"""Letters on each side of a value that a kind keeps, and those of them that count double."""
LONGEST_VALUE = 160
SURE_LIKENESS, SURE_LEAD = 0.7, 0.1
TRIED = 6
_TITLES = "លោកស្រី|លោក|អ្នកស្រី|អ្នកនាង|កញ្ញា|ឈ្មោះ"
PERSONAL = re.compile(
    rf"(?P<H>(?<![^ ])(?:{_TITLES})(?![^ ]))|(?P<D>\d+(?:[.,/-]\d+)*)|(?P<A>[A-Z]{{2,}}(?: [A-Z]+)*)"
    rf"|(?P<P>(?<![^ ])(?:{'|'.join(LEVELS)})[ក-៓]+)"
)
"""What differs from one copy to the next. A kind keeps only the group's letter in its place."""
_NAME = re.compile(" [ក-៓]+(?: (?!ភេទ|កើត|អាយុ|សញ្ជាតិ|កាន់|មានទី)[ក-៓]+)?")


class Unit(NamedTuple):
    """A cluster, or something personal as a whole."""

    shape: str
    segment: Segment


def _units(line: PlacedLine) -> Iterator[Unit]:
    text, at = line.line.text, 0
    starts = [0, *accumulate(map(len, script.clusters(text)))]
    while at < len(text):
        match = PERSONAL.match(text, at)
        end = match.end() if match else starts[bisect_left(starts, at + 1)]
        if shape := (match.lastgroup if match else fold_word(text[at:end])):
            yield Unit(shape, Segment(line, at, end))
        if shape == "H" and (name := _NAME.match(text, end)):
            yield Unit("N", Segment(line, end + 1, name.end()))
            end = name.end()
        at = end


def _likeness(wanted: str, seen: str) -> float:
    """Both start next to the value."""
    return sum(Levenshtein.normalized_similarity(wanted[:most], seen[:most]) for most in (NEAR, CONTEXT)) / 2


class Prose:
    def __init__(self, lines: Sequence[PlacedLine]) -> None:
        self.units = [unit for line in lines for unit in _units(line)]
        self._shape = "".join(unit.shape for unit in self.units)
        self._starts = [0, *accumulate(len(unit.shape) for unit in self.units)]

    def _before(self, at: int) -> str:
        return self._shape[max(self._starts[at] - CONTEXT, 0) : self._starts[at]]

    def _after(self, at: int) -> str:
        return self._shape[self._starts[at] : self._starts[at] + CONTEXT]

    def way_to(self, start: int, end: int) -> Way:
        """How to find again the value that takes up these units."""
        return Way(between=(self._before(start), self._after(end)), depth=round(start / len(self.units), 2))

    def _segments(self, start: int, end: int) -> tuple[Segment, ...]:
        lines = groupby((unit.segment for unit in self.units[start:end]), key=lambda each: each.source)
        return tuple(Segment(line, own[0].start, own[-1].end) for line, group in lines if (own := list(group)))

    def value(self, way: Way, rule: FieldRule) -> Value | None:
        before, after = way.between or ("", "")
        count, found = len(self.units), []
        starts = {
            at: _likeness(before[::-1], self._before(at)[::-1]) for at in range(count) if self.units[at].shape != "H"
        }
        for start in sorted(starts, key=starts.__getitem__, reverse=True)[:TRIED]:
            ends = {
                at: _likeness(after, self._after(at)) for at in range(start + 1, min(start + LONGEST_VALUE, count) + 1)
            }
            for end in sorted(ends, key=lambda at: (at - start) / 400 - ends[at])[:2]:
                if value := decode(self._segments(start, end), rule):
                    score = (
                        starts[start]
                        + ends[end]
                        + value.exact / 2
                        - abs(start / count - way.depth)
                        - (end - start) / 400
                    )
                    found.append((score, min(starts[start], ends[end]), range(start, end), value))
        if not found:
            return None
        score, likeness, span, value = max(found, key=lambda each: each[0])
        rival = max((each[0] for each in found if each[2].start not in span and each[2].stop != span.stop), default=0)
        if likeness >= SURE_LIKENESS and score - rival >= SURE_LEAD:
            return value
        objections = (*value.objections, Objection("Its place on the form is uncertain."))
        return value._replace(objections=objections) if likeness > SURE_LIKENESS / 3 else None
