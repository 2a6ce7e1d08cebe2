"""Symbols with their confidence and place, put together as a reading."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from netra_desktop.document.model import DOUBTFUL_PERCENT, Reading
from netra_desktop.khmer import script
from netra_desktop.recognition.doubt import is_doubtful


class Letter(NamedTuple):
    symbol: str
    probability: float
    place: float
    """As a share of the line's length."""


def _as_bytes(shares: list[float], full: int) -> bytes:
    return bytes(np.rint(full * np.clip(shares, 0, 1)).astype(np.uint8))


def assemble(letters: Sequence[Letter], model: str, runner_up: Callable[[], str] = str) -> Reading:
    """Marks are put in canonical order and spaces are made single. Nothing else is changed."""
    points = [letter for letter in letters for _ in letter.symbol]
    kept: list[Letter] = []
    text, start = "", 0
    for cluster in script.clusters("".join([letter.symbol for letter in letters])):
        own, start = points[start : start + len(cluster)], start + len(cluster)
        if (ordered := script.normalise_cluster(cluster)) != cluster:
            own = [own[0]._replace(probability=min(point.probability for point in own))] * len(ordered)
        if cluster != " " or text[-1:].strip():
            text += ordered
            kept += own
    text = text.rstrip(" ")
    confidences = _as_bytes([point.probability for point in kept[: len(text)]], 100)
    places = _as_bytes([point.place for point in kept[: len(text)]], 255)
    alternative = script.clean_text(runner_up()) if min(confidences, default=0) < 100 else ""
    reading = Reading(text, confidences, places, model, False, "" if alternative == text else alternative)
    if is_doubtful(reading):
        return replace(reading, doubtful=True)
    return reading if min(confidences) < DOUBTFUL_PERCENT else replace(reading, alternative="")
