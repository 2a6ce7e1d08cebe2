from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from netra_desktop.app.session import Session, Workers
from netra_desktop.library.store import Library
from netra_desktop.ui.application import open_settings
from netra_desktop.ui.bridge import QtMainLoop
from netra_desktop.ui.look.language import install_language
from netra_desktop.ui.look.theme import apply_theme
from netra_desktop.ui.window_host import WindowHost
from tests.driving import add_as_read, blank_pdf
from tests.making import letter, line_at, packed, page_on
from tests.stand_ins import LocalWorker

PATIENCE_MS = 240_000


class Clerk:
    """Drives the real window. With the real models it has the real worker processes too."""

    def __init__(self, qtbot, home, has_models):
        self.bot, self._home, self._has_models = qtbot, home, has_models
        self.open()
        self.library = Library(home / "library")
        """Another connection, which sees only what is on the disk."""

    def open(self):
        loop, settings, workers = QtMainLoop(), open_settings(self._home / "settings.ini"), None
        if not self._has_models:
            settings.effort, workers = "quick", Workers(*(LocalWorker(loop) for _ in Workers._fields))
        self.session = Session(settings, loop, workers)
        self.host, self.editor = WindowHost(self.session), self.session.editor
        self.window.resize(1366, 728)
        with self.bot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()

    @property
    def window(self):
        return self.host.window

    @property
    def view(self):
        return self.window.review_view

    @property
    def line_edit(self):
        return self.view.bar.line_edit

    def close(self):
        self.session.close()
        self.library.close()
        self.window.close()
        self.window.deleteLater()

    def restart(self):
        self.window.close()
        self.open()

    def wait(self, condition, patience=60_000):
        self.bot.waitUntil(lambda: bool(condition()), timeout=patience)

    def wait_for_reading(self):
        self.wait(
            lambda: not (self.session.importer.is_busy or self.session.queue.pages_left or self.session.records.is_busy)
        )

    def seed(self, texts, doubtful=(), printed=None):
        """A document that has been read as `texts`."""
        paper = letter(printed or texts, 130 + 70 * len(texts))
        page, lines = page_on(paper), []
        for at, (line, text) in enumerate(zip(page.lines, texts, strict=True)):
            reading = line_at(text, 0, 0, doubtful=at in doubtful).reading
            lines.append(replace(line, reading=replace(reading, alternative=f"{text}!" if at in doubtful else "")))
        return self.store(packed(paper.image), replace(page, lines=tuple(lines)))

    def seed_pages(self, *pages):
        """A blank PDF that has been read as `pages`, with its records found."""
        key = self.store(blank_pdf(len(pages)), *pages)
        self.wait_for_reading()
        return key

    def fields(self, document=None, index=0):
        self.wait(lambda: not self.session.records.is_busy)
        return self.library.records(document or self.editor.key.document)[index].fields

    def store(self, data, *pages):
        return add_as_read(self.session, data, *pages)

    def click_line(self, index):
        canvas, page = self.view.canvas, self.editor.page
        self.bot.mouseClick(
            canvas.viewport(),
            Qt.MouseButton.LeftButton,
            pos=canvas.mapFromScene(*page.sheet.box(page.lines[index].quad).centre),
        )

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.bot.keyClick(QApplication.focusWidget() or self.window, key, modifier)

    def type(self, text):
        self.bot.keyClicks(QApplication.focusWidget(), text)

    def do(self, command):
        self.window.commands[command].trigger()

    def texts(self, key=None):
        return [line.text for line in self.library.page(*(key or self.editor.key)).lines]

    def notice(self, topic):
        return self.window.notices.shown[topic].notice.text if topic in self.window.notices.shown else ""

    def dialog(self, kind):
        def shown():
            return [each for each in self.window.findChildren(kind) if each.isVisible()]

        self.wait(shown, 10_000)
        [found] = shown()
        return found


@pytest.fixture
def answers(monkeypatch):
    """The buttons to press in the questions to come. An unforeseen question fails the test."""
    waiting = []

    def answer(box):
        wanted = waiting.pop(0)
        next(each for each in box.buttons() if each.text() == wanted).click()

    monkeypatch.setattr(QMessageBox, "exec", answer)
    return waiting


@pytest.fixture(params=["km"])
def language(qapp, request):
    install_language(qapp, request.param)
    yield request.param
    install_language(qapp, "en")


@pytest.fixture
def clerk(request, qtbot, qapp, home, answers, stand_in):
    if not qapp.styleSheet():
        apply_theme(qapp, "light")
    clerk = Clerk(qtbot, home, "stocked_home" in request.fixturenames)
    yield clerk
    clerk.close()
