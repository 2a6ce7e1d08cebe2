"""`--split` and `--keep-folders`."""

import csv

import pymupdf

from tests.making import packed, scanned_pdf
from tests.stand_ins import BLANK, grey


def test_split_exports_each_paper_by_itself_and_a_second_run_replaces_them(netra, tmp_path):
    scanned_pdf(*map(grey, (21, BLANK, 22, BLANK, 23))).save(stack := tmp_path / "stack.pdf")
    out, register = tmp_path / "out", tmp_path / "r.csv"
    for _ in range(2):
        done = netra("ocr", stack, "--out", out, "--format", "pdf", "--split", "--register", register)
        assert done.status == 0 and "blank pages left out: 2" in done.err
    names = ["stack.pdf", "stack-2.pdf", "stack-3.pdf"]
    assert [[page.get_pixmap().pixel(2, 2)[0] for page in pymupdf.open(out / each)] for each in names] == [
        [21],
        [22],
        [23],
    ]
    rows = csv.DictReader(register.read_text("utf-8-sig").splitlines())
    assert len(list(out.glob("*.pdf"))) == 3 and [row["document"] for row in rows] == names
    netra("ocr", stack, "--out", out, "--split", "--name-from", "{number}")
    assert sorted(each.stem for each in out.glob("*.txt")) == ["0021", "0022", "0023"]


def test_keep_folders_repeats_those_below_the_input_and_resumes_there(netra, tmp_path, stand_in):
    for level, case in enumerate(("2024/1", "2024/2"), 1):
        (tmp_path / "in" / case).mkdir(parents=True)
        (tmp_path / "in" / case / "scan.png").write_bytes(packed(grey(level)))
    for _ in range(2):
        netra("ocr", tmp_path / "in", "--out", tmp_path / "out", "--keep-folders", "--skip-done")
    assert "0002" in (tmp_path / "out/2024/2/scan.txt").read_text("utf-8") and sorted(stand_in.levels_read) == [1, 2]
