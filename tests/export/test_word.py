import io
import uuid
import zipfile
from dataclasses import replace

import docx
import numpy as np
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH
from hypothesis import given, settings
from lxml import etree
from PIL import Image

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Document, Original, Region, RegionKind
from netra_desktop.export.formats import export
from netra_desktop.folders import bundled
from tests.laws import WORDS, Typist, any_pages, law, table_page
from tests.making import packed

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def word(folder, *pages, originals=()):
    export(Document("a", originals, pages), "docx", folder / "a.docx")
    return docx.Document(str(folder / "a.docx"))


def plain(text):
    return text.replace("\u200b", "")


def all_text(element):
    return plain("".join(each.text for each in element.iter(f"{W}t")))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("word")


@pytest.fixture(scope="module")
def the_law(folder):
    return word(folder, *law())


def test_headings_fill_the_navigation_pane_in_moul(the_law):
    headings = [each for each in the_law.paragraphs if each.style.element.xpath(".//w:outlineLvl")]
    assert [(each.style.name, plain(each.text).split("\n")[0]) for each in headings] == [
        ("Title", "ច្បាប់"),
        ("Heading 1", "ជំពូកទី ១"),
        ("Heading 2", "មាត្រា ១.-"),
        ("Heading 2", "មាត្រា ២.-"),
        ("Heading 1", "ជំពូកទី ២"),
        ("Heading 2", "មាត្រា ៣.-"),
    ]
    title, chapter, article = (each.style for each in headings[:3])
    assert article.element.xpath(".//w:rFonts/@w:cs") == ["Moul"]
    assert title.font.size > 1.3 * chapter.font.size and chapter.paragraph_format.alignment == WD_ALIGN_PARAGRAPH.CENTER


def test_a_paragraph_is_whole_and_justified_and_can_break_between_words(the_law):
    [long] = [each for each in the_law.paragraphs if "ព្រះរាជាណាចក្រកម្ពុជា" in plain(each.text)]
    assert plain(long.text) == f"{WORDS * 10}នៃព្រះរាជាណាចក្រកម្ពុជា ។" and "មាន\u200bសិទ្ធិ\u200b" in long.text
    assert long.alignment == WD_ALIGN_PARAGRAPH.JUSTIFY and long.paragraph_format.first_line_indent.pt > 20
    assert all(run.font.complex_script for run in long.runs)


def test_a_list_is_words_own_with_one_indent(the_law):
    items = [each for each in the_law.paragraphs if each.style.name == "List Bullet"]
    assert [each.text for each in items] == ["សិទ្ធិរស់រាន", "សិទ្ធិសិក្សា"]
    assert len({each.paragraph_format.left_indent for each in items}) == 1
    assert the_law.part.numbering_part.element.xpath(".//w:lvlText/@w:val") == ["-"]


def test_the_running_head_is_the_header_and_counts_on(the_law):
    [section] = the_law.sections
    assert "រាជកិច្ច" in all_text(section.header._element) and "រាជកិច្ច" not in all_text(the_law.element)
    assert section.header._element.xpath(".//w:fldSimple/@w:instr") == [" PAGE "]
    assert section._sectPr.xpath("w:pgNumType/@w:start") == ["6792"]


def test_a_misread_head_is_passed_over_but_another_issues_is_its_own(tmp_path):
    heads = (10, "៤៣"), (11, "៤៣"), (72, "៤៣"), (13, "៤៣"), (14, "៤៤"), (15, "៤៤")
    file = word(tmp_path, *(Typist().paragraph().gazette(*each).page() for each in heads), Typist().paragraph().page())
    assert [all_text(each.header._element)[:17] for each in file.sections] == ["ឆ្នាំទី ៥ លេខ ៤៣រ", "ឆ្នាំទី ៥ លេខ ៤៤រ", ""]
    assert sum(bool(each.paragraph_format.page_break_before) for each in file.paragraphs) == 4


def test_signatures_stand_side_by_side_in_a_table_with_no_rules(the_law):
    [table] = the_law.tables
    names = [cell.paragraphs[-1] for cell in table.rows[0].cells if cell.text]
    assert [(each.text, each.style.name) for each in names] == [("ចាន់ ស្រីមុំ", "Signature"), ("សុខ វិបុល", "Signature")]
    assert table.style.name == "Normal Table"


def test_the_fonts_are_embedded(the_law, folder):
    with zipfile.ZipFile(folder / "a.docx") as archive:
        key = etree.fromstring(archive.read("word/fontTable.xml")).findall(f".//{W}embedRegular")[1].get(f"{W}fontKey")
        stored = archive.read("word/fonts/font2.odttf")
    start = bytes(a ^ b for a, b in zip(stored[:32], 2 * bytes.fromhex(uuid.UUID(key).hex)[::-1], strict=True))
    assert start + stored[32:] == bundled("resources", "fonts", "Moul-Regular.ttf").read_bytes()


def test_many_indents_become_a_few(tmp_path):
    typists = [Typist() for _ in range(3)]
    for step in range(24):
        typists[step % 3].paragraph(indent=12 * step)
    formats = [each.paragraph_format for each in word(tmp_path, *(each.page() for each in typists)).paragraphs]
    assert len(formats) == 24 and 3 < len({(each.left_indent, each.first_line_indent) for each in formats}) <= 10


