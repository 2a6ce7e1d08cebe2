import json
import subprocess
import sys

import openpyxl
import pytest

from netra_desktop.training import evaluation
from netra_desktop.training.synth.sample import sample_png
from tests.making import LINES, letter, packed, scanned_pdf, seen

pytestmark = pytest.mark.usefixtures("stocked_home")


def netra(*words, flags=()):
    command = [sys.executable, *flags, "-m", "netra_desktop", *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)


def test_a_batch_goes_past_a_bad_file_overwrites_no_input_and_resumes(tmp_path):
    original = scanned_pdf(letter().image).tobytes()
    for name, data in {"a.pdf": original, "a.png": packed(letter().image), "bad.jpg": b"junk"}.items():
        (tmp_path / name).write_bytes(data)
    call = "ocr", *sorted(tmp_path.iterdir()), "--out", tmp_path, "--format", "txt,pdf"
    done = netra(*call)
    assert done.returncode == 1 and done.stderr.count("bad.jpg") == 1 and "Traceback" not in done.stderr
    assert (tmp_path / "a.pdf").read_bytes() == original
    assert [seen(each.read_text("utf-8").splitlines()) for each in tmp_path.glob("*.txt")] == [seen(LINES)] * 2
    (tmp_path / "a-2.txt").write_text("done before")
    netra(*call, "--skip-done")
    assert (tmp_path / "a-2.txt").read_text() == "done before"


@pytest.mark.parametrize(
    "words", [["ocr", "a.png"], ["ocr", "a.png", "--out", "x", "--format", "gif"], ["train", "--out", "x"]]
)
def test_a_wrong_call_exits_2(command, words):
    assert command(*words).status == 2


def test_fields_name_the_exports_and_fill_the_register_without_torch(tmp_path):
    (tmp_path / "s.png").write_bytes(sample_png())
    options = (
        "--format",
        "json",
        "--name-from",
        "{number} {name_latin}",
        "--register",
        tmp_path / "r.xlsx",
        "--device",
        "cpu",
    )
    done = netra("ocr", tmp_path / "s.png", "--out", tmp_path, *options, flags=["-X", "importtime"])
    assert json.loads((tmp_path / "0045 SOK SOPHEA.json").read_bytes())["kind"] == "birth_certificate"
    assert openpyxl.load_workbook(tmp_path / "r.xlsx").active["C2"].value == "0045"
    assert "| torch\n" not in done.stderr.replace("  ", "")


def test_it_reads_at_once_with_no_network(offline, tmp_path):
    (tmp_path / "a.png").write_bytes(packed(letter(LINES[:3]).image))
    (tmp_path / "a.txt").write_text("\r\n".join(LINES[:3]), "utf-8-sig")
    done = netra("evaluate", tmp_path)
    assert "All: CER 0.00%, WER 0.00%, exact lines 100.0% of 3" in done.stdout
    assert "swift alone" in done.stderr and done.returncode == 0


def test_synth_feeds_train_whose_model_ocr_can_use(command, tmp_path, monkeypatch):
    monkeypatch.setattr(evaluation, "GENERAL_SEEDS", range(2))
    lines, model = tmp_path / "lines", tmp_path / "model"
    assert command("synth", "--out", lines, "--count", 24, "--clean").status == 0
    trained = command("train", lines, "--out", model, "--architecture", "swift", "--steps", 2)
    assert trained.status == 0, trained.err
    done = command("ocr", lines / "000001.png", "--out", tmp_path, "--single-line", "--model", model)
    assert "Reading with model@" in done.err and (tmp_path / "000001.txt").exists()


def test_asking_for_doctr_without_it_gives_the_command(tmp_path):
    (tmp_path / "doctr.py").write_text("raise ImportError")
    (tmp_path / "a.png").write_bytes(packed(letter().image))
    call = [sys.executable, "-m", "netra_desktop", "ocr", "a.png", "--out", ".", "--detector", "doctr"]
    done = subprocess.run(call, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 1 and "run.py --with doctr" in done.stderr


def test_self_test_passes():
    assert netra("self-test").stdout.endswith("Passed\n")
