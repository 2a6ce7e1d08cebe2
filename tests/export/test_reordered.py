"""The searchable PDF of a document that is not one whole file."""

import pymupdf
import pytest

from netra_desktop.document.model import Document, Origin, Original
from netra_desktop.export.formats import export
from netra_desktop.export.options import ExportOptions
from tests.making import packed, scanned_pdf, stacked
from tests.stand_ins import grey


def exported(folder, *origins, **options):
    pages = tuple(stacked(f"page{number}") for number in range(len(origins)))
    originals = tuple(dict.fromkeys(each.original for each in origins))
    export(Document("a", originals, pages, origins=origins), "pdf", folder / "out.pdf", ExportOptions(**options))
    return pymupdf.open(folder / "out.pdf")


def saved(pdf, path, password=None):
    pdf.save(path, **({"encryption": pymupdf.PDF_ENCRYPT_AES_256, "user_pw": password} if password else {}))
    return Original(path, path.name, "", password)


def test_pages_of_pdfs_and_pictures_come_in_their_new_order(tmp_path):
    stack = saved(scanned_pdf(grey(10), grey(20), grey(30)), tmp_path / "a.pdf")
    (photo := tmp_path / "b.png").write_bytes(packed(grey(90)))
    result = exported(tmp_path, Origin(stack, 2), Origin(Original(photo, "b.png", ""), 0), Origin(stack, 0))
    assert [page.get_pixmap().pixel(9, 9)[0] for page in result] == [30, 90, 10]
    assert [page.get_text().strip() for page in result] == ["page0", "page1", "page2"]


def test_several_pages_of_one_file_are_reordered(tmp_path):
    stack = saved(scanned_pdf(*map(grey, (10, 20, 30, 40))), tmp_path / "a.pdf")
    result = exported(tmp_path, *(Origin(stack, number) for number in (3, 0, 1)))
    assert [page.get_pixmap().pixel(9, 9)[0] for page in result] == [40, 10, 20]


def test_a_part_holds_no_picture_of_the_other_pages_even_if_they_share_their_resources(tmp_path):
    pdf = scanned_pdf(grey(10), grey(20))
    first, second = (page.get_images()[0][0] for page in pdf)
    for page, name in zip(pdf, "AB", strict=True):
        pdf.xref_set_key(page.xref, "Resources", f"<< /XObject << /A {first} 0 R /B {second} 0 R >> >>")
        pdf.update_stream(page.get_contents()[0], f"30 0 0 20 0 0 cm /{name} Do".encode())
    result = exported(tmp_path, Origin(saved(pdf, tmp_path / "a.pdf"), 0))
    pictures = [result.xref_stream_raw(xref) for xref in range(1, result.xref_length()) if result.xref_is_image(xref)]
    assert len(result) == 1 and pictures == [pdf.xref_stream_raw(first)]


@pytest.mark.parametrize("unlock", [False, True])
def test_a_part_of_a_locked_file_keeps_its_password(tmp_path, unlock):
    locked = saved(scanned_pdf(grey(10), grey(20)), tmp_path / "a.pdf", "word")
    result = exported(tmp_path, Origin(locked, 1), unlock=unlock)
    assert bool(result.needs_pass) is not unlock and result.authenticate("word") and len(result) == 1
