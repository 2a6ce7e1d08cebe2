import random

import cv2
import numpy as np
import pytest

from netra_desktop.api import Reader
from netra_desktop.models import registry
from netra_desktop.models.manifest import read_manifest
from netra_desktop.training import evaluation
from netra_desktop.training.datasets import Example
from netra_desktop.training.job import Job, Recipe
from netra_desktop.training.run import run_job
from netra_desktop.training.synth.pen import Hand
from netra_desktop.training.synth.recipe import line_maker
from tests.making import packed

pytestmark = pytest.mark.usefixtures("stocked_home")


def written(number):
    text = f"ភូមិ ព្រៃស្វាយ {number}"
    ink = Hand(random.Random(number), line_maker(Recipe()).font_set).write(text)
    left, top, width, height = cv2.boundingRect(ink)
    return Example(np.pad(255 - ink[top : top + height, left : left + width], 6, constant_values=255), text)


def test_handwritten_lines_tune_the_handwriting_reader_which_travels_with_the_model(tmp_path, monkeypatch):
    monkeypatch.setattr(evaluation, "GENERAL_SEEDS", evaluation.GENERAL_SEEDS[:4])
    lines, tuned = [written(number) for number in range(24)], tmp_path / "office"
    steps = list(run_job(Job(tuned, "standard", steps=3), lines))[:-2]
    assert {step.network for step in steps} == {"handwriting"}
    assert read_manifest(tuned / "swift").sha256 == read_manifest(registry.find_model("standard") / "swift").sha256
    registry.export_model(tuned, tmp_path / "office.zip")
    [imported] = registry.import_models(tmp_path / "office.zip")
    (tmp_path / "line.png").write_bytes(packed(lines[0].crop))
    with Reader(imported, single_line=True) as reader:
        assert reader.read(tmp_path / "line.png").pages[0].lines[0].reading.model.startswith("office.handwriting@")
