"""A document's headings, chosen by how their numbers run on, each with its level."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rapidfuzz.distance import Levenshtein

from netra_desktop.structure.headings import Heading
from netra_desktop.structure.labels import Division

WIDEST_GAP = 6
"""More numbers than this are not missing by misreading: an amendment skips them, or pages are lacking."""
FEWEST_LISTED = 3
"""Divisions in a row that make a table of contents."""


def _mended(headings: Sequence[Heading]) -> list[Heading]:
    """A number that is one digit from the only one that its neighbours leave room for was misread."""
    mended: list[Heading] = []
    for at, each in enumerate(headings):
        before = mended[-1].number or 0 if mended else 0
        later = [other.number or 0 for other in headings[at + 1 : at + 3]]
        after = next((number for number in later if before < number <= before + WIDEST_GAP), None)
        # A promulgating decree has a few articles before its law's first, and an inserted article repeats a number.
        is_meant = (each.number == 1 and before < 10) or "ស្ទួន" in each.label
        if after and not before < (each.number or 0) <= after and not is_meant:
            room = range(before + 1, after - later.index(after))
            fitting = [number for number in room if Levenshtein.distance(str(number), str(each.number)) == 1]
            if len(fitting) == 1:
                each = each._replace(number=fitting[0], is_doubtful=True)
        mended.append(each)
    return mended


def _filling(unsure: Sequence[Heading], before: int | None, after: int | None) -> list[Heading]:
    """Those of the unsure headings between two sure ones that take the missing numbers."""
    is_bounded = before is not None and after is not None and before < after <= before + WIDEST_GAP
    if is_bounded and before is not None and after is not None:
        missing = list(range(before + 1, after))
    else:
        missing = [*([] if before is None else [before + 1]), *([after - 1] if after and after > 1 else [])]
    if is_bounded and len(unsure) == len(missing):
        pairs = zip(unsure, missing, strict=True)
        return [each._replace(number=number, is_doubtful=each.number != number) for each, number in pairs]
    taken: list[Heading] = []
    for each in unsure:
        if each.number in missing:
            taken.append(each)
            missing = missing[missing.index(each.number) + 1 :] + ([] if is_bounded else [each.number + 1])
    return taken


def _numbered(candidates: Sequence[Heading]) -> list[Heading]:
    """Those of one division that are headings."""
    sure = _mended([each for each in candidates if each.is_sure])
    chosen, count = list(sure), 0
    for is_sure, group in groupby(candidates, key=lambda each: each.is_sure):
        run = list(group)
        if is_sure:
            count += len(run)
        elif sure:
            before, after = sure[count - 1].number if count else 0, sure[count].number if count < len(sure) else None
            chosen += _filling(run, before, after)
    return chosen


def _without_contents(headings: Sequence[Heading]) -> list[Heading]:
    """A table of contents lists divisions with no articles between them, and each comes again later."""
    last_place = {(each.division, each.number): at for at, each in enumerate(headings)}
    kept: list[Heading] = []
    for is_listed, group in groupby(enumerate(headings), key=lambda pair: pair[1].division is not Division.ARTICLE):
        run = list(group)
        chapters = [(at, each) for at, each in run if each.division is Division.CHAPTER]
        listed = [at for at, each in chapters if last_place[each.division, each.number] > at]
        end = listed[-1] if is_listed and len(listed) >= FEWEST_LISTED else -1
        kept += [each for at, each in run if at > end or each.division is Division.TITLE]
    return kept


def _without_false_titles(headings: Sequence[Heading]) -> list[Heading]:
    """No new instrument starts between one article and the next."""
    kept: list[Heading] = []
    last_article, number = 0, None
    for each in headings:
        if each.division is Division.ARTICLE:
            if number is not None and each.number == number + 1:
                kept[last_article:] = [other for other in kept[last_article:] if other.division is not Division.TITLE]
            last_article, number = len(kept), each.number
        kept.append(each)
    return kept


def _with_levels(headings: Sequence[Heading]) -> list[Heading]:
    divisions = [each.division for each in headings]
    outermost = (Division.TITLE, Division.ANNEX)
    ranks = [each for each in Division if each in divisions and each not in outermost]
    # Treaties have chapters within their sections.
    if Division.CHAPTER in ranks and divisions[: divisions.index(Division.CHAPTER)][-1:] == [Division.SECTION]:
        ranks.insert(ranks.index(Division.CHAPTER), ranks.pop(ranks.index(Division.SECTION)))
    return [
        each._replace(level=1 if each.division in outermost else ranks.index(each.division) + 1) for each in headings
    ]


def outline_of(pages: Iterable[Sequence[Heading]]) -> list[Heading]:
    """The headings in order, from each page's possible ones."""
    possible = [each._replace(page=number) for number, page in enumerate(pages) for each in page]
    places = {(each.page, each.line_ids): at for at, each in enumerate(possible)}
    chosen = [each for each in possible if each.division is Division.TITLE]
    for division in Division:
        if division not in (Division.TITLE, Division.HEADING):
            chosen += _numbered([each for each in possible if each.division is division])
    if not any(each.division is Division.ARTICLE for each in chosen):
        chosen += [each for each in possible if each.division is Division.HEADING]
    chosen.sort(key=lambda each: places[each.page, each.line_ids])
    return _with_levels(_without_false_titles(_without_contents(chosen)))


def depths_of(headings: Sequence[Heading]) -> list[int]:
    """How many headings each stands under. A title has none under it."""
    depths, above = [], list[int]()
    for each in headings:
        above = [level for level in above if level < each.level]
        depths.append(len(above))
        above += [] if each.division is Division.TITLE else [each.level]
    return depths
