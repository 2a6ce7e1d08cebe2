from dataclasses import replace

import pytest

from netra_desktop.document.model import ChosenKind, Reading
from netra_desktop.fields.extract import find_records
from tests.making import line_at, page_of, stacked

KRAM = [
    "ព្រះរាជក្រម",
    "នស/ រកម/០៥១០/០០៦",
    "យើង",
    "- បានទ្រង់យល់ព្រះរាជក្រមលេខ នស/រកម/០១៩៦/០៦ ចុះថ្ងៃទី២៤ ខែមករា ឆ្នាំ១៩៩៦ ដែល",
    "ប្រកាសឱ្យប្រើច្បាប់ស្តីពីការបង្កើតក្រសួងសុខាភិបាល",
    "ប្រកាសឱ្យប្រើ",
    "ច្បាប់ស្តីពីការគ្រប់គ្រង",
    "ឱសថ ដែលរដ្ឋសភាបានអនុម័តកាលពីថ្ងៃទី០៥ ខែមេសា ឆ្នាំ២០១០",
]
SIGNED = "ធ្វើនៅរាជធានីភ្នំពេញ ថ្ងៃទី២៤ ខែឧសភា ឆ្នាំ២០១០"
LETTERHEAD = ["ព្រះរាជាណាចក្រកម្ពុជា", "ជាតិ សាសនា ព្រះមហាក្សត្រ", "ក្រសួងមហាផ្ទៃ", "លេខ: ៧១ ស.ជ.ណ"]


def gazette(*texts):
    head = line_at("ឆ្នាំទី ១០ លេខ ៤០", 80, 5), line_at("ថ្ងៃទី ៣១ ខែ ឧសភា ឆ្នាំ ២០១០", 350, 5), line_at("រាជកិច្ច", 800, 5)
    return page_of(*head, *stacked(*texts).lines)


def values(*pages):
    return [[field.value for field in record.fields.values()] for record in find_records(pages)]


def test_a_law_is_filed_by_its_own_number_subject_and_date_however_long_it_is():
    copy = "រាជធានីភ្នំពេញ ថ្ងៃទី២៦ ខែឧសភា ឆ្នាំ២០១០"
    pages = [gazette(*KRAM), *[gazette("មាត្រា ១")] * 12, gazette(SIGNED, "លេខ: ៣៧៧ ច.ល", copy)]
    assert values(*pages) == [["ព្រះរាជក្រម", "នស/រកម/0510/006", "2010-05-24", "ការគ្រប់គ្រងឱសថ", "ព្រះមហាក្សត្រ"]]


def test_a_law_never_takes_the_date_of_the_one_before_or_after():
    following = ["ព្រះរាជក្រឹត្យ", "នស/រកត/០៥១០/១៣៥", "យើង", SIGNED]
    found = values(gazette(SIGNED.replace("២៤", "០៣"), "នាយករដ្ឋមន្ត្រី", "ហត្ថលេខា", *KRAM), gazette("មាត្រា ២", *following))
    assert [each[1:3] for each in found] == [["នស/រកម/0510/006", None], ["នស/រកត/0510/135", "2010-05-24"]]


def test_a_date_that_its_number_contradicts_is_doubtful():
    [record] = find_records([stacked(*KRAM, SIGNED.replace("ឧសភា", "សីហា"))])
    date = record.fields["issue_date"]
    assert (date.value, [each.other for each in date.objections]) == ("2010-08-24", ["2010-05-24"])


@pytest.mark.parametrize("head", [["ព្រះរាជក្រម", "ជស/រកម/០៥១០/០៦"], ["ព្រះរាជក្រម ជស/រកម/០៥១០/០៦"]])
def test_a_law_may_be_signed_for_the_king(head):
    assert values(stacked(*head, *KRAM[2:], SIGNED))[0][:3] == ["ព្រះរាជក្រម", "ជស/រកម/0510/06", "2010-05-24"]


