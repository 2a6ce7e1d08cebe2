from dataclasses import replace

from netra_desktop.app.history import UNDO_LIMIT
from netra_desktop.document.geometry import Box, quarter_turns
from netra_desktop.document.model import Region, RegionKind
from tests.driving import set_disk_full
from tests.making import line_at, page_of, stacked


def test_typing_reaches_the_disk_by_itself_and_undoes_as_one(app):
    app.seed(stacked("a", "b"))
    app.select(0)
    for text in ("a1", "a12"):
        app.editor.type_text(text)
    assert app.editor.line.text == "a12" and app.texts() == ["a", "b"]
    app.loop.run(1)
    app.editor.undo()
    assert app.texts() == ["a", "b"]
    app.editor.redo()
    app.editor.redo()
    assert app.texts() == ["a12", "b"]


def test_what_was_just_typed_is_searched_counted_and_exported_with_no_call_to_save(app, tmp_path):
    key = app.seed(stacked("a"))
    app.select(0)
    app.editor.type_text("Kampot")
    assert [hit.text for hit in app.repository.search("kampot", 5)] == ["Kampot"]
    app.editor.type_text("Takeo")
    assert app.repository.summary(key.document).doubtful == 1
    app.editor.type_text("Kandal")
    app.exporter.export(app.repository.summaries(), tmp_path, ["txt"])
    app.loop.run()
    assert (tmp_path / "seed.txt").read_text() == "Kandal\n"


def test_an_invisible_character_is_no_edit(app):
    app.seed(stacked("កខ"))
    app.select(0)
    app.review.accept()
    app.select(0)
    app.editor.type_text("ក\u200bខ ")
    assert app.editor.line.check and app.editor.line.text == "កខ"


def test_undo_goes_to_the_page_that_it_changes_and_has_a_limit(app):
    first = app.seed(stacked("a", "b"))
    for count in range(UNDO_LIMIT + 1):
        app.select(count % 2)
        app.editor.type_text(str(count))
    app.seed(stacked("c"))
    app.editor.undo()
    assert (app.editor.key, app.editor.line.text) == (first, str(UNDO_LIMIT - 2))
    assert len(app.editor.history) == UNDO_LIMIT - 1


def test_on_a_full_disk_edits_are_kept_and_nothing_that_would_miss_them_is_done(app, tmp_path):
    app.add(app.scan("a.png", 1), app.scan("b.png", 2))
    key = app.editor.key
    set_disk_full(app.session, True)
    app.select(0)
    app.editor.type_text("mine")
    app.loop.run(1)
    assert "Not saved yet" in app.notice("saving") and app.editor.line.text == "mine"
    app.backups.back_up(tmp_path / "b.netra")
    app.arranger.join(app.repository.summaries())
    app.bin.put([2])
    app.tuning.start(whole=False)
    app.loop.run(5)
    assert "could not be written" in app.notice("problem") and len(app.states()) == 2 and not app.tuning.is_running
    set_disk_full(app.session, False)
    app.loop.run(5)
    assert app.notice("saving") == "Everything is saved." and app.texts(key)[0] == "mine"


def test_line_commands_keep_the_selection_in_its_place(app):
    app.seed(stacked("one two", "three", "four"))
    commands = app.page_commands
    app.select(0)
    for command, texts, selected in (
        (lambda: commands.split_line(4), "one|two|three|four", "two"),
        (lambda: commands.shift_line(1), "one|three|two|four", "two"),
        (commands.merge_with_next, "one|three|two four", "two four"),
        (commands.merge_with_next, "one|three|two four", "two four"),
        (commands.delete_line, "one|three", "three"),
    ):
        command()
        assert ("|".join(app.texts()), app.editor.line.text) == (texts, selected)


def test_a_box_is_read_when_it_is_drawn_moved_or_turned_but_accepted_text_stays(app):
    app.seed(stacked("a"))
    app.page_commands.draw_box(Box(80, 300, 300, 340))
    app.loop.run()
    app.select(0)
    app.review.accept()
    app.select(0)
    app.page_commands.move_box(Box(70, 50, 200, 110))
    app.page_commands.turn_box()
    app.loop.run()
    assert app.texts() == ["a", "box"] and app.editor.line.reading.text == "box"
    assert quarter_turns(app.editor.line.quad) == 1


def test_a_region_becomes_a_line_and_a_line_already_in_it_is_not_read_again(app):
    number = line_at("7", 80, 900, 40)
    regions = Region(RegionKind.SEAL, Box(500, 500, 700, 560).quad), Region(RegionKind.PAGE_NUMBER, number.quad)
    app.seed(replace(page_of(number), regions=regions))
    for region in (None, *regions):
        app.page_commands.region_to_line(region)
    app.loop.run()
    assert "First click" in app.notice("review") and app.texts() == ["box", "7"] and not app.editor.page.regions


def test_review_goes_round_the_library_and_passes_over_a_mark(app):
    marked = replace(stacked("sure"), unread=(Box(80, 300, 300, 340).quad,))
    first, second = app.seed(page_of(line_at("x", 80, 60, doubtful=True)), marked), app.seed(stacked("fine"))
    visited = []
    app.review.go_to_next()
    while not app.notice("review"):
        visited.append((app.editor.key, app.editor.line.text))
        app.review.accept()
    assert visited == [(first, "x"), (first._replace(number=1), "")]
    app.review.turn_pages(1)
    app.review.step(1)
    assert app.editor.line.text == "sure"
    app.review.stop_at_every_line(True)
    app.review.accept()
    assert "finished" in app.notice("review")
    app.review.accept()
    assert app.editor.key == second


def test_a_replacement_leaves_a_line_that_changed_meanwhile(app):
    key = app.seed(stacked("one 7", "two 7"))
    rows, has_more = app.replacer.replacements(key.document, "7", "8")
    app.select(0)
    app.editor.type_text("mine 7")
    assert [row.text for row in app.replacer.still_untouched(rows)] == ["two 8"] and not has_more
    app.replacer.apply("Replace", rows)
    assert app.texts() == ["mine 7", "two 8"]


def test_records_derived_before_a_keystroke_are_not_taken_for_fresh(app):
    app.add(app.scan("a.png", 1))
    app.workers.viewer.hold()
    app.select(1)
    app.editor.type_text("លេខ: 5")
    app.loop.run(1)
    app.editor.type_text("លេខ: 55")
    app.repository.summaries()
    app.workers.viewer.release()
    app.loop.run(1)
    assert app.repository.records(1)[0].fields["number"].value == "55"


def test_a_crash_while_deriving_records_is_shown_and_made_good_at_the_next_start(app):
    app.workers.viewer.hold()
    app.add(app.scan("a.png", 1))
    app.workers.viewer.crash()
    assert "stopped unexpectedly" in app.notice("fields") and not app.repository.records(1)
    app.restart()
    assert [each.fields["number"].value for each in app.repository.records(1)] == ["0001"]
