"""The window as a whole: on a small screen, on its first run, and in another language."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QLabel

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Flaw
from netra_desktop.training.job import Step, Verdict
from netra_desktop.training.scoring import Tally
from netra_desktop.ui.dialogs.first_run import FirstRun
from netra_desktop.ui.dialogs.preferences import Preferences
from netra_desktop.ui.tuning.chart import ticks_for
from tests.making import certificate_page, line_at, page_of
from tests.ui.test_queue import export

Key = Qt.Key
SMALL = QSize(910, 450)
"""What a title bar leaves of 910x480, which is a 1366x768 screen at 150% without its task bar."""


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def settle(clerk):
    for _ in range(3):
        clerk.bot.wait(0)


@pytest.mark.parametrize("language", ["en", "km"], indirect=True)
def test_everything_fits_a_small_screen(language, clerk):
    window = clerk.window
    window.resize(SMALL)
    clerk.seed_pages(certificate_page())
    clerk.view.side.setCurrentWidget(clerk.view.form)
    settle(clerk)
    assert all(window.rect().right() > place(each).right() for each in clerk.view.form.rows.values())
    clerk.seed(["a line in doubt"], doubtful=[0])
    clerk.press(Key.Key_F8)
    settle(clerk)
    assert window.size() == SMALL and clerk.view.canvas.height() > SMALL.height() / 2
    tools = [bar.widgetForAction(each) for bar in (window.tools, clerk.view.tools) for each in bar.actions()]
    for each in (clerk.view.bar.accept, clerk.view.bar.other, clerk.view.side, clerk.view.library, *tools):
        assert each.isVisible() and window.rect().contains(place(each))
    window.tuning_panel.show_details.click()
    for view in ("pages", "register", "tuning", "review"):
        clerk.do(view)
        settle(clerk)
        assert window.size() == SMALL
    for command in (
        "export",
        "settings",
        "define_kind",
        "kinds",
        "corners",
        "replace",
        "shortcuts",
        "refile",
        "history",
        "days_work",
        "bin",
        "move_pages",
    ):
        clerk.do(command)
        dialog = clerk.dialog(QDialog)
        assert dialog.screen().availableGeometry().contains(dialog.rect())
        dialog.resize(SMALL)
        assert dialog.size() == SMALL
        dialog.close()


def test_the_page_has_the_room_until_a_line_is_selected_and_can_be_shown_whole(clerk):
    clerk.seed_pages(page_of(line_at("one", 80, 60)), page_of())
    canvas = clerk.view.canvas
    settle(clerk)
    assert canvas.height() > 0.75 * clerk.window.height() and not clerk.line_edit.isVisible()
    clerk.do("whole_page")
    for step in (lambda: clerk.click_line(0), lambda: clerk.do("next")):
        step()
        settle(clerk)
        shown = canvas.mapFromScene(0, 0, 1200, 1600).boundingRect()
        assert canvas.viewport().rect().contains(shown) and shown.height() > 0.9 * canvas.viewport().height()


def test_notices_and_alerts_move_nothing(clerk):
    key, notices = clerk.seed(["one"]), clerk.session.notices
    clerk.click_line(0)

    def places():
        settle(clerk)
        canvas = clerk.view.canvas
        return canvas.mapToGlobal(canvas.mapFromScene(0, 0)).x(), place(canvas).topLeft(), place(clerk.view.bar.accept)

    before = places()
    notices.warn("first", "one")
    notices.warn("second", "two " * 60)
    first, second = (place(clerk.window.notices.shown[each]) for each in ("first", "second"))
    assert places() == before and not first.intersects(second) and place(clerk.view.canvas).contains(first | second)
    notices.dismiss("first")
    assert place(clerk.window.notices.shown["second"]) == second
    clerk.session.repository.save_pages({key: replace(clerk.editor.page, flaws=(Flaw.BLURRED,))})
    assert places() == before and clerk.view.alert.isVisible()


def test_an_offer_does_not_cover_the_page_for_ever_but_a_warning_stays(clerk, monkeypatch):
    monkeypatch.setattr("netra_desktop.ui.look.notices.OFFER_MS", 0)
    notices = clerk.session.notices
    notices.warn("warning", "stays", notices.offer_folder(Path()))
    notices.show("offer", "goes", notices.offer_folder(Path()))
    clerk.wait(lambda: list(clerk.window.notices.shown) == ["warning"], 5000)


@pytest.mark.parametrize("language", ["en"], indirect=True)
def test_the_first_run_asks_once_and_speaks_the_chosen_language_at_once(language, clerk):
    clerk.host.show()
    dialog = clerk.dialog(FirstRun)
    dialog.languages["km"].click()
    assert dialog.go.text() == "ចាប់ផ្តើម"
    dialog.name.setText(" Dara ")
    dialog.go.click()
    clerk.wait(lambda: clerk.window.commands["whole_page"].text() == "ទំព័រទាំងមូល")
    clerk.restart()
    clerk.host.show()
    assert not clerk.window.findChildren(FirstRun) and clerk.editor.check_now().by == "Dara"


@pytest.mark.parametrize("language", ["en"], indirect=True)
def test_a_change_of_language_keeps_the_place_the_typing_and_the_undo(language, clerk):
    key = clerk.seed(["one", "two"])
    clerk.click_line(1)
    clerk.type("!")
    clerk.session.notices.warn("saving", "still here")
    for index, title in ((1, "ទំព័រទាំងមូល"), (0, "Whole page")):
        clerk.do("settings")
        dialog = clerk.dialog(Preferences)
        dialog.choices["language"].setCurrentIndex(index)
        dialog.go.click()
        clerk.wait(lambda title=title: clerk.window.commands["whole_page"].text() == title)
        assert clerk.line_edit.isVisible() and clerk.line_edit.toPlainText() == "two!"
        assert [each.id for each in clerk.window.selected_documents()] == [key.document]
    clerk.do("undo")
    assert clerk.texts() == ["one", "two"] and clerk.notice("saving") == "still here"


def test_an_export_offers_to_open_its_folder(clerk, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(Path(url.toLocalFile())))
    clerk.seed(["one"])
    export(clerk, tmp_path / "ក #1", "txt")
    clerk.window.notices.shown["export"].act()
    assert opened == [tmp_path / "ក #1"]


def test_enter_goes_on_after_a_document_that_ends_in_an_unread_mark_or_has_stops_left(clerk):
    first = clerk.seed_pages(replace(page_of(), unread=(Box(80, 200, 400, 260).quad,)))
    second, third = clerk.seed(["a", "b"], {0, 1}), clerk.seed(["c"], {0})
    clerk.editor.go_to(first)
    clerk.press(Key.Key_F8)
    clerk.press(Key.Key_Return)
    assert clerk.editor.key == first and "is finished" in clerk.notice("review")
    for key in (Key.Key_Return, Key.Key_F8, Key.Key_Return):
        clerk.press(key)
    assert clerk.editor.key == second and "earlier places in it are still to check" in clerk.notice("review")
    clerk.press(Key.Key_Return)
    assert clerk.editor.key == third


@pytest.mark.parametrize(
    ("after", "general", "words"),
    [
        (3, 5, ["papers better", "30 before, 10 after"]),
        (12, 5, ["not better", "30 before, 40 after", "fix or untick"]),
        (3, 50, ["not better", "from more documents"]),
    ],
)
def test_learning_speaks_to_a_clerk_and_keeps_its_jargon_under_details(clerk, after, general, words):
    def tally(wrong):
        return Tally(1000, wrong, 0, 0, 30, 30 - min(wrong, 30))

    def shown():
        return " ".join(each.text() for each in panel.findChildren(QLabel) if each.isVisible())

    tuning, panel = clerk.session.tuning, clerk.window.tuning_panel
    clerk.do("tuning")
    tuning.steps = [Step("swift", 0.2, 2.0, 4.0), Step("swift", 0.4, 1.0, None), Step("netra", 1, 1.0, 1.5)]
    tuning.verdict = Verdict(Path("tuned"), tally(9), tally(after), tally(5), tally(general), [], [])
    tuning.ended.emit()
    panel.grab()
    assert all(each in shown() for each in words)
    assert panel.errors.series == {"First reading": [(0.2, 4.0)], "Second reading": [(1, 1.5)]}
    technical = panel.losses, panel.models.list, panel.details, panel.whole
    assert panel.errors.isVisible() and not any(each.isVisible() for each in technical)
    panel.show_details.click()
    assert all(each.isVisible() for each in technical)


@given(st.just(0) | st.floats(1e-3, 1e4))
def test_a_charts_axis_reaches_its_highest_value_in_a_few_steps(highest):
    ticks = ticks_for(highest)
    assert ticks[0] == 0 and ticks[-1] >= highest * (1 - 1e-9) and 2 <= len(ticks) <= 5
