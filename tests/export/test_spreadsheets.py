import csv
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

import openpyxl
import pytest
from lxml import html

from netra_desktop.cli.exporting import clerks_wording
from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Check, Document, Field, Objection
from netra_desktop.export.clipboard import for_clipboard
from netra_desktop.export.entries import Entry, table_of
from netra_desktop.export.formats import export
from netra_desktop.export.growing_register import add_to_register
from netra_desktop.export.numbers import Figures
from netra_desktop.export.receipts import Receipts
from netra_desktop.export.register import read_register, write_register
from netra_desktop.intake.source import DAMAGED_PAGE
from netra_desktop.structure.rows import tables_of
from tests.laws import table_page
from tests.making import stacked

ROWS = [["ខេត្ត", "ចំនួន", None], [None, "=1+1", "007"], ["កែប\nកំពត", "48 300", ""], ["<b>", "-12,5", "១២"]]
PAGE = table_page(ROWS, [(0, 0, 2, 1), (0, 1, 1, 2)], doubtful=["48 300"])


def workbook(folder, *pages):
    export(Document("a", (), pages), "xlsx", folder / "a.xlsx")
    return openpyxl.load_workbook(folder / "a.xlsx")


def test_a_table_comes_back_cell_for_cell_with_its_doubts_marked(tmp_path):
    book = workbook(tmp_path, stacked("a"), replace(PAGE, unread=(Box(620, 420, 700, 470).quad,)), DAMAGED_PAGE)
    sheet = book["Page 2"]
    assert list(map(list, sheet.values)) == [*ROWS[:2], ["កែប\nកំពត", 48300, None], ["<b>", -12.5, 12]]
    assert sorted(map(str, sheet.merged_cells.ranges)) == ["A1:A2", "B1:C1"] and sheet["B2"].data_type == "s"
    assert [cell.coordinate for row in sheet for cell in row if cell.fill.fill_type] == ["B3", "C3"]
    assert "not read" in sheet["C3"].comment.text and "damaged" in book["Page 3"]["A1"].value


def test_a_document_with_no_table_says_so(tmp_path):
    assert "no table" in workbook(tmp_path, stacked("a")).active["A1"].value


@pytest.mark.parametrize(
    ("text", "others", "value", "shown"),
    [
        ("0", [], "0", "0"),
        ("1 250 000", [], "1250000", '#" "###" "##0'),
        ("១២,៥០%", [], "0.125", "[$-12000453]#0.00%"),
        ("(-)35", [], "-35", '#0;"(-)"#0'),
        ("-៣", [], "-3", '[$-12000453]0;[$-12000453]"-"0'),
        ("+7", [], "7", '"+"0;-0'),
        ("1.250", ["3.400.000"], "1250", '#"."##0'),
        ("1.250", ["2,5"], "1250", '#"."##0'),
        ("1,250.75", [], "1250.75", '#","##0.00'),
    ],
)
def test_a_figure_is_a_number_that_shows_as_it_was_printed(text, others, value, shown):
    assert Figures([text, *others]).number(text) == (Decimal(value), shown)


@pytest.mark.parametrize(
    "text",
    ["012", "012 345 678", "1.250", "1,250", "1.2.3", "12 34", "1២", "-", "-0", "1e5", "9" * 16, "1\n2", "١٢", "3."],
)
def test_a_figure_stays_text_where_a_number_would_lose_or_guess_anything(text):
    assert Figures([text]).number(text) is None


def test_a_copied_table_keeps_its_shape_and_its_text_stays_text():
    text, markup = for_clipboard(PAGE, tables_of(PAGE))
    assert text.splitlines() == ["ខេត្ត\tចំនួន\t", "\t'=1+1\t007", "កែប កំពត\t48 300\t", "<b>\t-12,5\t១២"]
    rows = html.fromstring(markup).findall(".//tr")
    assert [len(row) for row in rows] == [2, 2, 3, 3] and rows[0][1].get("colspan") == "2" and rows[3][0].text == "<b>"
    assert "@" in rows[1][1].get("style") and rows[2][1].get("sdval") == "48300"


def passport(name="=1+1", check=None):
    fields = {
        "number": Field("001234567", check=check and Check("Dara", "2026-01-05T02:00:00+00:00")),
        "birth_date": Field("1990-02-14", check=check),
        "issue_date": Field("2021-0?-14", objections=(Objection("x"),), check=check),
        "expiry_date": Field("1899-12-31", check=check),
    }
    return Entry(name, "passport", fields)


def test_the_register_has_real_dates_and_who_checked_and_runs_nothing(tmp_path):
    check = Check("Sok", "2026-01-06T03:30:00+00:00")
    for name in ("r.xlsx", "r.csv"):
        write_register([passport(), passport(check=check)], tmp_path / name)
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    headings, first, second = book.active.values
    assert headings[2:4] == ("Number", "Date of birth") and book.active["A2"].data_type == "s"
    assert first[:7] == ("=1+1", "Passport", "001234567", datetime(1990, 2, 14), "2021-0?-14", "1899-12-31", "No")
    by_key = dict(zip(next(book["Keys"].values), second, strict=True))
    assert (by_key["checked"], by_key["checked_by"], first[-2]) == ("Yes", "Dara, Sok", "Date of issue")
    assert by_key["checked_on"] == datetime.fromisoformat(check.local_time)
    assert (tmp_path / "r.csv").read_bytes().startswith(b"\xef\xbb\xbfdocument,kind,number,birth_date")
    row = list(csv.reader((tmp_path / "r.csv").read_text("utf-8").splitlines()))[1]
    assert row[:4] == ["'=1+1", "passport", '="001234567"', "1990-02-14"]


def test_a_released_workbook_grows_in_the_clerks_language_and_loses_nothing(tmp_path, home):
    old, target = openpyxl.Workbook(), tmp_path / "r.xlsx"
    for row in table_of([passport("a")]):
        old.active.append(row)
    old.save(target)
    Receipts(tmp_path).add(target.name, ["a"], target)
    home.mkdir(exist_ok=True)
    (home / "settings.ini").write_bytes(b"[General]\r\nlanguage=km\r\n")
    for name in "bc":
        assert add_to_register({name: [passport(name)]}, target, clerks_wording()) == target
    headings, *rows = openpyxl.load_workbook(target).active.values
    assert headings[:2] == ("លិខិត", "ប្រភេទ") and [row[0] for row in rows] == ["a", "b", "c"]
    assert len({row[1:] for row in rows}) == 1 and rows[0][1] == "លិខិតឆ្លងដែន" and rows[0][-1] == "មែន"


@pytest.mark.parametrize("name", ["r.csv", "r.xlsx"])
def test_a_field_named_like_a_column_keeps_its_own_through_the_next_batch(tmp_path, name):
    for source in "ab":
        add_to_register({source: [Entry(source, "receipt", {"kind": Field("land sale")})]}, tmp_path / name)
    assert [row[:4] for row in read_register(tmp_path / name, str)][0::2] == [
        ["document", "kind", "kind_field", "checked"],
        ["b", "receipt", "land sale", "no" if name == "r.csv" else "No"],
    ]
