"""Gives lines that hold handwriting to the reader that was trained for it."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from netra_desktop.detection.lines import find_lines
from netra_desktop.detection.page_model import PageModel
from netra_desktop.document.images import Grey
from netra_desktop.document.model import Reading
from netra_desktop.recognition.choice import Recogniser
from netra_desktop.recognition.contrast import prepare_line

MARGIN = 32
"""Pixels of paper round a lone line, which the page model then sees at half its size."""


def holds_handwriting(picture: Grey, model: PageModel) -> bool:
    """For the picture of one line, where no page has said so."""
    padded = cv2.copyMakeBorder(prepare_line(picture), *[MARGIN] * 4, cv2.BORDER_CONSTANT, value=[255])
    return any(line.has_handwriting for line in find_lines(model.look(np.asarray(padded, np.uint8), 0.5)))


def _likelier(printed: Reading, written: Reading) -> Reading:
    """The reader of print keeps a line of which it is the surer, as one tuned on the office's registrar may be."""
    keeps = printed.legibility > written.legibility and len(printed.text) >= len(written.text) - 1
    chosen, other = (printed, written) if keeps else (written, printed)
    return replace(chosen, doubtful=True, alternative=chosen.alternative if other.text == chosen.text else other.text)


def read_lines(
    pictures: Sequence[Grey], handwritten: Sequence[bool], recogniser: Recogniser, handwriting: Recogniser
) -> list[Reading]:
    """Handwriting is always doubtful."""
    readings, numbers = recogniser.read(pictures), np.flatnonzero(handwritten).tolist()
    for number, written in zip(numbers, handwriting.read([pictures[number] for number in numbers]), strict=True):
        readings[number] = _likelier(readings[number], written)
    return readings
