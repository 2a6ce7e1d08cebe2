"""Merges the work that two people did on copies of one page, against the version that both began from."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple, TypeVar

from netra_desktop.document.geometry import Box, Point, Quad
from netra_desktop.document.model import Check, ChosenKind, ChosenValue, Line, Page
from netra_desktop.document.overlaps import Grid, share_covered

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


class Subject(StrEnum):
    LINE = "line"
    FIELD = "field"
    KIND = "kind"
    NAME = "name"
    CASE = "case"
    ORDER = "order"


class Answer(NamedTuple):
    """What one side made of the subject. A deleted line has no text."""

    text: str
    check: Check | None = None


class Conflict(NamedTuple):
    """Both sides worked on one thing, and disagree."""

    subject: Subject
    mine: Answer
    theirs: Answer
    key: str = ""
    """A field's key."""
    point: Point | None = None
    quad: Quad | None = None


TakesTheirs = Callable[[Conflict], bool]


def in_order(first: Iterable[Key], second: Iterable[Key]) -> list[Key]:
    """All of `first`, with each that only `second` has after the one that it follows there."""
    followers: dict[Key | None, list[Key]] = {None: [], **{each: [each] for each in first}}
    last = None
    for each in second:
        if each in followers:
            last = each
        else:
            followers[last].append(each)
    return [each for run in followers.values() for each in run]


def merged_set(base: Sequence[Key], mine: Sequence[Key], theirs: Sequence[Key]) -> tuple[Key, ...]:
    """With what either side added, and without what either removed."""
    removed = set(base) - (set(mine) & set(theirs))
    return tuple(each for each in in_order(mine, theirs) if each not in removed)


def _changed_one(base: Item, mine: Item, theirs: Item) -> Item:
    return theirs if mine == base else mine


def _merged_choices(sides: Iterable[Mapping[Key, Item]], decide: Callable[[Item, Item], Item]) -> tuple[Item, ...]:
    """A choice that one side withdrew and the other changed stays."""
    base, mine, theirs = sides
    kept = []
    for key in in_order(mine, theirs):
        was, here, there = base.get(key), mine.get(key), theirs.get(key)
        if was in (here, there) or here == there:
            kept.append(_changed_one(was, here, there))
        else:
            kept.append(decide(here, there) if here and there else here or there)
    return tuple(filter(None, kept))


def _work(line: Line) -> tuple[object, ...]:
    return line.person_text, line.check, line.half_typed, line.placed_by_person and line.quad


def _is_same_ink(first: Quad, second: Quad) -> bool:
    return max(share_covered(first, second), share_covered(second, first)) > 0.5


def _by_ink(mine: Page, theirs: Page) -> Iterator[tuple[list[Line], list[Line]]]:
    """Each side's lines for one piece of ink. A split, a merge or a new reading cuts the same ink into other lines."""
    here, there = ({line.id: line for line in page.lines} for page in (mine, theirs))
    yield from (([line], [there[key]]) for key, line in here.items() if key in there)
    alone = [line for line in mine.lines if line.id not in there]
    others = [line for line in theirs.lines if line.id not in here]
    groups, grid = {line.id: [line.id] for line in (*alone, *others)}, Grid([line.quad for line in others])
    for line in alone:
        for other in (others[index] for index in grid.near(line.quad)):
            if _is_same_ink(line.quad, other.quad) and groups[line.id] is not groups[other.id]:
                joined = groups[line.id] + groups[other.id]
                groups |= dict.fromkeys(joined, joined)
    for ids in {group[0]: set(group) for group in groups.values()}.values():
        yield [line for line in alone if line.id in ids], [line for line in others if line.id in ids]


def _answer(lines: Sequence[Line]) -> Answer:
    checks = [line.check for line in lines]
    return Answer(" ".join(line.text for line in lines), checks[0] if checks and all(checks) else None)