@pytest.mark.parametrize(("sureness", "expected"), [(60, "2010-05-24"), (100, "2016-05-24")])
def test_its_number_settles_a_year_only_where_the_reader_was_in_doubt(sureness, expected):
    *head, dateline = stacked(*KRAM, text := SIGNED.replace("២០១០", "២០១៦")).lines
    reading = Reading(text, bytes([100] * (len(text) - 1) + [sureness]))
    date = find_records([page_of(*head, replace(dateline, reading=reading))])[0].fields["issue_date"]
    assert (date.value, date.doubtful) == (expected, True)


def test_a_month_that_cannot_be_read_is_taken_from_the_second_choice():
    *head, dateline = stacked(*LETTERHEAD, text := SIGNED.replace("ឧសភា", "០ណ")).lines
    reading = Reading(text, doubtful=True, alternative=SIGNED)
    date = find_records([page_of(*head, replace(dateline, reading=reading))])[0].fields["issue_date"]
    assert (date.value, date.doubtful) == ("2010-05-24", True)


def test_initials_after_a_date_do_not_spoil_its_year():
    assert values(stacked(*LETTERHEAD, SIGNED.replace("ឧសភា", "ឧកភា") + " ២"))[0][2] == "2010-05-24"


def test_a_gazette_gives_a_sub_decree_its_number_in_its_title():
    before = ["ក្រសួងសេដ្ឋកិច្ច និងហិរញ្ញវត្ថុ"]
    page = gazette(*before, "អនុក្រឹត្យលេខ ១០៣ អនក្រ.បក", "ស្តីពីអត្រានុកូលដ្ឋាន", "រាជរដ្ឋាភិបាល", "- បានឃើញ", SIGNED)
    assert values(page) == [["អនុក្រឹត្យ", "103 អនក្រ.បក", "2010-05-24", "អត្រានុកូលដ្ឋាន", "រាជរដ្ឋាភិបាល"]]


def test_a_letter_needs_no_title_that_we_know():
    assert values(stacked(*LETTERHEAD, "សារលិខិតជូនពរ", SIGNED)) == [["លិខិត", "71 ស.ជ.ណ", "2010-05-24", None, "ក្រសួងមហាផ្ទៃ"]]


@pytest.mark.parametrize(
    ("head", "instrument"),
    [(["សេចក្តីជូនដំណឹង", "ស្តីពី", "ការឈប់សម្រាក", "យោង៖ អនុក្រឹត្យ"], "សេចក្តីជូនដំណឹង"), (["កម្មវត្ថុ៖ ការឈប់សម្រាក។", "សេចក្តី"], "លិខិត")],
)
def test_a_letter_is_filed_by_its_letterhead(head, instrument):
    page = stacked(*LETTERHEAD, "ថ្ងៃចន្ទ ១កើត ខែចេត្រ ឆ្នាំខាល ព.ស.២៥៥៣", "រាជធានីភ្នំពេញ ថ្ងៃទី០៥ ខែមីនា ឆ្នាំ២០១០", *head)
    assert values(page) == [[instrument, "71 ស.ជ.ណ", "2010-03-05", "ការឈប់សម្រាក", "ក្រសួងមហាផ្ទៃ"]]


@pytest.mark.parametrize(
    "page",
    [
        gazette("ការរៀបចំត្រូវកំណត់ដោយ", "អនុក្រឹត្យ ។", "ប្រកាស", "មាត្រា ៥", SIGNED),
        gazette("សញ្ញាបត្រ", "លេខ ២៤", "នៅ ក្រសួងសុខាភិបាល", SIGNED),
        stacked(*LETTERHEAD[:2], "កិច្ចសន្យាលក់ទិញដី", "លេខ: ១២", SIGNED),
        replace(stacked(*KRAM, SIGNED), chosen_kinds=(ChosenKind(None, ""),)),
    ],
)
def test_other_pages_give_no_record(page):
    assert values(page) == []
