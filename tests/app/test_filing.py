"""Cases, tags, stages, the bin, the lists and search."""

from datetime import date, timedelta

import pytest

from netra_desktop.app import audit, bin, filing
from netra_desktop.app.filters import Filter, Order
from netra_desktop.app.register import Column, View, Wanted
from netra_desktop.app.repository import PageKey
from netra_desktop.app.searching import highlights, words_of
from netra_desktop.intake import watching
from netra_desktop.library.summary import Stage
from tests.driving import set_disk_full
from tests.fields.people import BOPHA, DARA, back, diploma, front
from tests.fields.test_records import sheet_of
from tests.making import stacked


def add_archive(app, folder):
    for level, case in enumerate(("2024/case 10", "2024/case 2", "2025/case 1"), 1):
        (folder / case).mkdir(parents=True)
        app.scan(f"{case}/scan.png", level)
    app.add(folder / "2024", folder / "2025", app.scan("loose.png", 4))


def cases(app):
    return [each.case for each in app.repository.summaries()]


def listed(app, order=Order.OLDEST, **wanted):
    app.lists.documents.show(Filter(**wanted), order)
    app.loop.run()
    return app.lists.documents.documents


def found(app, query):
    app.search.look_for(query)
    app.loop.run()
    return app.search.pages


def test_folders_become_cases_and_exports_can_keep_them(app, tmp_path):
    add_archive(app, tmp_path)
    assert cases(app) == ["2024/case 2", "2024/case 10", "2025/case 1", ""]
    app.filing.refile(app.repository.summaries()[2:3], "../con/a:b")
    app.exporter.export(app.repository.summaries(), out := tmp_path / "out", ["txt"], keep_folders=True)
    app.loop.run()
    written = {each.relative_to(out).as_posix() for each in tmp_path.rglob("*.txt")}
    assert written == {"2024/case 2/scan.txt", "2024/case 10/scan.txt", "_/_con/a_b/scan.txt", "loose.txt"}


def test_the_scanners_subfolders_become_cases(app, tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "STILL_SECONDS", 0)
    (tmp_path / "scans/2024/7").mkdir(parents=True)
    app.scan("scans/2024/7/a.png", 1), app.scan("scans/b.png", 2)
    app.watcher.watch(str(tmp_path / "scans"))
    app.loop.run(5)
    assert cases(app) == ["2024/7", ""]


def test_the_list_is_filtered_and_sorted_and_follows_changes(app, tmp_path):
    add_archive(app, tmp_path)
    app.seed(stacked("plain"))
    app.filing.refile(app.repository.summaries()[1:3], None, ["urgent", "copy"])
    today, yesterday = date.today(), date.today() - timedelta(1)
    assert (listed(app, case="2024"), listed(app, case="2024/case 1"), listed(app, tag="urgent")) == (
        [1, 2],
        [],
        [2, 3],
    )
    assert (listed(app, added=(today, today)), listed(app, added=(yesterday, yesterday))) == ([1, 2, 3, 4, 5], [])
    assert (listed(app, Order.NEWEST, kind="birth_certificate"), listed(app, Order.CASE)) == (
        [4, 3, 2, 1],
        [4, 5, 1, 2, 3],
    )
    assert listed(app, Order.NAME, stage=Stage.TO_CHECK) == [4, 1, 2, 3, 5]
    app.filing.set_stage(app.repository.summaries()[3:], Stage.CHECKED)
    app.filing.rename(3, "a")
    app.loop.run()
    assert app.lists.documents.documents == [3, 4, 1, 2] and "have doubts" in app.notice("stage")


def test_refiling_is_one_step_that_keeps_each_documents_other_tags(app):
    app.add(app.scan("a.png", 1), app.scan("b.png", 2))
    app.filing.refile(app.repository.summaries()[:1], "old", ["own", "gone"])
    app.filing.refile(app.repository.summaries(), " new / 1 ", ["both"], ["gone"])
    assert [(each.case, each.tags) for each in app.repository.summaries()] == [
        ("new/1", ("both", "own")),
        ("new/1", ("both",)),
    ]
    app.editor.undo()
    assert [(each.case, each.tags) for each in app.repository.summaries()] == [("old", ("gone", "own")), ("", ())]


def test_many_documents_go_to_the_bin_in_steps_and_an_undo_meanwhile_brings_all_back(app, monkeypatch):
    monkeypatch.setattr(filing, "DOCUMENTS_AT_ONCE", 2)
    monkeypatch.setattr(bin, "ERASED_AT_ONCE", 2)
    app.add(*(app.scan(f"{level}.png", level) for level in range(1, 6)))
    app.bin.put([1, 2, 3, 4, 5])
    assert len(app.states()) == 3
    app.editor.undo()
    app.loop.run()
    assert app.lists.documents.documents == [1, 2, 3, 4, 5]
    app.editor.redo()
    app.bin.put_back([5])
    app.bin.erase([1, 2, 3, 4, 5])
    app.restart()
    assert app.lists.documents.documents == [5] and not app.lists.bin.documents
    assert len(list(app.repository.originals_folder.iterdir())) == 1


def test_a_change_that_the_disk_refuses_is_no_step_to_undo_and_a_refused_undo_can_be_tried_again(app):
    app.seed(stacked("a"))
    app.filing.rename(1, "new")
    set_disk_full(app.session, True)
    app.bin.put([1])
    app.editor.undo()
    set_disk_full(app.session, False)
    app.editor.undo()
    assert app.repository.summary(1).name == "seed.png"


