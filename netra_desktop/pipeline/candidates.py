"""Decides what each found line is, once it is read: text, ink to be typed, a note in the margin, or nothing."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from statistics import median

import numpy as np

from netra_desktop.detection.text_line import SURE_TEXT, TextLine
from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Reading, RegionKind, Style
from netra_desktop.document.sheet import Matrix
from netra_desktop.pipeline.crops import Candidate, Crop
from netra_desktop.pipeline.legibility import FAIR, LEGIBLE
from netra_desktop.pipeline.upright import Found

CELL_REACH = 8
"""In letter heights."""
FEWEST_BODY_LINES = 5
LONGEST_NOTE = 8
"""In letter heights. Longer writing in a margin may be a reference number, and is read."""
SHORTEST_WORD = 4
LONGEST_LABEL, TALLEST_VALUE = 16, 4.5
CUT_PERCENT = 30
"""The confidence, at most, of the end characters of a line whose box cuts through ink."""
BOLD_STROKE = 1.3
"""Against the page's usual stroke."""


class Verdict(Enum):
    TEXT = auto()
    UNREAD = auto()
    MARGIN_NOTE = auto()
    NOTHING = auto()


def _printed_area(candidates: Sequence[Candidate], found: Found) -> Box | None:
    """None where there is too little print to say where the margins are."""
    lines = [each for each in candidates if each.crop.line.score > SURE_TEXT]
    printed = [
        crop.line.box
        for crop, reading in lines
        if not crop.line.is_all_handwritten and (crop.line.span > LONGEST_NOTE or not reading.doubtful)
    ]
    enough = len(printed) >= max(FEWEST_BODY_LINES, 0.5 * len(lines))
    return Box.union([*printed, *map(Box.around, found.rules)]) if enough else None


def _is_margin_note(candidate: Candidate, area: Box | None, lines: Sequence[TextLine]) -> bool:
    """A few unclear or handwritten signs outside the print, with nothing on their row that they could belong to."""
    line = candidate.crop.line
    if area is None or not line.score or line.span > LONGEST_NOTE:
        return False
    beside = line.box.shared_width(area) < -line.letter_height and candidate.reading.doubtful
    beyond = min(line.box.shared_width(area), line.box.shared_height(area) + 3 * line.letter_height) < 0
    is_note = beside or (beyond and line.is_all_handwritten)
    reach = LONGEST_LABEL * line.letter_height
    others = (other.box for other in lines if other is not line)
    return is_note and not any(box.is_level_with(line.box) and box.shared_width(line.box) > -reach for box in others)


def _rule_offsets(line: TextLine, found: Found) -> Matrix:
    """How far below the line's middle each level rule passes, in letter heights."""
    (x, y), (starts, ends) = line.box.centre, found.rules.transpose(1, 0, 2)
    level = (starts[:, 0] < x) & (x < ends[:, 0]) & (abs(ends - starts).argmax(1) == 0)
    (left, top), (run, rise) = starts[level].T, (ends - starts)[level].T
    return np.asarray((top + (x - left) * rise / run - y) / found.letter_height)


def _is_text(candidate: Candidate, found: Found, inside: bool) -> bool:
    """Whether the page model and the reader together have made out a line."""
    line, reading = candidate.crop.line, candidate.reading
    letters, is_legible = sum(map(str.isalnum, reading.text)), reading.legibility > LEGIBLE
    if not line.score:
        # The page model took it for dirt, so it must read well.
        return bool(letters) and (reading.confidence > LEGIBLE or (inside and is_legible and line.span > 2))
    if line.score > SURE_TEXT:
        return bool(letters) or is_legible
    if _lies_in_region(line, found):
        return is_legible and letters >= 3
    # A lone digit has too little ink for the page model to be sure of, so among the print a fair reading keeps it.
    is_clear = is_legible and (letters > 1 or not reading.doubtful)
    return bool(letters) and ((inside and reading.legibility > FAIR) or is_clear)


def _lies_in_region(line: TextLine, found: Found) -> bool:
    return any(line.box.share_within(region) > 0.7 for region in found.boxes())


