"""What a person can do to a page. Each edit returns a new page."""

import getpass
from bisect import bisect
from dataclasses import replace
from datetime import UTC, datetime
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from netra_desktop.document.geometry import Box, Point, Quad, centre_of, encloses, quarter_turns, stretch_of, turned
from netra_desktop.document.model import Check, ChosenKind, ChosenValue, Line, Page, Reading, Region
from netra_desktop.document.sheet import Sheet
from netra_desktop.document.spacing import cluster_spans, join_texts, part_of, seam
from netra_desktop.khmer import script


def check_now(by: str = "") -> Check:
    return Check(by or getpass.getuser(), datetime.now(UTC).isoformat(timespec="seconds"))


def replace_line(page: Page, line_id: str, *lines: Line) -> Page:
    """Put `lines` where one line stands."""
    return replace(page, lines=tuple(new for old in page.lines for new in (lines if old.id == line_id else (old,))))


def with_text(line: Line, text: str) -> Line:
    """The line with new text, which is unchecked until its author confirms it."""
    text = script.clean_text(text)
    if text == script.clean_text(line.text):
        return line
    return replace(line, person_text=None if text == line.reading.text else text, check=None)


def half_typed(line: Line, text: str) -> Line:
    """Text as it is being typed. The line is doubtful until it is confirmed."""
    typed = with_text(line, text)
    return line if typed == line else replace(typed, half_typed=typed.person_text is not None or line.check is not None)


def confirmed(line: Line, check: Check) -> Line:
    return replace(line, person_text=line.text, check=check, half_typed=False)


def _paper_at(page: Page, point: Point) -> Sheet:
    return next((Sheet(card) for card in page.cards if encloses(card, point)), page.sheet)


def quad_for(page: Page, box: Box, like: Line | None = None) -> Quad:
    """The quad of a box drawn on the upright sheet. It reads as `like` does, or else as the card under it."""
    quad = page.sheet.source(box.quad)
    guide = like.quad if like else _paper_at(page, centre_of(quad)).corners
    return turned(quad, quarter_turns(page.sheet.upright(guide)))


def _insertion_point(page: Page, lines: list[Line], quad: Quad) -> int:
    """The index after the nearest line that comes before `quad` on its sheet or card."""
    sheet = _paper_at(page, centre_of(quad))
    box = sheet.box(quad)
    boxes = {
        index: sheet.box(line.quad)
        for index, line in enumerate(lines)
        if sheet is page.sheet or encloses(sheet.corners, centre_of(line.quad))
    }
    earlier = [
        (abs(box.centre[1] - other.centre[1]) + max(-box.shared_width(other), 0) / 4, index + 1)
        for index, other in boxes.items()
        if (other.left <= box.left if box.is_level_with(other) else other.top < box.top)
    ]
    return min(earlier, default=(0, min(boxes, default=0)))[1]


def add_line(page: Page, line: Line) -> Page:
    lines, box = list(page.lines), page.sheet.box(line.quad)
    place = _insertion_point(page, lines, line.quad)
    lines.insert(place, replace(line, block=lines[max(place - 1, 0)].block) if lines else line)
    # A small box in a large mark leaves the rest of that ink unread.
    unread = tuple(quad for quad in page.unread if page.sheet.box(quad).share_within(box) <= 0.5)
    return replace(page, lines=tuple(lines), unread=unread)


def drawn_line(quad: Quad) -> Line:
    return Line(quad, Reading(doubtful=True), placed_by_person=True)


def put_line(page: Page, line: Line) -> Page:
    """Puts a line in place of its earlier self. An unread mark becomes a line."""
    return replace_line(page, line.id, line) if any(each.id == line.id for each in page.lines) else add_line(page, line)


def move_line(page: Page, line: Line, quad: Quad) -> Page:
    unread = tuple(each for each in page.unread if each != line.quad)
    return put_line(replace(page, unread=unread), replace(line, quad=quad, placed_by_person=True))


def delete_line(page: Page, line: Line) -> Page:
    if line.quad in page.unread:
        unread = tuple(each for each in page.unread if each != line.quad)
        return replace(page, unread=unread, dismissed=(*page.dismissed, line.quad))
    return replace(replace_line(page, line.id), removed=(*page.removed, line.quad))


def accept_line(page: Page, line: Line, check: Check) -> Page:
    """Checks a line. An unread mark that has been given no text is passed over."""
    is_mark = not line.text and line.quad in page.unread
    return delete_line(page, line) if is_mark else put_line(page, confirmed(line, check))


