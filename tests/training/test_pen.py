import random

import numpy as np

from netra_desktop.folders import bundled
from netra_desktop.training.synth.fonts import BASELINE, LETTER_HEIGHT, ROW_HEIGHT, FontSet, load_fonts
from netra_desktop.training.synth.pen import Hand


def test_every_hand_writes_on_the_baseline_and_no_two_alike():
    font_set = FontSet(load_fonts([bundled("resources", "fonts")]))
    lines = [Hand(random.Random(seed), font_set).write("ពរល.០១២ SOK 45") for seed in range(30)]
    for ink in lines:
        assert len(ink) == ROW_HEIGHT and ink[:, 0].any() and ink[:, -1].any()
        assert BASELINE - LETTER_HEIGHT < np.average(np.arange(ROW_HEIGHT), weights=ink.sum(1)) < BASELINE
    assert len({ink.tobytes() for ink in lines}) == len(lines)
    assert not Hand(random.Random(0), font_set).write(" ").any()
