import io
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pymupdf
import pypdfium2
import pytest
from PIL import Image, ImageCms

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Document, Original
from netra_desktop.export.formats import export
from netra_desktop.export.pdf.font import add_object, set_contents
from netra_desktop.intake.source import DAMAGED_PAGE
from tests.driving import blank_pdf
from tests.laws import law
from tests.making import LINES, letter, packed, page_on, scanned_pdf


def exported(folder, data, pages, name="pdfa", password=None):
    (folder / "in").write_bytes(data)
    export(Document("a <&", (Original(folder / "in", "in", "", password),), pages), name, folder / "out.pdf")
    return pymupdf.open(stream=(folder / "out.pdf").read_bytes())


def drawn(data, password=None):
    return np.asarray(pypdfium2.PdfDocument(io.BytesIO(data), password)[0].render(1).to_pil().convert("L"), int)


def awkward_pdf():
    """A turned and locked scan, with a stamp in a font that it does not hold, an attachment and a script."""
    pdf = scanned_pdf(letter().image, rotation=90)
    pdf[0].add_freetext_annot((20, 20, 60, 120), "COPY", fill_color=(1, 1, 0))
    pdf.embfile_add("note", b"private")
    pdf.xref_set_key(pdf.pdf_catalog(), "OpenAction", "<< /S /JavaScript /JS (1) >>")
    return pdf, pdf.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")


def test_it_looks_the_same_keeps_the_scan_and_holds_nothing_that_the_standard_forbids(tmp_path):
    source, data = awkward_pdf()
    pdf = exported(tmp_path, data, (page_on(letter()),), password="secret")
    assert pdf.xref_stream_raw(pdf[0].get_images()[0][0]) == source.xref_stream_raw(source[0].get_images()[0][0])
    before, after = drawn(data, "secret"), drawn((tmp_path / "out.pdf").read_bytes())
    assert before.shape == after.shape and abs(before - after).mean() < 0.5 and len(pdf[0].get_images()) == 2
    assert LINES[0] in pdf[0].get_text() and [font[3] for font in pdf[0].get_fonts()] == ["NetraHiddenText"]
    keys = set(pdf.xref_get_keys(pdf.pdf_catalog()))
    assert "OutputIntents" in keys and not keys & {"OpenAction", "Names"} and not pdf.metadata["encryption"]
    assert "<pdfaid:part>2<" in pdf.get_xml_metadata() and "a &lt;&amp;" in pdf.get_xml_metadata()


def test_a_page_too_large_for_the_standard_is_scaled_and_a_damaged_one_keeps_its_place(tmp_path):
    source = pymupdf.open()
    source.new_page(width=18000, height=10000).draw_rect((0, 0, 900, 500), fill=0)
    source.new_page()
    pdf = exported(tmp_path, source.tobytes(), (page_on(letter()), DAMAGED_PAGE))
    assert (pdf[0].rect.width, pdf[0].rect.height, len(pdf)) == (14400, 8000, 2)
    corner = pdf[0].get_pixmap(dpi=2)
    assert corner.pixel(5, 5) == (0, 0, 0) and corner.pixel(30, 30) == (255, 255, 255)


@pytest.mark.skipif(not shutil.which("verapdf"), reason="veraPDF is not installed")
@pytest.mark.parametrize("is_pdf", [True, False])
def test_verapdf_passes_it(tmp_path, is_pdf):
    exported(tmp_path, awkward_pdf()[1] if is_pdf else packed(letter().image), (page_on(letter()),), password="secret")
    done = subprocess.run([shutil.which("verapdf"), "--format", "text", tmp_path / "out.pdf"], capture_output=True)
    assert done.stdout.startswith(b"PASS")


@pytest.mark.parametrize("name", ["pdf", "pdfa"])
def test_a_law_gets_bookmarks_at_its_headings_unless_it_has_its_own(tmp_path, name):
    pdf = exported(tmp_path, blank_pdf(2), law(), name)
    marks = pdf.get_toc(simple=False)
    assert [(level, text[:9], page) for level, text, page, _ in marks[1:]] == [
        (1, "ជំពូកទី ១", 1),
        (2, "មាត្រា ១.", 1),
        (2, "មាត្រា ២.", 1),
        (1, "ជំពូកទី ២", 2),
        (2, "មាត្រា ៣.", 2),
    ]
    top = next(Box.around(line.quad).top for line in law()[1].lines if line.text == "មាត្រា ៣.-")
    assert marks[-1][3]["to"].y == pytest.approx(top / 1600 * pdf[1].rect.height, abs=1)
    own = pymupdf.open(stream=blank_pdf(2))
    own.set_toc([[1, "Mine", 2]])
    assert exported(tmp_path, own.tobytes(), law(), name).get_toc() == [[1, "Mine", 2]]


def test_a_letter_gets_no_bookmarks(tmp_path):
    page = law()[0]
    assert exported(tmp_path, blank_pdf(1), (replace(page, lines=page.lines[:5]),), "pdf").get_toc() == []


def test_a_gazettes_grey_stencil_and_its_palette_picture_are_not_drawn_again(tmp_path):
    source = pymupdf.open()
    page, ink = source.new_page(width=450, height=500), Image.fromarray(letter().image).convert("1", dither=None)
    sides = "/Subtype /Image /Width 900 /Height 500"
    stencil = add_object(source, f"<< {sides} /ImageMask true >>", ink.tobytes())
    profile = add_object(source, "<< /N 3 >>", ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    space = f"/BitsPerComponent 1 /ColorSpace [/Indexed [/ICCBased {profile} 0 R] 1 <FF0000FFFFFF>]"
    palette = add_object(source, f"<< {sides} {space} >>", ink.tobytes())
    source.xref_set_key(page.xref, "Resources", f"<< /XObject << /A {stencil} 0 R /B {palette} 0 R >> >>")
    set_contents(page, [add_object(source, "<<>>", b".3 g 450 0 0 250 0 0 cm /A Do 1 0 0 1 0 1 cm /B Do")])
    pdf = exported(tmp_path, source.tobytes(), (page_on(letter()),))
    assert [each[2:4] for each in pdf[0].get_images()] == [(900, 500)] * 2
    assert abs(drawn(source.tobytes()) - drawn(pdf.tobytes())).mean() < 0.5
