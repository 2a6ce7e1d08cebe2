import os
import struct
import zlib
from contextlib import closing

import numpy as np
import pymupdf
import pytest
from PIL import Image, ImageOps

from netra_desktop.errors import NetraError, PasswordError
from netra_desktop.intake import watching
from netra_desktop.intake.files import gather_files, open_source
from netra_desktop.intake.limits import WORKING_PIXELS
from tests.making import letter, packed, scanned_pdf

IMAGE = letter().image
PAGE = Image.fromarray(IMAGE)
GREY = PAGE.convert("L")
T = Image.Transpose


def tagged(orientation, stored, kind="JPEG"):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return packed(PAGE.transpose(stored), kind, exif=exif)


def transparent():
    image = Image.new("RGBA", PAGE.size)
    image.putalpha(ImageOps.invert(GREY))
    return packed(image)


def white_is_zero():
    data = packed(Image.fromarray(65535 - np.asarray(GREY).astype(np.uint16) * 257), "TIFF")
    return data.replace(struct.pack("<HHII", 262, 3, 1, 1), struct.pack("<HHII", 262, 3, 1, 0))


def strips():
    pdf = pymupdf.open()
    page = pdf.new_page(-1, 450, 250)
    for top in range(0, 500, 50):
        page.insert_image((0, top / 2, 450, top / 2 + 25), stream=packed(IMAGE[top : top + 50]))
    return pdf.tobytes()


def claiming(side):
    data = packed(GREY)
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def half(data):
    return data[: len(data) // 2]


def with_cut_picture():
    pdf = scanned_pdf(IMAGE)
    xref = pdf[0].get_images()[0][0]
    pdf.update_stream(xref, half(pdf.xref_stream_raw(xref)), compress=False)
    pdf.xref_set_key(xref, "Filter", "/DCTDecode")
    return pdf.tobytes()


def three_pages():
    return packed(GREY.convert("1"), "TIFF", compression="group4", save_all=True, append_images=[GREY.convert("1")] * 2)


SAME = {
    **{kind: lambda kind=kind: packed(PAGE, kind) for kind in ("JPEG", "PNG", "TIFF", "BMP", "GIF", "WEBP")},
    "mirrored": lambda: tagged(2, T.FLIP_LEFT_RIGHT),
    "turned": lambda: tagged(6, T.ROTATE_90),
    "turned tiff": lambda: tagged(8, T.ROTATE_270, "TIFF"),
    "transposed": lambda: tagged(5, T.TRANSPOSE),
    "cmyk": lambda: packed(PAGE.convert("CMYK"), "JPEG"),
    "16-bit": lambda: packed(Image.fromarray(np.asarray(GREY).astype(np.uint16) * 257)),
    "transparent": transparent,
    "fax": lambda: packed(GREY.resize((900, 250)), "TIFF", dpi=(200, 100)),
    "turned fax": lambda: packed(
        GREY.resize((900, 250)).transpose(T.ROTATE_90), "TIFF", dpi=(100, 200), tiffinfo={0x0112: 6}
    ),
    "16-bit white is zero": white_is_zero,
    "strips": strips,
    "rotated pdf": lambda: scanned_pdf(IMAGE, rotation=90).tobytes(),
    "broken xref": lambda: scanned_pdf(IMAGE).tobytes().replace(b"startxref\n", b"startxref\n1"),
    "owner password": lambda: scanned_pdf(IMAGE).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="x"),
}
REFUSED = {
    "empty": (bytes, "empty"),
    "text": (lambda: b"hello" * 50, "not a PDF or a picture"),
    "cut jpeg": (lambda: half(packed(PAGE, "JPEG")), "cut short"),
    "cut png": (lambda: half(packed(PAGE)), "cut short"),
    "cut tiff": (lambda: half(three_pages()), "cut short"),
    "cut pdf": (lambda: half(scanned_pdf(IMAGE).tobytes()), "cut short|damaged"),
    "cut picture in pdf": (with_cut_picture, "Page 1 is damaged"),
    "huge": (lambda: claiming(60000), "limit"),
}


