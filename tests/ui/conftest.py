import io

import pymupdf
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Line, Page, Reading
from netra_desktop.library.originals import store_stream
from netra_desktop.library.summary import State
from netra_desktop.ui.look.theme import apply_theme
from netra_desktop.ui.model.ledger import PageKey
from netra_desktop.ui.model.office import Office
from netra_desktop.ui.model.settings import Settings
from netra_desktop.ui.window import MainWindow
from tests.making import letter, packed

PATIENCE_MS = 240_000


class Clerk:
    """Drives the real window."""

    def __init__(self, qtbot, home):
        self.bot, self._home = qtbot, home
        self.open()

    def open(self):
        self.office = Office(Settings(self._home / "settings.ini"))
        self.window = MainWindow(self.office)
        self.desk, self.library, self.bench, self.editor = (
            self.office.desk,
            self.office.library,
            self.window.bench,
            self.window.bench.bar.editor,
        )
        self.window.resize(1366, 728)
        with self.bot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()

    def restart(self):
        self.window.close()
        self.open()

    def wait(self, condition, patience=60_000):
        self.bot.waitUntil(lambda: bool(condition()), timeout=patience)

    def wait_for_reading(self):
        self.wait(
            lambda: not (self.office.importer.is_busy or self.office.queue.pages_left or self.office.forms.is_busy)
        )

    def seed(self, texts, doubtful=(), printed=None):
        """A document that has been read as `texts`."""
        paper = letter(printed or texts, 130 + 70 * len(texts))
        quads = (Box(box.left - 8, box.top - 19, box.right + 8, box.bottom + 19).quad for _, box in paper.lines)
        readings = (
            Reading(
                text,
                bytes([50 if at in doubtful else 100] * len(text)),
                b"",
                "test",
                at in doubtful,
                f"{text}!" * (at in doubtful),
            )
            for at, text in enumerate(texts)
        )
        height, width = paper.image.shape[:2]
        return self.store(
            packed(paper.image), Page(width, height, Box(0, 0, width, height).quad, tuple(map(Line, quads, readings)))
        )

    def seed_pages(self, *pages):
        """A blank PDF that has been read as `pages`, with its records found."""
        with pymupdf.open() as pdf:
            for _ in pages:
                pdf.new_page(-1, 432, 576)
            key = self.store(pdf.tobytes(), *pages)
        self.wait_for_reading()
        return key

    def fields(self, document=None, index=0):
        self.wait(lambda: not self.office.forms.is_busy)
        return self.library.records(document or self.desk.key.document)[index].fields

    def store(self, data, *pages):
        document = self.library.add(
            "seed.png", [store_stream(io.BytesIO(data), "seed.png", self.library.originals_folder)]
        )
        self.library.set_extent(document, len(pages), False)
        for number, page in enumerate(pages):
            self.library.save_reading(document, number, page)
        self.library.set_state(document, State.READ)
        self.office.ledger.document_changed.emit(document)
        self.desk.go_to(PageKey(document, 0))
        return PageKey(document, 0)

    def click_line(self, index):
        canvas, page = self.bench.canvas, self.desk.page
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
        return [line.text for line in self.library.page(*(key or self.desk.key)).lines]

    def notice(self, topic):
        return self.window.notices.shown[topic].message.text if topic in self.window.notices.shown else ""

    def dialog(self, kind):
        [found] = [each for each in self.window.findChildren(kind) if each.isVisible()]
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


@pytest.fixture
def clerk(qtbot, qapp, home, answers):
    if not qapp.styleSheet():
        apply_theme(qapp, "light")
    clerk = Clerk(qtbot, home)
    yield clerk
    clerk.office.close()
    clerk.window.close()
    clerk.window.deleteLater()
