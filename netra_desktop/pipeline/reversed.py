"""Tells upside-down and mirrored text by how it reads. The page model sees letters too small to be always right."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from netra_desktop.detection.text_line import TextLine
from netra_desktop.document.images import Grey
from netra_desktop.intake.warp import line_crop
from netra_desktop.pipeline.crops import Candidate
from netra_desktop.recognition.choice import Recogniser

CLEARLY_LEGIBLE = 0.85
CLEARLY_BETTER = 0.15
"""Most text comes the right way up, so turning it over needs clear evidence."""
SAMPLE_ASPECT = 10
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
    return candidate.reading.doubtful and candidate.reading.legibility < 0.93


def is_page_inverted(grey: Grey, lines: Sequence[TextLine], angle: float, recogniser: Recogniser) -> bool:
    """Judged by the longest lines that lie along `angle`, taken as running that way."""
    direction = np.array([np.cos(angle), np.sin(angle)])
    along = sorted((line for line in lines if abs(line.direction @ direction) > 0.9), key=lambda line: -line.span)
    forward = [line if line.direction @ direction > 0 else line.inverted() for line in along[:3]]
    return bool(forward) and _reads_better([line_crop(grey, line.quad) for line in forward], INVERTED, recogniser)


def inverted_lines(candidates: Sequence[Candidate], recogniser: Recogniser) -> list[int]:
    """Such as those of a card that lay the other way up on the scanner."""
    crops = [each.crop for each in candidates]
    long = [at for at, crop in enumerate(crops) if crop.line.span >= SHORTEST_TESTED]
    tested = [at for at in long if crops[at].line.span >= LONGEST_FOLLOWER or crops[at].line.direction[0] < 0.9]
    suspects = [at for at in tested if _reads_badly(candidates[at])]
    inverted = {at for at in suspects if _reads_better([crops[at].picture], INVERTED, recogniser)}
    if not inverted:
        return []
    centres, followers = np.array([crops[at].line.centre for at in long]), set()
    for at, crop in enumerate(crops):
        if crop.line.span < LONGEST_FOLLOWER:
            nearest = [long[each] for each in np.hypot(*(centres - crop.line.centre).T).argsort()[:4]]
            votes = [
                each in inverted and crops[each].line.direction @ crop.line.direction > 0.9
                for each in nearest
                if each != at
            ]
            followers |= {at} if 2 * sum(votes) > len(votes) else set()
    return sorted(inverted | followers)


def without_show_through(candidates: Sequence[Candidate], recogniser: Recogniser) -> list[Candidate]:
    """Once a pale line has read better in a mirror, whatever else is as pale and does not read is the back's too."""
    own = [each.crop.contrast for each in candidates if not each.reading.doubtful]
    faintest = PALE * median(own) if own else PALE * 255
    pale = [each for each in candidates if each.crop.contrast < faintest and each.reading.doubtful]
    longest = sorted(pale, key=lambda each: -each.crop.line.span)[:3]
    mirrored = [each.crop.contrast for each in longest if _reads_better([each.crop.picture], MIRRORED, recogniser)]
    if not mirrored:
        return list(candidates)
    # The back's letters are darker where they cross the front's.
    backs = {
        each.crop.line
        for each in pale
        if each.crop.contrast < 1.5 * max(mirrored) and not each.crop.line.has_handwriting
    }
    return [each for each in candidates if each.crop.line not in backs]
