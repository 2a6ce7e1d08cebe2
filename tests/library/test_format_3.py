"""Pages that point into originals, the history and the bin; and how earlier formats reach them."""

import hashlib
import io
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest

from netra_desktop.document import edits
from netra_desktop.document.changes import Act
from netra_desktop.document.model import ChosenValue
from netra_desktop.library import backup, filing, history
from netra_desktop.library.health import check_library
from netra_desktop.library.letters import index_page
from netra_desktop.library.originals import store_stream
from netra_desktop.library.schema import MIGRATIONS
from netra_desktop.library.store import DATABASE, Library
from netra_desktop.library.stored import encode_page
from netra_desktop.library.summary import Detail, Stage, State
from tests.making import stacked

OLD_DOCUMENTS = {
    "photos": ([b"front", b"back"], ["front", "back"]),
    "half read": ([b"pdf"], ["first", None, ""]),
    "uncounted": ([b"waiting"], []),
}


def write_old_library(folder, version):
    """For each document its files, and each page's text or None if it is unread."""
    (folder / "originals").mkdir(parents=True)
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.executescript(f"{';'.join(MIGRATIONS[:version])}; PRAGMA user_version = {version}")
        for document, (name, (files, texts)) in enumerate(OLD_DOCUMENTS.items(), 1):
            database.execute(
                "INSERT INTO documents (name, added_at, state, page_count, signed, thumbnail)"
                " VALUES (?, '', ?, ?, ?, ?)",
                (name, "read" if name == "photos" else "waiting", len(texts), name == "half read", name.encode()),
            )
            for position, content in enumerate(files):
                (folder / "originals" / (sha256 := hashlib.sha256(content).hexdigest())).write_bytes(content)
                database.execute("INSERT INTO originals VALUES (?, ?, ?, 'a', 1)", (document, position, sha256))
            for number, text in (each for each in enumerate(texts) if each[1] is not None):
                page = stacked(*filter(None, [text]))
                row = database.execute(
                    "INSERT INTO pages (document, number, lines, doubtful, checked, trainable)"
                    " VALUES (?, ?, ?, 0, 0, 0)",
                    (document, number, len(page.lines)),
                ).lastrowid
                database.execute("INSERT INTO page_records VALUES (?, ?)", (row, encode_page(page)))
                database.execute("INSERT INTO page_letters VALUES (?, ?, ?)", (row, *index_page(page)))


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "library")) as library:
        yield library


def sources(library, document):
    origins = (library.origin(document, number) for number in range(library.summary(document).page_count))
    return [(original.path.read_bytes(), number) for original, number in origins]


@pytest.mark.parametrize("how", ["opened", "restored"])
@pytest.mark.parametrize("version", [1, 2])
def test_each_page_of_an_earlier_format_points_at_its_own_picture(tmp_path, library, version, how):
    write_old_library(old := tmp_path / "old", version)
    with zipfile.ZipFile(packed := tmp_path / "old.netra", "w") as archive:
        for path in filter(lambda each: each.is_file(), old.rglob("*")):
            archive.write(path, path.relative_to(old).as_posix())
    if how == "opened":
        library = Library(old)
    else:
        assert backup.restore(library, tmp_path, packed) == (3, 0, [])
    assert sources(library, 1) == [(b"front", 0), (b"back", 0)]
    assert sources(library, 2) == [(b"pdf", 0), (b"pdf", 1), (b"pdf", 2)]
    assert library.origin(3, 0).original.path.read_bytes() == b"waiting"
    assert [(each.pages_read, each.signed) for each in library.summaries()] == [(2, False), (2, True), (0, False)]
    assert library.pages_to_read(2) == [1] and [row.is_blank for row in library.page_rows(2)] == [0, 0, 1]
    assert (library.thumbnail(1), library.page(1, 1).lines[0].text) == (b"photos", "back")
    assert len({each.uid for each in (*library.summaries(), *library.page_rows(1), *library.page_rows(2))}) == 8
    assert backup.restore(library, tmp_path, packed) == (0, 0, []) and not list(check_library(library))
    library.close()


def add_stack(library, *texts):
    copy = store_stream(io.BytesIO(" ".join(texts).encode()), "stack.pdf", library.originals_folder)
    document = library.add("stack.pdf", [copy], by="Dara")
    library.set_extent(document, len(texts), False)
    for number, text in enumerate(texts):
        library.save_reading(document, number, stacked(text))
    library.set_state(document, State.READ)
    return document


def split_off_last(library, document, name="part"):
    with library.database:
        part, pages = filing.add_part(library.database, document, name), library.page_rows(document)
        filing.arrange(library.database, {document: [each.id for each in pages[:-1]], part: [pages[-1].id]}, "Dara")
    return part


def give(library, detail, document, value):
    with library.database:
        filing.set_details(library.database, detail, {document: value}, "Dara")


def retype(library, key, text, by="Dara", *, accept=False):
    page = library.page(*key)
    line = edits.half_typed(page.lines[0], text)
    library.save({key: edits.put_line(page, edits.confirmed(line, edits.check_now(by)) if accept else line)}, by)


def told(library, document):
    entries = history.of_document(library.database, document)
    return [(each.by, each.difference.act, each.difference.before, each.difference.after) for each in entries]


