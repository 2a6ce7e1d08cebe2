from types import SimpleNamespace

import numpy as np

from netra_desktop.recognition.ctc.scorers import SwiftScorer
from netra_desktop.recognition.ctc.widths import ThreeWidthRecogniser


class Network(SwiftScorer):
    """Sees one digit in the middle of a line, and its odds on ២ against ៤ depend on the line's width."""

    manifest = SimpleNamespace(id="hand", alphabet=["", "២", "៤"])
    _engine = SimpleNamespace(batch_scale=1)

    def __init__(self, odds):
        self.odds, self.seen = odds, []

    def _scores(self, lines):
        self.seen += [line.shape[1] for line in lines]
        scores = [np.tile([1, 1e-9, 1e-9], (line.shape[1] // 4, 1)) for line in lines]
        for each, line in zip(scores, lines, strict=True):
            each[len(each) // 2] = 1e-9, self.odds[line.shape[1]], 1 - self.odds[line.shape[1]]
        return [np.log(each) for each in scores]


def read(network):
    return ThreeWidthRecogniser(network).read([np.full((48, 160), 255, np.uint8)])[0]


def test_the_clearest_widths_settle_a_doubtful_line_and_keep_its_places():
    reading = read(Network({160: 0.4, 128: 0.95, 200: 0.8}))
    assert (reading.text, reading.alternative) == ("២", "៤")
    assert abs(reading.places[0] - 128) < 8


def test_a_sure_line_is_read_once():
    network = Network({160: 0.999})
    assert (read(network).text, network.seen) == ("២", [160])
