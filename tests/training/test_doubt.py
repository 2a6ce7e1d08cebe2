import math
import random

from netra_desktop.recognition.doubt import Content, Place
from netra_desktop.training.doubt import Outcome, fit_calibration


def test_calibration_finds_where_the_readers_are_too_sure():
    rng, outcomes = random.Random(0), []
    for _ in range(1500):
        place = Place(rng.choice([Content.FIGURE, Content.PROSE]), rng.uniform(-4, 0))
        true_odds = math.exp(place.log_odds + (1.5 if place.content is Content.FIGURE else 0))
        outcomes.append(Outcome([place], rng.random() < true_odds / (1 + true_odds)))
    fitted = fit_calibration(outcomes)
    assert abs(fitted.slope - 1) < 0.2
    assert abs(fitted.offsets[Content.FIGURE] - 1.5) < 0.4
    assert abs(fitted.offsets[Content.PROSE]) < 0.4
