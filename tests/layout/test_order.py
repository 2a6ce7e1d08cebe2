import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netra_desktop.detection.text_line import TextLine
from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Region, RegionKind
from tests.layout.boxes import at, centred, laid_out, line, prose, texts_of, upwards

RECORDED = sorted((Path(__file__).parent / "recorded").glob("*.json"))


def assert_read_as_listed(entries, rules=()):
    order, layout = laid_out(entries, rules)
    assert order == texts_of(entries)
    return layout


def kinds_in(layout):
    return [region.kind for region in layout.regions]


def test_an_article_stays_out_of_the_running_head_and_after_its_chapter():
    head = [at("year", 60, 30, 120), at("date", 330, 30, 200), at("gazette", 620, 30, 120)]
    body = [centred("chapter", 400, 75, 70), centred("title", 400, 105, 120), at("article", 60, 140, 80)]
    layout = assert_read_as_listed([*head, *body, *prose("p", 60, 170, 4, 680)], [((50, 48), (750, 48))])
    assert kinds_in(layout) == [RegionKind.RUNNING_HEAD]


def test_a_letterhead_is_read_block_by_block_before_the_title():
    motto = [centred("kingdom", 400, 100, 200), centred("motto", 400, 128, 230)]
    issuer = [at("ministry", 60, 142, 150), at("number", 60, 170, 170)]
    assert_read_as_listed([*motto, *issuer, centred("decree", 400, 172, 90), *prose("p", 60, 205, 5, 680)])


def test_an_issuer_beside_the_motto_does_not_part_it_from_the_title():
    motto = [centred("kingdom", 400, 100, 200), centred("motto", 400, 128, 230)]
    issuer = [at("ministry", 60, 126, 150), at("number", 60, 154, 170)]
    assert_read_as_listed([*issuer, *motto, centred("decree", 400, 200, 90), *prose("p", 60, 235, 5, 680)])


def test_columns_under_a_caption_that_spans_two_are_not_a_table():
    first = prose("a", 60, 100, 12, 200)
    second, third = prose("b", 280, first[4][1].centre[1], 8, 200), prose("c", 500, first[4][1].centre[1], 8, 200)
    caption = at("caption", 300, (first[2][1].centre[1] + first[3][1].centre[1]) / 2, 380)
    assert_read_as_listed([*first[:4], caption, *first[4:], *second, *third])


def test_one_figure_does_not_make_a_footers_two_blocks_labels_and_values():
    address = [at("street", 60, 900, 220), at("town", 60, 928, 190)]
    contacts = [at("023 724 810", 600, 900), at("website", 600, 928, 110)]
    assert_read_as_listed([*prose("p", 60, 200, 4, 680), *address, *contacts])


def test_signature_blocks_on_the_same_rows_are_not_interleaved():
    blocks = [
        centred(f"{side}{row}", x, 400 + 28 * row, width)
        for side, x in (("left", 200), ("right", 580))
        for row, width in enumerate((220, 150, 60, 100))
    ]
    assert_read_as_listed([*prose("p", 60, 200, 4, 680), *blocks])


def test_the_name_under_a_signature_comes_before_the_recipients_beside_it():
    signer = [centred("date", 580, 400, 260), centred("title", 580, 428, 140), centred("name", 580, 530, 100)]
    recipients = [(f"to{row}", line(60, 150 + 20 * (row % 3), 455 + 15 * row, 7)) for row in range(9)]
    assert_read_as_listed([*prose("p", 60, 250, 4, 680), *signer, *recipients])


def test_recipients_come_last_even_when_they_start_level_with_the_date():
    signer = [centred("date", 580, 400, 260), centred("title", 580, 428, 140), centred("name", 580, 512, 100)]
    recipients = [at("កន្លែងទទួល :", 60, 400), *(at(f"to{row}", 60, 428 + 28 * row, 150) for row in range(5))]
    assert_read_as_listed([*prose("p", 60, 250, 4, 680), *signer, *recipients])


@pytest.mark.parametrize("count", [2, 3])
def test_columns_of_prose_are_read_one_after_the_other(count):
    step = 700 / count
    columns = [each for at_ in range(count) for each in prose(f"c{at_}-", 50 + step * at_, 260, 12, step - 25)]
    layout = assert_read_as_listed([centred("title", 400, 225, 500), *columns, at("closing", 50, 620, 670)])
    assert not layout.tables


def test_two_flush_blocks_at_either_side_of_a_form_are_read_whole():
    assert_read_as_listed([*prose("place", 60, 250, 3, 110), *prose("book", 560, 250, 3, 150)])


def test_labels_stay_with_their_values():
    widths = (60, 200), (110, 90), (40, 150), (90, 260)
    rows = [
        each
        for row, (label, value) in enumerate(widths)
        for each in (at(f"label{row}", 60, 300 + 30 * row, label), at(f"value{row}", 260, 300 + 30 * row, value))
    ]
    assert_read_as_listed(rows)


def test_a_sideways_note_and_the_page_number_come_last_as_regions():
    entries = [*prose("p", 100, 250, 20, 600), upwards("note", 40, 700, 300), centred("- ៧ -", 400, 1050, 30)]
    assert kinds_in(assert_read_as_listed(entries)) == [RegionKind.MARGIN_NOTE, RegionKind.PAGE_NUMBER]


def test_each_card_is_read_whole_and_its_own_way_up():
    upright = [at(f"a{row}", 60, 80 + 30 * row, 200) for row in range(4)]
    inverted = [(f"b{row}", line(720, 520, 200 - 30 * row)) for row in range(4)]
    cards = [Region(RegionKind.CARD, Box(left, 40, left + 340, 250).quad) for left in (30, 410)]
    order, layout = laid_out([*upright, *inverted], cards=cards)
    assert order == texts_of([*upright, *inverted])
    assert [region.quad[0] for region in layout.regions] == [(30, 40), (750, 250)]


@given(
    st.lists(st.tuples(st.integers(0, 700), st.integers(0, 1000), st.integers(4, 300), st.integers(0, 9)), max_size=40),
    st.lists(st.tuples(st.integers(0, 7), st.integers(0, 9), st.integers(1, 6), st.booleans()), max_size=14),
)
def test_every_line_is_read_exactly_once(places, strokes):
    entries = []
    for number, (x, y, length, way) in enumerate(places):
        direction = {0: (0, 1), 1: (-1, 0), 2: (0, -1)}.get(way, (1, 0))
        middle = np.array([(x, y), np.add((x, y), np.multiply(direction, length))], float)
        entries.append((str(number) if number % 2 else f"line {number}", TextLine(middle, 10, 10, 10)))
    rules = [100 * np.array([(x, y), (x + size * level, y + size * (not level))]) for x, y, size, level in strokes]
    assert sorted(laid_out(entries, rules)[0]) == sorted(texts_of(entries))


@pytest.mark.parametrize("file", RECORDED, ids=lambda file: file.stem)
def test_real_pages_are_read_in_order(file):
    """Lines are listed in their model-labelled order: each as its ends, its letters' height, and if it is a figure."""
    page = json.loads(file.read_text("utf-8"))
    entries = [
        (str(number) if is_figure else f"line {number}", TextLine(np.reshape(ends, (2, 2)).astype(float), *[size] * 3))
        for number, (*ends, size, is_figure) in enumerate(page["lines"])
    ]
    assert laid_out(entries, page["rules"], sheet=Box(0, 0, *page["size"]))[0] == texts_of(entries)
