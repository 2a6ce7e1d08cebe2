import csv

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from netra_desktop.app.repository import PageKey
from netra_desktop.folders import user_folder
from tests.fields.people import BOPHA, DARA, PEOPLE, back, diploma, front
from tests.fields.test_records import sheet_of
from tests.making import stacked


def type_in(clerk, name, text):
    clerk.view.form.rows[name].value.setFocus()
    clerk.view.form.rows[name].value.selectAll()
    clerk.type(text)


def exported(clerk, monkeypatch, target):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(target), ""))
    clerk.do("export_register")
    clerk.wait(target.exists)
    return list(csv.DictReader(target.read_text("utf-8-sig").splitlines()))


def test_each_person_of_a_long_stack_is_shown_edited_and_opened_apart(clerk, monkeypatch, tmp_path):
    people = [DARA._replace(number=f"{100 + at}") for at in range(17)]
    key = clerk.seed_pages(*(page for person in people for page in (stacked(*diploma(person)), stacked())))
    clerk.editor.go_to(key._replace(number=30))
    assert clerk.view.form.rows["number"].value.text() == "115"
    type_in(clerk, "number", "999")
    clerk.press(Qt.Key.Key_Return)
    rows = exported(clerk, monkeypatch, tmp_path / "r.csv")
    assert [row["number"] for row in rows] == [each.number.replace("115", "999") for each in people]
    clerk.do("undo")
    assert clerk.fields(index=15)["number"].value == "999" != clerk.fields(index=14)["number"].value
    clerk.do("undo")
    assert clerk.fields(index=15)["number"].value == clerk.view.form.rows["number"].value.text() == "115"
    clerk.do("register")
    table = clerk.window.register.table
    clerk.wait(lambda: table.rows.keys)
    table.activated.emit(table.model().index(2, 0))
    assert clerk.editor.key == key._replace(number=4) and clerk.view.form.rows["number"].value.text() == "102"


def test_the_fields_follow_the_card_that_is_clicked_and_review_visits_each(clerk):
    clerk.seed_pages(sheet_of((front(DARA) + back(DARA), 0), (front(BOPHA) + back(BOPHA), 2)))
    form, visited = clerk.view.form, []
    clerk.click_line(clerk.texts().index(BOPHA.latin))
    assert (form.person.currentText(), form.rows["number"].value.text()) == (BOPHA.name, BOPHA.number)
    clerk.press(Qt.Key.Key_F8)
    while not clerk.notice("review"):
        visited.append(form.person.currentText())
        clerk.press(Qt.Key.Key_Return)
    assert visited == [DARA.name] * 3 + [BOPHA.name] * 3
    assert not any(field.doubtful for index in (0, 1) for field in clerk.fields(index=index).values())


def test_a_card_that_was_not_recognised_can_be_given_its_kind(clerk):
    clerk.seed_pages(sheet_of((front(DARA), 0), (diploma(BOPHA)[1:], 0)))
    clerk.click_line(clerk.texts().index(diploma(BOPHA)[2]))
    kind = clerk.view.form.kind
    kind.setCurrentIndex(kind.findData("diploma"))
    kind.activated.emit(kind.currentIndex())
    assert [clerk.fields(index=index)["name_km"].value for index in (0, 1)] == [DARA.name, BOPHA.name]
    assert [each.kind for each in clerk.library.records(1)] == ["national_id", "diploma"]


def test_grouping_keeps_each_photos_values_with_its_person(clerk):
    for person in (DARA, BOPHA):
        clerk.seed(diploma(person))
        clerk.wait_for_reading()
    type_in(clerk, "number", "77")
    clerk.press(Qt.Key.Key_Return)
    clerk.session.arranger.join(clerk.library.summaries())
    assert [clerk.fields(1, index)["number"].value for index in (0, 1)] == [DARA.number, "77"]


def test_an_impossible_value_is_not_accepted_and_does_not_hold_the_clerk(clerk):
    clerk.seed_pages(stacked(*diploma(DARA)))
    for name, text in (("sex", "X"), ("birth_date", "31/02/2020")):
        type_in(clerk, name, text)
        clerk.press(Qt.Key.Key_Return)
        assert clerk.fields()[name].doubtful and clerk.view.form.rows[name].value.hasFocus()
    for name in ("sex", "birth_date"):
        clerk.press(Qt.Key.Key_F8)
        assert clerk.view.form.rows[name].value.hasFocus()
    type_in(clerk, "birth_date", "28/02/1990")
    clerk.press(Qt.Key.Key_Return)
    assert (clerk.fields()["birth_date"].value, clerk.fields()["birth_date"].doubtful) == ("1990-02-28", False)


def test_a_half_typed_value_is_a_stop_after_a_restart(clerk):
    key = clerk.seed_pages(stacked(*diploma(DARA)))
    type_in(clerk, "number", "11")
    clerk.restart()
    clerk.wait(lambda: clerk.library.summary(key.document).doubtful_fields)
    clerk.press(Qt.Key.Key_F8)
    assert clerk.view.form.rows["number"].value.hasFocus() and clerk.view.form.rows["number"].value.text() == "11"


def test_delete_takes_the_row_selected_in_the_register_and_the_row_goes(clerk, monkeypatch, tmp_path):
    for person in PEOPLE:
        clerk.seed_pages(stacked(*diploma(person)))
    for view in ("tuning", "register"):
        clerk.do(view)
        clerk.do("delete")
    clerk.wait(lambda: clerk.window.register.table.rows.keys)
    clerk.window.register.table.selectRow(0)
    clerk.do("delete")
    assert [each.id for each in clerk.library.summaries()] == [2, 3] and clerk.editor.key == PageKey(3, 0)
    rows = exported(clerk, monkeypatch, tmp_path / "r.csv")
    assert [row["name_km"] for row in rows] == [each.name for each in PEOPLE[1:]]


def test_a_filtered_export_still_marks_a_repeated_number(clerk, monkeypatch, tmp_path):
    clerk.seed_pages(stacked(*diploma(DARA)), stacked(*diploma(BOPHA._replace(number=DARA.number))))
    clerk.do("register")
    clerk.window.register.query.setText(BOPHA.latin)
    assert [row["repeated_number"] for row in exported(clerk, monkeypatch, tmp_path / "r.csv")] == ["yes"]


def test_a_bad_kind_is_named_and_mending_it_finds_its_records(clerk):
    kind = '{"title": "Receipt", "headings": ["Receipt"], "fields": {"total": {"type": "number", "ways": [%s]}}}'
    (user_folder("kinds") / "receipt.json").write_text(kind % ",")
    clerk.restart()
    clerk.seed_pages(stacked(*diploma(DARA)), stacked("Receipt", "Total: 500"))
    clerk.do("register")
    clerk.wait(lambda: "receipt.json" in clerk.notice("kinds") and len(clerk.window.register.table.rows.keys) == 1)
    (user_folder("kinds") / "receipt.json").write_text(kind % '{"labels": ["Total"]}')
    clerk.restart()
    clerk.wait(lambda: len(clerk.library.records(1)) == 2)
