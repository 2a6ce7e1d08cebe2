import random
from pathlib import Path

import pytest

from netra_desktop.models.manifest import read_manifest
from netra_desktop.models.registry import find_model
from netra_desktop.runtime.devices import Device
from netra_desktop.training import evaluation
from netra_desktop.training.datasets import Example, split_examples
from netra_desktop.training.job import FEWEST_EVALUATED, Job, Verdict
from netra_desktop.training.run import run_job
from netra_desktop.training.scoring import Tally
from tests.making import crop_of


def examples_in(sizes):
    return [
        Example(None, f"{document} {line}", str(document))
        for document, size in enumerate(sizes)
        for line in range(size)
    ]


@pytest.mark.parametrize("seed", range(12))
def test_the_verdict_has_enough_lines_and_they_serve_nothing_else(seed):
    rng = random.Random(seed)
    for sizes in ([99, 1], [20], [19, 1], [20, *(rng.randint(1, 60) for _ in range(seed))]):
        training, validation, test = split_examples(examples := examples_in(sizes))
        assert sorted(training + validation + test, key=str) == sorted(examples, key=str)
        assert len(test) >= FEWEST_EVALUATED and validation and len(training) >= len(examples) / 3


def test_given_enough_documents_each_serves_one_purpose():
    parts = [{each.document for each in part} for part in split_examples(examples_in([12] * 10))]
    assert sum(map(len, parts)) == 10


def test_one_line_is_no_proof():
    def verdict(lines):
        before, after = Tally(9 * lines, lines, lines=lines), Tally(9 * lines, lines=lines, exact_lines=lines)
        return Verdict(Path(), before, after, Tally(), Tally(), [], [])

    assert not verdict(1).is_better and verdict(FEWEST_EVALUATED).is_better


def test_a_run_learns_no_invisible_character_and_is_evaluated_on_enough_lines(stocked_home, tmp_path, monkeypatch):
    monkeypatch.setattr(evaluation, "GENERAL_SEEDS", range(2))
    examples = [Example(crop_of("កខ"), "ក\u200bខ\u200c", "ab"[line == 0]) for line in range(20)]
    job = Job(tmp_path / "tuned", str(find_model("standard") / "swift"), steps=1, cached_lines=2, device=Device.CPU)
    [verdict] = [each for each in run_job(job, examples) if isinstance(each, Verdict)]
    assert verdict.own_after.lines == FEWEST_EVALUATED and not {"\u200b", "\u200c"} & set(
        read_manifest(job.out).alphabet
    )
