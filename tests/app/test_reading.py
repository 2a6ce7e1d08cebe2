"""The reading queue, with readers that are slow, crash or find other boxes."""

from dataclasses import replace

import pymupdf

from netra_desktop.app.repository import PageKey
from netra_desktop.app.session import Session, Workers
from netra_desktop.document.model import Flaw
from netra_desktop.errors import NetraError
from netra_desktop.folders import user_folder
from netra_desktop.pipeline import pool
from netra_desktop.workers.process import ProcessWorker
from tests.driving import set_disk_full
from tests.making import line_at, page_of, scanned_pdf, stacked
from tests.stand_ins import POISON, LocalWorker, ManualLoop, certificate, grey, in_a_process_that_really_crashes


def test_the_page_in_view_comes_first_and_work_survives_cancel_and_restart(app):
    order, reader = [], app.workers.reader
    app.repository.page_changed.connect(lambda key: order.append(key.number))
    reader.hold()
    app.add(app.scan("a.pdf", *range(20, 30)))
    app.editor.go_to(PageKey(1, 4))
    while len(order) < 4:
        reader.step()
    assert (app.queue.pages_done, app.queue.pages_left) == (4, 6) and app.queue.seconds_left is not None
    app.queue.cancel_all()
    reader.release()
    app.loop.run()
    assert order == [4, 5, 6, 7] and app.states() == ["cancelled"]
    app.queue.set_paused(True)
    app.documents.retry(app.repository.summaries())
    app.restart()
    assert app.states() == ["read"] and [app.texts((1, at))[1][-2:] for at in (0, 9)] == ["20", "29"]


def test_a_file_that_kills_the_reader_every_time_is_named_and_the_rest_are_read(app):
    app.add(app.scan("a.pdf", 1, 2), app.scan("b.pdf", 3, POISON, 4), app.scan("c.png", 5))
    assert app.states() == ["read", "problem", "read"] and "started again" in app.notice("reading")
    assert "Page 2 stops the reader each time" in str(app.repository.summary(2).problem)


def test_so_is_one_that_kills_a_real_process(app):
    class Reader(ProcessWorker):
        def submit(self, *task, **callbacks):
            super().submit(in_a_process_that_really_crashes, *task, **callbacks)

    app.session.close()
    loop = ManualLoop()
    app.session = Session(app.settings, loop, Workers(Reader(loop.post), *(LocalWorker(loop) for _ in range(4))))
    app.add(app.scan("a.png", POISON), app.scan("b.png", 5))
    loop.run_until(lambda: not app.queue.pages_left)
    assert app.states() == ["problem", "read"] and "status 139" in (user_folder("logs") / "netra.log").read_text()


def test_one_crash_blames_nobody(app):
    app.workers.reader.hold()
    app.add(app.scan("a.pdf", 1, 2, 3, 4))
    for _ in range(3):
        app.workers.reader.step()
    app.workers.reader.crash()
    app.workers.reader.release()
    app.loop.run()
    assert app.states() == ["read"] and app.repository.summary(1).pages_read == 4


def test_what_is_typed_while_a_slow_reading_finds_other_boxes_is_kept(app, stand_in):
    app.seed(page_of(line_at("one", 80, 60, 100), line_at("two", 200, 60, 100), line_at("old", 80, 200)))
    stand_in.page_for = lambda _: page_of(line_at("one two", 80, 60, 220), line_at("new", 80, 200))
    app.workers.reader.hold()
    app.page_commands.read_page_again()
    app.select(1)
    app.editor.type_text("mine")
    app.workers.reader.release()
    app.loop.run()
    assert app.texts() == ["one", "mine", "new"] and app.editor.line.text == "mine"
    app.editor.undo()
    assert app.texts() == ["one", "mine", "old"]


def test_a_turn_that_is_undone_before_its_reading_arrives_stays_undone(app):
    app.add(app.scan("a.png", 1))
    corners = app.editor.page.corners
    app.workers.reader.hold()
    app.arranger.turn(1, [0], 1)
    app.editor.undo()
    app.workers.reader.release()
    app.loop.run()
    assert app.editor.page.corners == corners and app.states() == ["read"]
    app.page_commands.set_corners(inner := ((20, 20), (880, 20), (880, 400), (20, 400)))
    app.loop.run()
    assert app.editor.page.corners == inner


def test_a_reading_that_comes_after_its_document_was_deleted_is_dropped(app):
    app.workers.reader.hold()
    app.add(app.scan("a.pdf", 1, 2), app.scan("b.png", 3))
    for _ in range(3):
        app.workers.reader.step()
    app.bin.put([1])
    app.workers.reader.release()
    app.loop.run()
    assert [each.name for each in app.repository.summaries()] == ["b.png"] and app.states() == ["read"]
    assert app.editor.key is None and list(app.notices.current) == ["bin"]


def test_models_that_cannot_be_loaded_pause_reading_until_it_is_tried_again(app, monkeypatch):
    def refuse(*_):
        raise NetraError("The model is damaged.")

    with monkeypatch.context() as patch:
        patch.setattr(pool, "ReadingPool", refuse)
        app.add(app.scan("a.png", 1))
    assert app.notice("reading") == "Reading is paused. The model is damaged." and app.states() == ["waiting"]
    app.press_button("reading")
    assert app.states() == ["read"]


def test_a_full_disk_pauses_reading_at_each_step_and_loses_no_page(app):
    reader = app.workers.reader
    reader.hold()
    app.add(app.scan("a.pdf", 1, 2))
    reader.step()
    for _ in ("counting", "reading"):
        set_disk_full(app.session, True)
        reader.step()
        assert app.queue.is_paused
        set_disk_full(app.session, False)
        app.press_button("reading")
        reader.step()
    reader.release()
    app.loop.run()
    assert app.states() == ["read"] and app.repository.summary(1).pages_read == 2


def test_a_locked_file_waits_for_its_password_and_its_pictures_follow(app, tmp_path):
    scanned_pdf(grey(1)).save(tmp_path / "a.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="pw")
    pictures, key = app.picture_cache(lambda picture: picture.width), PageKey(1, 0)
    app.add(tmp_path / "a.pdf")
    pictures.get(key, None)
    app.loop.run()
    assert app.states() == ["locked"] and "password" in str(pictures.problems[key])
    app.documents.unlock(1, "pw")
    pictures.get(key, None)
    app.loop.run()
    assert app.states() == ["read"] and pictures.get(key, None) > 0


def test_a_flaw_is_told_at_once_and_new_settings_start_a_new_reader(app, stand_in):
    stand_in.page_for, flaws = lambda level: replace(certificate(level), flaws=(Flaw.BLURRED,)), []
    app.queue.flaw_found.connect(lambda *flaw: flaws.append(flaw))
    app.add(app.scan("a.png", 1))
    app.apply_settings()
    assert flaws == [((1, 0), Flaw.BLURRED)] and app.queue.reader
    app.settings.device = "cpu"
    app.apply_settings()
    assert app.queue.reader is None
    stand_in.page_for = lambda _: stacked("again")
    app.documents.read_again(app.repository.summaries())
    app.loop.run()
    assert app.texts() == ["again"]