def _may_be_text(candidate: Candidate, found: Found, inside: bool) -> bool:
    """Whether ink that could not be read is worth a person's look."""
    line = candidate.crop.line
    if line.score > SURE_TEXT:
        return line.span > 1.5
    # The readers have learnt rules, ornaments and show-through as blank.
    if not candidate.reading.text and not candidate.reading.alternative:
        return False
    return line.span > SHORTEST_WORD and (not _lies_in_region(line, found) if line.score else inside)


def _verdict(candidate: Candidate, found: Found, area: Box | None) -> Verdict:
    line, reading = candidate.crop.line, candidate.reading
    if area and not line.score and line.box.shared_width(area) < 0:
        return Verdict.NOTHING
    inside = area is None or line.box.share_within(area) > 0.5
    # A few stray symbols on a long stretch of ink are not a reading of it.
    is_sparse = reading.doubtful and len(reading.text) < 0.2 * line.span - 1
    if _is_text(candidate, found, inside) and not is_sparse:
        return Verdict.TEXT
    offsets = _rule_offsets(line, found)
    # A ragged stretch of a rule looks like a row of tiny letters.
    if (abs(offsets) < 0.3).any() or line.letter_height < 0.5 * found.letter_height:
        return Verdict.NOTHING
    # A faint word between two rules is a form's value.
    near = offsets[abs(offsets) < CELL_REACH]
    if (near < 0).any() and (near > 0).any() and sum(map(str.isalnum, reading.text)) > 1:
        return Verdict.TEXT
    return Verdict.UNREAD if _may_be_text(candidate, found, inside) else Verdict.NOTHING


def sort_candidates(candidates: Sequence[Candidate], found: Found) -> dict[Verdict, list[Candidate]]:
    lines, area = [each.crop.line for each in candidates], _printed_area(candidates, found)
    by_verdict: dict[Verdict, list[Candidate]] = {verdict: [] for verdict in Verdict}
    for candidate in candidates:
        is_note = _is_margin_note(candidate, area, lines)
        by_verdict[Verdict.MARGIN_NOTE if is_note else _verdict(candidate, found, area)].append(candidate)
    return by_verdict


def possible_values(found: Found, lines: Sequence[TextLine], cells: Sequence[Box]) -> list[Box]:
    """What looks like a signature but stands where a value would: after a label, or alone in a table's cell."""
    labels = [line.box for line in lines if line.span < LONGEST_LABEL]
    marks = []
    for box in found.boxes(RegionKind.SIGNATURE):
        if box.height > TALLEST_VALUE * found.letter_height or any(
            box.share_within(Box.around(line.quad)) > 0.5 for line in lines
        ):
            continue
        before = (label for label in labels if -label.height < box.left - label.right < LONGEST_LABEL * label.height)
        if any(map(box.is_level_with, before)) or any(cell.holds(box.centre) for cell in cells):
            marks.append(box)
    return marks


def styles_of(crops: Sequence[Crop]) -> list[Style]:
    usual = median([crop.stroke for crop in crops for _ in range(int(crop.line.span / 4))] or [1])
    return [
        Style(
            line.letter_height,
            bold=stroke > BOLD_STROKE * usual and not line.is_moul and not line.is_all_handwritten,
            moul=line.is_moul,
            underlined=line.is_underlined,
            struck_out=line.is_struck_out,
            handwritten=line.has_handwriting,
        )
        for line, stroke in ((crop.line, crop.stroke) for crop in crops)
    ]


def with_doubts(reading: Reading, crop: Crop) -> Reading:
    """Adds the doubts that the readers cannot have from the crop alone."""
    line, confidences = crop.line, bytearray(reading.confidences)
    if crop.cuts_ink:
        for at in (0, -1) if confidences else ():
            confidences[at] = min(confidences[at], CUT_PERCENT)
        return replace(reading, confidences=bytes(confidences), doubtful=True)
    if line.is_struck_out or line.score < SURE_TEXT:
        return replace(reading, doubtful=True)
    return reading