class _Merge:
    def __init__(self, base: Page, mine: Page, theirs: Page, takes_theirs: TakesTheirs) -> None:
        self._sides, self._takes_theirs = (base, mine, theirs), takes_theirs
        self._before = {line.id: line for line in base.lines}
        self._decided: list[tuple[ChosenValue, ChosenValue, bool]] = []

    def _value(self, mine: ChosenValue, theirs: ChosenValue) -> ChosenValue:
        if mine.value == theirs.value:
            return mine if mine.check else theirs
        answers = (Answer(each.value or "", each.check) for each in (mine, theirs))
        is_theirs = self._takes_theirs(Conflict(Subject.FIELD, next(answers), next(answers), mine.key, mine.point))
        self._decided.append((mine, theirs, is_theirs))
        return theirs if is_theirs else mine

    def _kind(self, mine: ChosenKind, theirs: ChosenKind) -> ChosenKind:
        conflict = Conflict(Subject.KIND, Answer(mine.kind), Answer(theirs.kind), point=mine.point)
        return theirs if self._takes_theirs(conflict) else mine

    def _has_worked(self, page: Page, lines: Sequence[Line], others: Sequence[Line]) -> bool:
        """Whether a person changed this ink on `page`. `others` are the other side's lines for it."""
        if not lines:
            deleted = set(page.removed) - set(self._sides[0].removed)
            return any(_is_same_ink(quad, each.quad) for quad in deleted for each in others)
        return any(
            _work(line) != _work(old) if (old := self._before.get(line.id)) else line.holds_work for line in lines
        )

    def _is_theirs(self, mine: Answer, theirs: Answer, quad: Quad) -> bool:
        """Accepting a field on a form checks its lines too, and that is not asked about twice."""

        def came_with(answer: Answer, value: ChosenValue) -> bool:
            is_its_text = answer.text in value.printed or answer.text.endswith(value.printed)
            return bool(answer.check and answer.check == value.check and value.printed and is_its_text)

        for here, there, is_theirs in self._decided:
            if came_with(mine, here) and came_with(theirs, there):
                return is_theirs
        return self._takes_theirs(Conflict(Subject.LINE, mine, theirs, quad=quad))

    def _agreed(self, mine: list[Line], theirs: list[Line]) -> list[Line]:
        """Both worked on it and left the same text. A box that either placed is kept, and so is a check."""
        if len(mine) != 1 or [line.id for line in theirs] != [mine[0].id]:
            return theirs if _answer(theirs).check and not _answer(mine).check else mine
        [here], [there], old = mine, theirs, self._before.get(mine[0].id)
        placed = there if old and here.quad == old.quad and there.placed_by_person else here
        typed = here if here.check or (not there.check and here.person_text is not None) else there
        return [replace(placed, person_text=typed.person_text, check=typed.check, half_typed=typed.half_typed)]

    def _lines(self, mine: list[Line], theirs: list[Line]) -> list[Line]:
        here, there = self._has_worked(self._sides[1], mine, theirs), self._has_worked(self._sides[2], theirs, mine)
        if here != there:
            return mine if here else theirs
        if not here:
            # Only the model has changed it, if anything has.
            if not mine:
                return [line for line in theirs if line.id not in self._before]
            return theirs if all(self._before.get(line.id) == line for line in mine) else mine
        if _answer(mine).text == _answer(theirs).text:
            return self._agreed(mine, theirs)
        sheet = self._sides[1].sheet.turned_for((mine or theirs)[0].quad)
        quad = sheet.source(Box.union(sheet.box(line.quad) for line in (*mine, *theirs)).quad)
        return theirs if self._is_theirs(_answer(mine), _answer(theirs), quad) else mine

    def _all_lines(self) -> tuple[Line, ...]:
        base, mine, theirs = self._sides
        kept: dict[str, Line] = {}
        successors: dict[str, list[str]] = {}
        for here, there in _by_ink(mine, theirs):
            chosen = {line.id: line for line in self._lines(here, there)}
            kept |= chosen
            successors |= {line.id: [line.id] if line.id in chosen else list(chosen) for line in (*here, *there)}
        common = {line.id for line in base.lines} & {line.id for line in mine.lines}
        was, now = ([line.id for line in page.lines if line.id in common] for page in (base, mine))
        keeps_my_order = not theirs.ordered_by_person or (mine.ordered_by_person and (was != now or not was))
        first, second = (
            [each for line in page.lines for each in successors[line.id]]
            for page in ((mine, theirs) if keeps_my_order else (theirs, mine))
        )
        return tuple(kept[each] for each in in_order(first, dict.fromkeys(second)))

    def page(self) -> Page:
        base, mine, theirs = sides = self._sides
        values = _merged_choices(({(v.key, v.point): v for v in each.chosen_values} for each in sides), self._value)
        kinds = _merged_choices(({kind.point: kind for kind in each.chosen_kinds} for each in sides), self._kind)
        lines = self._all_lines()
        quads, dismissed = {line.quad for line in lines}, merged_set(*(each.dismissed for each in sides))
        regions = _changed_one(base.regions, mine.regions, theirs.regions)
        is_theirs = theirs.corners != base.corners and (mine.corners == base.corners or not mine.framed_by_person)
        framed = theirs if is_theirs else mine
        return replace(
            mine,
            corners=framed.corners,
            framed_by_person=framed.framed_by_person,
            lines=lines,
            ordered_by_person=mine.ordered_by_person or theirs.ordered_by_person,
            unread=tuple(
                q for q in merged_set(*(each.unread for each in sides)) if q not in quads and q not in dismissed
            ),
            removed=tuple(quad for quad in merged_set(*(each.removed for each in sides)) if quad not in quads),
            dismissed=dismissed,
            regions=tuple(each for each in merged_set(*(each.regions for each in sides)) if each in regions),
            tables=_changed_one(base.tables, mine.tables, theirs.tables),
            flaws=_changed_one(base.flaws, mine.flaws, theirs.flaws),
            qr_codes=_changed_one(base.qr_codes, mine.qr_codes, theirs.qr_codes),
            tick_boxes=_changed_one(base.tick_boxes, mine.tick_boxes, theirs.tick_boxes),
            chosen_values=values,
            chosen_kinds=kinds,
        )


def merge_pages(base: Page | None, mine: Page, theirs: Page, takes_theirs: TakesTheirs) -> Page:
    """With no `base`, all that people did on either side counts as new. `takes_theirs` decides each conflict."""
    if base in (mine, theirs) or mine == theirs:
        return _changed_one(base or mine, mine, theirs)
    return _Merge(base or Page(mine.width, mine.height, mine.corners), mine, theirs, takes_theirs).page()
