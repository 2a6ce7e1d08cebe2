"""Gives lines that hold handwriting to the reader that was trained for it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from netra_desktop.detection.lines import find_lines
from netra_desktop.detection.page_model import PageModel
from netra_desktop.document.images import Grey
from netra_desktop.document.model import Reading
from netra_desktop.pipeline.legibility import FAIR, READS_BADLY
from netra_desktop.recognition.choice import Recogniser
from netra_desktop.recognition.contrast import prepare_line

BENEFIT, PRINT_ON_PAGE_BENEFIT = 0.02, 0.15
"""The legibility that is granted to the reader for the kind of line that the page model saw.

Print on a page gets more, since the handwriting reader is surer of worn type than it is right. In a lone line the page
model misses handwriting too often for that.
"""
MARGIN = 32
"""Pixels of paper round a lone line, which the page model then sees at half its size."""


def holds_handwriting(picture: Grey, model: PageModel) -> bool:
    """For the picture of one line, where no page has said so."""
    padded = np.pad(prepare_line(picture), MARGIN, constant_values=255)
    return any(line.has_handwriting for line in find_lines(model.look(padded, 0.5)))


def _likelier(printed: Reading, written: Reading, is_handwritten: bool, print_benefit: float) -> Reading:
    """The reader of print keeps handwriting that it is sure of, as one tuned on the office's registrar may be."""
    if not printed.text and not is_handwritten and written.legibility < FAIR:
        return printed
    lead = printed.legibility - written.legibility
    keeps = (not printed.doubtful or lead > BENEFIT) if is_handwritten else lead > -print_benefit
    chosen, other = (printed, written) if keeps and len(printed.text) >= len(written.text) - 2 else (written, printed)
    if is_handwritten or chosen is written:
        return replace(
            chosen, doubtful=True, alternative=other.text if other.text != chosen.text else chosen.alternative
        )
    return printed


def read_lines(
    pictures: Sequence[Grey],
    handwritten: Sequence[bool],
    recogniser: Recogniser,
    handwriting: Recogniser,
    *,
    alone: bool = False,
) -> list[Reading]:
    """Handwriting is always doubtful. A line that reads badly may hold some that the page model did not see."""
    readings = recogniser.read(pictures)
    numbers = [at for at, each in enumerate(readings) if handwritten[at] or each.legibility < READS_BADLY]
    for at, written in zip(numbers, handwriting.read([pictures[at] for at in numbers]), strict=True):
        readings[at] = _likelier(readings[at], written, handwritten[at], BENEFIT if alone else PRINT_ON_PAGE_BENEFIT)
    return readings
