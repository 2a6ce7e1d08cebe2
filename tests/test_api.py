import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pymupdf
import pytest

import netra_desktop
from netra_desktop.training.synth.sample import sample_png
from tests.making import packed, scanned_pdf
from tests.stand_ins import POISON, grey

ROOT = Path(__file__).parents[1]
BEFORE = f"""
import gc, logging, os, sys, warnings
sys.path.insert(0, {str(ROOT)!r})
import cv2, pymupdf
from PIL import Image

def state():
    variables = {{name: value for name, value in os.environ.items() if not name.endswith("_DISABLE_TELEMETRY")}}
    return [gc.get_freeze_count(), sys.getswitchinterval(), cv2.getNumThreads(), Image.MAX_IMAGE_PIXELS, variables,
            list(logging.root.handlers), sys.excepthook, pymupdf.TOOLS.mupdf_display_errors()]

before = state()
print("The script starts")
"""
AFTER = """
netra_desktop.ocr("scan.pdf")
assert state() == before and not {"PySide6", "torch"} & set(sys.modules)
"""


def test_the_documented_example_runs_on_first_use_and_leaves_its_process_alone(offline, home, tmp_path, monkeypatch):
    shutil.rmtree(home / "graphs")
    [example] = re.findall("```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "script.py").write_text(BEFORE + example + AFTER, "utf-8")
    (tmp_path / "scan.png").write_bytes(sample_png())
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    done = subprocess.run([sys.executable, "-Xutf8", "script.py"], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("The script starts") == 1 and "swift alone" in done.stderr
    assert "SOK SOPHEA\n" in done.stdout and "birth_certificate {" in done.stdout
    assert done.stdout.endswith("scan.png 1 page\nmissing.pdf The file or its folder is not there.\n")
    assert "SOK SOPHEA" in pymupdf.open(tmp_path / "scan.pdf")[0].get_text()


def test_a_document_exports_by_its_name_and_never_over_its_original(stand_in, tmp_path):
    scanned_pdf(grey(1), grey(2)).save(source := tmp_path / "a.pdf")
    document = netra_desktop.ocr(str(source))
    assert [each.fields["number"].value for each in document.records] == ["0001", "0002"]
    assert document.export(tmp_path / "a.TXT").read_text("utf-8") == document.text
    assert "<alto" in document.export(tmp_path / "a.alto.xml").read_text("utf-8")
    assert document.export(tmp_path / "a.paragraphs.txt").read_bytes() == (
        document.export(tmp_path / "b", "paragraphs").read_bytes()
    )
    with pytest.raises(ValueError, match="one of pdf"):
        document.export(tmp_path / "a.gif")
    with pytest.raises(netra_desktop.NetraError, match="never written over"):
        document.export(source)


def test_a_batch_keeps_its_order_behind_a_slow_page_and_goes_past_every_failure(stand_in, tmp_path):
    def page_for(level):
        assert overtaken.wait(60) if level == 1 else overtaken.set() is None
        return usual(level)

    overtaken, usual, stand_in.page_for = threading.Event(), stand_in.page_for, page_for
    scanned_pdf(grey(1), grey(2)).save(tmp_path / "a.pdf")
    scanned_pdf(grey(POISON), *[grey(3)] * 5).save(tmp_path / "b.pdf")
    (tmp_path / "c.png").write_bytes(b"junk")
    scanned_pdf(grey(4)).save(tmp_path / "d.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="pw")
    with netra_desktop.Reader() as reader:
        a, b, c, d = reader.read_all(sorted(tmp_path.iterdir()), lambda _: ["wrong", "pw"])
        with pytest.raises(netra_desktop.PasswordError):
            reader.read(tmp_path / "d.pdf")
    assert [re.findall("000.", each.document.text) for each in (a, d)] == [["0001", "0002"], ["0004"]]
    assert "Crash" in str(b.error) and "not a PDF or a picture" in str(c.error) and b.document is c.document is None


def test_a_batch_reads_only_a_little_ahead_and_leaves_no_thread(stand_in, tmp_path):
    (path := tmp_path / "a.png").write_bytes(packed(grey(1)))
    threads = set(threading.enumerate())
    with netra_desktop.Reader() as reader:
        next(reader.read_all([path] * 100))
    assert len(stand_in.levels_read) < 6 and set(threading.enumerate()) <= threads
