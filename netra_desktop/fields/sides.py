"""Splits a page into sides, each one face of one paper, with its lines in its own upright frame."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from netra_desktop.document.geometry import Box, Point, Quad, centre_of, encloses, quarter_turns, size_of
from netra_desktop.document.model import Anchor, ChosenValue, Line, Page, Side
from netra_desktop.document.sheet import Sheet
from netra_desktop.fields.labels import PlacedLine
from netra_desktop.fields.mrz import Zone, find_zones


@dataclass(eq=False)
class SideText:
    """One face of one paper: its lines, and a person's choices on it."""

    page: int
    sheet: Sheet
    quad: Quad
    lines: Sequence[PlacedLine]
    is_turned: bool = False
    """Its lines only share a direction that is not the page's: a margin note, or a card that was not found."""
    is_crowded: bool = False
    """The page holds several people's papers, and where one ends is a guess."""
    chosen_kind: str | None = None
    chosen_values: tuple[ChosenValue, ...] = ()
    removed: tuple[Quad, ...] = ()
    """The lines that a person has deleted from its page."""
    whole_page: Page | None = None

    @cached_property
    def cells(self) -> list[Box]:
        tables = self.whole_page.tables if self.whole_page else ()
        return [self.sheet.box(cell.quad) for table in tables for cell in table]

    @cached_property
    def tick_boxes(self) -> list[tuple[Box, int]]:
        return [(self.sheet.box(quad), ink) for quad, ink in self.whole_page.tick_boxes] if self.whole_page else []

    @cached_property
    def unread(self) -> list[Box]:
        return [self.sheet.box(quad) for quad in self.whole_page.unread] if self.whole_page else []

    @cached_property
    def zones(self) -> list[Zone]:
        return find_zones([each.line.text for each in self.lines])

    @property
    def side(self) -> Side:
        """Anchored on its text, since a card may lie on the middle of the sheet."""
        return Side(Anchor(self.page, centre_of(self.lines[0].line.quad if self.lines else self.quad)), self.quad)


def _placed(sheet: Sheet, lines: Sequence[Line]) -> list[PlacedLine]:
    return [PlacedLine(line, sheet.box(line.quad)) for line in lines]


def _direction(sheet: Sheet, line: Line) -> int:
    return quarter_turns(sheet.upright(line.quad))


def sides_of(page: Page, number: int) -> list[SideText]:
    """Each card; what runs in another direction than the page; and last the rest of the sheet."""
    if not (page.lines or page.chosen_kinds or page.chosen_values):
        return []
    rest, sides = list(page.lines), []
    for card in sorted(page.cards, key=lambda quad: page.sheet.box(quad).centre[::-1]):
        sheet = Sheet(card)
        own = [line for line in rest if encloses(card, centre_of(line.quad))]
        rest = [line for line in rest if not encloses(card, centre_of(line.quad))]
        lines = _placed(sheet, [line for line in own if not _direction(sheet, line)])
        # The page's order may run upward through a card that lies upside down.
        sides.append(SideText(number, sheet, card, sorted(lines, key=lambda each: each.box.centre[1])))
    directions: dict[int, list[Line]] = {}
    for line in rest:
        directions.setdefault(_direction(page.sheet, line), []).append(line)
    upright = directions.pop(0, [])
    for own in directions.values():
        sheet = page.sheet.turned_for(own[0].quad)
        lines = sorted(_placed(sheet, own), key=lambda each: each.box.centre[1])
        sides.append(SideText(number, sheet, sheet.source(Box.union(each.box for each in lines).quad), lines, True))
    sides.append(SideText(number, page.sheet, page.corners, _placed(page.sheet, upright)))
    return [replace(side, whole_page=page) for side in sides]


def candidate_splits(side: SideText, one: Box, other: Box) -> list[tuple[SideText, SideText]]:
    """The side in two, at each gap that runs right across it between two boxes. The widest gap comes first."""
    gaps = []
    for axis in (0, 1):
        lines = sorted(side.lines, key=lambda each: each.box[axis])
        reached = accumulate((each.box[axis + 2] for each in lines), max)
        low, high = sorted((one.centre[axis], other.centre[axis]))
        for end, following in zip(reached, lines[1:], strict=False):
            start = following.box[axis]
            if start > end and low < start and end < high:
                gaps.append((start - end, axis, (start + end) / 2))
    whole = Box.around(side.sheet.upright(side.quad))

    def within(box: Box) -> SideText:
        lines = [each for each in side.lines if box.holds(each.box.centre)]
        return replace(side, quad=side.sheet.source(box.quad), lines=lines, is_crowded=True)

    return [
        (within(whole._replace(bottom=at)), within(whole._replace(top=at)))
        if axis
        else (within(whole._replace(right=at)), within(whole._replace(left=at)))
        for _, axis, at in sorted(gaps, reverse=True)[:3]
    ]


def _side_at(sides: Sequence[SideText], point: Point | None) -> SideText:
    if point is None:
        return next((each for each in sides if each.lines and not each.is_turned), sides[-1])
    holders = (each for each in sides if encloses(each.quad, point))
    return min(holders, key=lambda each: size_of(each.quad)[0] * size_of(each.quad)[1], default=sides[-1])


def assign_choices(page: Page, sides: Sequence[SideText]) -> None:
    """Gives each of a person's choices to the side of the page that it was made on."""
    for kind in page.chosen_kinds:
        for side in sides if kind.point is None else [_side_at(sides, kind.point)]:
            if kind.point or (side.lines and not side.is_turned) or len(sides) == 1:
                side.chosen_kind = kind.kind
    for value in page.chosen_values:
        side = _side_at(sides, value.point)
        side.chosen_values, side.removed = (*side.chosen_values, value), page.removed
