import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netra_desktop.models.alphabet import Alphabet
from netra_desktop.recognition.ctc.fusion import Draft
from netra_desktop.recognition.ctc.language_model import bundled_language_model
from netra_desktop.recognition.ctc.lattice import Lattice

ALPHABET = Alphabet()


def lattice(before, options=None, after="", left=0):
    """Certain of every symbol but one."""
    slots = [
        *({each: 1} for each in ALPHABET.split(before)),
        *([options] if options else []),
        *({each: 1} for each in ALPHABET.split(after)),
    ]
    probabilities = np.full((3 * len(slots) + 1, len(ALPHABET)), 1e-9, np.float32)
    probabilities[:, 0] = 1
    for index, slot in enumerate(slots):
        probabilities[3 * index + 1, 0] = 1e-9
        for symbol, probability in slot.items():
            probabilities[3 * index + 1, ALPHABET.symbols.index(symbol)] = probability
    return Lattice(np.log(probabilities), ALPHABET.symbols, 4, 4 * len(probabilities), left)


def read(*lattices):
    draft = Draft(lattices[0], bundled_language_model())
    for piece in lattices[1:]:
        draft.add_opinion(piece)
    return draft.reading("test")


@given(st.text("0011ក<A.", min_size=1, max_size=30))
def test_certain_symbols_come_out_unchanged(text):
    reading = read(lattice(text), lattice(text))
    assert (reading.text, reading.doubtful) == (text, False)


def test_the_language_model_breaks_a_tie_in_prose_but_not_a_clear_case():
    assert read(lattice("ព្រះរាជាណាចក្រ", {"គ": 0.6, "ក": 0.4}, "ម្ពុជា")).text == "ព្រះរាជាណាចក្រកម្ពុជា"
    assert read(lattice("ព្រះរាជាណាចក្រ", {"គ": 0.97, "ក": 0.03}, "ម្ពុជា")).text == "ព្រះរាជាណាចក្រគម្ពុជា"


@pytest.mark.parametrize(
    ("before", "pixels", "likelier", "after"),
    [
        ("សុខ ", "គ", "ក", "ម្ពុជា"),
        ("ខ្ញុំបាទឈ្មោះសុខ", "គ", "ក", "ម្ពុជាកើតនៅភ្នំពេញ"),
        ("ជូនចំពោះលោកសុខ", "គ", "ក", "ម្ពុជាដែលជាប្រធាន"),
        ("ព្រះរាជាណាចក្រ", "៣", "ក", "ម្ពុជា"),
        ("ព្រះរាជាណាចក្រកម្ពុជាឆ្នាំ២០២", "៥", "៤", ""),
    ],
)
def test_the_language_model_never_overrides_a_name_or_a_number(before, pixels, likelier, after):
    reading = read(lattice(before, {pixels: 0.52, likelier: 0.48}, after))
    assert (reading.text, reading.alternative, reading.doubtful) == (
        before + pixels + after,
        before + likelier + after,
        True,
    )


def test_the_language_model_tells_a_faint_rival_worth_a_look_from_one_that_is_not():
    def least_sure(best, rival):
        return min(read(lattice("ព្រះរាជាណាចក្រ", {best: 0.97, rival: 0.03}, "ម្ពុជា")).confidences)

    assert least_sure("គ", "ក") < 90 < 99 <= least_sure("ក", "គ")


@given(st.text("កម្ពុជា 1", max_size=9), st.lists(st.text("កម្ពុជា ", max_size=9), min_size=1, max_size=4))
def test_spellings_are_as_likely_together_as_alone(before, texts):
    language_model = bundled_language_model()
    assert language_model.log_probabilities(before, texts) == [
        language_model.log_probabilities(before, [text])[0] for text in texts
    ]


def test_networks_that_disagree_make_a_doubt_at_that_place():
    reading = read(lattice("No 1234"), lattice("No 1284"))
    assert {reading.text, reading.alternative} == {"No 1234", "No 1284"}
    assert [percent < 90 for percent in reading.confidences] == [False] * 5 + [True, False]


@pytest.mark.parametrize("options", [{"-": 0.5, "_": 0.3, "": 0.2}, {'"': 0.4, "“": 0.3, "": 0.3}, {" ": 0.5, "": 0.5}])
def test_a_dash_a_quote_or_a_space_is_no_stop(options):
    assert not read(lattice("មាត្រា ៧.", options, "ច្បាប់")).doubtful


@pytest.mark.parametrize(
    ("before", "options", "after"),
    [
        ("", {"-": 0.85, "": 0.15}, "12"),
        ("", {"-": 0.15, "": 0.85}, "12"),
        ("1", {"": 0.7, ".": 0.3}, "25"),
        ("a", {"": 0.4, "_": 0.3, "-": 0.3}, "b@kh"),
    ],
)
def test_a_sign_or_a_point_in_a_number_or_address_is(before, options, after):
    assert read(lattice(before, options, after)).doubtful


def test_the_same_doubt_stops_a_digit_but_not_a_mark_after_it():
    assert read(lattice("មាត្រា ២", {"១": 0.85, "៦": 0.15}, ".-")).doubtful
    assert not read(lattice("មាត្រា ២១", {"": 0.85, ".": 0.15})).doubtful


def test_a_letter_is_not_matched_with_its_like_a_syllable_away():
    first, second = lattice("1a", {"": 0.6, "b": 0.4}, "ab2"), lattice("1abab2")
    assert read(first, second).text == "1abab2"
    first, second = lattice("c", {"": 0.6, "a": 0.4}, "abd"), lattice("caa", {"": 0.6, "b": 0.4}, "d")
    assert read(first, second).text == "caabd"


def test_its_neighbours_tip_a_ring_between_o_and_zero_but_do_not_overrule_it():
    assert read(lattice("KHM", {"O": 0.6, "0": 0.4}, "101")).text == "KHM0101"
    assert read(lattice("N", {"0": 0.6, "O": 0.4}, "TICE")).text == "NOTICE"
    assert read(lattice("KHM", {"O": 0.95, "0": 0.05}, "101")).text == "KHMO101"


def test_a_sure_network_settles_an_unsure_one():
    assert read(lattice("12", {"3": 0.6, "8": 0.4}, "4"), lattice("1284")).text == "1284"


def test_a_piece_that_is_unsure_by_its_cut_is_still_heard():
    first = lattice("Reference No.", {"": 0.9, "0": 0.1}, "10101234")
    piece = lattice("No", {".": 0.8, ",": 0.2}, "010101234", left=12 * len("Reference "))
    assert read(first, piece).text == "Reference No.010101234"


@pytest.mark.parametrize(("seen", "text"), [("1,0០0", "1,000"), ("២0២0 2០", "២០២០ 20"), ("០០", "០០"), ("00", "00")])
def test_a_zero_takes_the_script_of_its_number(seen, text):
    assert read(lattice(seen)).text == text
