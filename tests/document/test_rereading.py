import math
import random
import sys
from dataclasses import replace
from itertools import pairwise

import pytest

from netra_desktop.document import edits
from netra_desktop.document.geometry import Box, as_quad
from netra_desktop.document.model import Check, Line, Reading, Region, RegionKind, Style
from netra_desktop.document.rereading import take_new_reading
from tests.making import line_at, page_of, stacked

CHECK = Check("clerk", "2027-01-01T00:00:00+00:00")
ROWS, LETTERS, PITCH = 4, 24, 16


def texts(page):
    return [line.text for line in page.lines]


def retyped(page, index, text):
    return edits.put_line(page, edits.confirmed(edits.with_text(page.lines[index], text), CHECK))


def read_in_pieces(rng, angle, misses):
    """Rows of letters that all differ, cut into lines anywhere. Neighbouring boxes overlap, as real ones do."""
    lines = []
    for row in range(ROWS):
        for start, end in pairwise([0, *sorted(rng.sample(range(1, LETTERS), rng.randint(0, 4))), LETTERS]):
            left, right, top = PITCH * start - rng.uniform(0, 4), PITCH * end + rng.uniform(0, 4), 34 * row
            corners = Box(left, top + rng.uniform(-2, 2), right, top + 40 + rng.uniform(-2, 2)).quad
            cos, sin = math.cos(angle), math.sin(angle)
            quad = as_quad((600 + x * cos - y * sin, 600 + x * sin + y * cos) for x, y in corners)
            text = "".join(chr(0x4E00 + row * LETTERS + at) for at in range(start, end))
            places = bytes(round(255 * (PITCH * (at + 0.5) - left) / (right - left)) for at in range(start, end))
            if rng.random() >= misses:
                lines.append(Line(quad, Reading(text, bytes([100] * len(text)), places)))
    return page_of(*lines)


@pytest.mark.parametrize("angle", [0, 0.1, math.pi / 2, math.pi])
def test_no_text_is_lost_or_doubled_however_the_lines_are_cut(angle):
    for rng in map(random.Random, range(60)):
        page, deleted = read_in_pieces(rng, angle, misses=0.15), set()
        for line in page.lines:
            act = rng.choice(["leave"] * 4 + ["confirm", "type", "delete", "split", "shift"])
            if act == "confirm":
                page = edits.put_line(page, edits.confirmed(line, CHECK))
            elif act == "type":
                page = edits.put_line(page, edits.with_text(line, line.text + "!"))
            elif act == "delete":
                page, deleted = edits.delete_line(page, line), deleted | set(line.text)
            elif act == "split":
                page = edits.split_line(page, line, len(line.text) // 2)
            elif act == "shift" and rng.random() < 0.3:
                page = edits.shift_line(page, line, 2)
        work = [line for line in page.lines if line.holds_work]
        wanted = [chr(0x4E00 + at) for at in range(ROWS * LETTERS) if chr(0x4E00 + at) not in deleted]
        for _ in range(2):
            page = take_new_reading(page, read_in_pieces(rng, angle, misses=0))
            found = [letter for letter in "".join(texts(page)) if letter != "!"]
            assert (sorted(found) if page.ordered_by_person else found) == wanted
            assert [line for line in page.lines if line in work] == work
            assert len({line.id for line in page.lines}) == len(page.lines)


@pytest.mark.parametrize("how", ["dismissed", "removed"])
def test_passing_over_a_mark_round_a_signature_block_keeps_its_lines(how):
    mark = Box(60, 40, 400, 240).quad
    new = replace(stacked("Date", "Title", "Name"), unread=(mark,))
    old = replace(stacked("date", "title"), unread=(mark,))
    # Library format 1 kept such marks with the deleted lines.
    old = edits.delete_line(old, old.stops[-1]) if how == "dismissed" else replace(old, unread=(), removed=(mark,))
    again = take_new_reading(old, new)
    assert (texts(again), again.unread) == (["Date", "Title", "Name"], ())


def test_typing_a_mark_round_a_block_keeps_the_other_lines_in_it():
    old = replace(stacked("date", "title"), unread=(Box(60, 40, 400, 240).quad,))
    old = edits.put_line(old, edits.with_text(old.stops[-1], "Sok Dara"))
    assert sorted(texts(take_new_reading(old, stacked("Date", "Title", "Sok Dora")))) == ["Date", "Sok Dara", "Title"]


def test_deleting_a_speck_inside_a_line_keeps_the_line():
    old = page_of(line_at("a long line", 80, 60), line_at(".", 120, 60))
    new = page_of(line_at("A LONG LINE", 80, 60))
    assert texts(take_new_reading(edits.delete_line(old, old.lines[1]), new)) == ["A LONG LINE"]


@pytest.mark.parametrize("was_read", [True, False])
def test_a_value_joined_to_its_corrected_label_stays(was_read):
    old = page_of(line_at("Nane:", 80, 60), *[line_at("SOK DARA", 146, 60)] * was_read)
    again = take_new_reading(retyped(old, 0, "Name:"), page_of(line_at("Nane: SOK DARA", 80, 60)))
    assert texts(again) == ["Name:", "SOK DARA"] and again.lines[1].doubtful != was_read


def test_two_fragments_on_a_reordered_page_do_not_both_take_the_joined_text():
    old = page_of(line_at("one", 80, 60), line_at("two", 124, 60), line_at("end", 80, 160))
    new = page_of(line_at("one two", 80, 60), line_at("END", 80, 160), line_at("more", 80, 260))
    assert texts(take_new_reading(edits.shift_line(old, old.lines[2], -2), new)) == ["END", "more", "one", "two"]


def test_regions_styles_and_blocks_are_the_new_readings_but_a_region_made_a_line_stays_one():
    seal, note = (
        Region(RegionKind.SEAL, Box(600, 600, 800, 800).quad),
        Region(RegionKind.PICTURE, Box(80, 300, 300, 340).quad),
    )
    old = retyped(replace(stacked("a"), regions=(note,)), 0, "mine")
    old = edits.region_to_line(old, note, edits.with_text(edits.drawn_line(note.quad), "note"))
    new = replace(page_of(replace(old.lines[0], style=Style(bold=True), block=2)), regions=(seal, note))
    again = take_new_reading(old, new)
    assert (texts(again), again.regions) == (["mine", "note"], (seal,))
    assert [(line.style.bold, line.block) for line in again.lines] == [(True, 2), (False, 2)]


@pytest.mark.parametrize("shift", [0, 10_000])
def test_the_work_grows_in_step_with_the_cells(shift):
    def calls(rows):
        cells = [(f"{row}.{column}", 80 * column, 45 * row) for row in range(rows) for column in range(15)]
        old = page_of(*(edits.confirmed(line_at(*cell), CHECK) for cell in cells))
        new, events = page_of(*(line_at(text, x + shift, y) for text, x, y in cells)), []
        sys.setprofile(lambda *_: events.append(None))
        try:
            take_new_reading(old, new)
        finally:
            sys.setprofile(None)
        return len(events)

    assert calls(40) < 4.5 * calls(10)
