import io
import os
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from netra_desktop.document import edits
from netra_desktop.errors import NetraError
from netra_desktop.fields.extract import find_records
from netra_desktop.library import backup, schema
from netra_desktop.library.originals import store_stream
from netra_desktop.library.store import Library
from tests.making import certificate_page, stacked


def add(library, content, page):
    document = library.add("a.png", [store_stream(io.BytesIO(content), "a.png", library.originals_folder)])
    library.set_extent(document, 1, False)
    library.save_reading(document, 0, page)
    return document


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library")


def test_a_page_comes_back_whole(library):
    page = edits.turn_page(edits.delete_line(certificate_page(), certificate_page().lines[1]), 1)
    page = edits.put_line(page, edits.confirmed(edits.with_text(page.lines[0], "កែ"), edits.check_now()))
    document = add(library, b"1", page)
    assert Library(library.folder).page(document, 0) == page


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps the data folder private by its own rules")
def test_only_the_user_can_read_it(library):
    add(library, b"1", stacked("a"))
    assert not any(stat.S_IMODE(each.stat().st_mode) & 0o077 for each in (library.folder, *library.folder.rglob("*")))


@pytest.mark.parametrize(
    ("query", "line"), [("កណ្តាល ស្រ្តី", 0), ("20\u200b24", 2), ("ឪ", 1), ("ស្ត្រីឪពុក", 0), ("100%_'é", 3)]
)
def test_search_finds_the_line(library, query, line):
    page = stacked("ខេត្តកណ្ដាលស្ត្រី", "ឪពុក", "ឆ្នាំ២០២៤", "100%_'É")
    add(library, b"1", page)
    assert [hit.line for hit in library.search(query)] == [page.lines[line].id]
    assert not library.search("2024100")


def test_deleting_leaves_no_trace(library):
    kept, gone = add(library, b"kept", stacked("other")), add(library, b"secretbytes", stacked("secrettext"))
    library.erase([gone])
    assert not any(b"secret" in each.read_bytes() for each in library.folder.rglob("*") if each.is_file())
    assert [each.id for each in library.summaries()] == [kept]


def test_restoring_adds_and_never_replaces(library, tmp_path):
    same, changed, lost = (add(library, text.encode(), stacked(text)) for text in ("same", "old", "lost"))
    backup.back_up(library, tmp_path, tmp_path / "b.netra")
    library.save({(changed, 0): stacked("new")})
    library.erase([lost])
    assert backup.restore(library, tmp_path, tmp_path / "b.netra").added == 2
    assert [library.page(each.id, 0).lines[0].text for each in library.summaries()] == ["same", "new", "old", "lost"]
    assert library.originals(library.summaries()[-1].id)[0].path.read_bytes() == b"lost" and same == 1
    (tmp_path / "b.netra").write_bytes(b"other")
    with pytest.raises(NetraError, match="not a Netra backup"):
        backup.restore(library, tmp_path, tmp_path / "b.netra")


def test_a_migration_is_whole_or_not_at_all_and_a_newer_library_is_left_alone(library, monkeypatch):
    document = add(library, b"1", stacked("a"))
    library.close()
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "DELETE FROM pages; nonsense"])
        with pytest.raises(sqlite3.Error):
            Library(library.folder)
        schema.MIGRATIONS[-1] = "ALTER TABLE documents ADD COLUMN note TEXT"
        assert Library(library.folder).page(document, 0).lines[0].text == "a"
    with pytest.raises(NetraError, match="newer"):
        Library(library.folder)


@pytest.mark.parametrize("dump", sorted(Path(__file__).parent.glob("format-*.sql")), ids=lambda path: path.stem)
def test_every_released_format_opens_whole(tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "library.sqlite")) as database:
        database.executescript(dump.read_text("utf-8"))
    library = Library(tmp_path)
    [page] = library.document(1).pages
    assert (page.lines[1].text, page.lines[1].reading.text, page.lines[1].check.by) == ("លេខ ១៣", "លេខ ១២", "clerk")
    assert page.tables and page.unread and library.search("13")[0].line == page.lines[1].id
    [record] = find_records([page])
    assert (record.kind, record.fields["number"].value, library.with_stale_records()) == ("diploma", "13", [1])
    assert (record.fields["sex"].value, record.fields["sex"].check.by, record.fields["sex"].typed) == (
        "F",
        "clerk",
        True,
    )
