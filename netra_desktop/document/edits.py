"""What a person can do to a page. Each edit returns a new page."""

import getpass
from dataclasses import replace
from datetime import UTC, datetime

from netra_desktop.document.geometry import Box, Quad, stretch_of, turned
from netra_desktop.document.model import Check, Flaw, Line, Page, Reading
from netra_desktop.document.spacing import cluster_spans, join_texts, seam
from netra_desktop.khmer import script


def check_now(by: str = "") -> Check:
    return Check(by or getpass.getuser(), datetime.now(UTC).isoformat(timespec="seconds"))


def swap(page: Page, line_id: str, *lines: Line) -> Page:
    """Put `lines` where one line stands."""
    return replace(page, lines=tuple(new for old in page.lines for new in (lines if old.id == line_id else (old,))))


def with_text(line: Line, text: str) -> Line:
    """New text is unchecked until its author confirms it."""
    text = script.normalise(" ".join(text.split()))
    if text == line.text:
        return line
    return replace(line, person_text=None if text == line.reading.text else text, check=None)


def confirmed(line: Line, check: Check) -> Line:
    return replace(line, person_text=line.text, check=check)


def _insertion_point(page: Page, lines: list[Line], quad: Quad) -> int:
    """After the nearest line that comes before `quad` on the sheet."""
    box = page.sheet.box(quad)
    boxes = [page.sheet.box(line.quad) for line in lines]
    earlier = [
        (abs(box.centre[1] - other.centre[1]) + max(-box.shared_width(other), 0) / 4, index + 1)
        for index, other in enumerate(boxes)
        if (other.left <= box.left if box.is_level_with(other) else other.top < box.top)
    ]
    return min(earlier, default=(0, 0))[1]


def add_line(page: Page, line: Line) -> Page:
    lines = list(page.lines)
    lines.insert(_insertion_point(page, lines, line.quad), line)
    unread = tuple(quad for quad in page.unread if not _coincide(page, quad, line.quad))
    return replace(page, lines=tuple(lines), unread=unread)


def drawn_line(quad: Quad) -> Line:
    return Line(quad, Reading(doubtful=True), placed_by_person=True)


def put_line(page: Page, line: Line) -> Page:
    """In place of its earlier self. An unread mark becomes a line."""
    return swap(page, line.id, line) if any(each.id == line.id for each in page.lines) else add_line(page, line)


def move_line(page: Page, line: Line, quad: Quad) -> Page:
    unread = tuple(each for each in page.unread if each != line.quad)
    return put_line(replace(page, unread=unread), replace(line, quad=quad, placed_by_person=True))


def delete_line(page: Page, line: Line) -> Page:
    unread = tuple(each for each in page.unread if each != line.quad)
    return replace(swap(page, line.id), unread=unread, removed=(*page.removed, line.quad))


def shift_line(page: Page, line: Line, places: int) -> Page:
    if line not in page.lines:
        return page
    lines = [each for each in page.lines if each.id != line.id]
    lines.insert(max(page.lines.index(line) + places, 0), line)
    return replace(page, lines=tuple(lines), ordered_by_person=True)


def split_line(page: Page, line: Line, cursor: int) -> Page:
    """Split before the cluster that holds code point `cursor`."""
    spans = cluster_spans(line)
    cuts = [span for span in spans[1:] if span.start <= cursor < span.start + len(span.text)]
    if not cuts:
        return page
    cut = cuts[0]
    halves = ((line.text[: cut.start], 0.0, cut.left), (line.text[cut.start :], cut.left, 1.0))
    return swap(page, line.id, *(_remade(stretch_of(line.quad, *ends), text.strip(), [line]) for text, *ends in halves))


def merge_lines(page: Page, lines: list[Line]) -> Page:
    boxes = [page.sheet.box(line.quad) for line in lines]
    text = lines[0].text
    for before, box, line in zip(boxes, boxes[1:], lines[1:], strict=False):
        text = join_texts(text, line.text, " " if before.is_level_with(box) else seam(text, line.text))
    for line in lines[1:]:
        page = swap(page, line.id)
    return swap(page, lines[0].id, _remade(page.sheet.source(Box.union(boxes).quad), text, lines))


def _remade(quad: Quad, text: str, sources: list[Line]) -> Line:
    reading = Reading(text, model=sources[0].reading.model, doubtful=any(line.doubtful for line in sources))
    typed = any(line.person_text is not None for line in sources)
    check = sources[0].check if all(line.check for line in sources) else None
    return Line(quad, reading, person_text=text if typed else None, check=check, placed_by_person=True)


def turn_page(page: Page, quarters: int) -> Page:
    return with_corners(page, turned(page.corners, quarters))


def with_corners(page: Page, corners: Quad) -> Page:
    return replace(page, corners=corners, framed_by_person=True, ordered_by_person=False)


def _coincide(page: Page, first: Quad, second: Quad) -> bool:
    one, other = page.sheet.box(first), page.sheet.box(second)
    return max(one.share_within(other), other.share_within(one)) > 0.5


def take_new_reading(old: Page, new: Page) -> Page:
    """The page as read again, with every line that a person has worked on kept as it is."""
    if Flaw.DAMAGED in new.flaws:
        return old
    if old.ordered_by_person:
        # The person's boxes and order stand; only the untouched lines take new text.
        def refreshed(line: Line) -> Line:
            twins = [each for each in new.lines if _coincide(new, line.quad, each.quad)]
            return replace(twins[0], id=line.id) if len(twins) == 1 and not line.holds_work else line

        return replace(old, corners=new.corners, lines=tuple(map(refreshed, old.lines)))
    kept = [line for line in old.lines if line.holds_work]
    taken = [*old.removed, *(line.quad for line in kept)]
    waiting = {line.id: line for line in kept}
    lines = []
    for line in new.lines:
        lines += [waiting.pop(each.id) for each in list(waiting.values()) if _coincide(new, line.quad, each.quad)]
        if not any(_coincide(new, line.quad, quad) for quad in taken):
            lines.append(line)
    unread = tuple(mark for mark in new.unread if not any(_coincide(new, mark, quad) for quad in taken))
    page = replace(new, lines=tuple(lines), unread=unread, removed=old.removed, framed_by_person=old.framed_by_person)
    for line in waiting.values():
        page = add_line(page, line)
    return page
