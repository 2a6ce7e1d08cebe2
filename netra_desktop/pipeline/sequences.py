"""Lets a document's earlier pages bear on a page: what repeats or counts on confirms itself, and a break is doubt."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Line, Page, RegionKind
from netra_desktop.khmer.script import fold_to_visible
from netra_desktop.recognition.doubt import with_confirmed

PAGES_CONSULTED = 4
FEWEST_REPEATS = 2
"""Earlier pages with the same running head, read surely."""
_ARTICLE = re.compile(r"(?:មាត្រា|ប្រការ) ?(\d{1,4})(?!\d| ?(?:ថ្មី|ស្ទួន)) ?(?:[-._:៖ៈ(]|$)")
"""An article's heading. Amending laws number their new articles out of turn, and a cross-reference runs on."""
_PAGE_NUMBER = re.compile(r"\D*(\d{1,5})")
_PAGE_IN_HEAD = re.compile(r"ទំព័រ\D{0,4}(\d{1,5})")


class Number(NamedTuple):
    line: Line
    match: re.Match[str]

    @property
    def value(self) -> int:
        return int(self.match[1])


def _lines_in(page: Page, kind: RegionKind) -> list[Line]:
    boxes = [Box.around(region.quad) for region in page.regions if region.kind is kind]
    return [line for line in page.lines if any(box.holds(Box.around(line.quad).centre) for box in boxes)]


def _articles(page: Page) -> list[Number]:
    return [Number(line, match) for line in page.lines if (match := _ARTICLE.match(line.text))]


def _page_numbers(page: Page, kind: RegionKind) -> list[Number]:
    pattern = _PAGE_IN_HEAD if kind is RegionKind.RUNNING_HEAD else _PAGE_NUMBER
    return [Number(line, match) for line in _lines_in(page, kind) if (match := pattern.search(line.text))]


def _confirmed(number: Number) -> Line:
    """With its digits sure. The rest of the line keeps its own doubts."""
    line, (start, end) = number.line, number.match.span(1)
    if len(line.reading.confidences) != len(line.text) or line.style.handwritten:
        return line
    reading = with_confirmed(line.reading, range(start, end))
    is_whole = not any(map(str.isalnum, line.text[:start] + line.text[end:]))
    return replace(line, reading=replace(reading, doubtful=False, alternative="") if is_whole else reading)


def _doubted(line: Line) -> Line:
    return replace(line, reading=replace(line.reading, doubtful=True))


def _by_articles(page: Page, earlier: Sequence[Page]) -> Iterator[Line]:
    """Only a sure number is evidence, since two neighbours may be misread alike."""
    before, own = [number for each in earlier for number in _articles(each)], _articles(page)
    sure = [None, None, *(None if number.line.doubtful else number.value for number in (*before, *own)), None]
    for at, number in enumerate(own, len(before) + 2):
        value, last = number.value, sure[at - 1]
        if last and last != value - 1 and value != 1 and sure[at - 2] == last - 1:
            yield _doubted(number.line)
        elif last == value - 1 or sure[at + 1] == value + 1:
            sure[at] = value
            yield _confirmed(number)


def _expected_numbers(earlier: Sequence[Page], kind: RegionKind) -> Counter[int]:
    """How many of the pages lead to each number for the next."""
    return Counter(
        number.value + back
        for back, each in enumerate(reversed(earlier), 1)
        for number in _page_numbers(each, kind)
        if not number.line.doubtful
    )


def _by_page_numbers(page: Page, earlier: Sequence[Page], kind: RegionKind) -> Iterator[Line]:
    expected, own = _expected_numbers(earlier, kind), _page_numbers(page, kind)
    if following := [number for number in own if expected[number.value]]:
        yield from map(_confirmed, following)
    elif max(expected.values(), default=0) > 1:
        # Each paper in a stack begins again.
        yield from (_doubted(number.line) for number in own if number.value > 2)


def _head_wording(line: Line) -> str:
    return fold_to_visible(_PAGE_IN_HEAD.sub("ទំព័រ", line.text))


def _by_running_heads(page: Page, earlier: Sequence[Page]) -> Iterator[Line]:
    """A head is confirmed only if its page number is too."""
    kind = RegionKind.RUNNING_HEAD
    repeats = Counter(_head_wording(line) for each in earlier for line in _lines_in(each, kind) if not line.doubtful)
    expected = _expected_numbers(earlier, kind)
    unconfirmed = {number.line.id for number in _page_numbers(page, kind) if number.value not in expected}
    for line in _lines_in(page, kind):
        if repeats[_head_wording(line)] >= FEWEST_REPEATS and line.id not in unconfirmed:
            sure = bytes([100] * len(line.reading.text))
            yield replace(line, reading=replace(line.reading, confidences=sure, doubtful=False, alternative=""))


def with_document_evidence(page: Page, earlier: Sequence[Page]) -> Page:
    """`page` is freshly read, and `earlier` are the pages just before it, in order. No text is changed."""
    earlier = earlier[-PAGES_CONSULTED:]
    weighed = (
        *_by_articles(page, earlier),
        *_by_page_numbers(page, earlier, RegionKind.PAGE_NUMBER),
        *_by_page_numbers(page, earlier, RegionKind.RUNNING_HEAD),
        *_by_running_heads(page, earlier),
    )
    by_id = {line.id: line for line in weighed}
    return replace(page, lines=tuple(by_id.get(line.id, line) for line in page.lines))
