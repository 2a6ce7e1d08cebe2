from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from netra_desktop.document import edits
from netra_desktop.document.geometry import Box, centre_of, quarter_turns, size_of, turned
from netra_desktop.document.model import Region, RegionKind, Style
from netra_desktop.ui.canvas.corners import CornersDialog
from netra_desktop.ui.review.alike import AlikeDialog
from netra_desktop.ui.review.replacing import ChangesDialog, ReplaceDialog
from tests.making import LINES, line_at, page_of, seen

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
reads = pytest.mark.usefixtures("stocked_home")


def test_the_keyboard_leads_through_doubtful_lines_across_documents(clerk):
    clerk.session.settings.clerk = "clerk 7"
    first, second = clerk.seed(["a", "b"], {1}), clerk.seed(["c", "d"], {0})
    clerk.editor.go_to(first)
    clerk.press(Key.Key_F8)
    clerk.wait(lambda: clerk.view.bar.crop.image)
    assert clerk.line_edit.hasFocus() and clerk.line_edit.toPlainText() == "b" and clerk.line_edit.extraSelections()
    clerk.press(Key.Key_F4)
    clerk.press(Key.Key_Return)
    assert clerk.editor.key == first and clerk.notice("review") == "seed.png is finished. Press Enter to go on."
    steps = len(clerk.editor.history)
    clerk.press(Key.Key_Return)
    assert len(clerk.editor.history) == steps and not clerk.notice("review")
    assert (clerk.editor.key, clerk.line_edit.toPlainText()) == (second, "c")
    clerk.press(Key.Key_Return)
    line = clerk.library.page(*first).lines[1]
    assert (line.text, line.check.by) == ("b!", "clerk 7") and "Nothing is left" in clerk.notice("review")
    assert [each.doubtful for each in clerk.library.summaries()] == [0, 0]


def test_typing_without_enter_is_kept_on_page_change_and_on_quit(clerk):
    first, second = clerk.seed(["a"]), clerk.seed(["b"])
    clerk.click_line(0)
    clerk.type("1")
    clerk.editor.go_to(first)
    clerk.click_line(0)
    clerk.type("2")
    clerk.restart()
    assert (clerk.texts(first), clerk.texts(second)) == (["a2"], ["b1"])


def test_text_is_edited_on_the_page_and_the_pane_follows(clerk):
    clerk.seed(["a", "b"])
    clerk.click_line(1)
    clerk.press(Key.Key_F2)
    assert clerk.view.canvas.line_edit.hasFocus()
    clerk.type("x y")
    clerk.wait(lambda: clerk.view.text.toPlainText() == "a\nbx y")
    assert clerk.line_edit.toPlainText() == "bx y"
    clerk.press(Key.Key_Z, CONTROL)
    assert clerk.texts() == ["a", "b"] and clerk.view.canvas.line_edit.toPlainText() == "b"


def test_an_undo_straight_after_a_keystroke_shows_in_the_text_box(clerk):
    clerk.seed(["a"])
    clerk.click_line(0)
    clerk.type("x")
    clerk.press(Key.Key_Z, CONTROL)
    assert clerk.line_edit.toPlainText() == "a"


def test_khmer_typing_rules(clerk):
    clerk.seed(["កស្ត្រី"])
    clerk.click_line(0)
    clerk.press(Key.Key_Left)
    assert clerk.line_edit.cursor_place == 1
    clerk.press(Key.Key_Right)
    clerk.press(Key.Key_Backspace)
    clerk.press(Key.Key_Backspace)
    assert clerk.line_edit.toPlainText() == "កស្ត្" and clerk.view.bar.warning.text()
    clerk.press(Key.Key_Backspace)
    clerk.view.bar.letters.letters[0].click()
    QApplication.sendEvent(clerk.line_edit, QInputMethodEvent("ព", []))
    clerk.press(Key.Key_Return)
    clerk.session.repository.flush()
    assert clerk.texts() == ["កស្តឪ"] and clerk.editor.line.check is None


