"""Tells upside-down and mirrored text by how it reads. The page model sees letters too small to be always right."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from netra_desktop.detection.text_line import SURE_TEXT, TextLine
from netra_desktop.document.images import Grey
from netra_desktop.imaging.warp import line_crop
from netra_desktop.pipeline.crops import Candidate
from netra_desktop.pipeline.legibility import FAIR, READS_BADLY
from netra_desktop.recognition.choice import Recogniser

CLEARLY_LEGIBLE = 0.85
CLEARLY_BETTER = 0.15
"""Most text comes the right way up, so turning it over needs clear evidence."""
SAMPLE_ASPECT = 10
NEIGHBOURS, FARTHEST_NEIGHBOUR = 6, 25
INVERTED, MIRRORED = (0, 1), 1
PALE = 0.5
"""Of the contrast of the page's own print."""
SHORTEST_TESTED, LONGEST_FOLLOWER = 4, 10
"""In letter heights. A short line, such as 906, may read well both ways, and so follows its neighbours."""


def _reads_better(pictures: Sequence[Grey], flip: int | tuple[int, int], recogniser: Recogniser) -> bool:
    samples = [picture[:, : SAMPLE_ASPECT * len(picture)] for picture in pictures]
    as_it_lies = recogniser.legibility(samples)
    flipped = [np.flip(sample, flip) for sample in samples]
    return as_it_lies < CLEARLY_LEGIBLE and recogniser.legibility(flipped) > max(as_it_lies + CLEARLY_BETTER, 0.45)


def _reads_badly(candidate: Candidate) -> bool:
    return candidate.reading.doubtful and candidate.reading.legibility < READS_BADLY


def is_page_inverted(grey: Grey, lines: Sequence[TextLine], angle: float, recogniser: Recogniser) -> bool:
    """Judged by the longest lines that lie along `angle`, taken as running that way."""
    direction = np.array([np.cos(angle), np.sin(angle)])
    along = sorted((line for line in lines if abs(line.direction @ direction) > 0.9), key=lambda line: -line.span)
    forward = [line if line.direction @ direction > 0 else line.inverted() for line in along[:3]]
    return bool(forward) and _reads_better([line_crop(grey, line.quad) for line in forward], INVERTED, recogniser)


def inverted_lines(candidates: Sequence[Candidate], recogniser: Recogniser) -> list[int]:
    """Such as those of a card that lay the other way up on the scanner."""
    lines = [each.crop.line for each in candidates]
    inverted = {
        at
        for at, (each, line) in enumerate(zip(candidates, lines, strict=True))
        if line.span >= (LONGEST_FOLLOWER if line.direction[0] > 0.9 else SHORTEST_TESTED)
        and _reads_badly(each)
        and _reads_better([each.crop.picture], INVERTED, recogniser)
    }
    decided = [at for at, each in enumerate(candidates) if at in inverted or not _reads_badly(each)]
    if not decided or (not inverted and all(line.direction[0] > 0.9 for line in lines)):
        return []
    centres = np.array([lines[at].centre for at in decided])
    pulls = np.array([lines[at].direction * lines[at].span * (-1 if at in inverted else 1) for at in decided])
    followers = set()
    for at, line in enumerate(lines):
        if line.span < LONGEST_FOLLOWER:
            distances = np.hypot(*(centres - line.centre).T)
            nearest = distances.argsort()[:NEIGHBOURS]
            near = nearest[distances[nearest] < FARTHEST_NEIGHBOUR * line.letter_height]
            followers |= {at} if pulls[near].sum(0) @ line.direction < -1 else set()
    return sorted(inverted | followers)


def without_show_through(candidates: Sequence[Candidate], recogniser: Recogniser) -> list[Candidate]:
    """Drops pale lines that read better in a mirror, and on such a page the pale ink that reads as nothing at all."""
    own = [each.crop.contrast for each in candidates if not each.reading.doubtful]
    faintest = PALE * median(own) if own else PALE * 255
    pale = [each for each in candidates if each.crop.contrast < faintest and _reads_badly(each)]
    mirrored = [each for each in pale if _reads_better([each.crop.picture], MIRRORED, recogniser)]
    # The back's letters are darker where they cross the front's.
    darkest = 1.5 * max((each.crop.contrast for each in mirrored), default=0)
    backs = {each.crop.line for each in mirrored} | {
        crop.line
        for crop, reading in pale
        if crop.contrast < darkest and crop.line.score < SURE_TEXT and reading.legibility < FAIR
    }
    return [each for each in candidates if each.crop.line not in backs or each.crop.line.has_handwriting]
