"""Switching models and learning, with a stand-in for the trainer."""

import shutil

import pytest

from netra_desktop.errors import NetraError
from netra_desktop.models import registry
from netra_desktop.training.job import Step, Verdict
from netra_desktop.training.scoring import compare
from netra_desktop.workers import jobs
from tests.making import stacked


def install(folder):
    return shutil.copytree(registry.find_model("standard") / "swift", folder)


@pytest.fixture
def trainer(monkeypatch):
    """Leaves a checkpoint, then ends with the next of the outcomes in the list."""
    outcomes = []

    def tune(report, folder, passwords, job):
        job.out.with_name(f".{job.out.name}.training").mkdir(exist_ok=True)
        for share in (0.1, 0.5):
            report(Step("swift", share, 1.0, None))
        if (outcome := outcomes.pop(0)) == "fails":
            raise NetraError("The disk is full.")
        right, wrong = (compare("\n".join(["a"] * 20), "\n".join([each] * 20)) for each in "ab")
        return Verdict(install(job.out), wrong, right if outcome == "better" else wrong, right, right, [], [])

    monkeypatch.setattr(jobs, "tune", tune)
    return outcomes


def tune(app):
    app.tuning.start(whole=False)
    app.loop.run()


def test_a_stopped_run_resumes_and_its_better_model_is_used_until_rolled_back(app, trainer, stand_in, home):
    app.add(app.scan("a.png", 1))
    trainer += ["fails", "better", "same"]
    tune(app)
    assert "can be resumed" in app.notice("tuning") and app.tuning.can_resume and app.tuning.seconds_left is not None
    tune(app)
    tuned = app.models.active
    assert tuned.startswith("tuned-") and not list(home.glob("models/.*.training"))
    app.press_button("models")
    assert stand_in.levels_read == [1, 1]
    tune(app)
    assert app.models.active == tuned and "not better" in app.notice("models")
    app.models.roll_back()
    assert app.models.active == "standard"
    app.models.roll_back()
    app.models.remove(tuned)
    assert app.models.active == "standard" and tuned not in app.models.installed()
    app.models.remove("standard")
    assert "not a model that was added" in app.notice("models")


@pytest.mark.parametrize("how", ["cancel", "delete"])
def test_checkpoints_go_with_the_run_or_with_any_document(app, trainer, home, how):
    key = app.seed(stacked("a"))
    trainer.append("fails")
    tune(app)
    app.bin.put([key.document])
    app.tuning.cancel() if how == "cancel" else app.bin.erase([key.document])
    assert not app.tuning.can_resume and not list(home.glob("models/.*.training"))


def test_netra_is_fetched_once_for_the_first_document_and_a_failure_offers_an_import(app, monkeypatch, home):
    def fetch(name, progress):
        progress(5, 5)
        if len(shares) == 1:
            raise NetraError("It could not be downloaded.")
        return install(home / "models" / name)

    shares, asked = [], []
    monkeypatch.setattr(registry, "fetch_model", fetch)
    app.settings.effort = "balanced"
    app.models.downloading.connect(shares.append)
    app.models.import_requested.connect(lambda: asked.append(True))
    app.add(app.scan("a.png", 1), app.scan("b.png", 2))
    app.press_button("models")
    assert shares == [0.99, 1] and asked and app.states() == ["read"] * 2
    app.models.fetch()
    app.loop.run()
    assert "Netra is installed" in app.notice("models")


def test_lines_to_learn_from_can_be_retyped_left_out_and_shared(app, tmp_path):
    app.seed(stacked("one", "two", "three"))
    for index in (0, 1):
        app.select(index)
        app.review.accept()
    [[first, second]] = app.training_lines.by_page()
    first.text, second.ticked = "uno", False
    for row in (first, second):
        app.training_lines.save(row)
    app.training_lines.export_into(tmp_path)
    app.loop.run()
    assert [each.read_text().strip() for each in tmp_path.glob("netra-lines-*/**/*.txt")] == ["uno"]
    app.training_lines.import_from(*tmp_path.glob("netra-lines-*"))
    app.loop.run()
    assert app.training_lines.imported_count() == 1
    app.training_lines.remove_imported()
    assert app.training_lines.imported_count() == 0