def test_a_full_disk_is_shown_and_loses_nothing(clerk):
    key = clerk.seed(["a"])
    database = clerk.session.repository._library.database
    database.execute("PRAGMA max_page_count = 1")
    clerk.click_line(0)
    clerk.line_edit.insertPlainText("long " * 3000)
    clerk.wait(lambda: "disk is full" in clerk.notice("saving"))
    assert clerk.texts(key) == ["a"] and "long" in clerk.view.text.toPlainText()
    database.execute("PRAGMA max_page_count = 100000")
    clerk.wait(lambda: "Everything is saved" in clerk.notice("saving"))
    assert "long" in clerk.texts(key)[0]


def test_the_same_misreading_is_offered_and_never_fixed_unasked(clerk):
    other, first = clerk.seed(["នៅ តម្ពុជា", "តម្ពុជា ក"]), clerk.seed(["តម្ពុជា"])
    page = clerk.library.page(*other)
    for line in page.lines:
        reading = replace(line.reading, doubtful=True, alternative=line.text.replace("តម្", "កម្"))
        page = edits.put_line(page, replace(line, reading=reading))
    clerk.session.repository.save_pages({other: page})
    clerk.click_line(0)
    clerk.line_edit.replace_text("កម្ពុជា")
    clerk.press(Key.Key_Return)
    assert clerk.texts(other) == ["នៅ តម្ពុជា", "តម្ពុជា ក"]
    clerk.window.notices.shown["repeats"].act()
    dialog = clerk.dialog(ChangesDialog)
    dialog.table.lines.setData(dialog.table.lines.index(1, 0), Qt.CheckState.Unchecked)
    dialog.go.click()
    assert clerk.texts(other) + clerk.texts(first) == ["នៅ កម្ពុជា", "តម្ពុជា ក", "កម្ពុជា"]


def test_search_jumps_to_the_line_and_replace_stays_in_the_document(clerk):
    first, second = clerk.seed(["x", "ឆ្នាំ២០២៤"]), clerk.seed(["y 2024"])
    clerk.do("replace")
    dialog = clerk.dialog(ReplaceDialog)
    dialog.wanted.setText("2024")
    dialog.replacement.setText("<b>")
    dialog.go.click()
    clerk.view.library.query.setText("2024")
    clerk.wait(lambda: clerk.view.library.results.rows.keys)
    clerk.view.library.results.selectRow(0)
    assert (clerk.editor.key, clerk.editor.line.text, clerk.texts(second)) == (first, "ឆ្នាំ២០២៤", ["y <b>"])


def drag(clerk, start, end):
    view, left = clerk.view.canvas, Qt.MouseButton.LeftButton
    clerk.bot.mousePress(view.viewport(), left, pos=view.mapFromScene(*start))
    clerk.bot.mouseMove(view.viewport(), view.mapFromScene(*end))
    clerk.bot.mouseRelease(view.viewport(), left, pos=view.mapFromScene(*end))


@reads
def test_every_box_edit_can_be_undone_and_redone(clerk):
    clerk.seed(["one two", "x", "Kampot"], printed=["one two", "2020", "Kampot"])
    before = clerk.editor.page
    clerk.click_line(1)
    clerk.do("delete_line")
    clerk.do("draw")
    drag(clerk, (70, 140), (170, 180))
    clerk.wait(lambda: clerk.texts() == ["one two", "2020", "Kampot"])
    drag(clerk, (170, 160), (220, 160))
    assert clerk.editor.page.sheet.box(clerk.editor.line.quad).right == pytest.approx(220, abs=3)
    clerk.wait(lambda: not clerk.session.workers.reader.is_busy)
    clerk.click_line(0)
    for _ in "two":
        clerk.press(Key.Key_Left)
    for command, texts in (
        ("split", "one|two|2020|Kampot"),
        ("later", "one|2020|two|Kampot"),
        ("earlier", "one|two|2020|Kampot"),
        ("merge", "one|two 2020|Kampot"),
    ):
        clerk.do(command)
        assert "|".join(clerk.texts()) == texts
    after, steps = clerk.editor.page, len(clerk.editor.history)
    for command, page in (("undo", before), ("redo", after)):
        for _ in range(steps):
            clerk.do(command)
        assert clerk.library.page(*clerk.editor.key) == page


