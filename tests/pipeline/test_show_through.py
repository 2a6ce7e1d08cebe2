import numpy as np

from netra_desktop.document.model import Reading
from netra_desktop.pipeline.crops import Candidate, Crop
from netra_desktop.pipeline.reversed import without_show_through
from tests.layout.boxes import line


class Recogniser:
    """A picture is as legible as its first pixel says, so its last says how it reads in a mirror."""

    def legibility(self, crops):
        return crops[0][0, 0] / 100


def candidate(text, contrast, percent, mirrored=0):
    picture = np.array([[percent, mirrored]] * 8, np.uint8)
    reading = Reading(text, bytes([percent] * len(text)), doubtful=percent < 100)
    return Candidate(Crop(line(0, 200, 50), picture, False, 0.1, contrast, []), reading)


def test_faint_print_stays_on_a_page_whose_back_shows_through():
    front, faint, back = candidate("front", 200, 100), candidate("faint", 50, 40), candidate("back", 50, 20, 90)
    kept = without_show_through([front, faint, back], Recogniser())
    assert [each.reading.text for each in kept] == ["front", "faint"]
