"""A PDF's own text, against readings that are made by hand."""

from contextlib import closing

import numpy as np
import pymupdf
import pytest

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Line, Page, Reading
from netra_desktop.folders import bundled
from netra_desktop.intake.files import open_source
from netra_desktop.pipeline.own_text import with_own_text
from tests.making import packed

PROSE = "The court shall hear both parties and give its reasons in writing"
WHITE, BLACK = (1, 1, 1), (0, 0, 0)


def write(page, text, x, y, **options):
    """Returns where the next word would start."""
    name = "Battambang-Regular.ttf" if max(text) >= "ក" else "Tinos-Regular.ttf"
    path = str(bundled("resources", "fonts", name))
    page.insert_text((x, y), text, fontsize=12, fontname=name[:5], fontfile=path, **options)
    return x + pymupdf.Font(fontfile=path).text_length(text, 12)


def typed(word, **options):
    """Five lines of prose, then one with `word` in its middle. Also returns the word's box."""
    page = pymupdf.open().new_page(-1, 420, 200)
    for row in range(5):
        write(page, PROSE, 30, 40 + 24 * row)
    start = write(page, "The witness is ", 30, 160)
    end = write(page, word, start, 160, **options)
    write(page, " of this village", end, 160)
    return page, pymupdf.Rect(start, 148, end, 164)


def drawn(tmp_path, page):
    page.parent.save(tmp_path / "a.pdf")
    with closing(open_source(tmp_path / "a.pdf")) as source:
        return source.render(0)


def last_line(tmp_path, page, as_read, percent=90):
    source, texts = drawn(tmp_path, page), [PROSE] * 5 + [as_read]
    quads = (
        Box(*(source.width / 420 * each for each in (26, 28 + 24 * row, 400, 45 + 24 * row))).quad for row in range(6)
    )
    readings = (Reading(text, bytes([percent] * len(text)), b"", "test", text != PROSE) for text in texts)
    read = Page(
        source.width, source.height, Box(0, 0, source.width, source.height).quad, tuple(map(Line, quads, readings))
    )
    *prose, last = with_own_text(read, source.own_text).lines
    assert {line.reading.model for line in prose} == {"pdf-text"}
    return last


def annotate(page, box):
    annotation = page.add_rect_annot(box)
    annotation.set_colors(BLACK, fill=BLACK)
    annotation.update()


COVERS = {
    "black box": lambda page, box: page.draw_rect(box, None, BLACK),
    "white box": lambda page, box: page.draw_rect(box, None, WHITE),
    "black behind": lambda page, box: page.draw_rect(box, None, BLACK, overlay=False),
    "thick stroke": lambda page, box: page.draw_line((box.x0, 156), (box.x1, 156), width=14),
    "annotation": annotate,
    "picture": lambda page, box: page.insert_image(
        box, stream=packed(np.random.default_rng(0).integers(0, 255, (16, 16), np.uint8)), keep_proportion=False
    ),
}


@pytest.mark.parametrize("word", ["7", "Sok", "សក", "Ωψ"])
@pytest.mark.parametrize("cover", COVERS)
def test_covered_text_is_never_used(tmp_path, cover, word):
    page, box = typed(word)
    COVERS[cover](page, box)
    assert last_line(tmp_path, page, "The witness is of this village").text == "The witness is of this village"


def test_the_rest_of_a_line_with_a_black_box_is_exact_and_doubtful(tmp_path):
    page, box = typed("14")
    COVERS["black box"](page, box)
    line = last_line(tmp_path, page, "The witness isll of this village")
    assert (line.text, line.doubtful) == ("The witness is of this village", True)


def test_white_text_on_white_paper_is_never_used(tmp_path):
    assert "14" not in last_line(tmp_path, typed("14", color=WHITE)[0], "The witness is of this village").text


def test_a_figure_that_was_painted_out_and_typed_over_is_never_used(tmp_path):
    page, box = typed("8")
    page.draw_rect(box, None, WHITE)
    write(page, "9", box.x0, 160)
    assert last_line(tmp_path, page, "The witness is 9 of this village").text == "The witness is 9 of this village"


@pytest.mark.parametrize("look", ["plain", "underlined", "highlighted", "white on black"])
def test_text_that_shows_is_exact_where_the_model_missed_a_letter(tmp_path, look):
    page, box = typed("Müller", color=WHITE if look == "white on black" else BLACK)
    if look == "underlined":
        page.draw_line((box.x0, 161), (box.x1, 161))
    elif look == "highlighted":
        page.add_highlight_annot(box)
    elif look != "plain":
        page.draw_rect(box, None, BLACK, overlay=False)
    assert (
        last_line(tmp_path, page, "The witness is Muler of this village").text
        == "The witness is Müller of this village"
    )


def test_a_script_that_the_model_cannot_read_comes_from_the_pdf_and_stays_doubtful(tmp_path):
    line = last_line(tmp_path, typed("Иванов")[0], "The witness is N8aHoB of this village")
    assert (line.text, line.doubtful) == ("The witness is Иванов of this village", True)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("unit", [1, 2])
def test_own_text_lies_on_its_ink(tmp_path, rotation, unit):
    page = pymupdf.open().new_page(-1, 420, 200)
    write(page, "H", 60, 50)
    page.set_cropbox(pymupdf.Rect(11, 7, 400, 190))
    page.set_rotation(rotation)
    page.parent.xref_set_key(page.xref, "UserUnit", str(unit))
    source = drawn(tmp_path, page)
    [char] = source.own_text
    assert char.is_seen and np.allclose(char.centre, np.argwhere(source.image < 128).mean(0)[::-1], atol=6)
