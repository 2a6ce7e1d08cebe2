"""Any sequence of edits, undos, readings, crashes and restarts keeps every accepted text."""

import itertools
import random
from collections import Counter

import pytest

from netra_desktop.app.repository import PageKey
from tests.driving import page_on_disk, set_disk_full
from tests.making import line_at, page_of

ROWS, STEPS = 3, 80
KEYS = [PageKey(1, 0), PageKey(1, 1), PageKey(2, 0)]


def some_reading(rng):
    """The same ink each time, as whole rows or halves, a little out of place, and sometimes missed."""
    lines = []
    for top in (60 + 80 * row + rng.randint(-4, 4) for row in range(ROWS)):
        for left, width in rng.choice([[(80, 420)], [(80, 200), (300, 200)], [(80, 200)]]):
            lines.append(line_at("read" * (width // 50), left, top, width, doubtful=rng.random() < 0.5))
    return page_of(*lines)


class Clerk:
    """Works at random, and knows which texts must be there without looking at the application's history."""

    def __init__(self, app, rng):
        self.app, self.rng, self.names = app, rng, (f"text{number}." for number in itertools.count())
        self.accepted = frozenset()
        self.is_disk_full = False

    def visible(self):
        return frozenset((key, line.text) for key in KEYS for line in self.app.repository.page(key).lines if line.check)

    def pick(self):
        self.app.editor.go_to(self.rng.choice(KEYS))
        self.app.select(self.rng.randrange(len(self.app.editor.page.lines)))
        return self.app.editor.key, self.app.editor.line.text

    def type(self):
        self.accepted -= {self.pick()}
        self.app.editor.type_text(next(self.names))

    def accept(self):
        self.type()
        self.accepted |= {(self.app.editor.key, self.app.editor.line.text)}
        self.app.review.accept()

    def reorder(self):
        self.pick()
        self.app.page_commands.shift_line(self.rng.choice((-1, 1)))

    def delete_and_undo(self):
        self.pick()
        self.app.page_commands.delete_line()
        self.app.editor.undo()

    def undo_and_redo(self):
        steps = min(self.rng.randint(1, 6), len(self.app.editor.history))
        for step in [self.app.editor.undo] * steps + [self.app.editor.redo] * steps:
            step()

    def accept_and_undo(self):
        before = self.accepted
        self.accept()
        for _ in ("accepting", "typing"):
            self.app.editor.undo()
        self.accepted = before

    def read_page(self):
        self.pick()
        self.app.page_commands.read_page_again()

    def read_line(self):
        self.pick()
        self.app.page_commands.read_line_again()

    def let_the_reader_answer(self):
        self.app.queue.set_paused(False)
        for _ in range(3):
            self.app.workers.reader.step()

    def crash_the_reader(self):
        self.app.workers.reader.crash()

    def wait(self):
        self.app.loop.run(self.rng.choice((0.1, 3)))

    def fill_or_free_the_disk(self):
        self.is_disk_full = not self.is_disk_full
        set_disk_full(self.app.session, self.is_disk_full)
        self.app.loop.run(3)

    def restart(self):
        if not self.is_disk_full:
            self.rng.choice((self.app.restart, self.app.lose_power))()
            self.app.workers.reader.hold()

    ACTIONS = (
        *(accept, accept, accept, type, reorder, delete_and_undo, undo_and_redo, accept_and_undo, read_page, read_page),
        *(read_line, let_the_reader_answer, let_the_reader_answer, crash_the_reader, wait, fill_or_free_the_disk),
        restart,
    )


@pytest.mark.parametrize("seed", range(8))
def test_every_accepted_text_is_kept_once(app, stand_in, seed):
    rng, readings = random.Random(seed), itertools.count(1000 * seed)
    stand_in.page_for = lambda _: some_reading(random.Random(next(readings)))
    app.add(app.scan("a.pdf", 1, 2), app.scan("b.png", 3))
    app.workers.reader.hold()
    clerk, done = Clerk(app, rng), []
    for action in rng.choices(Clerk.ACTIONS, k=STEPS):
        done.append(action.__name__)
        action(clerk)
        assert clerk.visible() == clerk.accepted, done
    set_disk_full(app.session, False)
    app.restart()
    stored = Counter((key, line.text) for key in KEYS for line in page_on_disk(app, key).lines if line.check)
    assert clerk.accepted and stored == Counter(clerk.accepted)
