from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from netra_desktop.document import edits
from netra_desktop.document.geometry import Box, quarter_turns, turned
from netra_desktop.document.repeats import misreading
from netra_desktop.document.sheet import Sheet
from tests.making import stacked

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
    again = edits.take_new_reading(replace(page, ordered_by_person=reorder), stacked("A", "B", "C", "D"))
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
