"""Joins a new reading of a page to the work that a person has done on the old one.

The two readings may cut the same ink into different lines. Wherever that touches a person's work, the old lines stand,
so that no text is lost or doubled; the new reading then adds only the letters that lie outside them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from rapidfuzz import fuzz

from netra_desktop.document.geometry import Quad, stretch_of
from netra_desktop.document.model import Flaw, Line, Page, RegionKind
from netra_desktop.document.overlaps import Grid, Overlap, overlap, share_covered
from netra_desktop.document.spacing import Span, cluster_spans, part_of

THICKEST = 1.8
"""The thickest box, in line heights, that holds a line's text. A thicker one is round a block or runs crosswise."""
SAME_TEXT_PERCENT = 70


class _Ink:
    """A line, and where its letters stand."""

    def __init__(self, line: Line) -> None:
        self.line = line

    @cached_property
    def spans(self) -> list[Span]:
        return cluster_spans(self.line)

    def has_letter_in(self, covered: Overlap) -> bool:
        """Boxes have margins, so neighbours overlap without sharing a letter."""
        return covered.end - covered.start > 0.5 or any(
            _lies_in(span, covered) for span in self.spans if span.text.strip()
        )


def _lies_in(span: Span, covered: Overlap) -> bool:
    return covered.start <= (span.left + span.right) / 2 <= covered.end


def _shared_ink(new: _Ink, old: _Ink) -> Overlap | None:
    """The part of the new line that the old one already gives."""
    covered = overlap(new.line.quad, old.line.quad)
    if not covered.is_level or not (old.line.text or old.line.person_text is not None):
        return None
    if covered.thickness > THICKEST:
        # Padded, since a short text would be found anywhere in a longer one.
        texts = (text.ljust(len(new.line.text)) for text in (old.line.text, old.line.reading.text))
        if max(fuzz.partial_ratio(new.line.text, text) for text in texts) < SAME_TEXT_PERCENT:
            return None
    return covered if new.has_letter_in(covered) or old.has_letter_in(overlap(old.line.quad, new.line.quad)) else None


def _deleted_parts(page: Page, lines: Sequence[_Ink], old: Grid) -> dict[int, list[Overlap]]:
    """The deleted parts of each new line. A speck deleted from inside a line says nothing against that line."""
    quads = [
        quad
        for quad in page.removed
        if not any(share_covered(quad, page.lines[index].quad) > 0.5 for index in old.near(quad))
    ]
    grid, parts = Grid(quads), {}
    for at, ink in enumerate(lines):
        found = (overlap(ink.line.quad, quads[index]) for index in grid.near(ink.line.quad))
        if covers := [
            each for each in found if each.depth > 0.5 and each.thickness <= THICKEST and ink.has_letter_in(each)
        ]:
            parts[at] = covers
    return parts


def _uncovered(ink: _Ink, covers: Sequence[Overlap]) -> Iterator[tuple[float, Line]]:
    """The stretches outside `covers`, and where each starts. A cut may be a letter out, so they are doubtful."""
    for is_covered, run in groupby(ink.spans, lambda span: any(_lies_in(span, each) for each in covers)):
        first, *_, last = 2 * list(run)
        reading = part_of(ink.line.reading, first.start, last.start + len(last.text), first.left, last.right)
        if reading.text and not is_covered:
            quad = stretch_of(ink.line.quad, first.left, last.right)
            yield first.left, Line(quad, replace(reading, doubtful=True), style=ink.line.style, block=ink.line.block)