@reads
@pytest.mark.parametrize("how", ["read_page", "turn", "corners"])
def test_reading_again_never_overwrites_a_person(clerk, how):
    clerk.seed(["?"] * 4, printed=LINES)
    clerk.click_line(1)
    clerk.line_edit.replace_text("mine")
    clerk.do(how)
    if how == "turn":
        assert clerk.editor.page.sheet.height == 900
        clerk.do("turn_left")
    if how == "corners":
        dialog = clerk.dialog(CornersDialog)
        dialog.view.corners = ((20, 20), (880, 20), (880, 400), (20, 400))
        dialog.go.click()
    clerk.wait_for_reading()
    assert seen(clerk.texts()) == seen([LINES[0], "mine", *LINES[2:]])
    assert clerk.editor.page.corners[0] == ((20, 20) if how == "corners" else (0, 0))


def test_a_correction_is_offered_only_where_the_model_hesitated_over_it(clerk):
    def line(text, top, other=""):
        made = line_at(text, 80, top, doubtful=bool(other))
        return replace(made, reading=replace(made.reading, alternative=other))

    others = line("បទ ក បទ ខ", 60, "បទ ក បទ. ខ"), line("បទ គ", 120), line("បទ ឃ", 180, "បទ យ")
    clerk.seed_pages(page_of(*others, line("បទ", 240, "បទ.")))
    clerk.click_line(3)
    clerk.press(Key.Key_F4)
    clerk.press(Key.Key_Return)
    clerk.window.notices.shown["repeats"].act()
    rows = clerk.dialog(ChangesDialog).table.lines
    assert [row.text for row in rows.rows] == ["បទ ក បទ. ខ"] and rows.index(0, 3).data() == "បទ ខ → បទ. ខ"


def test_replacing_ticks_no_checked_line(clerk):
    clerk.seed(["one 7", "two 7"])
    clerk.click_line(0)
    clerk.press(Key.Key_Return)
    clerk.do("replace")
    dialog = clerk.dialog(ReplaceDialog)
    dialog.wanted.setText("7")
    dialog.replacement.setText("80")
    assert dialog.table.lines.index(1, 3).data() == "o 7 → o 80"
    dialog.go.click()
    assert clerk.texts() == ["one 7", "two 80"]


def test_a_half_typed_line_is_a_stop_after_a_restart_and_is_not_learnt_from(clerk):
    key = clerk.seed(["sure", "120"])
    clerk.click_line(1)
    clerk.press(Key.Key_Backspace)
    clerk.restart()
    assert (clerk.library.summary(key.document).doubtful, clerk.library.pages_with("trainable")) == (1, [])
    clerk.press(Key.Key_F8)
    assert clerk.line_edit.toPlainText() == "12" and "not accepted" in clerk.view.bar.state.text()
    clerk.press(Key.Key_Return)
    assert (clerk.library.summary(key.document).doubtful, clerk.library.pages_with("trainable")) == (0, [key])


def test_a_struck_out_line_is_a_stop_that_says_why(clerk):
    clerk.seed_pages(page_of(line_at("kept", 80, 60), replace(line_at("gone", 80, 120), style=Style(struck_out=True))))
    clerk.press(Key.Key_F8)
    assert clerk.editor.line.text == "gone" and "struck out" in clerk.view.bar.state.text()


@reads
def test_a_region_is_no_stop_and_can_be_made_a_line_and_turned(clerk):
    key = clerk.seed(["a", "b"], printed=["one", "Kampot"])
    first, second = clerk.editor.page.lines
    region = Region(RegionKind.SEAL, turned(second.quad, 3))
    clerk.session.repository.save_pages({key: replace(clerk.editor.page, lines=(first,), regions=(region,))})
    clerk.press(Key.Key_F8)
    assert "Nothing is left" in clerk.notice("review")
    canvas = clerk.view.canvas
    clerk.bot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.mapFromScene(*centre_of(region.quad)))
    clerk.do("region")
    clerk.do("turn_box")
    clerk.wait(lambda: clerk.texts() == ["a", "Kampot"])
    assert clerk.editor.page.regions == ()


