import random
from functools import partial

import psutil
import pytest

from netra_desktop.app import tuning
from netra_desktop.document import edits
from netra_desktop.models import registry
from netra_desktop.training.job import Job
from netra_desktop.workers import jobs
from tests.stand_ins import tune_with_a_small_general_test
from tests.ui.conftest import PATIENCE_MS

pytestmark = pytest.mark.usefixtures("stocked_home")

WORDS = "Kampot Takeo Kandal Pursat Kratie land sale fee paid due".split()


def priced(rng):
    return f"{rng.choice(WORDS)} ¶{rng.randint(10, 999)} {rng.choice(WORDS)}"


def shorten(monkeypatch, steps):
    monkeypatch.setattr(tuning, "Job", partial(Job, steps=steps, cached_lines=2 * steps))
    monkeypatch.setattr(jobs, "tune", tune_with_a_small_general_test)


def corrected_documents(clerk, label):
    rng = random.Random(0)
    for _ in range(4):
        printed = [priced(rng) for _ in range(7)]
        clerk.seed([text.replace("¶", "C") for text in printed], printed=printed)
        for line, text in zip(clerk.editor.page.lines, printed, strict=True):
            clerk.editor.edit_page(
                "", lambda page, line=line, text=text: edits.put_line(page, edits.with_text(line, label(rng, text)))
            )
    clerk.do("tuning")
    return clerk.window.tuning_panel


def read_back(clerk, text):
    clerk.do("review")
    clerk.seed(["?"], printed=[text])
    clerk.do("read_page")
    clerk.wait_for_reading()
    return clerk.texts()[0]


def test_a_new_character_is_learnt_despite_a_kill_then_rolled_back(clerk, monkeypatch):
    shorten(monkeypatch, 80)
    clerk.do("tuning")
    assert "20 more" in clerk.window.tuning_panel.advice.text() and not clerk.window.tuning_panel.start.isEnabled()
    clerk.do("review")
    panel = corrected_documents(clerk, lambda _, text: text)
    panel.start.click()
    clerk.wait(lambda: len(panel.losses.series.get("swift", ())) > 52, PATIENCE_MS)
    psutil.Process(clerk.session.workers.trainer.pid).kill()
    clerk.wait(lambda: panel.start.text() == "Resume learning")
    panel.start.click()
    clerk.wait(lambda: not panel.tuning.is_running, PATIENCE_MS)
    assert "papers better" in panel.headline.text() and len(panel.errors.series) == 2
    assert read_back(clerk, "Kandal ¶4071 paid") == "Kandal ¶4071 paid"
    clerk.do("tuning")
    panel.models.back.click()
    assert "¶" not in read_back(clerk, "Takeo ¶36 due")


def test_wrong_labels_give_a_model_that_is_not_used(offline, clerk, monkeypatch):
    shorten(monkeypatch, 30)
    panel = corrected_documents(clerk, lambda rng, _: priced(rng))
    panel.start.click()
    clerk.wait(lambda: not panel.tuning.is_running, PATIENCE_MS)
    assert "not better" in panel.headline.text()
    assert clerk.session.settings.active_model == "standard" and len(registry.installed()) == 2
