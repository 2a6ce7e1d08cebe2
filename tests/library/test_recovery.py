"""Backups, damage and repair."""

import io
import os
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from netra_desktop.errors import NetraError
from netra_desktop.library.backup import back_up, restore
from netra_desktop.library.health import check_library
from netra_desktop.library.originals import store_stream
from netra_desktop.library.repair import repair
from netra_desktop.library.store import Library
from netra_desktop.library.summary import State
from tests.making import packed, stacked


def picture(name):
    return packed(Image.frombytes("L", (len(name), 1), name.encode()))


def add(library, name):
    document = library.add(f"{name}.png", [store_stream(io.BytesIO(picture(name)), name, library.originals_folder)])
    library.set_extent(document, 1, False)
    library.save_reading(document, 0, stacked(name))
    library.set_state(document, State.READ)
    return document


def spoil_table(folder, table):
    with closing(sqlite3.connect(folder / "library.sqlite")) as database:
        [(block,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
        [(size,)] = database.execute("PRAGMA page_size")
    with (folder / "library.sqlite").open("rb+") as file:
        file.seek((block - 1) * size)
        file.write(b"\xee" * size)


def texts(library):
    return [(page := library.page(each.id, 0)) and page.lines[0].text for each in library.summaries()]


def names(faults):
    return [each.name for each in faults]


@pytest.fixture
def library(home):
    with closing(Library(home / "library")) as library:
        for name in ("one", "two", "three"):
            add(library, name)
        yield library


@pytest.fixture
def backup(library, tmp_path):
    return back_up(library, tmp_path, tmp_path / "b.netra").path


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["missing", "empty"])
def test_a_lost_database_is_not_taken_for_a_new_library_and_its_originals_come_back(library, tmp_path, lose):
    library.close()
    lose(library.folder / "library.sqlite")
    with pytest.raises(NetraError, match="damaged"):
        Library(library.folder)
    repair(library.folder, tmp_path)
    with closing(Library(library.folder)) as repaired:
        found = {repaired.originals(each.id)[0].path.read_bytes() for each in repaired.summaries()}
    assert found == {picture(name) for name in ("one", "two", "three")}


def test_an_original_that_the_database_has_forgotten_becomes_a_document_but_a_deleted_one_goes(library, monkeypatch):
    forgotten = store_stream(io.BytesIO(b"last copy"), "a", library.originals_folder)
    deleted = library.originals(1)[0].path
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", lambda *_, **__: (_ for _ in ()).throw(PermissionError))
        library.erase([1])
    library.tidy()
    assert library.holders_of(forgotten.sha256) and len(library.summaries()) == 3
    assert len(list(library.originals_folder.iterdir())) == 3 and not deleted.exists()


@pytest.mark.parametrize(
    ("table", "with_backup", "wanted"),
    [
        ("page_letters", False, ["one", "two", "three"]),
        ("page_records", False, [None] * 3),
        ("documents", True, ["one", "two", "three"]),
    ],
)
def test_a_repair_keeps_what_can_be_read_and_the_damaged_file(library, backup, tmp_path, table, with_backup, wanted):
    library.close()
    spoil_table(library.folder, table)
    before = (library.folder / "library.sqlite").read_bytes()
    aside = repair(library.folder, tmp_path, backup if with_backup else None).set_aside
    with closing(Library(library.folder)) as repaired:
        assert texts(repaired) == wanted and not list(check_library(repaired))
        assert {each.state for each in repaired.summaries()} == {State.READ if wanted[0] else State.WAITING}
    assert (aside / "library.sqlite").read_bytes() == before


def test_a_database_that_is_cut_short_keeps_its_earlier_documents(library, tmp_path):
    library.save({(3, 0): stacked(*["long line"] * 300)})
    library.close()
    path = library.folder / "library.sqlite"
    path.write_bytes(path.read_bytes()[:-9000])
    assert names(repair(library.folder, tmp_path).faults) in ([], ["three.png"])
    with closing(Library(library.folder)) as repaired:
        assert texts(repaired)[:2] == ["one", "two"]


def test_the_last_backup_from_before_a_repair_is_kept(library, backup, tmp_path):
    library.close()
    os.utime(backup, (1e9, 1e9))
    before = backup.read_bytes()
    (library.folder / "library.sqlite").write_bytes(b"")
    repair(library.folder, tmp_path)
    with closing(Library(library.folder)) as repaired:
        for _ in range(2):
            back_up(repaired, tmp_path, backup)
    assert sorted(each.read_bytes() == before for each in tmp_path.iterdir()) == [False, True]


def test_a_damaged_database_replaces_no_backup(library, backup, tmp_path):
    library.close()
    spoil_table(library.folder, "page_records")
    before = backup.read_bytes()
    with closing(Library(library.folder)) as damaged, pytest.raises((NetraError, sqlite3.DatabaseError)):
        back_up(damaged, tmp_path, backup)
    assert backup.read_bytes() == before and list(tmp_path.iterdir()) == [backup]


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_bytes(b"cut")], ids=["missing", "cut"])
def test_a_bad_original_is_named_replaces_no_backup_and_is_mended_by_restoring(library, backup, tmp_path, spoil):
    spoil(library.originals(2)[0].path)
    before, saved = backup.read_bytes(), back_up(library, tmp_path, backup)
    assert names(saved.faults) == ["two.png"] and backup.read_bytes() == before
    with closing(Library(tmp_path / "elsewhere")) as other:
        assert names(restore(other, tmp_path, saved.path).faults) == ["two.png"]
        assert texts(other) == ["one", "two", "three"] and names(check_library(other)) == ["two.png"]
    assert restore(library, tmp_path, backup) == (0, 1, []) and not list(check_library(library))


