"""The rows of one page that may be headings. `outline` chooses among them, knowing the other pages."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from netra_desktop.document.geometry import Box
from netra_desktop.fields.instruments import INSTRUMENTS
from netra_desktop.khmer.search import fold_word
from netra_desktop.structure.columns import LONG_ROW, centred_rows, share_axis
from netra_desktop.structure.labels import NUMBERED, Division, Label, is_list_item, label_of
from netra_desktop.structure.margins import is_motto
from netra_desktop.structure.rows import Row, usual_size

MOST_TITLE_ROWS = 7
LARGE = 1.45
"""Times the usual size."""
BODY_SHARE = 0.015
"""A plain letter's height, as a share of the sheet's width, for a page that has nothing but a title."""
_TITLES = [
    fold_word(each)
    for each in (*INSTRUMENTS, *"ច្បាប់ ក្រម រដ្ឋធម្មនុញ្ញ សន្ធិសញ្ញា អនុសញ្ញា កិច្ចព្រមព្រៀង ពិធីសារ កិច្ចសន្យា របាយការណ៍".split())
]
_ABOUT = re.compile("ស្[តដទ][ីិ] ?(?:អំ)?ពី")
_AFTER_TITLE = re.compile("យើង|រាជរដ្ឋាភិបាល(?:កម្ពុជា)?$|(?:ឧប)?នាយករដ្ឋ|(?:ទេស)?រដ្ឋមន្")
_CONTENTS_ROW = re.compile(r".{8,}(?:\t|[.…_-]{3} ?)\d{1,4}$|.*[.…]{6}")


class Heading(NamedTuple):
    division: Division
    label: str
    """As it was read, as in "មាត្រា ៥.-"."""
    title: str
    number: int | None
    line_ids: tuple[str, ...]
    """The first line of each of its rows."""
    is_sure: bool = True
    """If not, it is a heading only where the numbering needs one."""
    run_in: int = 0
    """Where the article's own text starts in the heading's row, if it does."""
    is_doubtful: bool = False
    """Its number was not read as `number`, which comes from the headings round it."""
    page: int = 0
    level: int = 1

    @property
    def text(self) -> str:
        return f"{self.label} {self.title}".strip()


def _plain(text: str) -> str:
    return " ".join(text.split())


class _Page:
    def __init__(self, rows: Sequence[Row], column: Box, sheet_width: float) -> None:
        self.rows, self.column = rows, column
        self.centred = centred_rows(rows, column)
        self.labels = {row: label for row in rows if (label := label_of(row.text))}
        plain = [row for row in rows if not row.is_prominent and row not in self.centred]
        self.size = usual_size(plain) if len(plain) > 1 else min(usual_size(rows), BODY_SHARE * sheet_width)

    def is_full(self, row: Row) -> bool:
        return row.box.right > self.column.right - 0.12 * self.column.width and row.box.width > LONG_ROW * row.size

    def is_large(self, row: Row) -> bool:
        return row.size > LARGE * self.size

    def is_mid_sentence(self, at: int) -> bool:
        before, row = self.rows[at - 1], self.rows[at]
        is_under = at > 0 and 0 < row.box.top - before.box.top < 4.2 * row.size
        return is_under and self.is_full(before) and not before.ends_sentence and row not in self.centred

    def following(self, at: int) -> Iterator[Row]:
        """The rows under a heading's first that look like more of it."""
        first = last = self.rows[at]
        for row in self.rows[at + 1 : at + MOST_TITLE_ROWS]:
            label = self.labels.get(row)
            is_label = label and label.slips < 3 and label.number is not None and not label.is_cited
            is_near = 0 < row.box.top - last.box.top < 6.5 * max(row.size, last.size)
            is_in_line = row in self.centred or share_axis(first, row)
            is_alike = row.is_prominent == last.is_prominent or (last is first and not self.is_full(row))
            if (
                is_label
                or not (is_near and is_in_line and is_alike)
                or row.text.endswith("។")
                or is_list_item(row.text)
            ):
                return
            if not (row.is_prominent or row in self.centred or self.is_large(row)):
                return
            yield (last := row)


