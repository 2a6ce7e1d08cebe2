import csv
import json
import random
from dataclasses import replace
from itertools import permutations

import jsonschema
import pytest

from netra_desktop.document import edits
from netra_desktop.document.geometry import Box, turned
from netra_desktop.document.model import Check, ChosenKind, ChosenValue, Document, Region, RegionKind, Style
from netra_desktop.document.rereading import take_new_reading
from netra_desktop.document.sheet import Sheet
from netra_desktop.export.entries import entries_of
from netra_desktop.export.formats import export
from netra_desktop.export.register import write_register
from netra_desktop.fields.extract import affected_pages, find_records, with_fields
from netra_desktop.folders import bundled
from tests.fields.people import BOPHA, DARA, PEOPLE, back, diploma, front, plain_back
from tests.making import line_at, page_of, stacked

CHECK = Check("clerk", "2027-01-01T00:00:00+00:00")


def rows(pages, *keys):
    return [tuple(record.fields[key].value for key in keys) for record in find_records(pages)]


def pages_of(*sides):
    return [stacked(*side) for side in sides]


def test_each_person_in_a_stack_has_a_record_and_lends_no_value():
    pages = pages_of(*(side for person in PEOPLE for side in (diploma(person)[: None if person != DARA else -1], [])))
    assert rows(pages, "name_latin", "birth_date", "issue_date") == [
        (each.latin, each.born, None if each == DARA else each.issued) for each in PEOPLE
    ]


def test_a_copy_whose_heading_was_misread_is_still_a_person():
    assert rows(pages_of(diploma(DARA), diploma(BOPHA)[1:]), "name_latin") == [(DARA.latin,), (BOPHA.latin,)]


def test_a_barely_read_paper_of_another_person_fills_no_gap():
    other = [diploma(BOPHA)[2], diploma(BOPHA)[-1]]
    assert rows(pages_of(diploma(DARA)[:-1], other), "name_km", "issue_date") == [(DARA.name, None)]


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_fronts_and_backs_find_each_other_in_any_order(order):
    sides = [front(DARA), back(DARA), front(BOPHA), back(BOPHA)]
    records = find_records(pages_of(*(sides[at] for at in order)))
    found = {tuple(each.fields[key].value for key in ("name_km", "address")) for each in records}
    assert len(records) == 2 and found == {(each.name, each.address) for each in (DARA, BOPHA)}
    assert all(each.fields["number"].confirmed_by == "mrz" and not each.fields["address"].doubtful for each in records)


def test_a_misread_digit_parts_no_card_and_is_flagged():
    [record] = find_records(pages_of(front(DARA._replace(number="999999999")), back(DARA)))
    assert record.fields["number"].doubtful and record.fields["address"].value == DARA.address


@pytest.mark.parametrize("step", [1, -1])
def test_a_back_that_names_nobody_goes_with_the_only_front(step):
    [record] = find_records(pages_of(front(DARA), plain_back(DARA))[::step])
    assert (record.fields["address"].value, record.fields["address"].doubtful) == (DARA.address, False)


def test_among_several_people_such_a_back_is_flagged():
    records = find_records(pages_of(front(DARA), plain_back(DARA), front(BOPHA), plain_back(BOPHA)))
    found = [(each.fields["address"].value, each.fields["address"].doubtful) for each in records]
    assert found == [(DARA.address, True), (BOPHA.address, True)]


