import shutil
import subprocess
from types import SimpleNamespace

import cv2
import numpy as np
import pymupdf
import pypdfium2
import pytest
from PIL import Image

from netra_desktop.document import edits
from netra_desktop.document.geometry import Box, as_quad, centre_of, turned
from netra_desktop.document.model import Document, Line, Original, Page
from netra_desktop.errors import NetraError
from netra_desktop.export.formats import export
from netra_desktop.export.options import ExportOptions
from netra_desktop.imaging.warp import to_grey
from netra_desktop.intake.files import open_source
from netra_desktop.training.synth.pages import photograph
from tests.making import LINES, certificate_page, letter, line_at, packed, scanned_pdf


def rows_of_ink(texts=LINES, quarters=0):
    """A reader that finds the rows of ink on an upright page, and knows what they say. It needs no model."""

    def read(source):
        grey, scale = to_grey(source.image), source.width / source.image.shape[1]
        count, _, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(np.uint8(grey < 128), np.ones((9, 61))))
        rows = sorted((scale * each[:4] for each in boxes[1:count]), key=lambda each: each[1])
        lines = (
            Line(as_quad(Box(left + 24, top, left + width - 24, top + height).quad), line_at(text, 0, 0).reading)
            for (left, top, width, height), text in zip(rows, texts, strict=bool(texts))
        )
        corners = turned(Box(0, 0, source.width, source.height).quad, quarters)
        return Page(source.width, source.height, corners, tuple(lines))

    return SimpleNamespace(read=read)


def exported(reader, tmp_path, data, password=None, change=lambda page: page, **options):
    (source := tmp_path / "source").write_bytes(data)
    page = change(reader.read(open_source(source, password).render(0)))
    export(
        Document("a", (Original(source, "a", "", password),), (page,)),
        "pdf",
        tmp_path / "out.pdf",
        ExportOptions(**options),
    )
    return tmp_path / "out.pdf", page


def texts_of(path):
    found = [pymupdf.open(path)[0].get_text(), pypdfium2.PdfDocument(path)[0].get_textpage().get_text_range()]
    if shutil.which("pdftotext"):
        found.append(
            subprocess.run(["pdftotext", "-enc", "UTF-8", path, "-"], capture_output=True, check=True).stdout.decode()
        )
    return [" ".join(each.split()) for each in found]


def streams(pdf):
    return [pdf.xref_stream_raw(each[0]) for each in pdf[0].get_images()]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_three_readers_find_the_text_where_it_stands(tmp_path, rotation):
    pdf = scanned_pdf(letter().image, rotation=rotation)
    pdf[0].set_cropbox(pdf[0].mediabox + pymupdf.Rect(11, 7, -13, -9))
    path, page = exported(rows_of_ink(), tmp_path, pdf.tobytes())
    assert set(texts_of(path)) == {" ".join(line.text for line in page.lines)}
    result, other = pymupdf.open(path), pypdfium2.PdfDocument(path)[0].get_textpage()
    assert streams(result) == streams(pdf)
    for line in page.lines:
        [found] = result[0].search_for(line.text)[:1]
        box = Box(*(found * result[0].rotation_matrix * (page.width / result[0].rect.width)))
        assert Box.around(line.quad).holds(box.centre) and box.holds(centre_of(line.quad))
        assert other.count_rects(*other.search(line.text).get_next()) >= 1


def test_a_highlight_lands_on_its_word(reader, tmp_path):
    paper = letter(["Born in Kampot"])
    word = paper.write("1990", paper.lines[0][1].right + 14, 100, 20)
    path, page = exported(reader, tmp_path, packed(paper.image))
    [found] = pymupdf.open(path)[0].search_for("1990")
    assert abs(found.x0 * page.width / 842 - word.left) < 20 and abs(found.x1 * page.width / 842 - word.right) < 20


def test_corrections_replace_old_text_and_the_page_looks_the_same(tmp_path):
    pdf = scanned_pdf(letter().image)
    pdf[0].insert_text((40, 220), "Visible words here", fontsize=14)
    pdf[0].insert_text((40, 50), "junk layer", render_mode=3)

    def correct(page):
        return edits.put_line(page, edits.with_text(page.lines[-1], "កែរួច"))

    path, _ = exported(rows_of_ink([*LINES, "Visible words here"]), tmp_path, pdf.tobytes(), change=correct)
    assert all("កែរួច" in text and "Visible" not in text and "junk" not in text for text in texts_of(path))
    assert pymupdf.open(path)[0].get_pixmap().samples == pdf[0].get_pixmap().samples


@pytest.mark.parametrize(("orientation", "stored"), [(1, 1), (6, 1), (8, 3), (3, 2)])
def test_a_photo_is_exported_upright_and_untouched(tmp_path, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = packed(np.rot90(letter().image, stored).copy(), "JPEG", exif=exif, quality=92)
    pdf = pymupdf.open(exported(rows_of_ink([], quarters=orientation == 1), tmp_path, data)[0])
    assert streams(pdf) == [packed(np.rot90(letter().image, stored).copy(), "JPEG", quality=92)]
    shown = Image.frombytes("RGB", (pixmap := pdf[0].get_pixmap()).irect[2:], pixmap.samples)
    small, wanted = (np.asarray(each.resize((90, 50)), float) for each in (shown, Image.fromarray(letter().image)))
    assert abs(small - wanted).max() < 30


def test_a_photo_is_straightened_on_request(reader, tmp_path):
    path, _ = exported(reader, tmp_path, packed(photograph(letter().image), "JPEG"), straighten=True)
    assert np.median(np.frombuffer(pymupdf.open(path)[0].get_pixmap(clip=(0, 0, 842, 25)).samples, np.uint8)) > 150
    assert all(LINES[3] in text for text in texts_of(path))


@pytest.mark.parametrize("unlock", [False, True])
def test_a_locked_pdf_stays_locked_unless_asked(tmp_path, unlock):
    data = scanned_pdf(letter().image).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="pw")
    assert bool(pymupdf.open(exported(rows_of_ink(), tmp_path, data, "pw", unlock=unlock)[0]).needs_pass) != unlock


def test_a_signed_pdf_is_read_and_its_copy_is_unsigned(tmp_path):
    pdf, widget = scanned_pdf(letter().image), pymupdf.Widget()
    widget.field_type, widget.field_name, widget.rect = (
        pymupdf.PDF_WIDGET_TYPE_SIGNATURE,
        "s",
        pymupdf.Rect(400, 230, 401, 231),
    )
    pdf.xref_set_key(pdf[0].add_widget(widget).xref, "V", "<< /Type /Sig /Contents <00> >>")
    pdf.xref_set_key(pdf.pdf_catalog(), "AcroForm/SigFlags", "3")
    path, _ = exported(rows_of_ink(), tmp_path, pdf.tobytes())
    assert open_source(tmp_path / "source").signed and not open_source(path).signed


def test_a_failed_export_spoils_nothing(tmp_path):
    (source := tmp_path / "a.pdf").write_bytes(b"%PDF-broken")
    (target := tmp_path / "old.pdf").write_bytes(b"earlier export")
    document = Document("a", (Original(source, "a", ""),), (certificate_page(),))
    for path in (source, target):
        with pytest.raises(NetraError):
            export(document, "pdf", path)
    assert {each.read_bytes() for each in tmp_path.iterdir()} == {b"%PDF-broken", b"earlier export"}
