import pytest

from netra_desktop.app.session import Session, Workers
from netra_desktop.app.settings import Settings
from tests.driving import add_as_read, blank_pdf, page_on_disk
from tests.making import packed, scanned_pdf
from tests.stand_ins import LocalWorker, ManualLoop, MemoryStore, grey


class App:
    """The application with no window. Its parts are its attributes."""

    def __init__(self, files):
        self._files, self._store = files, MemoryStore(effort="quick")
        self.open()

    def __getattr__(self, name):
        return getattr(self.session, name)

    def open(self, **workers):
        loop = ManualLoop()
        local = Workers(*(LocalWorker(loop) for _ in Workers._fields))
        self.session = Session(Settings(self._store), loop, local._replace(**workers))
        loop.run()

    def restart(self):
        self.session.close()
        self.open()

    def lose_power(self):
        """Whatever was not yet written is gone."""
        self.loop.close()
        self.repository.close()
        self.open()

    def scan(self, name, *levels):
        """A file whose pages the stand-in reads as certificates with these numbers."""
        images = [grey(level) for level in levels]
        (path := self._files / name).write_bytes(
            scanned_pdf(*images).tobytes() if name.endswith(".pdf") else packed(*images)
        )
        return path

    def add(self, *paths):
        self.importer.add(paths)
        self.loop.run()

    def seed(self, *pages):
        key = add_as_read(self.session, blank_pdf(len(pages)), *pages)
        self.loop.run()
        return key

    def select(self, index):
        self.editor.select(self.editor.page.stops[index].id)

    def texts(self, key=None):
        """As they are on the disk."""
        return [line.text for line in page_on_disk(self.session, key or self.editor.key).lines]

    def states(self):
        return [each.state for each in self.repository.summaries()]

    def notice(self, topic):
        return self.notices.current[topic].text if topic in self.notices.current else ""

    def press_button(self, topic):
        self.notices.current[topic].action.run()
        self.loop.run()


@pytest.fixture
def app(stand_in, tmp_path):
    app = App(tmp_path)
    yield app
    app.session.close()
