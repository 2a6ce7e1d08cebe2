"""Each law or letter in a document, as the sides that it is filed by: its first page, and the one with its date."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from netra_desktop.document.geometry import centre_of
from netra_desktop.document.model import Anchor, Page
from netra_desktop.fields.classify import Extraction
from netra_desktop.fields.instruments import LETTER, Head, body_of, find_heads, is_dateline, values_of
from netra_desktop.fields.kinds import Kind
from netra_desktop.fields.labels import PlacedLine
from netra_desktop.fields.sides import SideText
from netra_desktop.fields.values import Value

LAW = "law_or_letter"
LONGEST_LAW = 150
"""Pages. Its date is looked for no farther than this from its title."""


class _Leaf(NamedTuple):
    number: int
    page: Page
    lines: Sequence[PlacedLine]


def _to_closing(first: _Leaf, head: Head, later: Iterable[_Leaf]) -> tuple[list[_Leaf], PlacedLine | None]:
    """Its first two pages and the one where it is dated, or where the search ended; and the line with the date."""
    leaves: list[_Leaf] = []
    for leaf in chain([first], later):
        others = [each.start for each in find_heads(leaf.lines) if leaf is not first or each.title > head.title]
        own = leaf._replace(lines=leaf.lines[: min(others, default=None)])
        leaves[2:] = [own]
        dateline = next(filter(is_dateline, own.lines[head.start if leaf is first else 0 :]), None)
        if dateline or others:
            break
    return leaves, dateline


def _heads(page: Page, lines: Sequence[PlacedLine]) -> list[Head]:
    if page.chosen_kinds and page.chosen_kinds[-1].kind != LAW:
        return []
    # A person's values must not drop out of sight when a title is misread.
    is_wanted = page.chosen_kinds or any(each.kind == LAW for each in page.chosen_values)
    return find_heads(lines) or ([Head(LETTER, 0, 0)] if lines and is_wanted else [])


def _on(leaf: _Leaf, values: Mapping[str, Value]) -> dict[str, Value]:
    """The values that begin on a page."""
    return {
        key: value._replace(segments=tuple(each for each in value.segments if each.source in leaf.lines))
        for key, value in values.items()
        if value.segments[0].source in leaf.lines
    }


def find_laws(page: Page, later: Iterable[Page], number: int, kind: Kind) -> Iterator[tuple[Anchor, list[Extraction]]]:
    """Those that begin on a page, each with the place of its title. Only as many `later` pages are taken as needed."""
    first = _Leaf(number, page, body_of(page))
    heads = _heads(page, first.lines)
    titles = [centre_of(first.lines[head.title].line.quad) for head in heads]
    owners = {
        each: min(titles, key=partial(math.dist, each.point), default=None) for each in page.chosen_values if each.point
    }
    # Only the last on a page runs on to the next.
    rest = (_Leaf(at, each, body_of(each)) for at, each in enumerate(islice(later, LONGEST_LAW), number + 1))
    for head, title in zip(heads, titles, strict=True):
        leaves, dateline = _to_closing(first, head, rest)
        values = values_of(head, [line for leaf in leaves[:2] for line in leaf.lines], dateline)
        sides = [SideText(leaf.number, leaf.page.sheet, leaf.page.corners, leaf.lines) for leaf in leaves]
        sides[0].chosen_values = tuple(each for each, owner in owners.items() if owner == title and each.kind == LAW)
        parts = zip(sides, leaves, strict=True)
        found = [
            Extraction(side, kind, _on(leaf, values), frozenset(), None, leaf is leaves[0]) for side, leaf in parts
        ]
        yield Anchor(number, title), found
