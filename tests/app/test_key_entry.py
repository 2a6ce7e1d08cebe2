import pytest

from netra_desktop.app.repository import PageKey
from netra_desktop.document.model import Field
from netra_desktop.fields.key_entry import completions, lines_for
from netra_desktop.fields.kinds import ValueType
from tests.fields.certificates import PLACE, certificate
from tests.fields.test_laws import KRAM, SIGNED
from tests.making import stacked


def test_a_form_is_reviewed_by_its_doubtful_fields_and_each_accepted_value_is_a_training_line(app):
    key = app.seed(certificate(given="ដា~វា", father_birth_date="១~៦ មេសា ១៩៧០")[0])
    reached, typed = [], {"name_km": "សុខ ដារា", "father_birth_date": "1970-04-12"}
    app.review.reached_line.connect(lambda: pytest.fail("It stopped at a line."))
    app.review.reached_field.connect(lambda record, name: reached.append((record, name)))
    for at in range(10):
        app.review.go_to_next()
        record, name = reached[at]
        assert app.records.set_value(
            key.document, record, name, typed.get(name, record.fields[name].value), confirm=True
        )
        app.loop.run()
    app.review.go_to_next()
    assert app.notice("review") == "Nothing is left to check."
    summary = app.repository.summary(key.document)
    assert summary.doubtful + summary.doubtful_fields == 0
    trainable = {line.text for line in app.editor.page.lines if line.is_trainable}
    assert {"៨៣៣", "សុខ", "ដារា", "សុខ.វាសនា", "១២ មេសា ១៩៧០", "ឆ្នាំ១៩៧២"} <= trainable


def test_a_line_is_not_trained_on_a_value_that_it_holds_only_part_of():
    first, second = "ភូមិត្រពាំងរែង ឃុំក្ដីរុន", "ស្រុកពួក ខេត្តសៀមរាប"
    assert lines_for(PLACE, ValueType.PLACE, [first, second]) == ["ភូមិត្រពាំងវែង ឃុំក្ដីរុន", second]
    assert lines_for(PLACE, ValueType.PLACE, [first]) is None


@pytest.mark.parametrize(
    ("typed", "value_type", "first"),
    [
        ("ភូមិត្រព", ValueType.PLACE, PLACE),
        ("ចាន់ វា", ValueType.KHMER_NAME, "ចាន់ វាសនា"),
        ("១២ ខែវិ", ValueType.DATE, "១២ ខែវិច្ឆិកា "),
    ],
)
def test_places_names_and_months_are_completed(typed, value_type, first):
    assert completions(typed, Field(None, "ភូមិតពង ឃុំក្ដវុន សកពួក ខេត្តសៀមវាប"), value_type, ["សុខ វាសនា"])[0] == first


def test_a_long_law_follows_its_last_page_and_adds_no_stop(app):
    key = app.seed(stacked(*KRAM[:3]), *[stacked("មាត្រា ១")] * 44, stacked(SIGNED))
    app.review.go_to_next()
    assert app.notice("review") == "Nothing is left to check."
    assert app.repository.records(key.document)[0].fields["issue_date"].value == "2010-05-24"
    app.editor.go_to(PageKey(key.document, 45))
    app.select(0)
    app.editor.type_text(SIGNED.replace("២៤", "២៥"))
    app.review.accept()
    app.loop.run()
    [record] = app.repository.records(key.document)
    assert record.fields["issue_date"].value == "2010-05-25"
