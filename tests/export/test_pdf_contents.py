"""What a searchable PDF keeps, leaves out and turns, with pages that are made by hand."""

import io
from contextlib import closing
from dataclasses import replace

import numpy as np
import pymupdf
import pypdfium2
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from netra_desktop.document.geometry import Box, turned
from netra_desktop.document.model import Document, Original, Page
from netra_desktop.errors import NetraError
from netra_desktop.export.formats import export
from netra_desktop.hashing import sha256_of
from netra_desktop.intake.files import open_source
from netra_desktop.intake.source import DAMAGED_PAGE
from tests.intake.test_own_text import write
from tests.making import line_at, packed, scanned_pdf

NOISE = np.random.default_rng(0).integers(0, 255, (64, 96, 3), np.uint8)


def exported(folder, data, *lines, turns=0, more_pages=()):
    (path := folder / "source").write_bytes(data)
    with closing(open_source(path)) as source:
        drawn = source.render(0)
    page = Page(drawn.width, drawn.height, turned(Box(0, 0, drawn.width, drawn.height).quad, turns), lines)
    export(Document("a", (Original(path, "a", sha256_of(path)),), (page, *more_pages)), "pdf", folder / "out.pdf")
    return (folder / "out.pdf").read_bytes()


def text_in(pdf):
    return pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_blocks": 2}, {"keep_rgb": True}])
def test_a_photos_metadata_is_left_out_and_its_pixels_are_the_same(tmp_path, options):
    exif = Image.Exif()
    exif[0x0110] = "secret phone"
    exif.get_ifd(0x8825)[0x001B] = b"secret position"
    data = packed(NOISE, "JPEG", exif=exif, xmp=b"secret xmp", comment="secret note", **options)
    result = exported(tmp_path, data + data + b"secret video")
    pdf = pymupdf.open(stream=result)
    stream = pdf.xref_stream_raw(pdf[0].get_images()[0][0])
    assert b"secret" not in result and stream.endswith(data[data.index(b"\xff\xda") :])
    assert np.array_equal(Image.open(io.BytesIO(stream)), Image.open(io.BytesIO(data)))


@given(text=st.text(max_size=12))
@example(text="a\x7fb")
@example(text="لا إله 12 שלום")
def test_whatever_is_typed_can_be_exported(tmp_path_factory, text):
    lines = line_at(text, 0, 0, 90), line_at("Kampot", 0, 30)
    assert "Kampot" in text_in(exported(tmp_path_factory.mktemp("any"), packed(NOISE), *lines))


@pytest.mark.parametrize("word", ["محمد", "שלום"])
def test_a_name_that_runs_from_right_to_left_is_found(tmp_path, word):
    result = exported(tmp_path, packed(NOISE), line_at(f"Name {word} here", 0, 0, 96))
    assert word in text_in(result) and word in pymupdf.open(stream=result)[0].get_text()


def test_visible_words_in_other_scripts_stay_searchable_and_covered_or_corrected_ones_do_not(tmp_path):
    page = pymupdf.open().new_page(-1, 432, 200)
    for row, word in enumerate(["Иванов", "Петров", "Сидоров"]):
        write(page, word, 36, 36 + 36 * row)
    page.draw_rect((30, 58, 120, 78), None, (0, 0, 0))
    lines = line_at("N8aHoB", 90, 70, 130, doubtful=True), replace(line_at("", 90, 270, 150), person_text="Sidorov")
    text = text_in(exported(tmp_path, page.parent.tobytes(), *lines))
    assert [each in text for each in ("Иванов", "Петров", "Сидоров", "Sidorov")] == [True, False, False, True]


def test_covered_text_in_a_font_that_is_not_embedded_cannot_be_found(tmp_path):
    page = pymupdf.open().new_page(-1, 432, 200)
    page.insert_text((36, 36), "合同", fontname="china-s")
    page.insert_text((36, 72), "秘密", fontname="china-s")
    page.draw_rect((30, 58, 120, 78), None, (0, 0, 0))
    result = exported(tmp_path, page.parent.tobytes(), line_at("Kampot", 90, 400))
    copy = pymupdf.open(stream=result)[0]
    assert {" ".join(sorted(each.split())) for each in (text_in(result), copy.get_text())} == {"Kampot 合同"}
    assert copy.get_pixmap().samples == page.get_pixmap().samples


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_pdf_page_that_lies_the_wrong_way_is_exported_upright(tmp_path, rotation, turns):
    upright = np.full((60, 40), 255, np.uint8)
    upright[:20, :20] = 0
    result = exported(tmp_path, scanned_pdf(np.rot90(upright, turns).copy(), rotation=rotation).tobytes(), turns=turns)
    shown = pypdfium2.PdfDocument(result)[0].render(2, grayscale=True).to_numpy().squeeze()
    assert abs(shown.astype(int) - upright).mean() < 10


@pytest.mark.parametrize("kind", ["pdf", "tiff"])
def test_a_damaged_page_keeps_its_place(tmp_path, kind):
    tiff = packed(NOISE, "TIFF", save_all=True, append_images=[Image.fromarray(NOISE)])
    data = scanned_pdf(NOISE, NOISE).tobytes() if kind == "pdf" else tiff
    result = exported(tmp_path, data, line_at("Kampot", 0, 0), more_pages=[DAMAGED_PAGE])
    assert "Kampot" in text_in(result) and len(pypdfium2.PdfDocument(result)) == 2


def test_an_original_that_has_been_cut_short_is_not_exported(tmp_path):
    (path := tmp_path / "a.jpg").write_bytes(packed(NOISE, "JPEG"))
    document = Document("a", (Original(path, "a", sha256_of(path)),), (Page(96, 64, Box(0, 0, 96, 64).quad),))
    path.write_bytes(path.read_bytes()[:-900])
    with pytest.raises(NetraError, match="original is missing or damaged"):
        export(document, "pdf", tmp_path / "out.pdf")
