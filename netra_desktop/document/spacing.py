"""Where a line's letters stand, and how lines join."""

from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from netra_desktop.document.model import Line, Reading
from netra_desktop.khmer import script


class Span(NamedTuple):
    """One cluster of a line, and where it stands."""

    text: str
    start: int
    """The index of its first code point in the line."""
    left: float
    right: float
    """Its edges, as shares of the line's length."""


def places_for(text: str, reading: Reading) -> list[float]:
    """A share of the line's length for each code point of `text`, which may be a correction of the reading."""
    known = {-1: 0.0, len(text): 1.0}
    if reading.places:
        for block in Levenshtein.opcodes(text, reading.text).as_matching_blocks():
            known |= {block.a + step: reading.places[block.b + step] / 255 for step in range(block.size)}
    indexes = sorted(known)
    return list(np.interp(range(len(text)), indexes, [known[index] for index in indexes]).tolist())


def cluster_spans(line: Line, text: str | None = None) -> list[Span]:
    text = line.text if text is None else text
    parts = script.clusters(text)
    starts = [0, *accumulate(map(len, parts))]
    places = places_for(text, line.reading)
    centres = sorted(sum(places[a:b]) / (b - a) for a, b in pairwise(starts))
    edges = [0.0, *((a + b) / 2 for a, b in pairwise(centres)), 1.0]
    return [Span(part, starts[index], edges[index], edges[index + 1]) for index, part in enumerate(parts)]


def part_of(reading: Reading, start: int, end: int, left: float, right: float) -> Reading:
    """The reading from code point `start` to `end`, in a box between the shares `left` and `right` of its length."""
    text = reading.text[start:end]
    start, end = start + len(text) - len(text.lstrip()), start + len(text.rstrip())
    places = (255 * (place / 255 - left) / max(right - left, 1e-6) for place in reading.places[start:end])
    return replace(
        reading,
        text=text.strip(),
        confidences=reading.confidences[start:end],
        places=bytes(min(max(round(each), 0), 255) for each in places),
        alternative="",
    )


def seam(before: str, after: str) -> str:
    """What stands between a line and the next. Khmer words are not spaced, so a break between them is nothing."""
    if before.endswith(("។", "៕", "៖")):
        return " "
    between_digits = before[-1:].isdigit() and after[:1].isdigit()
    in_khmer = script.is_khmer(before[-1:]) and script.is_khmer(after[:1]) and not between_digits
    return "" if in_khmer or (before.endswith("-") and before[-2:-1].isalpha()) else " "


def join_texts(before: str, after: str, gap: str) -> str:
    return f"{before}{gap}{after}" if before and after else before or after
