"""Decides what each found line is, once it is read: text, ink to be typed, a note in the margin, or nothing."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from statistics import median

import numpy as np

from netra_desktop.detection.text_line import TextLine
from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Reading, RegionKind, Style
from netra_desktop.pipeline.crops import Candidate, Crop
from netra_desktop.pipeline.upright import SURE_TEXT, Found

LEGIBLE, FAIR = 0.9, 0.6
CELL_REACH = 8
"""In letter heights."""
FEWEST_BODY_LINES = 5
LONGEST_NOTE = 8
"""In letter heights. Longer writing in a margin may be a reference number, and is read."""
SHORTEST_WORD = 4
LONGEST_LABEL, TALLEST_VALUE = 16, 4.5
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


def _residual_verdict(line: TextLine, reading: Reading, area: Box | None) -> Verdict:
    """For ink that the page model took for dirt. Beside the print it is, and above or below it must read well."""
    inside = area is None or line.box.share_within(area) > 0.5
    if area and line.box.shared_width(area) < 0:
        return Verdict.NOTHING
    if any(map(str.isalnum, reading.text)) and (
        not reading.doubtful or (inside and reading.legibility > LEGIBLE and line.span > 2)
    ):
        return Verdict.TEXT
    return Verdict.UNREAD if inside and line.span > SHORTEST_WORD else Verdict.NOTHING


def _verdict(line: TextLine, reading: Reading, area: Box | None, regions: Sequence[Box]) -> Verdict:
    if not line.score:
        return _residual_verdict(line, reading, area)
    letters = sum(map(str.isalnum, reading.text))
    is_sure, is_legible = line.score > SURE_TEXT, reading.legibility > LEGIBLE
    if not is_sure and any(line.box.share_within(region) > 0.7 for region in regions):
        return Verdict.TEXT if is_legible and letters >= 3 else Verdict.NOTHING
    # A lone digit has too little ink for the page model to be sure of, so among the print a fair reading keeps it.
    is_inside = area is None or line.box.share_within(area) > 0.5
    is_plausible = (is_inside and reading.legibility > FAIR) or (is_legible and (letters > 1 or not reading.doubtful))
    if letters and (is_sure or is_plausible):
        # A few stray symbols on a long stretch of ink are not a reading of it.
        return Verdict.UNREAD if len(reading.text) < 0.2 * line.span - 1 and reading.doubtful else Verdict.TEXT
    if reading.text and not letters and is_sure and is_legible:
        return Verdict.TEXT
    return Verdict.UNREAD if line.span > (1.5 if is_sure else SHORTEST_WORD) else Verdict.NOTHING


def _rule_offsets(line: TextLine, found: Found) -> list[float]:
    """How far below the line's middle each level rule passes, in letter heights."""
    x, y = line.box.centre
    level = (
        rule for rule in found.rules.tolist() if rule[0][0] < x < rule[1][0] and np.ptp(rule, axis=0).argmax() == 0
    )
    return [
        (float(np.interp(x, np.array(rule)[:, 0], np.array(rule)[:, 1])) - y) / found.letter_height for rule in level
    ]


def _by_its_rules(verdict: Verdict, candidate: Candidate, found: Found) -> Verdict:
    """A ragged stretch of a rule looks like a row of tiny letters. A faint word between two rules is a form's value."""
    line = candidate.crop.line
    offsets = _rule_offsets(line, found)
    if min(map(abs, offsets), default=1) < 0.3 or line.letter_height < 0.5 * found.letter_height:
        return Verdict.NOTHING
    is_ruled_in = any(-CELL_REACH < each < 0 for each in offsets) and any(0 < each < CELL_REACH for each in offsets)
    return Verdict.TEXT if is_ruled_in and sum(map(str.isalnum, candidate.reading.text)) > 1 else verdict


def judge(candidates: Sequence[Candidate], found: Found) -> dict[Verdict, list[Candidate]]:
    lines, regions = [each.crop.line for each in candidates], found.boxes()
    area = _printed_area(candidates, found)
    judged: dict[Verdict, list[Candidate]] = {verdict: [] for verdict in Verdict}
    for candidate, line in zip(candidates, lines, strict=True):
        is_note = _is_margin_note(candidate, area, lines)
        verdict = Verdict.MARGIN_NOTE if is_note else _verdict(line, candidate.reading, area, regions)
        if verdict in (Verdict.UNREAD, Verdict.NOTHING):
            verdict = _by_its_rules(verdict, candidate, found)
        judged[verdict].append(candidate)
    return judged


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


def with_doubts(reading: Reading, crop: Crop, style: Style) -> Reading:
    """What the readers cannot know from the crop alone."""
    if crop.cuts_ink or style.struck_out or crop.line.score < SURE_TEXT:
        return replace(reading, doubtful=True)
    return reading
