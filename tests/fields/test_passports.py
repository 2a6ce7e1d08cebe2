"""A passport's machine-readable zone, on the specimen of ICAO 9303."""

import pytest

from netra_desktop.document.model import Document
from netra_desktop.fields.extract import with_fields
from tests.making import stacked

NAME_LINE = "P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<<<<<<<<<"
NUMBER_LINE = "L898902C36UTO7408122F1204159ZE184226B<<<<<10"
PRINTED = "Passport", "Surname: ERIKSSON", "Given names: ANNA MARIA", "Sex: F", "Date of birth: 12 AUG 1974"


def fields_of(*texts):
    document = with_fields(Document("a", (), (stacked(*texts),)))
    assert document.kind == "passport"
    return document.fields


def test_the_zone_confirms_what_is_printed_and_gives_the_rest_for_checking():
    fields = fields_of(*PRINTED, NAME_LINE, NUMBER_LINE)
    found = {key: (field.value, field.confirmed_by, field.doubtful) for key, field in fields.items() if field.value}
    assert found == {
        "name_latin": ("ERIKSSON ANNA MARIA", "mrz", False),
        "sex": ("F", "mrz", False),
        "birth_date": ("1974-08-12", "mrz", False),
        "number": ("L898902C3", "", True),
        "expiry_date": ("2012-04-15", "", True),
    }


@pytest.mark.parametrize(("at", "key"), [(3, "number"), (15, "birth_date"), (24, "expiry_date"), (32, "number")])
def test_one_misread_digit_in_the_zone_fails_a_check_digit(at, key):
    misread = f"{NUMBER_LINE[:at]}{(int(NUMBER_LINE[at]) + 1) % 10}{NUMBER_LINE[at + 1 :]}"
    field = fields_of(*PRINTED, NAME_LINE, misread)[key]
    assert field.doubtful and any("check digit" in each.wording for each in field.objections)