def pages_of(tmp_path, data, password=None):
    (path := tmp_path / "សំបុត្រ ១.pdf").write_bytes(data)
    with closing(open_source(path, password)) as source:
        return [source.render(index) for index in range(source.page_count)]


@pytest.mark.parametrize("kind", SAME)
def test_every_way_of_saving_gives_the_same_page(tmp_path, kind):
    [page] = pages_of(tmp_path, SAME[kind]())
    assert page.width / page.height == pytest.approx(1.8, 0.01)
    small, wanted = (
        np.asarray(each.convert("L").resize((180, 100)), float) for each in (Image.fromarray(page.image), GREY)
    )
    assert abs(small - wanted).max() < 40


@pytest.mark.parametrize("kind", REFUSED)
def test_bad_files_are_refused_with_the_cause(tmp_path, kind):
    make, cause = REFUSED[kind]
    with pytest.raises(NetraError, match=cause):
        pages_of(tmp_path, make())


def test_a_blank_page_with_an_empty_stream_is_not_damage(tmp_path):
    pdf = scanned_pdf(IMAGE)
    pdf.update_stream(contents := pdf[0].get_contents()[0], b"", compress=False)
    pdf.xref_set_key(contents, "Filter", "/FlateDecode")
    assert pages_of(tmp_path, pdf.tobytes())[0].image.min() == 255


def test_a_turned_tiffs_page_is_the_same_each_time_it_is_drawn(tmp_path):
    (tmp_path / "a.tif").write_bytes(SAME["turned fax"]())
    with closing(open_source(tmp_path / "a.tif")) as source:
        assert np.array_equal(source.render(0).image, source.render(0).image)


def test_scans_in_subfolders_are_taken_even_under_one_name(tmp_path):
    watch, paths = watching.FolderWatch(tmp_path), [tmp_path / each / "scan.png" for each in ("feb", "mar/1", ".trash")]
    for path in paths:
        path.parent.mkdir(parents=True)
        path.write_bytes(packed(GREY))
        os.utime(path, (1e9, 1e9))
    watch.finished_files((), 0)
    found = dict(watch.finished_files((), 5))
    assert list(found) == paths[:2] and len(set(found.values())) == 2


def test_a_tiff_has_pages(tmp_path):
    assert len(pages_of(tmp_path, three_pages())) == 3


def test_a_locked_pdf_needs_its_password(tmp_path):
    data = scanned_pdf(IMAGE).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="សោ")
    with pytest.raises(PasswordError, match="wrong"):
        pages_of(tmp_path, data, "no")
    assert len(pages_of(tmp_path, data, "សោ")) == 1


def test_an_enormous_page_is_drawn_under_the_cap(tmp_path):
    pdf = pymupdf.open()
    pdf.new_page(-1, 14000, 14000)
    [page] = pages_of(tmp_path, pdf.tobytes())
    assert page.width * page.height <= 1.01 * WORKING_PIXELS


def test_a_folder_gives_its_documents_in_natural_order(tmp_path):
    for name in ("p10.png", "p2.png", "p៣.png", "notes.txt", "._p2.png"):
        (tmp_path / name).write_bytes(b"x")
    assert [each.name for each in gather_files([tmp_path, tmp_path / "p2.png"])] == ["p2.png", "p៣.png", "p10.png"]


def test_a_scan_is_not_taken_until_it_is_whole(tmp_path):
    watch, data = watching.FolderWatch(tmp_path), scanned_pdf(IMAGE).tobytes()
    (tmp_path / "scan.pdf").write_bytes(half(data))
    assert not watch.finished_files((), 0) and not watch.finished_files((), 60)
    (tmp_path / "scan.pdf").write_bytes(data)
    assert not watch.finished_files((), 61)
    [(_, stamp)] = watch.finished_files((), 65)
    assert not watch.finished_files({stamp}, 70)