def test_typing_and_accepting_is_one_entry_and_another_clerks_change_is_another(library):
    key = add_stack(library, "12"), 0
    for text in ("1", "13"):
        retype(library, key, text)
    retype(library, key, "13", accept=True)
    retype(library, key, "14", "Bopha")
    retype(library, key, "15")
    assert told(library, 1)[1:] == [
        ("Dara", Act.LINE_ACCEPTED, "12", "13"),
        ("Bopha", Act.LINE_TYPED, "13", "14"),
        ("Dara", Act.LINE_TYPED, "14", "15"),
    ]
    assert len(history.of_day(library.database, date.today())) == 4
    assert not history.of_day(library.database, date(2020, 1, 1))


def test_each_sort_of_edit_is_recorded(library):
    key, chosen = (add_stack(library, "a"), 0), ChosenValue((1, 1), "diploma", "sex", "F", "M")
    library.save_reading(*key, page := stacked("a", "b", "c"))
    known = len(told(library, 1))
    for edit, wanted in (
        (lambda: edits.shift_line(page, page.lines[0], 1), (Act.LINES_REORDERED, "", "")),
        (lambda: edits.delete_line(page, page.lines[0]), (Act.LINE_DELETED, "b", "")),
        (lambda: edits.choose_value(page, chosen), (Act.FIELD_TYPED, "M", "F")),
        (lambda: edits.turn_page(page, 2), (Act.PAGE_TURNED, "0°", "180°")),
        (lambda: replace(page, chosen_values=()), (Act.FIELD_REOPENED, "F", "M")),
    ):
        library.save({key: (page := edit())}, "Dara")
        assert told(library, 1)[known:] == [("Dara", *wanted)]
        known += 1


def test_a_change_takes_an_approval_away(library):
    key = add_stack(library, "12"), 0
    assert library.summary(1).stage is Stage.TO_CHECK
    give(library, Detail.STAGE, 1, Stage.APPROVED)
    assert library.summary(1).stage is Stage.APPROVED
    retype(library, key, "13")
    assert library.summary(1).stage is Stage.TO_CHECK
    retype(library, key, "13", accept=True)
    assert library.summary(1).stage is Stage.CHECKED


def test_an_arrangement_that_would_lose_or_double_a_page_is_refused(library):
    first, second = (row.id for row in library.page_rows(add_stack(library, "a", "b")))
    for pages in ([first], [first, second, second]):
        with pytest.raises(ValueError, match="once"):
            filing.arrange(library.database, {1: pages}, "")


def test_erasing_a_part_takes_its_history_and_the_file_goes_with_the_last_part(library):
    part = split_off_last(library, add_stack(library, "one", "two"), "secret name")
    retype(library, (part, 0), "secret text", accept=True)
    give(library, Detail.TAGS, part, "secret tag")
    assert library.erase([part]) == {library.copies(1)[0].sha256}
    assert not any(b"secret" in each.read_bytes() for each in library.folder.rglob("*") if each.is_file())
    assert library.erase([1]) == set() and not list(library.originals_folder.iterdir())
    assert library.database.execute("SELECT count(*) FROM history").fetchone() == (0,)


def test_a_backup_holds_the_order_the_filing_the_history_and_the_bin(library, tmp_path):
    part = split_off_last(library, add_stack(library, "one", "two", "three"))
    retype(library, (part, 0), "3", accept=True)
    for detail, value in ((Detail.CASE, "2024/7"), (Detail.TAGS, "a, b"), (Detail.STAGE, Stage.APPROVED)):
        give(library, detail, part, value)
    give(library, Detail.BIN, 1, "2027-01-01T00:00:00+00:00")
    saved = backup.back_up(library, tmp_path, tmp_path / "b.netra").path
    with closing(Library(tmp_path / "other")) as other:
        assert backup.restore(other, tmp_path, saved) == (1, 0, [])
        ours, theirs = ([each._replace(rank=0) for each in one.summaries(with_bin=True)] for one in (library, other))
        assert ours == theirs and other.page_rows(part)[0][1:] == library.page_rows(part)[0][1:]
        assert history.of_document(other.database, part) == history.of_document(library.database, part)


def test_a_backup_from_before_a_split_adds_nothing_but_takes_a_document_from_the_bin(library, tmp_path):
    stack, single = add_stack(library, "one", "two"), add_stack(library, "three")
    saved = backup.back_up(library, tmp_path, tmp_path / "b.netra").path
    split_off_last(library, stack)
    give(library, Detail.BIN, single, "2027-01-01T00:00:00+00:00")
    assert backup.restore(library, tmp_path, saved).added == 1
    assert [each.name for each in library.summaries()] == ["stack.pdf", "stack.pdf", "part"]


def test_twins_in_a_backup_keep_their_names_in_an_empty_library(library, tmp_path):
    key = add_stack(library, "one"), 0
    saved = backup.back_up(library, tmp_path, tmp_path / "b.netra").path
    retype(library, key, "two")
    backup.restore(library, tmp_path, saved)
    backup.back_up(library, tmp_path, saved)
    with closing(Library(tmp_path / "other")) as other:
        assert [backup.restore(other, tmp_path, saved).added for _ in range(2)] == [2, 0]
        assert [each.name for each in other.summaries()] == ["stack.pdf", "stack.pdf (backup)"]
