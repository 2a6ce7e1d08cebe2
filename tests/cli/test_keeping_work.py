"""`ocr` loses, mixes up and hides nothing."""

import csv
import io
import json

import openpyxl
import pymupdf
import pytest
from PIL import Image

from tests.making import packed, scanned_pdf
from tests.stand_ins import grey


def scan(path, level):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(packed(grey(level)))
    return path


def numbers_in(folder):
    return {each.name: each.read_text("utf-8").split()[2] for each in folder.glob("*.txt")}


def names_in(folder):
    return sorted(each.name for each in folder.glob("[!.]*"))


def test_the_users_own_files_are_kept_and_our_own_export_is_replaced(netra, tmp_path):
    for name in ("contract.docx", "contract.pdf"):
        (tmp_path / name).write_text("my draft")
    for _ in range(2):
        done = netra("ocr", scan(tmp_path / "contract.png", 1), "--out", tmp_path, "--format", "txt,docx,pdf")
        assert done.status == 0 and "contract-2.docx" in done.err
    assert [(tmp_path / name).read_text() for name in ("contract.docx", "contract.pdf")] == ["my draft"] * 2
    assert len(names_in(tmp_path)) == 6


def test_an_export_that_was_edited_is_the_users_own(netra, tmp_path):
    netra(*(call := ("ocr", scan(tmp_path / "a.png", 1), "--out", tmp_path)))
    (tmp_path / "a.txt").write_text("it is proofread")
    netra(*call, "--skip-done")
    assert numbers_in(tmp_path) == {"a.txt": "proofread"}
    netra(*call)
    assert numbers_in(tmp_path) == {"a.txt": "proofread", "a-2.txt": "0001"}


def test_another_days_scan_replaces_nothing_and_keeps_its_own_name(netra, tmp_path):
    def read(level, formats="txt"):
        netra("ocr", scan(tmp_path / "scan001.png", level), "--out", tmp_path / "out", "--format", formats)

    for level in (1, 2, 2, 1):
        read(level)
    assert numbers_in(tmp_path / "out") == {"scan001.txt": "0001", "scan001-2.txt": "0002"}
    read(3, "json")
    (tmp_path / "out/scan001.txt").unlink()
    read(2, "txt,json")
    assert names_in(tmp_path / "out") == ["scan001-2.json", "scan001-2.txt", "scan001-3.json"]


def test_resuming_reads_a_new_file_whose_stem_is_taken_and_none_of_our_exports(netra, tmp_path):
    call = "ocr", tmp_path, "--out", tmp_path, "--format", "txt,pdf", "--skip-done"
    for level, month in enumerate(("feb", "apr"), 1):
        scan(tmp_path / month / "scan001.png", level)
        netra(*call)
    assert "Reading" not in netra(*call).err
    assert numbers_in(tmp_path) == {"scan001.txt": "0001", "scan001-2.txt": "0002"}


def test_a_file_that_fails_does_not_lend_its_name(netra, tmp_path):
    (tmp_path / "a.jpg").write_bytes(b"junk")
    netra("ocr", tmp_path / "a.jpg", scan(tmp_path / "a.png", 1), "--out", tmp_path)
    assert numbers_in(tmp_path) == {"a-2.txt": "0001"}


def rows_of(path):
    if path.suffix == ".csv":
        return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    book = openpyxl.load_workbook(path)
    return [dict(zip(next(book["Keys"].values), row, strict=True)) for row in list(book.active.values)[1:]]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_the_register_keeps_earlier_rows_and_a_file_that_was_edited(netra, tmp_path, suffix):
    def add(level, name):
        return netra("ocr", scan(tmp_path / name, level), "--out", tmp_path, "--register", register)

    register = tmp_path / f"r{suffix}"
    add(1, "=a.png")
    [first] = rows_of(register)
    add(2, "b.png")
    add(2, "b.png")
    assert rows_of(register)[0] == first and [row["number"].strip('="') for row in rows_of(register)] == [
        "0001",
        "0002",
    ]
    register.write_text("my own columns")
    assert f"r-2{suffix}" in add(3, "c.png").err
    assert register.read_text() == "my own columns" and len(rows_of(tmp_path / f"r-2{suffix}")) == 1


def test_on_a_full_disk_one_format_fails_plainly_and_the_others_are_written(netra, tmp_path, full_disk):
    full_disk(tmp_path / "out", 1000)
    done = netra("ocr", scan(tmp_path / "a.png", 1), "--out", tmp_path / "out", "--format", "pdf,txt")
    assert done.status == 1 and done.err.endswith(
        "not exported as pdf. The disk is full. Free some space and try again.\n"
    )
    assert sorted(each.name for each in (tmp_path / "out").iterdir()) == [".netra-exports", "a.txt"]


def test_what_is_unchecked_or_unread_is_said(netra, tmp_path):
    done = netra("ocr", scan(tmp_path / "a.png", 0), "--out", tmp_path)
    assert done.status == 0 and "a.png: exported unchecked: 1 doubtful line, 1 unread mark." in done.err


def with_a_bad_page(kind, bad):
    if kind == "tiff":
        first, *others = (Image.fromarray(grey(level)) for level in (1, 2, 3))
        data = packed(first, "TIFF", save_all=True, append_images=others, compression="tiff_adobe_deflate")
        (image := Image.open(io.BytesIO(data))).seek(bad)
        start = image.tag_v2[273][0]
        return data[:start] + b"junk" + data[start + 4 :]
    pdf = scanned_pdf(*map(grey, (1, 2, 3)))
    xref = pdf[bad].get_images()[0][0]
    pdf.update_stream(xref, pdf.xref_stream_raw(xref)[:-20], compress=False)
    pdf.xref_set_key(xref, "Filter", "/DCTDecode")
    return pdf.tobytes()


@pytest.mark.parametrize("kind", ["pdf", "tiff"])
@pytest.mark.parametrize("bad", [0, 1])
def test_a_damaged_page_is_marked_and_the_others_are_read(netra, tmp_path, kind, bad):
    (tmp_path / "a").write_bytes(with_a_bad_page(kind, bad))
    done = netra("ocr", tmp_path / "a", "--out", tmp_path, "--format", "json,pdf")
    assert done.status == 1 and f"Page {bad + 1} is damaged" in done.err
    pages = json.loads((tmp_path / "a.json").read_bytes())["pages"]
    assert [(bool(page["lines"]), page["flaws"]) for page in pages] == [
        (False, ["damaged"]) if index == bad else (True, []) for index in range(3)
    ]
    assert "0003" in pymupdf.open(tmp_path / "a.pdf")[2].get_text()


def test_a_bad_kind_file_is_named_and_stops_nothing(netra, tmp_path, home):
    (home / "kinds").mkdir()
    (home / "kinds/receipt.json").write_text('{"title": "Receipt",}')
    done = netra("ocr", scan(tmp_path / "a.png", 1), "--out", tmp_path)
    assert done.status == 0 and done.err.count("receipt.json") == 1 and (tmp_path / "a.txt").exists()


@pytest.mark.models
def test_training_on_a_full_disk_says_so(netra, tmp_path, full_disk):
    full_disk(tmp_path, 100_000)
    done = netra("train", "--out", tmp_path / "model", "--architecture", "swift", "--steps", 1, "--clean")
    assert done.status == 1 and "disk is full" in done.err and not (tmp_path / "model").exists()
