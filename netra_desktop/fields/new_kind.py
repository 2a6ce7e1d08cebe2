"""A new kind, from the places that a clerk draws on one example, filled in or blank."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from netra_desktop.document.geometry import Box, Quad, centre_of, encloses
from netra_desktop.document.model import Page
from netra_desktop.fields.dates import find_dates
from netra_desktop.fields.instruments import is_motto
from netra_desktop.fields.kinds import Blank, Edges, FieldRule, Kind, Label, Template, ValueType, Way, key_for
from netra_desktop.fields.labels import PlacedLine, Segment
from netra_desktop.fields.places import MENTIONS_PLACE
from netra_desktop.fields.prose import PERSONAL, Prose
from netra_desktop.fields.sides import SideText, sides_of
from netra_desktop.fields.values import SEXES, plain_amount
from netra_desktop.khmer.script import latin_digits

LONGEST_LABEL = 50
PROSE_LINE = 35
"""A typed value with more letters than this round it on its line is in running text, and moves with it."""
_TYPE_BY_LABEL = {
    "ភេទ|Sex": ValueType.SEX,
    "សញ្ជាតិ|Nationality": ValueType.NATIONALITY,
    "ថ្ងៃ|Date": ValueType.DATE,
    "ទីកន្លែង|ទីលំនៅ|អាសយដ្ឋាន|ភូមិ|Address": ValueType.PLACE,
    "ឡាតាំង": ValueType.LATIN_NAME,
    "នាម|ឈ្មោះ|លោក": ValueType.KHMER_NAME,
    "លេខ": ValueType.NUMBER,
}


class DrawnField(NamedTuple):
    name: str
    type: ValueType
    quads: tuple[Quad, ...]
    """On the page. There are two where a value runs on to the next line."""
    optional: bool = False


def _words(line: PlacedLine) -> list[Segment]:
    return [Segment(line, *each.span()) for each in re.finditer(r"\S+", line.line.text)]


def _edges(box: Box) -> Edges:
    return round(box.left), round(box.top), round(box.right) + 1, round(box.bottom) + 1


class Example:
    """The paper on a page that `place` lies on, or else the whole sheet."""

    def __init__(self, page: Page, place: Quad | None = None) -> None:
        sides = [each for each in sides_of(page, 0) if not each.is_turned]
        whole = sides[-1] if sides else SideText(0, page.sheet, page.corners, [])
        self.side = next((each for each in sides if place and encloses(each.quad, centre_of(place))), whole)
        self._prose = Prose(self.side.lines)

    def _boxes(self, quads: Sequence[Quad]) -> list[Box]:
        return [self.side.sheet.box(quad) for quad in quads]

    def _units_in(self, quads: Sequence[Quad]) -> list[int]:
        boxes, units = self._boxes(quads), self._prose.units
        return [at for at, unit in enumerate(units) if any(box.holds(unit.segment.box.centre) for box in boxes)]

    def heading(self) -> str:
        """The largest print near the top, but for the kingdom's name and motto."""
        lines = [
            each
            for each in self.side.lines
            if each.box.top < self.side.sheet.height / 2 and 4 < len(each.line.text) < LONGEST_LABEL
            if not (is_motto(each) or "សាសនា" in each.line.text or PERSONAL.search(each.line.text))
        ]
        largest = max(lines, key=lambda each: each.line.style.size or each.box.height, default=None)
        return largest.line.text if largest else ""

    def _runs(self, boxes: Sequence[Box]) -> Iterator[Segment]:
        """The runs of words that may be on every copy: no handwriting, and no number, place or Latin name."""

        def is_printed(word: Segment) -> bool:
            is_drawn = any(box.holds(word.box.centre) for box in boxes)
            personal = PERSONAL.search(word.text)
            return not is_drawn and (not personal or personal.lastgroup == "H")

        for line in self.side.lines:
            for printed, group in groupby(words := _words(line), is_printed):
                run = list(group)
                # What follows a colon is somebody's value, as is all but the start of a line with handwriting.
                colon = next((at for at, word in enumerate(run) if word.text.endswith((":", "៖"))), len(run) - 1)
                is_hand = line.line.style.handwritten and (run[0] != words[0] or len(run) == len(words))
                segment = Segment(line, run[0].start, run[colon].end).trimmed()
                if printed and not is_hand and 2 < len(segment.text) <= LONGEST_LABEL:
                    yield segment

    def labels(self, fields: Sequence[DrawnField]) -> list[Segment]:
        drawn = self._boxes([quad for field in fields for quad in field.quads])
        return [] if all(map(self._is_in_prose, fields)) else list(self._runs(drawn))

    def label_of(self, quads: Sequence[Quad]) -> Segment | None:
        """The print that stands just before a place, or else just above it."""
        box = self._boxes(quads)[0]
        runs = list(self._runs([box]))
        before = [each for each in runs if box.top < each.box.centre[1] < box.bottom and each.box.centre[0] < box.left]
        above = [
            each
            for each in runs
            if each.box.shared_width(box) > 0 and 0 < box.top - each.box.centre[1] < 2 * each.box.height
        ]
        return max(before, key=lambda each: each.box.right, default=None) or max(
            above, key=lambda each: each.box.top, default=None
        )

    def _tick_box(self, box: Box) -> Box | None:
        ticks = (each for each, _ in self.side.tick_boxes if box.holds(each.centre))
        return next((each for each in ticks if box.width < 3 * each.width), None)

    def guess(self, quad: Quad) -> DrawnField:
        """A first name and type for a drawn place, for the clerk to correct."""
        label, units = self.label_of([quad]), [self._prose.units[at] for at in self._units_in([quad])]
        name, text = label.text if label else "", "".join(unit.segment.text for unit in units)
        named = (each for words, each in _TYPE_BY_LABEL.items() if re.search(words, name))
        if self._tick_box(self._boxes([quad])[0]):
            value_type = ValueType.TICK
        elif any(find_dates(text)):
            value_type = ValueType.DATE
        elif re.search("[.,៛]", text) and plain_amount(text.rstrip("៛រៀល")):
            value_type = ValueType.AMOUNT
        elif re.fullmatch("[A-Z0-9/-]*[0-9]", latin_digits(text)):
            value_type = ValueType.NUMBER
        elif any(unit.shape == "N" for unit in units):
            value_type = ValueType.KHMER_NAME
        elif text in SEXES or MENTIONS_PLACE.match(text):
            value_type = ValueType.SEX if text in SEXES else ValueType.PLACE
        else:
            value_type = next(named, ValueType.TEXT)
        return DrawnField(name, value_type, (quad,))

    def _is_in_prose(self, field: DrawnField) -> bool:
        own = [self._prose.units[at].segment for at in self._units_in(field.quads)]
        lines = {each.source.line for each in own}
        around = sum(len(line.text) for line in lines) - sum(len(each.text) for each in own)
        return (
            field.type is not ValueType.TICK
            and around > PROSE_LINE
            and not any(each.style.handwritten for each in lines)
        )

    def _blank(self, field: DrawnField, fields: Sequence[DrawnField]) -> Blank:
        """The field's blank. In a table it takes in the whole of its cells, unless another field shares one."""
        box = Box.union(self._boxes(field.quads))
        if field.type is ValueType.TICK:
            return Blank(_edges(self._tick_box(box) or box))
        cells = [each for each in self.side.cells if max(each.share_within(box), box.share_within(each)) > 0.3]
        others = [Box.union(self._boxes(each.quads)).centre for each in fields if each is not field]
        if cells and not any(cell.holds(point) for cell in cells for point in others):
            return Blank(_edges(Box.union(cells)), ruled=True)
        label = self.label_of(field.quads)
        if label and label.box.is_level_with(box) and box.left - label.box.right < 6 * label.box.height:
            # Another hand starts nearer to the label, or writes more.
            box = box._replace(left=min(box.left, label.box.right), right=box.right + box.height)
        return Blank(_edges(box))

    def _way(self, field: DrawnField, labels: Sequence[Segment]) -> Way | None:
        if self._is_in_prose(field):
            units = self._units_in(field.quads)
            return self._prose.way_to(units[0], units[-1] + 1)
        # For a typed copy that is laid out differently.
        label = self.label_of(field.quads)
        if label is None or field.type is ValueType.TICK or [each.text for each in labels].count(label.text) != 1:
            return None
        return Way([label.text], below=label.box.centre[1] < self._boxes(field.quads)[0].top)

    def define(
        self,
        title: str,
        heading: str,
        fields: Sequence[DrawnField],
        left_out: frozenset[str] = frozenset(),
        undrawn: Mapping[str, FieldRule] | None = None,
    ) -> Kind:
        """`left_out` are words that the kind must not keep, and `undrawn` the fields of an earlier definition."""
        labels = [each for each in self.labels(fields) if each.text not in left_out]
        ways = {each.name: self._way(each, labels) for each in fields}
        rules = {
            key: FieldRule(each.type, [way] if way else [], optional=each.optional)
            for (key, way), each in zip(ways.items(), fields, strict=True)
        }
        blanks = {each.name: self._blank(each, fields) for each in fields if not self._is_in_prose(each)}
        template = Template([Label(each.text, _edges(each.box)) for each in labels], blanks)
        return Kind(
            key_for(title),
            title,
            [heading] if heading else [],
            {**rules, **(undrawn or {})},
            other_labels=sorted({each.text for each in labels}),
            templates=[template] if blanks and labels else [],
        )
