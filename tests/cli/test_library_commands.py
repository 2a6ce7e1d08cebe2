from contextlib import closing

import pytest

from netra_desktop.library.store import Library
from tests.library.test_recovery import add, spoil_table


@pytest.fixture
def originals(home):
    with closing(Library(home / "library")) as library:
        return [library.originals(add(library, name))[0].path for name in ("one", "two")]


def test_a_sound_library_is_checked_backed_up_and_exported_again_and_again(netra, originals, tmp_path):
    for _ in range(2):
        assert netra("library", "check").status == netra("library", "backup", "--out", tmp_path / "b.netra").status == 0
        assert netra("library", "export", "--out", tmp_path, "--format", "txt,pdf").status == 0
    assert sorted(each.name for each in tmp_path.glob("[!.]*")) == [
        "b.netra",
        "one.pdf",
        "one.txt",
        "two.pdf",
        "two.txt",
    ]
    assert (tmp_path / "two.txt").read_text() == "two\n"


def test_reading_the_file_afresh_does_not_replace_the_librarys_corrected_export(netra, originals, tmp_path):
    netra("library", "export", "--out", tmp_path)
    (tmp_path / "one.png").write_bytes(originals[0].read_bytes())
    netra("ocr", tmp_path / "one.png", "--out", tmp_path)
    assert (tmp_path / "one.txt").read_text() == "one\n"


def test_a_damaged_original_is_named_by_each_and_stops_nothing_else(netra, originals, tmp_path):
    originals[0].write_bytes(b"cut")
    for words in (
        ["check"],
        ["backup", "--out", tmp_path / "b.netra"],
        ["export", "--out", tmp_path, "--format", "pdf,txt"],
    ):
        done = netra("library", *words)
        assert done.status == 1 and done.err.startswith("one.png: ") and "two.png" not in done.err
    assert sorted(each.name for each in tmp_path.glob("[!.]*")) == ["b.netra", "one.txt", "two.pdf", "two.txt"]


def test_a_damaged_database_is_reported(netra, originals, home):
    spoil_table(home / "library", "page_letters")
    done = netra("library", "check")
    assert done.status == 1 and "library is damaged" in done.err


def test_no_library_is_not_a_sound_one(netra, tmp_path):
    assert netra("library", "check").status == netra("library", "backup", "--out", tmp_path / "b.netra").status == 1
