from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netra_desktop.document import edits
from netra_desktop.document.geometry import Box
from netra_desktop.document.merging import Subject, merge_pages
from netra_desktop.document.model import Check, ChosenKind, ChosenValue
from netra_desktop.document.rereading import take_new_reading
from tests.making import line_at, page_of, stacked

DARA, SOK = Check("Dara", "2025-01-01T00:00:00+00:00"), Check("Sok", "2025-01-02T00:00:00+00:00")
BASE = replace(stacked(*(f"line {each}" for each in "abcdef")), unread=(Box(80, 900, 300, 940).quad,))


def accept(page, line, text=None, check=DARA):
    return edits.accept_line(page, line if text is None else edits.with_text(line, text), check)


def move(page, line):
    box = Box.around(line.quad)
    return edits.move_line(page, line, box._replace(right=box.right + 30).quad)


EDITS = {
    "accept": accept,
    "correct": lambda page, line: accept(page, line, line.text + "!"),
    "type": lambda page, line: edits.put_line(page, edits.half_typed(line, line.text + "?")),
    "delete": edits.delete_line,
    "split": lambda page, line: edits.split_line(page, line, 5),
    "move": move,
    "leave": lambda page, _: page,
}


def merged(mine, theirs, takes_theirs=False, base=BASE):
    conflicts = []
    page = merge_pages(base, mine, theirs, lambda conflict: conflicts.append(conflict) or takes_theirs)
    return page, [(each.subject, each.mine.text, each.theirs.text) for each in conflicts]


def shown(page):
    return [(line.text, line.check, line.quad, line.doubtful) for line in page.stops]


@given(st.lists(st.tuples(st.sampled_from(list(EDITS)), st.booleans()), min_size=7, max_size=7))
def test_work_on_different_lines_is_all_kept_with_no_question(plan):
    sides, together = [BASE, BASE], BASE
    for line, (name, side) in zip(BASE.stops, plan, strict=True):
        sides[side], together = EDITS[name](sides[side], line), EDITS[name](together, line)
    page, conflicts = merged(*sides)
    assert not conflicts and shown(page) == shown(together)
    assert set(page.removed) == set(together.removed) and page.dismissed == together.dismissed


@given(st.sampled_from(list(EDITS)), st.sampled_from(list(EDITS)), st.booleans())
def test_work_on_one_line_is_asked_about_just_when_the_texts_differ(first, second, takes_theirs):
    mine, theirs = (EDITS[name](BASE, BASE.lines[2]) for name in (first, second))
    page, conflicts = merged(mine, theirs, takes_theirs)
    texts = [" ".join(line.text for line in each.lines) for each in (mine, theirs, page)]
    if "leave" in (first, second):
        assert not conflicts and page == (theirs if first == "leave" else mine)
    elif texts[0] == texts[1]:
        assert not conflicts and texts[2] == texts[0] and page.has_checks == (mine.has_checks or theirs.has_checks)
    else:
        assert conflicts and shown(page) == shown(theirs if takes_theirs else mine)


def test_a_correction_outlasts_the_other_sides_new_reading_which_is_taken_elsewhere():
    halves = line_at("li", 80, 60, 30), line_at("ne a", 110, 60, 36)
    reread = take_new_reading(BASE, page_of(*halves, line_at("new b", 80, 115, 66), *BASE.lines[2:]))
    corrected = accept(BASE, BASE.lines[0], "right")
    for sides in ((reread, corrected), (corrected, reread)):
        page, conflicts = merged(*sides)
        assert not conflicts and [line.text for line in page.lines][:3] == ["right", "new b", "line c"]


def test_pages_that_were_read_apart_are_merged_by_their_ink():
    mine, theirs = stacked("one", "two", "six"), stacked("one", "two", "six")
    mine = accept(accept(mine, mine.lines[0], "1"), mine.lines[2], "6")
    theirs = accept(accept(theirs, theirs.lines[1], "2"), theirs.lines[2], "8")
    page, conflicts = merged(mine, theirs, base=None)
    assert [line.text for line in page.lines] == ["1", "2", "6"] and conflicts == [(Subject.LINE, "6", "8")]


def test_an_order_a_turn_and_a_typed_mark_are_merged():
    mine = accept(edits.shift_line(BASE, BASE.lines[0], 2), BASE.stops[-1])
    theirs = accept(edits.turn_page(BASE, 1), BASE.stops[-1], "by hand")
    for sides in ((mine, theirs), (theirs, mine)):
        page, conflicts = merged(*sides)
        assert [line.text[-1] for line in page.lines if line.text != "by hand"] == list("bcadef")
        assert not conflicts and len(page.lines) == 7 and page.corners == theirs.corners and not page.unread


@pytest.mark.parametrize("takes_theirs", [False, True])
def test_a_field_and_the_line_that_it_checked_are_one_question(takes_theirs):
    def keyed(number, check, *others):
        page = accept(BASE, BASE.lines[0], f"No. {number}", check)
        for key, value in (("number", number), *others):
            page = edits.choose_value(page, ChosenValue((1, 1), "form", key, value, value, check, True))
        return page

    page, conflicts = merged(keyed("12", DARA, ("sex", "F")), keyed("17", SOK, ("name", "A")), takes_theirs)
    number = "17" if takes_theirs else "12"
    assert conflicts == [(Subject.FIELD, "12", "17")] and page.lines[0].text == f"No. {number}"
    assert {each.key: each.value for each in page.chosen_values} == {"number": number, "sex": "F", "name": "A"}


def test_two_kinds_for_one_paper_are_a_conflict():
    page, conflicts = merged(*(edits.choose_kind(BASE, ChosenKind(None, each)) for each in "ab"), True)
    assert conflicts == [(Subject.KIND, "a", "b")] and page.chosen_kinds == (ChosenKind(None, "b"),)