def _is_sure(page: _Page, at: int, label: Label) -> bool:
    row = page.rows[at]
    is_styled, is_alone = row.lines[0].style.moul or row.lines[0].style.bold, label.length == len(row.text)
    is_marked = label.mark not in ("", ",")
    most_slips = (
        1 if label.division in (Division.ARTICLE, Division.CHAPTER) and (is_marked or (is_styled and is_alone)) else 0
    )
    if label.number is None or label.slips > most_slips:
        return False
    if page.is_mid_sentence(at) and not (is_styled and is_alone):
        return len(label.mark) > 1 or label.mark in (":", "៖", "-")
    if label.division is Division.ARTICLE:
        return is_alone or is_marked or (is_styled and not page.is_full(row))
    return is_styled or is_alone or row in page.centred


def _labelled(page: _Page, at: int, label: Label) -> Heading | None:
    row, is_sure = page.rows[at], _is_sure(page, at, label)
    if label.is_cited or (not is_sure and page.is_mid_sentence(at) and not (label.mark or row.is_prominent)):
        return None
    rest, more, run_in = row.text[label.length :], [], 0
    if label.division is not Division.ARTICLE or (row in page.centred and not rest):
        more = list(page.following(at))
    elif rest and not (row.longest.style.moul and len(row.lines) == 1) and (page.is_full(row) or row.ends_sentence):
        rest, run_in = "", label.length
    title = _plain(" ".join([rest, *(each.text for each in more)]))
    ids = tuple(each.lines[0].id for each in (row, *more))
    return Heading(label.division, _plain(row.text[: label.length]), title, label.number, ids, is_sure, run_in)


def _names_instrument(text: str) -> bool:
    name = fold_word(re.split("លេខ| នស", _ABOUT.split(text)[0])[0])
    return any(Levenshtein.distance(name, each) <= len(each) // 7 for each in _TITLES)


def _title(page: _Page, at: int) -> Heading | None:
    row = page.rows[at]
    is_large = page.is_large(row) and not row.longest.style.handwritten and len(re.findall(r"[^\W\d]", row.text)) > 2
    is_named = (row.is_prominent or len(row.text) < 25) and row in page.centred and _names_instrument(row.text)
    if is_motto(row.text) or not (is_named or (is_large and (row in page.centred or page.is_full(row)))):
        return None
    more = list(takewhile(lambda each: not _AFTER_TITLE.match(each.text), page.following(at)))
    if not any(_ABOUT.search(each.text) for each in (row, *more[:1])):
        more = list(takewhile(page.is_large, more))
    rows = row, *more
    title = _plain(" ".join(each.text for each in rows))
    return Heading(Division.TITLE, "", title, None, tuple(each.lines[0].id for each in rows))


def _other(page: _Page, at: int) -> Heading | None:
    """A short row in heavier type, over plain text."""
    row, after = page.rows[at], page.rows[at + 1 : at + 2]
    if not (row.is_prominent and after) or page.is_full(row) or page.is_mid_sentence(at) or "\t" in row.text:
        return None
    is_over_prose = (
        not after[0].is_prominent
        and page.is_full(after[0])
        and row.box.left < after[0].box.left + 4 * row.size
        and not is_list_item(row.text)
    )
    if row.text.endswith(("។", ".")) or not (NUMBERED.match(row.text) or is_over_prose):
        return None
    return Heading(Division.HEADING, "", row.text, None, (row.lines[0].id,))


def possible_headings(rows: Sequence[Row], column: Box, sheet_width: float) -> list[Heading]:
    page, found, taken = _Page(rows, column, sheet_width), [], set[str]()
    is_contents = sum(bool(_CONTENTS_ROW.match(row.text)) for row in page.labels) >= 3
    for at, row in enumerate(rows):
        if row.lines[0].id not in taken:
            label = None if is_contents else page.labels.get(row)
            heading = label and _labelled(page, at, label)
            if not (heading and heading.is_sure):
                heading = _title(page, at) or heading or _other(page, at)
            if heading:
                found.append(heading)
                taken |= set(heading.line_ids)
    return found