def test_a_sideways_line_is_shown_upright_and_stays_sideways_when_resized(clerk):
    clerk.seed_pages(page_of(replace(line_at("margin", 0, 0), quad=turned(Box(100, 100, 140, 400).quad, 1))))
    clerk.click_line(0)
    clerk.wait(lambda: clerk.view.bar.crop.image)
    assert clerk.view.bar.crop.image.width() > 5 * clerk.view.bar.crop.image.height()
    drag(clerk, (120, 400), (120, 500))
    assert quarter_turns(clerk.editor.line.quad) == 1 and size_of(clerk.editor.line.quad)[0] == pytest.approx(
        400, abs=6
    )


def test_the_three_views_differ(clerk):
    clerk.seed(["other text"], printed=["printed"])
    clerk.wait(lambda: clerk.view.canvas.image)
    shots = []
    for view in ("image", "overlay", "side_by_side"):
        clerk.do(view)
        shots.append(clerk.view.canvas.grab().toImage())
    assert shots[0] != shots[1] != shots[2] != shots[0]


def test_a_page_opens_at_its_top_whatever_the_size_of_the_one_before(clerk):
    small = replace(page_of(), width=300, height=400, corners=Box(0, 0, 300, 400).quad)
    clerk.seed_pages(page_of(), small, page_of())
    bar = clerk.view.canvas.verticalScrollBar()
    for _ in range(2):
        clerk.do("next")
        assert bar.value() == bar.minimum()


def test_a_mark_is_ignored_on_every_page_where_it_lies_with_one_undo(clerk):
    def marked(*boxes):
        return replace(page_of(), unread=tuple(Box(*each).quad for each in boxes))

    hole, elsewhere, long = (20, 400, 60, 440), (600, 400, 640, 440), (20, 200, 60, 640)
    key = clerk.seed_pages(
        marked(hole), marked((30, 410, 66, 452), elsewhere), marked(long), marked(hole), marked(hole)
    )
    clerk.press(Key.Key_F8)
    clerk.press(Key.Key_Return, CONTROL)
    dialog = clerk.dialog(AlikeDialog)
    rows = dialog.table.lines
    assert [rows.index(at, 0).data() for at in range(rows.rowCount())] == ["1", "2", "4", "5"]
    rows.setData(rows.index(3, 0), Qt.CheckState.Unchecked)
    dialog.go.click()
    assert clerk.library.summary(key.document).doubtful == 3 and clerk.editor.line.quad == Box(*elsewhere).quad
    clerk.do("undo")
    assert clerk.library.summary(key.document).doubtful == 6


def test_accepting_a_line_that_comes_again_offers_the_rest(clerk):
    key = clerk.seed_pages(*(page_of(line_at("Gazette 12", 80, 60, doubtful=True)) for _ in range(3)))
    clerk.press(Key.Key_F8)
    clerk.press(Key.Key_Return)
    clerk.window.notices.shown["alike"].act()
    dialog = clerk.dialog(AlikeDialog)
    assert [row.ticked for row in dialog.table.lines.rows] == [False, False]
    dialog.tick_all.click()
    clerk.bot.keyClick(dialog.table, Key.Key_Return)
    assert clerk.library.summary(key.document).checked == 3 and "is finished" in clerk.notice("review")


def test_the_digit_that_makes_a_line_doubtful_is_marked_however_nearly_sure(clerk):
    line = line_at("No 128", 80, 60, doubtful=True)
    clerk.seed_pages(
        page_of(replace(line, reading=replace(line.reading, confidences=bytes([99, 100, 100, 100, 97, 100]))))
    )
    clerk.press(Key.Key_F8)
    assert [each.cursor.selectedText() for each in clerk.line_edit.extraSelections()] == ["2"]
