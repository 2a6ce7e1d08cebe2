from dataclasses import replace

import cv2
import numpy as np
import pytest

from netra_desktop.document.geometry import Box, encloses
from netra_desktop.document.model import TickBox
from netra_desktop.document.sheet import Sheet
from netra_desktop.fields.extract import try_kind
from netra_desktop.fields.kinds import ValueType
from netra_desktop.fields.labels import PlacedLine, Segment
from netra_desktop.fields.new_kind import DrawnField, Example
from netra_desktop.fields.values import plain_amount
from netra_desktop.pipeline.tick_boxes import find_tick_boxes
from netra_desktop.pipeline.upright import Found
from tests.fields.certificates import WRITTEN, certificate
from tests.making import letter, stacked


def loan(lender, borrower, amount, wrap=0):
    text = (
        f"{lender} ភេទស្រី កាន់អត្តសញ្ញាណប័ណ្ណលេខ 110203040 នៅ ភូមិល្បើក ជាម្ចាស់ប្រាក់។|"
        f"{borrower} ភេទប្រុស កាន់អត្តសញ្ញាណប័ណ្ណលេខ 520304051 នៅ ភូមិតាប៉ាង ជាអ្នកខ្ចី។|"
        f"អ្នកខ្ចីបានទទួលប្រាក់ចំនួន {amount} រៀល ហើយត្រូវបង់ការប្រាក់ 50,000 រៀល ក្នុងមួយខែ។"
    )
    return stacked("កិច្ចសន្យាខ្ចីប្រាក់", *text.replace(" ", "|", wrap).split("|"))


def drawn_round(page, text):
    line = next(each for each in page.lines if text in each.text)
    start = line.text.index(text)
    return Segment(PlacedLine(line, Box.around(line.quad)), start, start + len(text)).box.quad


def test_values_in_running_text_are_found_by_the_words_round_them():
    page = loan("លោកស្រី ចាន់ បុប្ផា", "លោក សុខ ដារា", "25,000,000")
    example, places = Example(page), {"lender": "ចាន់ បុប្ផា", "borrower": "សុខ ដារា", "sum": "25,000,000"}
    fields = [example.guess(drawn_round(page, text))._replace(name=name) for name, text in places.items()]
    kind = example.define("Loan", "កិច្ចសន្យាខ្ចីប្រាក់", fields)
    others = loan("លោក ហេង វិចិត្រ", "អ្នកស្រី លឹម មាលា", "៤ ០០០ ០០០", wrap=4), loan("លោកស្រី ជាកុភា", "លោក ឡុង ធារី", "4,00,000")
    read = [[(each.value, each.doubtful) for each in record.fields.values()] for record in try_kind(kind, page, others)]
    assert read == [
        [("ចាន់ បុប្ផា", False), ("សុខ ដារា", False), ("25000000", False)],
        [("ហេង វិចិត្រ", False), ("លឹម មាលា", False), ("4000000", False)],
        [("ជាកុភា", True), ("ឡុង ធារី", False), ("4,00,000", True)],
    ]
    assert not any(personal in repr(kind) for personal in ("បុប្ផា", "ដារា", "110203040", "ល្បើក"))


def test_a_kind_drawn_on_a_blank_form_reads_another_printing():
    blank, middles = certificate(**dict.fromkeys(WRITTEN, ""))
    fields = [
        DrawnField(key, ValueType.TEXT, (Box(x - 60, y - 12, x + 60, y + 12).quad,))
        for key, (x, y) in middles.items()
        if key in ("number", "nationality", "mother_nationality")
    ]
    filled, middles = certificate([50, 38] * 6 + [50], 370)
    _, record = try_kind(Example(blank).define("Mine", "", fields), blank, [filled])
    assert {key: each.value for key, each in record.fields.items()} == {
        each.name: WRITTEN[each.name] for each in fields
    }
    assert all(encloses(each.quad, middles[key]) for key, each in record.fields.items())


def test_tick_boxes_are_found_and_letters_are_not():
    image = letter(["ធម្មតា ០០ បបប ODD 000", "ព្រះរាជាណាចក្រកម្ពុជា"]).image.copy()
    for left in (100, 300, 500):
        cv2.rectangle(image, (left, 300), (left + 30, 330), 0, 2)
    cv2.polylines(image, [np.array([(305, 312), (314, 326), (345, 285)])], False, 60, 3)
    cv2.polylines(image, [np.array([(503, 303), (527, 327)]), np.array([(527, 303), (503, 327)])], False, 60, 2)
    grey = image if image.ndim == 2 else image[..., 0]
    found = Found(Sheet(Box(0, 0, 900, 500).quad), [], 20, np.zeros((0, 2, 2)), [], [])
    boxes = sorted(find_tick_boxes(grey, found))
    assert [(round(each.quad[0][0], -1), each.ink >= 12) for each in boxes] == [(100, False), (300, True), (500, True)]


def test_a_tick_is_yes_or_no_and_a_faint_mark_is_doubtful():
    places = [Box(300, top, 330, top + 30) for top in (120, 175)]

    def form(*inks):
        page = stacked("Application form", "Married couple", "Owns a house")
        return replace(page, tick_boxes=tuple(TickBox(box.quad, ink) for box, ink in zip(places, inks, strict=True)))

    example = Example(form(0, 0))
    kind = example.define("Application", "", [example.guess(box.quad) for box in places])
    records = try_kind(kind, form(0, 0), [form(30, 0), form(3, 95)])
    assert [[(each.value, each.doubtful) for each in record.fields.values()] for record in records] == [
        [("no", False), ("no", False)],
        [("yes", False), ("no", False)],
        [("no", True), ("yes", True)],
    ]


@pytest.mark.parametrize(
    ("written", "amount"),
    [
        ("25,000,000", "25000000"),
        ("២៥.០០០", "25000"),
        ("1.200,50", "1200.50"),
        ("200.00", "200.00"),
        ("1,000,00", None),
    ],
)
def test_an_amount_keeps_every_digit(written, amount):
    assert plain_amount(written) == amount
