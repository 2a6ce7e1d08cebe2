"""Symbols with their confidence and place, put together as a reading."""

from collections.abc import Sequence
from typing import NamedTuple

from netra_desktop.document.model import DOUBTFUL_PERCENT, Reading
from netra_desktop.khmer import script


class Letter(NamedTuple):
    symbol: str
    probability: float
    place: float
    """As a share of the line's length."""


def assemble(letters: Sequence[Letter], model: str, alternative: str = "") -> Reading:
    """Marks are put in canonical order and spaces are made single. Nothing else is changed."""
    points = [Letter(char, *letter[1:]) for letter in letters for char in letter.symbol]
    kept: list[Letter] = []
    start = 0
    for cluster in script.clusters("".join(point.symbol for point in points)):
        own, start = points[start : start + len(cluster)], start + len(cluster)
        if len(cluster) > 1 and (ordered := script.normalise_cluster(cluster)) != cluster:
            own = [Letter(char, min(point.probability for point in own), own[0].place) for char in ordered]
        if cluster != " " or (kept and kept[-1].symbol != " "):
            kept += own
    if kept and kept[-1].symbol == " ":
        kept.pop()
    text = "".join(point.symbol for point in kept)
    confidences = bytes(round(100 * min(max(point.probability, 0), 1)) for point in kept)
    places = bytes(round(255 * min(max(point.place, 0), 1)) for point in kept)
    doubtful = min(confidences, default=0) < DOUBTFUL_PERCENT or bool(script.malformed_clusters(text))
    alternative = script.clean_text(alternative) if doubtful else ""
    return Reading(text, confidences, places, model, doubtful, "" if alternative == text else alternative)
