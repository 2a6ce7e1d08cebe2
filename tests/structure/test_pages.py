from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import example, given, settings

from netra_desktop.document.geometry import Box, turned
from netra_desktop.document.model import Region, RegionKind
from netra_desktop.structure.cells import flowing_texts
from netra_desktop.structure.document import Structure
from netra_desktop.structure.pages import SideBySide, blocks_in
from tests.laws import WORDS, Typist, any_pages, law, line
from tests.making import page_of


def texts(*pages):
    return [list(flowing_texts(page.blocks)) for page in Structure(pages)]


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("ព្រះរាជា-", "ណាចក្រ", "ព្រះរាជាណាចក្រ"),
        ("ឆ្នាំ ១៩៩៤-", "១៩៩៥", "ឆ្នាំ ១៩៩៤- ១៩៩៥"),
        ("ឆ្នាំ ២០០៤", "ស្តីពី", "ឆ្នាំ ២០០៤ ស្តីពី"),
        ("well-", "known", "well-known"),
        ("regu\u00ad", "lation", "regulation"),
    ],
)
def test_rows_join_as_the_text_was_written(first, second, joined):
    assert texts(Typist().paragraph(WORDS, f"{WORDS} {first}", second).page()) == [[f"{WORDS}{WORDS} {joined}"]]


def test_a_paragraph_runs_over_whole_pages_but_not_past_its_end():
    full = Typist().paragraph(*[WORDS] * 26, is_ended=False)
    middle = Typist().paragraph(*[WORDS] * 26, indent=0, is_ended=False)
    last = Typist().paragraph("ចប់ ។", indent=0).paragraph(*[WORDS] * 24, f"{WORDS} ។", is_ended=False)
    found = texts(full.page(), middle.page(), last.page(), Typist().paragraph().page())
    assert found[:3] == [[WORDS * 52 + "ចប់ ។"], [], [f"{WORDS * 25} ។"]] and len(found[3]) == 1


def headed(text):
    return Typist(60).centred(text).skip(2).paragraph().page()


def test_a_running_head_is_a_gazettes_or_one_that_recurs():
    pages = law()[0], headed("របាយការណ៍ប្រចាំឆ្នាំ"), headed("របាយការណប្រចាំឆ្នាំ"), headed("តារាងចំណូល")
    pages += (headed("ព្រះរាជាណាចក្រកម្ពុជា"),) * 2 + (headed("ជំពូកទី ១"), headed("ជំពូកទី ២"))
    assert [bool(page.margins.head) for page in Structure(pages)] == [True] * 3 + [False] * 5


def test_signature_blocks_stand_side_by_side():
    band = list(Structure(law()))[1].parts[-1]
    sides = [[block.text for block in blocks_in(side.parts)] for side in band.sides]
    assert [side[-1] for side in sides] == ["ចាន់ ស្រីមុំ", "សុខ វិបុល"] and list(map(len, sides)) == [2, 3]
    assert all(block.is_signature and block.is_centred for block in blocks_in([band]))


def test_a_page_that_came_sideways_has_the_same_structure():
    def quarter(quad):
        return tuple((1600 - y, x) for x, y in quad)

    sideways = [
        replace(
            page,
            corners=quarter(page.corners),
            lines=tuple(replace(each, quad=quarter(each.quad)) for each in page.lines),
        )
        for page in law()
    ]
    assert texts(*sideways) == texts(*law())


def test_a_line_that_runs_another_way_is_kept_apart():
    page = Typist().paragraph().page()
    note = replace(line("ចំណាំ", 0, 0), quad=turned(Box(1100, 150, 1140, 400).quad, 1))
    assert texts(replace(page, lines=(*page.lines, note))) == [[f"{WORDS}{WORDS}ជាធរមាន ។", "ចំណាំ"]]


@settings(max_examples=40)
@example([page_of()])
@given(any_pages)
def test_every_line_is_in_one_block_whatever_the_page(pages):
    for page in Structure(pages):
        held = Counter(each.id for block in page.all_blocks for row in block.rows for each in row.lines)
        assert held == Counter(each.id for each in page.page.lines if each.text)
        assert all(side.parts for part in page.parts if isinstance(part, SideBySide) for side in part.sides)


def test_initials_in_the_margin_and_a_short_first_row_leave_a_paragraph_whole():
    typist = Typist().paragraph().row(WORDS, 230, 990).paragraph(WORDS, WORDS, "ជាធរមាន ។", indent=0)
    typist.lines.append(line("14I", 1120, typist.top - 100, block=1))
    [page] = Structure([typist.page()])
    assert [len(block.rows) for block in page.blocks] == [3, 4] and page.all_blocks[-1].text == "14I"


def test_a_small_books_numbers_are_its_foot_and_its_text_runs_on_past_them():
    first, second = Typist().paragraph(*[WORDS] * 9, is_ended=False), Typist().paragraph("ចប់ ។", indent=0).skip(8)
    pages = (typist.skip(1).row(number, 1020).page() for typist, number in ((first, "២១៤"), (second, "២១៥")))
    assert texts(*pages) == [[f"{WORDS * 9}ចប់ ។"], []]


def test_a_last_row_and_an_indented_one_that_share_a_middle_are_not_a_signature():
    typist = Typist().paragraph(WORDS, WORDS, is_ended=False).row("ជាធរមាន ។", 150, 550).row("រួមមាន ៖", 250, 450)
    assert texts(typist.page()) == [[f"{WORDS * 2}ជាធរមាន ។", "រួមមាន ៖"]]


def test_text_beside_a_picture_is_one_paragraph_though_its_rows_are_short():
    typist = Typist().paragraph()
    picture = Region(RegionKind.PICTURE, Box(600, typist.top, 1050, typist.top + 300).quad)
    for _ in range(6):
        typist.row(WORDS[:35], 150, 560)
    assert texts(typist.page(regions=(picture,)))[0][1:] == [WORDS[:35] * 6]
