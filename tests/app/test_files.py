"""Bringing files in, and sending them out."""

from netra_desktop.app.backups import backup_name
from netra_desktop.app.recovery import check_in_background, repair_library
from netra_desktop.app.repository import PageKey
from netra_desktop.detection.detector import DetectorChoice
from netra_desktop.intake import watching
from tests.driving import set_disk_full
from tests.library.test_recovery import spoil_table
from tests.making import stacked


def test_what_cannot_be_added_is_said_or_listed(app, tmp_path):
    app.add(tmp_path)
    assert "no PDFs or pictures" in app.notice("import")
    app.add(app.scan("a.png", 1), app.scan("copy.png", 1), tmp_path / "gone.png")
    assert app.states() == ["read", "problem"] and "copy.png" in app.notice("import")
    app.documents.retry(app.repository.summaries())
    assert app.states() == ["read", "problem"]
    set_disk_full(app.session, True)
    app.add(app.scan("b.png", 2))
    assert "disk reported a fault" in app.notice("saving") and not app.is_copying


def test_the_scanners_folder_may_go_and_come_back_and_a_scan_is_taken_once(app, tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "STILL_SECONDS", 0)
    app.settings.watched_folder = str(folder := tmp_path / "scans")
    app.apply_settings()
    app.loop.run(5)
    assert "cannot be read" in app.notice("watching")
    folder.mkdir()
    app.scan("scans/a.png", 1)
    app.loop.run(5)
    assert app.states() == ["read"] and not app.notice("watching") and app.editor.key is None
    app.bin.put([1])
    app.bin.erase([1])
    app.restart()
    app.loop.run(5)
    assert app.states() == []


def test_joined_pages_keep_their_pictures(app):
    app.add(app.scan("a.png", 1), app.scan("b.png", 2), app.scan("c.pdf", 3))
    app.arranger.join(app.repository.summaries()[:1])
    assert "two or more" in app.notice("pages") and app.repository.page(PageKey(1, 1)) is None
    app.arranger.join(app.repository.summaries()[:2])
    app.filing.rename(1, " both ")
    app.filing.rename(1, " ")
    app.review.turn_pages(1)
    assert (app.repository.summary(1).name, app.editor.page.lines[1].text) == ("both", "លេខ: 0002")
    assert app.repository.source(app.editor.key).original.name == "b.png"


def test_an_export_names_the_first_few_failures_and_the_names_that_were_taken(app, tmp_path):
    for _ in range(6):
        app.repository.originals(app.seed(stacked("a")).document)[0].path.unlink()
    app.exporter.export(app.repository.summaries(), tmp_path, ["pdf"])
    app.loop.run()
    assert "And 2 more. Not exported: 6." in app.notice("export")
    app.exporter.export(app.repository.summaries()[:2], tmp_path, ["txt"])
    app.loop.run()
    assert "as in seed-2.txt" in app.notice("export")


def test_a_restored_document_that_was_waiting_is_read(app, tmp_path):
    app.queue.set_paused(True)
    app.add(app.scan("a.png", 1))
    app.backups.back_up(target := tmp_path / backup_name())
    app.loop.run()
    app.bin.put([1])
    app.bin.erase([1])
    app.queue.set_paused(False)
    app.backups.restore(target)
    app.loop.run()
    assert app.states() == ["read"] and "Documents restored: 1" in app.notice("backup")


def test_damage_is_noticed_in_the_background_and_repaired(app):
    key = app.seed(stacked("kept"))
    app.session.close()
    spoil_table(app.repository.folder, "page_letters")
    app.open()
    found = []
    with check_in_background(app.loop, lambda: found.append(True)):
        app.loop.run_until(lambda: found)
    app.session.close()
    assert "repaired library: 1" in repair_library(None)
    app.open()
    assert app.texts(key) == ["kept"]


def test_a_setting_that_is_no_longer_offered_gives_the_default(app):
    app.settings.detector = "ppocr"
    assert app.settings.reader_setup.detector == DetectorChoice()