def sheet_of(*cards, marked=True):
    """Each card is its lines and its quarter turns. The page's order runs down the sheet, whatever their direction."""
    lines, regions = [], []
    for at, (texts, quarters) in enumerate(cards):
        left, top = 600 * (at % 2), 700 * (at // 2)
        card = Sheet(turned(Box(left + 10, top + 10, left + 590, top + 590).quad, quarters))
        own = (line_at(text, 10, 20 + 55 * row) for row, text in enumerate(texts))
        lines += [replace(line, quad=card.source(line.quad)) for line in own]
        regions.append(Region(RegionKind.CARD, card.corners))
    lines.sort(key=lambda line: Box.around(line.quad).top)
    return replace(page_of(*lines), regions=tuple(regions) * marked)


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize("quarters", range(4))
def test_each_card_on_a_sheet_is_a_record_whichever_way_it_lies(quarters, marked):
    page = sheet_of(*((front(each) + back(each), quarters * (each == BOPHA)) for each in PEOPLE[:3]), marked=marked)
    assert sorted(rows([page], "number", "name_km", "birth_date", "address")) == sorted(
        (each.number, each.name, each.born, each.address) for each in PEOPLE[:3]
    )
    doubtful = {record.fields["address"].doubtful for record in find_records([page])}
    assert doubtful == {False} if marked else True in doubtful


@pytest.mark.parametrize("first", [diploma(DARA), front(DARA) + back(DARA)])
def test_two_papers_on_one_page_are_parted_and_flagged(first):
    records = find_records([sheet_of((first, 0), (diploma(BOPHA), 0), marked=False)])
    found = [(each.fields["name_km"].value, each.fields["name_km"].doubtful) for each in records]
    assert found == [(DARA.name, True), (BOPHA.name, True)]


def test_a_diploma_in_two_languages_is_one_record():
    english = ["Diploma", "No 7", "Name SOK DARA", "Date of birth 05.01.1990", "Sex F"]
    assert rows([sheet_of((diploma(DARA), 0), (english, 0), marked=False)], "name_km") == [(DARA.name,)]


def test_a_sheet_of_fronts_meets_its_sheet_of_backs_only_on_evidence():
    fronts = sheet_of((front(DARA), 0), (front(BOPHA), 2))
    assert rows([fronts, sheet_of((back(BOPHA), 1), (back(DARA), 0))], "address") == [(DARA.address,), (BOPHA.address,)]
    assert rows([fronts, sheet_of((plain_back(DARA), 0), (plain_back(BOPHA), 0))], "address") == [(None,), (None,)]
    assert rows([sheet_of((front(DARA), 0), (back(DARA), 2))], "name_km", "address") == [(DARA.name, DARA.address)]


def test_finding_records_round_a_change_gives_what_finding_them_all_does():
    makers = [lambda _: [], lambda _: [], diploma, lambda person: diploma(person)[1:], front, back, plain_back]
    for rng in map(random.Random, range(4)):
        pages = pages_of(*(rng.choice(makers)(rng.choice(PEOPLE)) for _ in range(22)))
        kept, at = find_records(pages), rng.randrange(8, 14)
        pages[at] = stacked(*rng.choice(makers)(rng.choice(PEOPLE)))
        affected, needed = affected_pages(range(at, at + 1), len(pages))
        found = find_records(pages[needed.start : needed.stop], needed.start, len(pages))
        records = [each for each in kept if each.page not in affected] + [
            each for each in found if each.page in affected
        ]
        assert sorted(records, key=lambda each: each.page) == find_records(pages)


def choose(page, key, value, *, check=CHECK, index=0):
    record = find_records([page])[index]
    field = record.fields[key]
    chosen = ChosenValue(field.anchor.point, record.kind, key, value, field.printed, check, value != field.value)
    return edits.choose_value(page, chosen)


def field_of(page, key):
    return find_records([page])[0].fields[key]


def retyped(page, index, text):
    return edits.put_line(page, edits.confirmed(edits.with_text(page.lines[index], text), CHECK))


def test_a_choice_stays_with_its_own_card():
    page = choose(sheet_of((front(DARA), 0), (front(BOPHA), 2)), "address", "Paris", index=1)
    assert rows([page], "address") == [(None,), ("Paris",)]
    dara = find_records([page])[0].sides[0].anchor.point
    assert rows([edits.choose_kind(page, ChosenKind(dara, ""))], "name_km") == [(BOPHA.name,)]


@pytest.mark.parametrize("how", ["split", "typed", "deleted"])
def test_a_confirmed_field_follows_a_persons_change_to_its_line(how):
    page = stacked(*diploma(DARA))
    if how == "typed":
        page = choose(replace(page, lines=page.lines[:1] + page.lines[2:]), "number", None)
        page = edits.add_line(page, edits.confirmed(edits.with_text(line_at("", 80, 115, 99), "លេខ 77"), CHECK))
    else:
        page = choose(page, "number", DARA.number)
        line = page.lines[1]
        page = retyped(edits.split_line(page, line, 4), 2, "77") if how == "split" else edits.delete_line(page, line)
    number = field_of(page, "number")
    assert (number.value, number.check, number.doubtful) == (None if how == "deleted" else "77", None, True)


def test_a_typed_value_stays_but_is_doubted_when_its_line_is_changed_to_another():
    page = choose(stacked(*diploma(DARA)), "number", "55")
    number = field_of(retyped(page, 1, "លេខ 77"), "number")
    assert (number.value, number.doubtful) == ("55", True) and field_of(retyped(page, 1, "លេខ 55"), "number").check


def test_a_new_reading_overrules_no_choice_even_if_it_loses_the_heading():
    page = choose(stacked(*diploma(DARA)), "number", DARA.number)
    number = field_of(take_new_reading(page, stacked("?", *diploma(DARA._replace(number="1"))[1:])), "number")
    assert (number.value, number.check) == (DARA.number, CHECK)


@pytest.mark.parametrize(
    ("key", "value", "possible"),
    [
        *(
            ("birth_date", each, False)
            for each in ("31/02/2020", "2020-02-31", "2020-0", "20200101", "111/1/2000", "x")
        ),
        ("birth_date", "1950", True),
        ("birth_date", "15/03/1983", True),
        ("sex", "X", False),
        ("sex", "F", True),
    ],
)
def test_an_impossible_value_is_kept_but_never_counts_as_checked(key, value, possible):
    field = field_of(choose(stacked(*diploma(DARA)), key, value), key)
    assert (field.value, bool(field.check), field.doubtful) == (value, possible, not possible)


def test_half_typed_and_struck_out_values_are_doubtful():
    page = stacked(*diploma(DARA))
    assert not field_of(page, "number").doubtful
    for changed in (
        choose(page, "number", "12", check=None),
        edits.put_line(page, edits.half_typed(page.lines[1], "លេខ 12")),
        edits.put_line(page, replace(page.lines[1], style=Style(struck_out=True))),
    ):
        assert field_of(changed, "number").doubtful


def test_the_json_and_the_register_give_every_person(tmp_path):
    sheet = sheet_of((front(DARA), 0), (front(BOPHA), 2))
    sheet = edits.put_line(sheet, replace(sheet.lines[0], style=Style(20, bold=True), block=1))
    document = with_fields(Document("a", (), (sheet, stacked(*diploma(DARA)))))
    export(document, "json", tmp_path / "a.json")
    written = json.loads((tmp_path / "a.json").read_text("utf-8"))
    jsonschema.validate(written, json.loads(bundled("resources", "schema", "document.schema.json").read_text("utf-8")))
    assert [each["fields"]["name_km"]["value"] for each in written["records"]] == [DARA.name, BOPHA.name, DARA.name]
    assert (written["schema"], written["kind"], written["fields"]) == (
        1,
        "national_id",
        written["records"][0]["fields"],
    )
    assert min(x for x, _ in written["records"][1]["fields"]["number"]["quad"]) > 600
    page = written["pages"][0]
    assert (page["regions"][1]["kind"], page["lines"][0]["style"]["bold"], page["lines"][0]["block"]) == (
        "card",
        True,
        1,
    )
    write_register(entries_of(document), tmp_path / "r.csv")
    table = csv.DictReader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines())
    assert [(row["name_latin"], row["first_page"]) for row in table] == [
        (DARA.latin, "1"),
        (BOPHA.latin, "1"),
        (DARA.latin, "2"),
    ]
