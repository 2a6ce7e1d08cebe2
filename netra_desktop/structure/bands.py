"""What stands side by side on a page: columns, the halves of a letterhead, and signature blocks."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from netra_desktop.document.geometry import Box
from netra_desktop.layout.items import spans_of
from netra_desktop.structure.columns import ASIDE, FEWEST_COLUMN_ROWS, centred_rows, is_centred_pair, share_axis
from netra_desktop.structure.rows import Row, Unit


@dataclass(eq=False)
class Band:
    """A stretch of the page's height, with its sides from the left. A block that stands aside has one."""

    sides: list[list[Unit]]

    @cached_property
    def box(self) -> Box:
        return Box.union(unit.box for side in self.sides for unit in side)


def _blocks(units: Sequence[Unit]) -> list[list[Unit]]:
    blocks: list[list[Unit]] = []
    for unit in units:
        last = blocks[-1][-1] if blocks else None
        if (
            isinstance(last, Row)
            and isinstance(unit, Row)
            and unit.box.top > last.box.top
            and len({last.lines[0].block, unit.lines[0].block} - {None}) < 2
        ):
            blocks[-1].append(unit)
        else:
            blocks.append([unit])
    return blocks


def _sides(units: Sequence[Unit]) -> list[list[Unit]]:
    def core(unit: Unit) -> tuple[float, float]:
        """The ends of a letterhead's two halves often pass each other."""
        trim = min(0.12 * unit.box.width, 3 * unit.size) if isinstance(unit, Row) else 0
        return unit.box.left + trim, unit.box.right - trim

    spans = spans_of(map(core, units))
    sides = ([unit for unit in units if left <= unit.box.centre[0] <= right] for left, right in spans)
    return [sorted(side, key=lambda unit: unit.order) for side in sides]


def _level_with(units: Sequence[Unit], top: float, bottom: float) -> list[Unit]:
    return [unit for unit in units if unit.box.top < bottom and unit.box.bottom > top]


def _grown(members: list[Unit], blocks: Sequence[list[Unit]], free: Sequence[Unit]) -> list[Unit]:
    """With the rest of each block that it reaches, and all that is level with that, while the gutters stay open."""
    for block in blocks:
        if any(unit in members for unit in block):
            box = Box.union(unit.box for unit in (*members, *block))
            wider = _level_with(free, box.top, box.bottom)
            if len(wider) > len(members) and len(_sides(wider)) >= len(_sides(members)):
                return _grown(wider, blocks, free)
    return members


def _bands(units: Sequence[Unit]) -> list[Band]:
    blocks = _blocks(units)
    boxes = [Box.union(unit.box for unit in block) for block in blocks]
    shared = ((max(a.top, b.top), min(a.bottom, b.bottom)) for a, b in combinations(boxes, 2) if a.shared_height(b) > 0)
    bands, free = [], list(units)
    for top, bottom in spans_of(shared):
        if len(_sides(members := _level_with(free, top, bottom))) > 1:
            members = _grown(members, blocks, free)
            bands.append(Band(_sides(members)))
            free = [unit for unit in free if unit not in members]
    return bands


def stacks_in(parts: Sequence[Unit | Band], apart: Container[Row] = ()) -> list[list[Unit | Band]]:
    """Runs of rows that share an axis. Anything else is a run of one."""
    runs: list[list[Unit | Band]] = []
    for each in parts:
        last = runs[-1][-1] if runs else None
        are_free = each not in apart and last not in apart
        if isinstance(each, Row) and isinstance(last, Row) and are_free and share_axis(last, each):
            runs[-1].append(each)
        else:
            runs.append([each])
    return runs


def _with_blocks_aside(parts: Sequence[Unit | Band], column: Box) -> list[Unit | Band]:
    """Rows that are set far in, or centred on an axis of their own, become a band with one side."""
    centred = centred_rows([each for each in parts if isinstance(each, Row)], column)
    placed: list[Unit | Band] = []
    for run in stacks_in(parts, centred):
        rows = [each for each in run if isinstance(each, Row) and each not in centred]
        is_far_in = all(row.box.left > column.left + ASIDE * column.width for row in rows)
        is_stack = any(map(is_centred_pair, rows, rows[1:])) and all(
            row.box.width < 0.6 * column.width and "\t" not in row.text and not row.ends_sentence for row in rows
        )
        is_flush_right = len(rows) == 1 and rows[0].box.right > column.right - 2 * rows[0].size
        placed += [Band([list(rows)])] if rows and (is_stack or (is_far_in and not is_flush_right)) else run
    return placed


def _beside_pictures(units: Sequence[Unit], pictures: Sequence[Box]) -> Iterator[Band]:
    """Text that wraps beside a picture has a narrower column of its own."""
    free = list(units)
    for picture in pictures:
        level = _level_with(free, picture.top, picture.bottom)
        if len(level) >= FEWEST_COLUMN_ROWS and Box.union(each.box for each in level).shared_width(picture) < 0:
            free = [unit for unit in free if unit not in level]
            yield Band([level])


def arranged(units: Sequence[Unit], column: Box | None = None, pictures: Sequence[Box] = ()) -> list[Unit | Band]:
    """From the top down. Given the `column`, blocks that stand aside in it are bands too."""
    bands = _bands(units)
    taken = {unit for band in bands for side in band.sides for unit in side}
    bands += _beside_pictures([unit for unit in units if unit not in taken], pictures)
    banded = {unit for band in bands for side in band.sides for unit in side}
    parts: list[Unit | Band] = [*bands, *(unit for unit in units if unit not in banded)]
    parts.sort(key=lambda each: each.box.top)
    return _with_blocks_aside(parts, column) if column else parts