def test_the_bin_is_not_reviewed_searched_or_registered_and_adding_the_file_puts_it_back(app):
    app.add(scan := app.scan("a.png", 1))
    app.bin.put([1])
    app.review.go_to_next()
    app.register.show(View())
    app.loop.run()
    assert app.editor.key is None and not app.register.rows.keys and not app.repository.search("0001", 9)
    app.add(scan)
    assert app.states() == ["read"] and "put back" in app.notice("import")


def test_only_a_document_that_is_exported_unchanged_and_without_stops_becomes_exported(app, tmp_path):
    app.add(app.scan("doubtful.png", 0))
    app.seed(stacked("a")), app.seed(stacked("b"), stacked("c"))
    app.select(0)
    app.review.accept()
    app.loop.run()
    app.exporter.export(app.repository.summaries(), tmp_path, ["txt"])
    app.editor.go_to(PageKey(3, 0))
    app.select(0)
    app.editor.type_text("changed, with the same counts")
    app.review.accept()
    app.loop.run()
    assert [each.stage for each in app.repository.summaries()] == [Stage.TO_CHECK, Stage.EXPORTED, Stage.CHECKED]


def test_undo_does_not_approve_text_that_was_read_since(app, stand_in):
    stand_in.page_for = lambda _: stacked("paid 100")
    app.add(app.scan("a.png", 20), app.scan("b.png", 30))
    for stage in (Stage.APPROVED, Stage.TO_CHECK):
        app.filing.set_stage([app.repository.summary(2)], stage)
    stand_in.page_for = lambda _: stacked("paid 700")
    app.documents.read_again([app.repository.summary(2)])
    app.loop.run()
    for _ in range(2):
        app.editor.undo()
    assert app.repository.summary(2).stage is Stage.APPROVED and app.texts(PageKey(2, 0)) == ["paid 100"]


def test_no_register_is_written_without_corrections_that_a_full_disk_refused(app, tmp_path):
    app.add(app.scan("a.png", 20))
    set_disk_full(app.session, True)
    app.records.set_value(1, app.repository.records(1)[0], "number", "0777", confirm=True)
    app.register.export(tmp_path / "r.csv", "en")
    app.loop.run(1)
    assert not (tmp_path / "r.csv").exists() and "could not be written" in app.notice("fields")


@pytest.mark.parametrize(
    "query",
    [
        "scan 017",
        "SCAN017.png",
        "urgent 2024/7",
        "{name}",
        "{born} {number}",
        "{second}\u200b{first}",
        "urgent {latin}",
    ],
)
def test_search_finds_all_the_words_in_names_tags_fields_and_text(app, query):
    for person in (BOPHA, DARA):
        document = app.seed(stacked("Cover"), stacked(*front(person)), *[stacked()] * len(app.states())).document
    app.filing.rename(document, "scan017.png")
    app.filing.refile([app.repository.summary(document)], "2024/7", ["Urgent"])
    first, second = DARA.name.split()
    born = app.repository.records(document)[0].fields["birth_date"].value
    wanted = query.format(name=DARA.name, born=born, number=DARA.number, first=first, second=second, latin=DARA.latin)
    assert found(app, wanted) == {document: [1 if "{" in query else 0]}
    assert not found(app, f"{wanted} absent")


def test_a_date_is_found_however_it_is_typed_and_its_field_is_shown(app):
    app.add(app.scan("a.png", 1))
    for query in ("2020-03-05", "5/3/2020"):
        assert found(app, query) == {1: [0]}
        [match] = app.search.page_matches(PageKey(1, 0))
        assert (match.text, match.field, len(match.spans)) == ("2020-03-05", "birth_date", 10)


def test_highlights_cover_whole_clusters_and_run_on_across_lines():
    texts = ["ខេត្តកណ្ដា", "ល ២០24", "x"]
    spans = highlights(texts, words_of("កណ្តាល 2024"))
    assert ["".join(text[a:b] for a, b in each) for text, each in zip(texts, spans, strict=True)] == [
        "កណ្ដា",
        "ល២០24",
        "",
    ]


def test_the_register_sorts_numbers_as_numbers_and_shows_the_chosen_kinds_columns(app):
    app.seed(*(stacked(*diploma(DARA._replace(number=number))) for number in ("100", "9", "20")))
    app.add(app.scan("a.png", 1))
    app.register.show(View(Wanted("diploma"), sorted_by="number", descending=True))
    app.loop.run()
    assert [app.register.cells(each).values["number"] for each in app.register.rows.keys] == ["100", "20", "9"]
    assert "father_name_km" not in app.register.columns and Column.KIND not in app.register.columns
    app.register.show(View(sorted_by=Column.DOCUMENT))
    app.loop.run()
    assert app.register.rows.keys[0] == (2, 0, 0) and {"father_name_km", Column.KIND} <= {*app.register.columns}


def test_a_fields_history_is_not_mixed_with_that_of_the_next_card(app):
    key = app.seed(sheet_of((front(DARA) + back(DARA), 0), (front(BOPHA) + back(BOPHA), 2)))
    for record, value in zip(records := app.repository.records(key.document), ("11", "22"), strict=True):
        app.records.set_value(key.document, record, "number", value, confirm=False)
    for record, value in zip(records, ("11", "22"), strict=True):
        app.records.set_value(key.document, record, "number", value, confirm=True)
    entries = app.repository.history_of(key.document)
    assert [[each.difference[2:4] for each in audit.of_field(entries, record, "number")] for record in records] == [
        [(DARA.number, "11")],
        [(BOPHA.number, "22")],
    ]
