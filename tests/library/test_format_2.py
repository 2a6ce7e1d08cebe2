"""What format 2 adds, and how the work in format 1 reaches it."""

import hashlib
import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import asdict, replace

import pytest

from netra_desktop.document import edits
from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Check, ChosenKind, ChosenValue, Region, RegionKind, Style
from netra_desktop.fields.extract import find_records, with_fields
from netra_desktop.library import backup
from netra_desktop.library.letters import index_page
from netra_desktop.library.repair import repair
from netra_desktop.library.schema import MIGRATIONS
from netra_desktop.library.store import DATABASE, Library
from netra_desktop.library.stored import encode_page
from tests.fields.people import BOPHA, DARA, back, diploma, front
from tests.library.test_library import add
from tests.making import stacked

CHECK = Check("clerk", "2027-01-01T00:00:00+00:00")
ORIGINAL = b"scan"
SHA256 = hashlib.sha256(ORIGINAL).hexdigest()


def old_field(value, page=0, *, typed=False, check=CHECK):
    own = {"value": value, "printed": value or "", "lines": [[page, "0"]], "check": check and asdict(check)}
    return own | {"objections": [], "confirmed_by": "", "typed": typed}


def old_page(page):
    stored = json.loads(encode_page(page))
    for key in ("regions", "dismissed", "chosen_kinds", "chosen_values"):
        del stored[key]
    for line in stored["lines"]:
        del line["style"], line["block"], line["half_typed"]
    return json.dumps(stored)


def write_format_1(folder, pages, kind, chosen, chosen_kind):
    (folder / "originals").mkdir(parents=True)
    (folder / "originals" / SHA256).write_bytes(ORIGINAL)
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.executescript(f"{MIGRATIONS[0]}; PRAGMA user_version = 1")
        values = len(pages), kind, chosen_kind, json.dumps(chosen), json.dumps(chosen)
        database.execute("INSERT INTO documents VALUES (1, 'a', '', 'read', NULL, ?, 0, 0, ?, ?, ?, ?, NULL)", values)
        database.execute("INSERT INTO originals VALUES (1, 0, ?, 'a', ?)", (SHA256, len(ORIGINAL)))
        for number, page in enumerate(pages):
            counts = len(page.lines), sum(line.person_text is not None for line in page.lines)
            database.execute("INSERT INTO pages VALUES (?, 1, ?, ?, 0, 0, ?, 0)", (number + 1, number, *counts))
            database.execute("INSERT INTO page_records VALUES (?, ?)", (number + 1, old_page(page)))
            database.execute("INSERT INTO page_letters VALUES (?, ?, ?)", (number + 1, *index_page(page)))


def pack(folder):
    with zipfile.ZipFile(target := folder.with_suffix(".netra"), "w") as archive:
        for name in (DATABASE, f"originals/{SHA256}"):
            archive.write(folder / name, name)
    return target


@pytest.fixture(params=["opened", "restored"])
def upgraded(request, tmp_path):
    def upgrade(pages, kind, chosen, chosen_kind=None):
        write_format_1(old := tmp_path / "old", pages, kind, chosen, chosen_kind)
        if request.param == "opened":
            return Library(old)
        backup.restore(library := Library(tmp_path / "new"), tmp_path, pack(old))
        return library

    return upgrade


def test_a_cards_values_and_checks_are_kept(upgraded):
    chosen = {
        "name_km": old_field(DARA.name, 1),
        "address": old_field("Paris", typed=True),
        "birth_place": old_field(None),
        "number": old_field("11", 1, typed=True, check=None),
    }
    library = upgraded([stacked(*back(DARA)), stacked(*front(DARA))], "national_id", chosen)
    [record] = with_fields(library.document(1)).records
    assert {key: (record.fields[key].value, record.fields[key].check) for key in chosen} == {
        key: (each["value"], each["check"] and CHECK) for key, each in chosen.items()
    }
    assert record.fields["number"].doubtful and library.with_stale_records() == [1]


def test_a_row_that_mixed_two_people_is_parted_and_what_crossed_is_unchecked(upgraded):
    chosen = {
        "name_km": old_field(DARA.name),
        "issue_date": old_field(BOPHA.issued, 1),
        "birth_place": old_field("Paris", 1, typed=True),
    }
    library = upgraded([stacked(*diploma(each)) for each in (DARA, BOPHA)], "diploma", chosen, "diploma")
    first, second = with_fields(library.document(1)).records
    found = [(first.fields[key].value, first.fields[key].doubtful) for key in chosen]
    assert found == [(DARA.name, False), (DARA.issued, True), ("Paris", True)] and first.fields["name_km"].check
    assert second.fields["issue_date"].value == BOPHA.issued and not any(each.check for each in second.fields.values())


def test_a_plain_document_stays_plain_and_an_unaccepted_edit_becomes_a_stop(upgraded):
    page = stacked(*diploma(DARA))
    page = edits.put_line(page, edits.with_text(page.lines[1], "half"))
    library = upgraded([page, stacked(*diploma(BOPHA))], None, {}, "")
    document = with_fields(library.document(1))
    assert not document.records and [line.text for line in document.pages[0].lines if line.doubtful] == ["half"]
    assert (library.summary(1).doubtful, library.summary(1).trainable) == (1, 0)


def test_pages_and_records_come_back_whole(tmp_path):
    page, quad = stacked(*diploma(DARA)), Box(1, 2, 30, 40).quad
    page = replace(
        edits.put_line(page, replace(edits.half_typed(page.lines[1], "1"), style=Style(20.5, moul=True), block=0)),
        regions=(Region(RegionKind.SEAL, quad),),
        dismissed=(quad,),
        chosen_kinds=(ChosenKind(None, "diploma"),),
        chosen_values=(ChosenValue((90.5, 70), "diploma", "sex", "M", "ស្រី", CHECK, True),),
    )
    library, records = Library(tmp_path), find_records([page])
    document = add(library, b"1", page)
    library.set_records(document, range(1), records, range(1))
    assert (library.page(document, 0), library.records(document), library.with_stale_records()) == (page, records, [])


def test_a_damaged_page_does_not_stop_the_upgrade(tmp_path):
    pages = [stacked(*diploma(each)) for each in (DARA, BOPHA)]
    write_format_1(tmp_path, pages, "diploma", {"sex": old_field("M", typed=True)}, "")
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database, database:
        database.executescript("UPDATE page_records SET record = '{' WHERE page = 1; UPDATE documents SET fields = '['")
    assert Library(tmp_path).page(1, 1).lines == pages[1].lines


@pytest.mark.parametrize("how", ["repaired", "restored"])
def test_a_bad_block_in_format_1_costs_only_its_own_pages(tmp_path, how):
    pages = [stacked(f"page {number} " * 30) for number in range(40)]
    write_format_1(old := tmp_path / "old", pages, "diploma", {"sex": old_field("M", typed=True)}, None)
    data = bytearray((old / DATABASE).read_bytes())
    block = data.index(b"page 20 ") // 4096 * 4096
    data[block : block + 4096] = bytes(4096)
    (old / DATABASE).write_bytes(data)
    if how == "repaired":
        faults, library = repair(old, tmp_path).faults, Library(old)
    else:
        faults = backup.restore(library := Library(tmp_path / "new"), tmp_path, pack(old)).faults
    kept = [page for number in range(40) if (page := library.page(1, number))]
    assert len(faults) == 1 and 36 <= len(kept) < 40 and kept[0].chosen_values[0].value == "M"