def test_columns_are_columns_and_their_text_flows(tmp_path):
    typist = Typist().paragraph().skip(1)
    top, half = typist.top, WORDS[:35]
    for block, left in enumerate((150, 620), 1):
        typist.top = top
        for _ in range(8):
            typist.row(half, left, left + 430, block=block)
    file = word(tmp_path, typist.page())
    assert [each._sectPr.xpath("w:cols/@w:num") for each in file.sections] == [[], ["2"], []]
    assert half * 16 in [plain(each.text) for each in file.paragraphs] and not file.tables


def test_a_table_keeps_its_merged_cells_and_its_figures_apart(tmp_path):
    rows = [["ខេត្ត", "ចំនួន", None], [None, "ប្រុស", "<b>&\x01"], ["ព្រះសី-\nហនុ", "", "5"], ["ក\nខ", "10\n20", ""]]
    [table] = word(tmp_path, table_page(rows, [(0, 0, 2, 1), (0, 1, 1, 2)])).tables
    assert table.style.name == "Table Grid" and [[cell.text for cell in row.cells] for row in table.rows] == [
        ["ខេត្ត", "ចំនួន", "ចំនួន"],
        ["ខេត្ត", "ប្រុស", "<b>&"],
        ["ព្រះសីហនុ", "", "5"],
        ["ក\nខ", "10\n20", ""],
    ]


@pytest.fixture
def sealed(tmp_path):
    """A red seal over a black line of text."""
    image = np.full((1600, 1200, 3), 240, np.uint8)
    image[500:700:4, 700:900], image[570:590, 720:880] = (220, 30, 30), 20
    (tmp_path / "a.png").write_bytes(packed(image, compress_level=1))
    typist = Typist().paragraph().skip(5).centred("ប្រធាននាយកដ្ឋាន", axis=800)
    page = typist.page(regions=(Region(RegionKind.SEAL, Box(700, 500, 900, 700).quad),))
    return page, (Original(tmp_path / "a.png", "a.png", ""),)


def test_a_seal_is_a_picture_in_its_place_without_the_text_that_is_typed_over_it(tmp_path, sealed):
    file = word(tmp_path, sealed[0], originals=sealed[1])
    [part] = [each.target_part for each in file.part.rels.values() if each.reltype.endswith("image")]
    pixels = np.asarray(Image.open(io.BytesIO(part.blob))).reshape(-1, 4)
    shown = pixels[pixels[:, 3] > 60]
    assert len(shown) > 5000 and (shown[:, 0] > 150).all() and (shown[:, 1] < 80).all()
    [left], [width] = (file.element.xpath(each) for each in (".//wp:positionH/wp:posOffset/text()", ".//wp:extent/@cx"))
    section = file.sections[0]
    middle = (int(left) + int(width) / 2) / (section.page_width - 2 * section.left_margin)
    assert middle == pytest.approx((800 - 150) / 900, abs=0.02)


def test_the_text_is_saved_with_a_note_when_the_original_is_gone(tmp_path, sealed):
    file = word(tmp_path, sealed[0], originals=(replace(sealed[1][0], path=tmp_path / "gone"),))
    assert "ប្រធាននាយកដ្ឋាន" in all_text(file.element) and "pictures are missing" in file.paragraphs[-1].text


@settings(max_examples=15)
@given(any_pages)
def test_any_pages_give_a_file_that_holds_their_long_lines(tmp_path_factory, pages):
    file = word(tmp_path_factory.mktemp("any"), *pages)
    margins = [part._element for each in file.sections for part in (each.header, each.footer)]
    has_words = any(WORDS in line.text for page in pages for line in page.lines)
    assert any(WORDS in all_text(each) for each in (file.element, *margins)) == has_words
    assert all(cell[-1].tag == f"{W}p" for cell in file.element.iter(f"{W}tc"))
    assert all(int(each.get(f"{W}w")) > 0 for each in file.element.iter(f"{W}gridCol", f"{W}col"))


def test_a_footnote_is_kept_on_a_page_that_starts_inside_a_paragraph(tmp_path):
    first, second = Typist().paragraph(*[WORDS] * 22, is_ended=False), Typist().paragraph(indent=0)
    second.top = 1480
    second.row("Note: the fee is 45,000 riel", size=11)
    assert "45,000" in all_text(word(tmp_path, first.page(), second.page()).element)


def test_a_head_with_another_name_is_kept(tmp_path):
    pages = (Typist(60).row(f"Statement of {name}").skip(2).paragraph().page() for name in ("SOK DARA", "SOK DARO"))
    assert "SOK DARO" in all_text(word(tmp_path, *pages).element)


def test_text_beside_a_picture_keeps_clear_of_it(tmp_path):
    typist = Typist().paragraph()
    picture = Region(RegionKind.PICTURE, Box(600, typist.top, 1050, typist.top + 300).quad)
    for _ in range(6):
        typist.row(WORDS[:35], 150, 560)
    file = word(tmp_path, typist.page(regions=(picture,)))
    section = file.sections[0]
    assert file.tables[0].columns[0].width < (section.page_width - 2 * section.left_margin) / 2
