import random

import numpy as np
import pytest

from netra_desktop.folders import bundled
from netra_desktop.khmer import script
from netra_desktop.models.alphabet import FULL_ALPHABET, Alphabet
from netra_desktop.training.synth.fonts import BASELINE, LETTER_HEIGHT, FontSet, load_fonts
from netra_desktop.training.synth.lines import LineMaker
from netra_desktop.training.synth.texts import LABELS, TextSource, read_corpus


@pytest.fixture(scope="module")
def maker():
    prose = [" ".join(LABELS[start : start + 8]) for start in range(len(LABELS) - 8)]
    return LineMaker(FontSet(load_fonts([bundled("resources", "fonts")])), TextSource([prose, LABELS]))


@pytest.mark.parametrize("kind", ["make", "make_written", "make_figures"])
def test_a_seed_gives_one_line_whose_text_a_reader_can_write(maker, kind):
    make = getattr(maker, kind)
    lines = [make(seed) for seed in range(120)]
    assert all(Alphabet().can_write(text) and text == " ".join(text.split()) for _, text in lines)
    for seed in range(119, 0, -10):
        assert np.array_equal(make(seed)[0], lines[seed][0])


def test_normalising_keeps_every_symbol_that_is_not_khmer():
    text = "".join(symbol for symbol in FULL_ALPHABET[1:] if not script.is_khmer(symbol[0]))
    assert script.normalise(text) == text and script.fold_to_visible("600¹") != script.fold_to_visible("6001")


def test_a_raised_digit_is_drawn_clear_of_the_baseline(maker):
    for seed in range(20):
        row = maker.typeset(random.Random(seed), "²", maker.font_set.latin[0])
        assert row.any() and not row[BASELINE - LETTER_HEIGHT // 4 :].any()


def test_a_corpus_keeps_only_lines_that_the_alphabet_can_write(tmp_path):
    (tmp_path / "text.txt").write_text("ក\u200bខ\t12\nΩ\nលេខ......\nit’s 5 €\nក្ \n", "utf-8")
    assert read_corpus([tmp_path / "text.txt"]) == [["កខ", "it's 5 €"]]