def shift_line(page: Page, line: Line, places: int) -> Page:
    if line not in page.lines:
        return page
    lines = [each for each in page.lines if each.id != line.id]
    lines.insert(max(page.lines.index(line) + places, 0), line)
    return replace(page, lines=tuple(lines), ordered_by_person=True)


def _place_in_reading(line: Line, place: int) -> int:
    """The start of the cluster, in the model's text, that stands where code point `place` of the line's does."""
    changes = Levenshtein.opcodes(line.text, line.reading.text)
    change = next(each for each in changes if each.src_start <= place < each.src_end)
    wanted = min(change.dest_start + place - change.src_start, change.dest_end)
    starts = [0, *accumulate(map(len, script.clusters(line.reading.text)))]
    return starts[bisect(starts, wanted) - 1]


def split_line(page: Page, line: Line, cursor: int) -> Page:
    """Split before the cluster that holds code point `cursor`."""
    spans = cluster_spans(line)
    cuts = [span for span in spans[1:] if span.start <= cursor < span.start + len(span.text)]
    if not cuts:
        return page
    cut, middle = cuts[0], _place_in_reading(line, cuts[0].start)
    halves = (
        (line.text[: cut.start], (0, middle), (0.0, cut.left)),
        (line.text[cut.start :], (middle, len(line.reading.text)), (cut.left, 1.0)),
    )
    made = (
        _remade(stretch_of(line.quad, *ends), part_of(line.reading, *read, *ends), text.strip(), [line])
        for text, read, ends in halves
    )
    return replace_line(page, line.id, *made)


def merge_lines(page: Page, lines: list[Line]) -> Page:
    sheet = _paper_at(page, centre_of(lines[0].quad)).turned_for(lines[0].quad)
    boxes = [sheet.box(line.quad) for line in lines]
    text, read, confidences = lines[0].text, lines[0].reading.text, _confidences(lines[0].reading)
    for before, box, line in zip(boxes, boxes[1:], lines[1:], strict=False):
        gap = " " if before.is_level_with(box) else seam(text, line.text)
        text, read = join_texts(text, line.text, gap), join_texts(read, line.reading.text, gap)
        confidences = confidences.ljust(len(read) - len(line.reading.text), bytes([100])) + _confidences(line.reading)
    doubtful = any(line.reading.doubtful and line.check is None for line in lines)
    reading = Reading(read, confidences, b"", lines[0].reading.model, doubtful)
    for line in lines[1:]:
        page = replace_line(page, line.id)
    return replace_line(page, lines[0].id, _remade(sheet.source(Box.union(boxes).quad), reading, text, lines))


def _confidences(reading: Reading) -> bytes:
    return reading.confidences.ljust(len(reading.text), bytes([0 if reading.doubtful else 100]))


def _remade(quad: Quad, reading: Reading, text: str, sources: list[Line]) -> Line:
    """What the model read and what a person wrote stay apart."""
    return Line(
        quad,
        reading,
        person_text=text if any(line.person_text is not None for line in sources) else None,
        check=sources[0].check if all(line.check for line in sources) else None,
        placed_by_person=True,
        left_out_of_training=any(line.left_out_of_training for line in sources),
        style=replace(
            sources[0].style,
            struck_out=any(line.style.struck_out for line in sources),
            handwritten=any(line.style.handwritten for line in sources),
        ),
        block=sources[0].block,
        half_typed=any(line.half_typed for line in sources),
    )


def line_in(page: Page, region: Region) -> Line | None:
    """The line that already fills most of a region, as that of a page number does."""
    box = page.sheet.box(region.quad)
    return next((line for line in page.lines if box.share_within(page.sheet.box(line.quad)) > 0.5), None)


def region_to_line(page: Page, region: Region, line: Line) -> Page:
    """`line`, which is new or `line_in` the region, takes its place."""
    others = tuple(each for each in page.regions if each != region)
    return put_line(replace(page, regions=others), replace(line, placed_by_person=True))


def turn_page(page: Page, quarters: int) -> Page:
    return with_corners(page, turned(page.corners, quarters))


def with_corners(page: Page, corners: Quad) -> Page:
    return replace(page, corners=corners, framed_by_person=True, ordered_by_person=False)


def choose_value(page: Page, chosen: ChosenValue) -> Page:
    others = (each for each in page.chosen_values if each.key != chosen.key or each.point not in (chosen.point, None))
    return replace(page, chosen_values=(*others, chosen))


def choose_kind(page: Page, chosen: ChosenKind) -> Page:
    """The later of two choices for one paper counts."""
    others = (each for each in page.chosen_kinds if chosen.point not in (each.point, None))
    return replace(page, chosen_kinds=(*others, chosen))
