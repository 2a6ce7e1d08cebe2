from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netra_desktop.document import edits
from netra_desktop.document.geometry import Box, quarter_turns, turned
from netra_desktop.document.model import Region, RegionKind, Style
from netra_desktop.document.repeats import misreading
from netra_desktop.document.rereading import take_new_reading
from netra_desktop.document.sheet import Sheet
from tests.making import line_at, page_of, stacked

TEXT = "ស្ត្រីខ្មែរកើតឆ្នាំ២០២០"


@given(st.integers(0, len(TEXT)))
def test_splitting_then_merging_keeps_every_letter(cursor):
    page = stacked(TEXT)
    split = edits.split_line(page, page.lines[0], cursor)
    assert "".join(line.text for line in split.lines) == TEXT
    assert edits.merge_lines(split, list(split.lines)).lines[0].text.replace(" ", "") == TEXT


@given(st.lists(st.sampled_from(["leave", "type", "confirm", "delete"]), min_size=4, max_size=4), st.booleans())
def test_reading_again_keeps_all_work(acts, reorder):
    page = stacked("a", "b", "c", "d")
    for line, act in zip(page.lines, acts, strict=True):
        if act == "delete":
            page = edits.delete_line(page, line)
        elif act != "leave":
            page = edits.put_line(
                page, edits.with_text(line, "mine") if act == "type" else edits.confirmed(line, edits.check_now("x"))
            )
    again = take_new_reading(replace(page, ordered_by_person=reorder), stacked("A", "B", "C", "D"))
    wanted = [
        {"leave": old.upper(), "type": "mine", "confirm": old}[act]
        for old, act in zip("abcd", acts, strict=True)
        if act != "delete"
    ]
    assert [line.text for line in again.lines] == wanted


@given(st.integers(0, 3), st.floats(-40, 40), st.floats(-40, 40))
def test_a_sheet_maps_there_and_back(quarters, x, y):
    corners = turned(((100 + x, 100), (900, 100 + y), (950, 1200), (60, 1150)), quarters)
    sheet, box = Sheet(corners), Box(200, 300, 500, 340)
    assert quarter_turns(corners) == quarters
    assert max(abs(a - b) for a, b in zip(sheet.box(sheet.source(box.quad)), box, strict=True)) < 0.5


def test_a_misreading_is_looked_for_with_its_neighbours_but_never_a_number():
    assert misreading("ក្រសួងមហាផ្ទៃ តម្ពុជា", "ក្រសួងមហាផ្ទៃ កម្ពុជា") == ("តម្ពុជា", "កម្ពុជា")
    assert misreading("ឆ្នាំ២០២០", "ឆ្នាំ២០២១") is None


@given(st.text("abc", min_size=1, max_size=9), st.text("abcd", min_size=2, max_size=9), st.integers(1, 8))
def test_splitting_and_merging_keep_a_persons_text_apart_from_the_models(read, typed, cursor):
    line = replace(edits.with_text(line_at(read, 80, 60), typed), style=Style(20, struck_out=True), block=3)
    split = edits.split_line(page_of(line), line, cursor)
    for page in (split, edits.merge_lines(split, list(split.lines))):
        assert "".join(each.reading.text for each in page.lines).replace(" ", "") == read
        assert "".join(each.text for each in page.lines).replace(" ", "") == typed
        assert all(len(each.reading.confidences) == len(each.reading.text) for each in page.lines)
        assert {(each.style, each.block) for each in page.lines} == {(line.style, 3)}


@pytest.mark.parametrize("quarters", range(4))
def test_a_line_keeps_its_direction_through_edits(quarters):
    box = Box(100, 100, 140, 500) if quarters % 2 else Box(100, 100, 500, 140)
    line = replace(line_at("one two", 0, 0), quad=turned(box.quad, quarters))
    split = edits.split_line(page_of(line), line, 4)
    assert edits.merge_lines(split, list(split.lines)).lines[0].quad == line.quad
    assert edits.quad_for(split, box, line) == line.quad
    card = Region(RegionKind.CARD, turned(Box(50, 50, 600, 600).quad, quarters))
    assert edits.quad_for(replace(split, regions=(card,)), box) == line.quad


def test_a_slanted_sideways_line_keeps_its_length_on_the_sheet():
    assert page_of().sheet.box(((100, 500), (120, 100), (160, 102), (140, 502))).height == 402


def test_a_small_box_in_a_large_mark_leaves_it_a_stop():
    page = replace(page_of(), unread=(Box(100, 100, 600, 400).quad,))
    assert edits.add_line(page, line_at("x", 120, 120)).unread == page.unread