class _Matching:
    """Matches new lines to old ones. Lines are known by their indexes in the old page and the new."""

    def __init__(self, old: Page, new: Page) -> None:
        self._old, self._inks = old, [_Ink(line) for line in new.lines]
        grid, old_inks = Grid([line.quad for line in old.lines]), [_Ink(line) for line in old.lines]
        self._olds = [
            {index: found for index in grid.near(ink.line.quad) if (found := _shared_ink(ink, old_inks[index]))}
            for ink in self._inks
        ]
        self._news: dict[int, list[int]] = defaultdict(list)
        for at, olds in enumerate(self._olds):
            for index in olds:
                self._news[index].append(at)
        self._deleted = _deleted_parts(old, self._inks, grid)
        self.standing = self._find_standing()

    def _twin(self, at: int) -> int | None:
        """The old line that has the same ink as this new one and no other."""
        index = next(iter(self._olds[at]), None)
        return index if index is not None and len(self._olds[at]) == len(self._news[index]) == 1 else None

    def _find_standing(self) -> set[int]:
        waiting = [index for index, line in enumerate(self._old.lines) if line.holds_work]
        waiting += [index for at in self._deleted for index in self._olds[at]]
        if self._old.ordered_by_person:
            # An order is an order of these boxes.
            twins = {self._twin(at) for at in range(len(self._inks))}
            waiting += [index for index in range(len(self._old.lines)) if index not in twins]
        standing: set[int] = set()
        displaced: set[int] = set()
        while waiting:
            standing.add(index := waiting.pop())
            for at in set(self._news[index]) - displaced:
                displaced.add(at)
                waiting += self._olds[at]
        return standing

    def in_new_order(self) -> Iterator[tuple[int | None, Line]]:
        """Each line that the new reading leads to, with the index of the old line that it stands for."""
        for at, ink in enumerate(self._inks):
            olds, twin, line = self._olds[at], self._twin(at), ink.line
            if self.standing.isdisjoint(olds) and at not in self._deleted:
                yield twin, line if twin is None else replace(line, id=self._old.lines[twin].id)
                continue
            covers = [*olds.values(), *self._deleted.get(at, ())]
            parts: list[tuple[float, int | None, Line]] = [(x, None, each) for x, each in _uncovered(ink, covers)]
            for index in (each for each in olds if self._news[each][0] == at):
                kept = self._old.lines[index]
                style = kept.style if twin is None else line.style
                parts.append((olds[index].start, index, replace(kept, style=style, block=line.block)))
            yield from (part[1:] for part in sorted(parts, key=lambda part: part[0]))

    def lines(self) -> list[Line]:
        found = list(self.in_new_order())
        places = {index: place for place, (index, _) in enumerate(found) if index is not None}
        if self._old.ordered_by_person:
            return self._in_old_order(found, places)
        # A standing line that the new reading lacks follows the line that it followed.
        followers: dict[int, list[Line]] = defaultdict(list)
        place = -1
        for index, line in enumerate(self._old.lines):
            if index in places:
                place = places[index]
            elif index in self.standing:
                followers[place].append(replace(line, block=found[max(place, 0)][1].block) if found else line)
        return [*followers[-1], *(each for place, (_, line) in enumerate(found) for each in (line, *followers[place]))]

    def _in_old_order(self, found: Sequence[tuple[int | None, Line]], places: dict[int, int]) -> list[Line]:
        followers: dict[int, list[Line]] = defaultdict(list)
        last = -1
        for index, line in found:
            if index is None:
                followers[last].append(line)
            else:
                last = index
        kept = (found[places[index]][1] if index in places else line for index, line in enumerate(self._old.lines))
        return [*followers[-1], *(each for index, line in enumerate(kept) for each in (line, *followers[index]))]


def _outside(quads: Sequence[Quad], areas: Sequence[Quad]) -> list[bool]:
    """For each quad, whether `areas` leave about half of it or more uncovered."""
    grid = Grid(areas)
    return [sum(share_covered(quad, areas[index]) for index in grid.near(quad)) <= 0.5 for quad in quads]


def take_new_reading(old: Page, new: Page) -> Page:
    """The page as read again, with everything that a person has done to it."""
    if Flaw.DAMAGED in new.flaws:
        return old
    matching = _Matching(old, new)
    standing = [old.lines[index] for index in sorted(matching.standing)]
    unread = _outside(new.unread, [*old.removed, *old.dismissed, *(line.quad for line in standing)])
    regions = _outside([each.quad for each in new.regions], [line.quad for line in standing if line.placed_by_person])
    return replace(
        new,
        lines=tuple(matching.lines()),
        unread=tuple(mark for mark, is_open in zip(new.unread, unread, strict=True) if is_open),
        regions=tuple(
            region
            for region, is_open in zip(new.regions, regions, strict=True)
            if is_open or region.kind is RegionKind.CARD
        ),
        removed=old.removed,
        dismissed=old.dismissed,
        ordered_by_person=old.ordered_by_person,
        framed_by_person=old.framed_by_person,
        chosen_kinds=old.chosen_kinds,
        chosen_values=old.chosen_values,
    )
