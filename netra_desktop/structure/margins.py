"""Running heads, page numbers and margin notes: the rows that are not a page's body."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Page, RegionKind
from netra_desktop.document.sheet import Sheet
from netra_desktop.structure.labels import label_of
from netra_desktop.structure.rows import Row, Unit, usual_size

HEAD_SHARE, FOOT_SHARE = 0.14, 0.9
"""Of the sheet's height."""
ALIKE = 75
"""Percent. Heads are small and near the edge, so no two are read quite the same."""
NEIGHBOURS = 2
"""Pages each way among which a head recurs. A book has one for its left pages and one for its right."""
_GAZETTE = re.compile("ឆ្នាំ ?ទី|រាជកិច្ច|ទំព័រ|ថ្ងៃ ?ទី")
SMALL = 0.9
_ADDRESS = re.compile(r"www\.|@|^(អាស[យ័]+ដ្ឋាន|អគារ|ទូរស័ព្ទ|Tel)")
_MOTTOS = "ព្រះរាជាណាចក្រកម្ពុជា", "ជាតិសាសនាព្រះមហាក្សត្រ", "KINGDOMOFCAMBODIA"


class Margins(NamedTuple):
    head: list[Row]
    foot: list[Row]
    notes: list[Row]


class Ends(NamedTuple):
    """The letters of a page's top and bottom rows, where those stand apart and so might recur on every page."""

    top: str = ""
    bottom: str = ""


def letters_of(rows: Sequence[Row]) -> str:
    return re.sub(r"[\d\s]", "", "".join(row.text for row in rows))


def are_alike(first: str, second: str) -> bool:
    return fuzz.ratio(first, second) >= ALIKE


def is_motto(text: str) -> bool:
    return len(text) > 15 and any(fuzz.ratio(each, text.replace(" ", "").upper()[: len(each)]) > 80 for each in _MOTTOS)


def is_gazettes(rows: Sequence[Row]) -> bool:
    text = " ".join(row.text for row in rows)
    words = {each.replace(" ", "") for each in _GAZETTE.findall(text)}
    return len(text) < 110 and "។" not in text and (len(words - {"ថ្ងៃទី"}) >= 2 or words >= {"ថ្ងៃទី", "ទំព័រ"})


class Rim:
    """The rows round one page's edge. Which of them are running heads depends on the other pages."""

    def __init__(self, page: Page, units: Sequence[Unit]) -> None:
        sheet: Sheet = page.sheet
        rows = [each for each in units if isinstance(each, Row)]
        # On the page's own sheet, as a head stays at the top of a page whose table is turned.
        boxes = {row: Box.union(sheet.box(line.quad) for line in row.lines) for row in rows}

        def inside(kind: RegionKind) -> list[Row]:
            regions = [sheet.box(each.quad) for each in page.regions if each.kind is kind]
            return [row for row in rows if any(boxes[row].share_within(each) > 0.5 for each in regions)]

        numbers, ruled_off = inside(RegionKind.PAGE_NUMBER), inside(RegionKind.RUNNING_HEAD)
        self._notes = [row for row in inside(RegionKind.MARGIN_NOTE) if not row.is_upright]
        self._top_numbers = [row for row in numbers if boxes[row].top < sheet.height / 2]
        self._foot_numbers = [row for row in numbers if row not in self._top_numbers]
        rest = [row for row in rows if row not in numbers and row not in self._notes and not _is_heading(row)]
        self._top = _head_rows(rest, [row for row in rest if row in ruled_off], boxes, sheet)
        rest = [row for row in rest if row not in self._top]
        self._bottom, self._is_foot = _foot_rows(rest, self._foot_numbers, boxes, sheet)

    @property
    def ends(self) -> Ends:
        top = letters_of(self._top)
        # A batch of letters all start so.
        return Ends("" if is_motto(top) else top, letters_of(self._bottom) or ("#" if self._bottom else ""))

    def margins(self, nearby: Sequence[Ends] = ()) -> Margins:
        top, bottom = self.ends
        has_head = is_gazettes(self._top) or (top and any(are_alike(top, each.top) for each in nearby))
        has_foot = self._is_foot or (bottom and any(are_alike(bottom, each.bottom) for each in nearby))
        return Margins(
            [*self._top_numbers, *(self._top if has_head else [])],
            [*(self._bottom if has_foot else []), *self._foot_numbers],
            self._notes,
        )


def _head_rows(rows: Sequence[Row], ruled_off: list[Row], boxes: dict[Row, Box], sheet: Sheet) -> list[Row]:
    """Those that may be a running head."""
    top = _end_row([row for row in rows if boxes[row].top < HEAD_SHARE * sheet.height], boxes, from_top=True)
    return ruled_off or (top if is_gazettes(top) or _stands_apart(top, boxes) else [])


def _foot_rows(rows: Sequence[Row], numbers: list[Row], boxes: dict[Row, Box], sheet: Sheet) -> tuple[list[Row], bool]:
    """Those that may be a foot, and whether they are one even if no other page has it."""
    low, size = [row for row in rows if boxes[row].top > FOOT_SHARE * sheet.height], usual_size(rows)
    # A letter's address is set smaller than its text, and may have several rows.
    if small := [row for row in low if row.size < SMALL * size or _ADDRESS.search(row.text)]:
        under = [row for row in low if boxes[row].centre[1] > min(boxes[each].top for each in small)]
        if 2 * len(small) >= len(under) and _stands_apart([*under, *numbers], boxes, 0.3):
            return under, True
    last = _end_row(low or rows, boxes, from_top=False)
    texts = [line.text for row in last for line in row.lines]
    is_numbered = len("".join(texts)) < 16 and any(re.fullmatch(r"\d{1,4}", text) for text in texts)
    # A typist's mark beside a page's number hides it from the layout, and so does a small book on a large sheet.
    if _stands_apart(last, boxes) and (low or (is_numbered and len(texts) == 1)):
        return last, is_numbered and bool(low)
    return [], False


def _is_heading(row: Row) -> bool:
    label = label_of(row.text)
    return label is not None and label.slips < 2 and label.number is not None


def _end_row(rows: Sequence[Row], boxes: dict[Row, Box], *, from_top: bool) -> list[Row]:
    if not rows:
        return []
    last = (min if from_top else max)(rows, key=lambda row: boxes[row].centre[1])
    return [row for row in rows if boxes[row].shared_height(boxes[last]) > 0.3 * boxes[row].height]


def _stands_apart(rows: Sequence[Row], boxes: dict[Row, Box], gap: float = 0.8) -> bool:
    """`gap` is in letter heights."""
    if not rows:
        return False
    box, size = Box.union(boxes[row] for row in rows), usual_size(rows)
    return all(other.shared_height(box) < -gap * size for row, other in boxes.items() if row not in rows)
