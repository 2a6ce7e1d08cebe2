import openpyxl
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from netra_desktop.training.synth.sample import sample_png
from tests.fields.certificates import certificate as handwritten
from tests.making import certificate_page


def certificate(clerk, page, ending=b""):
    key = clerk.store(sample_png() + ending, page)
    clerk.wait(lambda: clerk.library.records(key.document) and not clerk.session.records.is_busy)
    return key


def test_a_field_follows_its_line_and_a_persons_value_survives(clerk, stand_in):
    stand_in.page_for = lambda _: certificate_page()
    certificate(clerk, certificate_page())
    rows = clerk.view.form.rows
    rows["number"].value.setFocus()
    clerk.line_edit.replace_text("លេខ ០០៤៦")
    clerk.wait(lambda: rows["number"].value.text() == "0046")
    rows["name_latin"].value.setFocus()
    rows["name_latin"].value.selectAll()
    clerk.type("SOK SOPHY")
    clerk.press(Qt.Key.Key_Return)
    clerk.do("read_page")
    clerk.wait_for_reading()
    fields = clerk.fields(1)
    assert (fields["number"].value, fields["name_latin"].value, bool(fields["name_latin"].check)) == (
        "0046",
        "SOK SOPHY",
        True,
    )


def test_review_stops_at_a_doubtful_field(clerk):
    clerk.seed(["សញ្ញាបត្រ", "លេខ ១២", "ឈ្មោះ សុខ សុភា", "ភេទ ស្រី"])
    clerk.wait(lambda: clerk.view.form.rows)
    clerk.press(Qt.Key.Key_F8)
    assert clerk.view.form.rows["name_latin"].value.hasFocus()
    clerk.press(Qt.Key.Key_Return)
    assert clerk.view.form.rows["birth_date"].value.hasFocus()


def test_the_register_marks_repeats_filters_and_exports(clerk, tmp_path, monkeypatch):
    clerk.seed(["សញ្ញាបត្រ", "លេខ ១២", "ឈ្មោះ សុខ សុភា", "ភេទ ស្រី"])
    for ending in (b"", b"again"):
        certificate(clerk, certificate_page(), ending)
    clerk.do("register")
    register = clerk.window.register
    clerk.wait(lambda: len(register.table.rows.keys) == 3)
    register.state.setCurrentIndex(register.state.findData("repeated"))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "r"), "Excel (*.xlsx)"))
    clerk.do("export_register")
    clerk.wait(lambda: clerk.notice("export"))
    rows = list(openpyxl.load_workbook(tmp_path / "r.xlsx").active.values)[1:]
    assert [(row[2], row[-1]) for row in rows] == [("0045", "Yes")] * 2


def test_a_forms_field_shows_its_picture_and_its_alternative_is_a_key_away(clerk):
    certificate(clerk, handwritten(number="", issue_date="ថ្ងៃទី០៤ ខែធ្នូ ឆ្នាំ២០១៦")[0])
    clerk.press(Qt.Key.Key_F8)
    rows = clerk.view.form.rows
    assert clerk.view.form.focused_row is rows["number"]
    clerk.wait(lambda: rows["number"].picture.image)
    rows["issue_date"].take_focus()
    clerk.press(Qt.Key.Key_F4)
    clerk.press(Qt.Key.Key_Return)
    clerk.wait(lambda: clerk.fields(1)["issue_date"].check)
    assert clerk.fields(1)["issue_date"].value == "2010-12-04"


def test_f4_works_in_a_field_whether_or_not_a_line_is_selected(clerk):
    certificate(clerk, handwritten(issue_date="ថ្ងៃទី០៤ ខែធ្នូ ឆ្នាំ២០១៦")[0])
    field = clerk.view.form.rows["issue_date"]
    field.take_focus()
    clerk.editor.select(None)
    clerk.press(Qt.Key.Key_F4)
    assert field.value.text() == "2010-12-04"
    field.take_focus()
    assert "ធ្នូ" in clerk.editor.line.text
