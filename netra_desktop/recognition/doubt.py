"""Whether a line is worth a person's look: the chance that it is wrong, weighed by what a mistake there would cost."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple

import msgspec

from netra_desktop.document.model import Reading
from netra_desktop.folders import bundled
from netra_desktop.khmer import script
from netra_desktop.recognition.ctc.prose import is_prose, is_spelling


class Content(StrEnum):
    FIGURE = "figure"
    NAME = "name"
    """Any word that is not in running Khmer prose."""
    PROSE = "prose"
    PUNCTUATION = "punctuation"


COSTS = {Content.FIGURE: 8, Content.NAME: 1.5, Content.PROSE: 1, Content.PUNCTUATION: 0.6}
"""Of a mistake, against one in prose."""
WORTH_A_LOOK = 0.2
"""The expected cost at which a line is doubtful: one chance in five for prose, and one in forty for a digit."""

_UNSURE_RUN = re.compile(b"[^%c]+" % 100)


class Calibration(msgspec.Struct, frozen=True):
    """From the readers' own log-odds of a mistake to the true ones. `training.doubt` fits it."""

    slope: float
    offsets: dict[Content, float]


class Place(NamedTuple):
    """A stretch of a line of which the readers are not sure."""

    content: Content
    log_odds: float
    """Of a mistake, as the readers see it."""


@cache
def bundled_calibration() -> Calibration:
    return msgspec.json.decode(bundled("models", "doubt.json").read_bytes(), type=Calibration)


def content_of(before: str, own: str, after: str) -> Content:
    """What `own` is, between two stretches of its line. A minus, or a mark between digits, is part of a number."""
    if any(map(str.isdigit, own)) or (
        after.lstrip()[:1].isdigit() and (before.rstrip()[-1:].isdigit() or (own == "-" and after[0] != " "))
    ):
        return Content.FIGURE
    if not any(char.isalpha() or is_spelling(char) for char in own.replace(" ", "")):
        return Content.PUNCTUATION
    return Content.PROSE if is_prose(before + own.strip(), after) else Content.NAME


def _digits(text: str) -> list[str]:
    return re.findall(r"\d", script.latin_digits(text))


def unsure_places(reading: Reading) -> Iterator[Place]:
    text, confidences = reading.text, reading.confidences
    rival_digits = bool(reading.alternative) and _digits(reading.alternative) != _digits(text)
    for run in _UNSURE_RUN.finditer(confidences):
        by_content: dict[Content, int] = {}
        for at in range(*run.span()):
            content = content_of(text[:at], text[at], text[at + 1 :])
            if rival_digits and confidences[at] == min(confidences):
                content = Content.FIGURE
            by_content[content] = min(confidences[at], by_content.get(content, 100))
        for content, percent in by_content.items():
            yield Place(content, math.log((100 - percent) / max(percent, 1)))


def expected_cost(reading: Reading) -> float:
    fitted = bundled_calibration()
    return sum(
        COSTS[content] / (1 + math.exp(-fitted.slope * log_odds - fitted.offsets[content]))
        for content, log_odds in unsure_places(reading)
    )


def is_doubtful(reading: Reading) -> bool:
    is_unwritable = not reading.text or bool(script.malformed_clusters(reading.text))
    return is_unwritable or expected_cost(reading) >= WORTH_A_LOOK


def with_confirmed(reading: Reading, places: Iterable[int]) -> Reading:
    """With the characters that other evidence bears out made sure. A doubt that they did not cause stays."""
    confidences = bytearray(reading.confidences)
    for at in places:
        confidences[at] = 100
    surer = replace(reading, confidences=bytes(confidences))
    if is_doubtful(reading) and not is_doubtful(surer):
        return replace(surer, doubtful=False, alternative="")
    return surer
