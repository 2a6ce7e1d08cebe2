"""Lets Netra's decoder choose between a doubtful line's two readings. Scoring given text, it cannot loop or skip."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from netra_desktop.document.images import Grey
from netra_desktop.document.model import Reading
from netra_desktop.document.spacing import places_for
from netra_desktop.recognition.choice import Recogniser
from netra_desktop.recognition.ctc.prose import is_prose, is_spelling
from netra_desktop.recognition.decoder.recogniser import DecoderRecogniser

WEIGHT = 0.3


def _is_a_matter_of_spelling(reading: Reading) -> bool:
    """The decoder knows the language as well as the pixels, so it too is kept from names and numbers."""
    text, other = reading.text, reading.alternative
    start = Prefix.similarity(text, other)
    kept = Postfix.similarity(text[start:], other[start:])
    differing = text[start : len(text) - kept] + other[start : len(other) - kept]
    return bool(other) and is_spelling(differing) and is_prose(text[:start], text[len(text) - kept :])


def _swapped(reading: Reading) -> Reading:
    other, confidences = reading.alternative, [min(reading.confidences)] * len(reading.alternative)
    for block in Levenshtein.opcodes(other, reading.text).as_matching_blocks():
        confidences[block.a : block.a + block.size] = reading.confidences[block.b : block.b + block.size]
    places = bytes(round(255 * place) for place in places_for(other, reading))
    return replace(reading, text=other, alternative=reading.text, confidences=bytes(confidences), places=places)


class RescoringRecogniser:
    def __init__(self, reader: Recogniser, decoder: DecoderRecogniser) -> None:
        self._reader, self._decoder, self.id = reader, decoder, reader.id

    def legibility(self, crops: Sequence[Grey]) -> float:
        return self._reader.legibility(crops)

    def read(self, crops: Sequence[Grey]) -> list[Reading]:
        return [self._rescored(crop, reading) for crop, reading in zip(crops, self._reader.read(crops), strict=True)]

    def _rescored(self, crop: Grey, reading: Reading) -> Reading:
        if not _is_a_matter_of_spelling(reading):
            return reading
        sure = min(max(reading.confidence, 0.52), 0.99)
        preference = self._decoder.preference(crop, reading.alternative, reading.text)
        return _swapped(reading) if WEIGHT * preference > math.log(sure / (1 - sure)) else reading