def test_a_spoilt_page_is_named_and_replaces_no_backup(library, backup, tmp_path):
    with library.database:
        library.database.execute("UPDATE page_records SET record = '{\"wid' WHERE page = 2")
    saved = back_up(library, tmp_path, backup)
    assert names(saved.faults) == ["two.png"] and saved.path != backup
    assert restore(library, tmp_path, backup).added == 1


def test_a_flipped_byte_in_a_backup_costs_only_its_own_original(library, backup, tmp_path):
    backup.write_bytes(backup.read_bytes().replace(picture("one"), picture("one")[:-1] + b"!"))
    with closing(Library(tmp_path / "elsewhere")) as other:
        assert names(restore(other, tmp_path, backup).faults) == names(check_library(other)) == ["one.png"]


def test_a_backup_that_does_not_read_back_replaces_nothing(library, backup, tmp_path, monkeypatch):
    before = backup.read_bytes()
    monkeypatch.setattr(zipfile.ZipFile, "write", lambda archive, path, name, *_: archive.writestr(name, "other"))
    with pytest.raises(NetraError, match="read back"):
        back_up(library, tmp_path, backup)
    assert backup.read_bytes() == before


KILLED = """
import os, sys, zipfile
from pathlib import Path
from netra_desktop.library import backup, store
zipfile.ZipFile.close = store.Library.insert = lambda *_: os._exit(9)
folder, file = map(Path, sys.argv[2:])
getattr(backup, sys.argv[1])(store.Library(folder), file.parent, file)
"""


@pytest.mark.parametrize(("task", "then"), [("back_up", "delete"), ("restore", "tidy")])
def test_a_killed_backup_or_restore_leaves_no_copy_to_outlive_the_documents(library, backup, home, task, then):
    def holders():
        return [each for each in home.rglob("*") if each.is_file() and b'"three"' in each.read_bytes()]

    if task == "restore":
        library.erase([3])
    call = [sys.executable, "-c", KILLED, task, library.folder, backup]
    assert subprocess.run(call, cwd=Path(__file__).parents[2]).returncode == 9 and holders()
    library.erase([3]) if then == "delete" else library.tidy()
    assert not holders() and list(backup.parent.iterdir()) == [backup]
