import json

import pytest

from netra_desktop.document.model import Document
from netra_desktop.fields.extract import with_fields
from netra_desktop.folders import user_folder
from tests.making import stacked


def field(value_type, printed):
    rule = {"type": value_type, "ways": [{"labels": ["Value"]}]}
    kind = {"title": "Receipt", "headings": ["Receipt"], "fields": {"value": rule}}
    (user_folder("kinds") / "receipt.json").write_text(json.dumps(kind))
    return with_fields(Document("a", (), (stacked("Receipt", f"Value: {printed}"),))).fields["value"]


@pytest.mark.parametrize(
    ("value_type", "printed"),
    [
        *(("amount", each) for each in ("២៥ លានរៀល", "1.5 million", "១០ ម៉ឺនរៀល", "25,000,O00")),
        *(("number", each) for each in ("010 203 040", "12345A", "12.345", "0102ុ3040")),
        *(("khmer_name", each) for each in ("សុខ-ដារា", "សុខ.ដារា", "សុខ ដាO រា")),
    ],
)
def test_a_value_that_goes_on_past_what_fits_its_type_is_doubtful(value_type, printed):
    assert field(value_type, printed).doubtful


@pytest.mark.parametrize(
    ("value_type", "printed", "value"),
    [
        ("amount", "25,000,000 រៀល (ម្ភៃប្រាំលានរៀល)", "25000000"),
        ("number", "០១២ សជណ", "012"),
        ("khmer_name", "សុខ ដារា SOK DARA", "សុខ ដារា"),
    ],
)
def test_other_words_after_a_whole_value_raise_no_doubt(value_type, printed, value):
    found = field(value_type, printed)
    assert (found.value, found.doubtful) == (value, False)
