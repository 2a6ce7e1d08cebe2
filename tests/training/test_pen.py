import random

import cv2
import numpy as np
import pytest

from netra_desktop.folders import bundled
from netra_desktop.khmer import script
from netra_desktop.training.synth.fonts import BASELINE, LETTER_HEIGHT, ROW_HEIGHT, FontSet, load_fonts
from netra_desktop.training.synth.pen import Hand
from netra_desktop.training.synth.placing import Placer


@pytest.fixture(scope="module")
def font_set():
    return FontSet(load_fonts([bundled("resources", "fonts")]))


def test_every_hand_writes_on_the_baseline_and_no_two_alike(font_set):
    lines = [Hand(random.Random(seed), font_set).write("ពរល.០១២ SOK 45") for seed in range(30)]
    for ink in lines:
        assert len(ink) == ROW_HEIGHT and ink[:, 0].any() and ink[:, -1].any()
        assert BASELINE - LETTER_HEIGHT < np.average(np.arange(ROW_HEIGHT), weights=ink.sum(1)) < BASELINE
    assert len({ink.tobytes() for ink in lines}) == len(lines)
    assert not Hand(random.Random(0), font_set).write(" ").any()


def test_marks_stand_on_their_own_side_of_the_letter(font_set):
    def extent(text, seed):
        _, top, width, height = cv2.boundingRect(Hand(random.Random(seed), font_set).write(text))
        return np.array([BASELINE - top, top + height - BASELINE, width]) / LETTER_HEIGHT

    def gain(text):
        return np.mean([extent(text, seed) - extent("ក", seed) for seed in range(8)], 0)

    (rise, fall, _), (subscript_rise, subscript_fall, _) = gain("កី"), gain("ក្តុ")
    assert rise > 0.4 > fall and subscript_fall > 0.6 > subscript_rise
    assert all(gain(text)[2] > 0.3 for text in ("កា", "កេ", "ក្រ", "ក្យ", "កៀ", "កះ"))


def test_no_part_of_a_cluster_is_left_unwritten(font_set):
    placer = Placer(random.Random(0), font_set, 0)
    subscripts = (script.COENG + letter for letter in script.CONSONANTS.replace("ឡ", ""))
    for mark in (*subscripts, *script.VOWELS.replace("ា", ""), *script.SIGNS):
        assert len(placer.place(f"ក{mark}")) >= 2, mark


def test_a_sample_of_a_word_is_sometimes_written_in_its_place():
    font_set, sample = FontSet(load_fonts([bundled("resources", "fonts")])), np.zeros((100, 60), np.uint8)
    font_set.samples["មិថុនា"] = [cv2.line(sample, (5, 58), (55, 42), 255, 3)]
    lines = [Placer(random.Random(seed), font_set, 0).place("មិថុនា") for seed in range(20)]
    copies = [line[0].shape for line in lines if len(line) == 1]
    assert 0 < len(copies) < len(lines)
    assert (copies[0].bottom, copies[0].top) == pytest.approx((0.1, 0.9), abs=0.15)
