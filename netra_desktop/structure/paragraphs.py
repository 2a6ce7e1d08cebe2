"""Rows gathered into paragraphs, and a paragraph's text as it flows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Style
from netra_desktop.document.spacing import seam
from netra_desktop.structure.columns import ASIDE, LONG_ROW, SLACK, Alignment, centred_rows
from netra_desktop.structure.headings import Heading
from netra_desktop.structure.labels import Division, is_list_item
from netra_desktop.structure.rows import Row

WIDEST_PITCH = 5
"""In letter heights, from one row of a paragraph to the next."""
_LABELLED = re.compile(r"[^:៖]{1,30}[:៖]\s*\S")
_BROKEN_WORD = re.compile("[ក-៓] ?-$|\u00ad$")


class Run(NamedTuple):
    text: str
    style: Style


def flowed(rows: Sequence[Row]) -> list[Run]:
    """Each line's text, with what stands before it. A word that a hyphen broke at the end of a row is whole again."""
    runs: list[Run] = []
    for row in rows:
        gaps = list(row.gaps) if len(rows) == 1 else ["", *" " * (len(row.lines) - 1)]
        if runs:
            before = runs[-1].text
            if _BROKEN_WORD.search(before) and (before[-1] == "\u00ad" or re.match("[ក-ឳ]", row.text)):
                runs[-1] = runs[-1]._replace(text=before[:-1].rstrip())
            else:
                # A figure has a space on each side.
                gaps[0] = " " if before[-1].isdecimal() or row.text[0].isdecimal() else ""
                gaps[0] = gaps[0] if gaps[0] and before[-1] != "-" else seam(before, row.text)
        runs += [Run(gap + line.text, line.style) for gap, line in zip(gaps, row.lines, strict=True)]
    return runs


def flowed_text(rows: Sequence[Row]) -> str:
    return "".join(run.text for run in flowed(rows))


@dataclass(eq=False)
class Paragraph:
    rows: list[Row]
    """Those in one column of one page."""
    column: Box
    is_centred: bool = False
    heading: Heading | None = None
    """The heading that it is, or that it starts with."""
    is_signature: bool = False
    later_rows: list[Row] = field(default_factory=list)
    """The rest of it, in later columns and pages."""
    is_continuation: bool = False
    """Its rows are among the `later_rows` of an earlier paragraph."""

    @property
    def order(self) -> int:
        return self.rows[0].order

    @property
    def box(self) -> Box:
        return Box.union(row.box for row in self.rows)

    @property
    def is_heading(self) -> bool:
        return self.heading is not None and not self.heading.run_in

    @property
    def runs(self) -> list[Run]:
        return flowed([*self.rows, *self.later_rows])

    @property
    def text(self) -> str:
        return self.heading.text if self.heading and self.is_heading else flowed_text([*self.rows, *self.later_rows])

    @cached_property
    def alignment(self) -> Alignment:
        first, column = self.rows[0], self.column
        if self.is_centred:
            return Alignment.CENTRE
        wrapped = self.rows if self.later_rows else self.rows[:-1]
        if wrapped and not self.is_heading:
            edge = min(column.right, max(row.box.right for row in wrapped)) if len(wrapped) > 2 else column.right
            flush = sum(row.box.right > edge - 2 * SLACK * row.size for row in wrapped)
            return Alignment.JUSTIFIED if 2 * flush >= len(wrapped) else Alignment.LEFT
        is_right = first.box.right > column.right - 2 * first.size and first.box.left > column.left + column.width / 3
        return Alignment.RIGHT if is_right and first.is_upright else Alignment.LEFT


def is_unfinished(paragraph: Paragraph) -> bool:
    """Whether its last row was ended by the column's edge."""
    last, column = paragraph.rows[-1], paragraph.column
    if (
        paragraph.is_heading
        or paragraph.is_centred
        or not last.is_upright
        or last.box.width < 0.7 * LONG_ROW * last.size
    ):
        return False
    # Typists who cannot break a line between words break it at a space, which may be far from the edge.
    room = SLACK * last.size if last.ends_sentence else max(3 * last.size, 0.22 * column.width)
    return last.box.right > column.right - room and last.box.left < column.left + ASIDE * column.width


def carries_on(paragraph: Paragraph, row: Row, column: Box) -> bool:
    """Whether `row`, which stands in `column`, is the paragraph's next."""
    first, last = paragraph.rows[0], paragraph.rows[-1]
    if not (is_unfinished(paragraph) and row.is_upright and 0.7 < row.size / last.size < 1.4):
        return False
    is_flush = last.box.right > paragraph.column.right - 2 * SLACK * last.size
    is_form = _LABELLED.match(row.text) and (_LABELLED.match(last.text) or not is_flush)
    is_tabbed = "\t" in row.text and ("\t" in last.text or row.box.right < column.right - 2 * SLACK * row.size)
    if is_form or is_tabbed or (row.is_prominent != last.is_prominent and not is_flush):
        return False
    # A page with no heading at its margin has its left edge farther in, so the right edge may be the truer guide.
    indent = min(row.box.left - column.left, row.box.left - column.right + paragraph.column.width)
    indent = max(indent, 0)
    step = (indent - (last.box.left - paragraph.column.left)) / row.size
    opening = (first.box.left - paragraph.column.left - indent) / row.size
    if is_list_item(row.text):
        # Running text numbers its points too, and one of them may come to the start of a row.
        is_running = is_flush and not last.ends_sentence and opening > SLACK and step < SLACK
        return is_running and row.text.startswith("(") and not is_list_item(first.text)
    if last.ends_sentence:
        # With no indent to show where paragraphs start, a full stop at the edge ends one.
        return abs(opening) > SLACK and (step < SLACK if len(paragraph.rows) == 1 else abs(step) < SLACK)
    if len(paragraph.rows) > 1 or paragraph.is_continuation:
        return step < (2 * SLACK if is_flush else SLACK)
    hangs = paragraph.heading or is_list_item(first.text) or _LABELLED.match(first.text) or len(first.lines) > 1
    return step < (0.3 * column.width / row.size if hangs else 2 * SLACK if is_flush else SLACK)


def paragraphs_of(
    rows: Sequence[Row], column: Box, headings: Mapping[str, Heading], centred: set[Row] | None = None
) -> Iterator[Paragraph]:
    """`rows` stand one under another. `headings` are by the first line of each of their rows."""
    centred = centred_rows(rows, column) if centred is None else centred
    current: Paragraph | None = None
    for row in rows:
        heading = headings.get(row.lines[0].id)
        if current and heading:
            joins = heading is current.heading
        else:
            is_near = current and 0 < row.box.top - current.rows[-1].box.top < WIDEST_PITCH * row.size
            joins = bool(current and is_near and carries_on(current, row, column))
            joins = joins and not (row in centred and row.is_prominent)
        if current and joins:
            current.rows.append(row)
            current.is_centred |= current.is_heading and row in centred
            continue
        if current:
            yield current
        is_title = heading is not None and heading.division is Division.TITLE
        is_first = heading is not None and heading.line_ids[0] == row.lines[0].id
        current = Paragraph([row], column, row in centred or is_title, heading if is_first else None)
    if current:
        yield current
