"""Backups of what is incomplete, and onto what has no room."""

import shutil
from contextlib import closing

import pytest

from netra_desktop.errors import NetraError
from netra_desktop.library.backup import back_up, restore
from netra_desktop.library.repair import repair
from netra_desktop.library.store import Library
from tests.library.test_recovery import add, names, texts


@pytest.fixture
def libraries(tmp_path):
    with closing(Library(tmp_path / "old")) as old, closing(Library(tmp_path / "new")) as new:
        yield old, new


def test_an_empty_library_does_not_replace_a_backup(libraries, tmp_path):
    (earlier := tmp_path / "a.netra").write_bytes(b"earlier")
    with pytest.raises(NetraError, match="empty"):
        back_up(libraries[0], tmp_path, earlier)
    assert earlier.read_bytes() == b"earlier"


def test_the_offices_kinds_come_back_and_a_file_that_was_never_copied_does_not(libraries, tmp_path):
    (old, new), kinds, restored = libraries, tmp_path / "kinds", tmp_path / "restored"
    kinds.mkdir()
    (kinds / "receipt.json").write_text("{}")
    add(old, "one")
    old.add("unreadable.pdf", [], NetraError("It could not be copied."))
    result = restore(new, restored, back_up(old, kinds, tmp_path / "a.netra").path)
    assert (result.added, result.faults, texts(new)) == (1, [], ["one"])
    assert (restored / "receipt.json").read_text() == "{}"


def test_a_document_whose_hash_is_damaged_is_named_and_the_rest_are_kept(libraries, tmp_path):
    old, new = libraries
    first, _ = add(old, "one"), add(old, "two")
    with old.database:
        old.database.execute("UPDATE originals SET sha256 = 'damaged' WHERE document = ?", (first,))
    result = restore(new, tmp_path, back_up(old, tmp_path, tmp_path / "a.netra").path)
    assert names(result.faults) == ["one.png"] and texts(new) == ["two"]
    old.close()
    assert names(repair(old.folder, tmp_path).faults) == ["one.png"]


def test_restoring_stops_before_it_fills_the_disk(libraries, tmp_path, monkeypatch):
    old, new = libraries
    add(old, "one")
    saved, usage = back_up(old, tmp_path, tmp_path / "a.netra"), shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=100))
    with pytest.raises(NetraError, match="disk is full"):
        restore(new, tmp_path, saved.path)
    assert not new.summaries()
