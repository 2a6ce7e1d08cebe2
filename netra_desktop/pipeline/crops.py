"""Cuts a found line out of its page: straightened, and ending where its ink does."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from netra_desktop.detection.text_line import END_MARGIN, MARGIN, TextLine
from netra_desktop.document.geometry import Box
from netra_desktop.document.images import Grey
from netra_desktop.document.model import Reading
from netra_desktop.document.sheet import Matrix, Sheet, project
from netra_desktop.imaging.blobs import blob_boxes
from netra_desktop.imaging.levels import levels_at
from netra_desktop.imaging.warp import cut_out, is_light_on_dark
from netra_desktop.layout.items import spans_of
from netra_desktop.layout.joining import crossings

REACH = 1.6
"""In letter heights, as are the rest: how far past the model's end of a line its ink is followed."""
MARK_REACH = 0.5
"""The same, above and below."""
LEAST_REACH = 0.62
"""From the middle. Capitals and digits have no marks to frame them, and read worse when they fill the crop."""
LETTER_GAP = 0.3
NARROWEST_GAP = 1.1
SHORTEST_STRIKE = 1.9
RULE_WIDTH = 0.3
SPECK = 0.012
"""In square letter heights."""
LEAST_LETTER = 20
"""Pixels. Smaller type is enlarged in the same step as it is straightened, so that it is blurred only once."""


class Crop(NamedTuple):
    line: TextLine
    """With the ends that the picture has."""
    picture: Grey
    cuts_ink: bool
    stroke: float
    """The width of its strokes, in letter heights."""
    contrast: int
    """In grey levels, between the paper and its letters."""
    gaps: list[tuple[float, float]]
    """Its wide spaces, as distances from its start."""


class Candidate(NamedTuple):
    crop: Crop
    reading: Reading


def _straightened(grey: Grey, sheet: Sheet, line: TextLine) -> Grey:
    scale = max(1, LEAST_LETTER / line.letter_height, 48 / (line.ascent + line.descent - line.letter_height / 2))
    if len(line.middle) == 2:
        return cut_out(grey, project(sheet.to_source, line.quad), scale, sharp=True)
    margin = MARGIN * line.letter_height
    top, bottom = -line.ascent - margin, line.descent + margin
    width, height = round(line.length * scale), round((bottom - top) * scale)
    steps = (np.arange(width) + 0.5) / width * (len(line.middle) - 1)
    middle = np.stack([np.interp(steps, range(len(line.middle)), each) for each in line.middle.T], 1)
    edges = project(sheet.to_source, [middle + top * line.down, middle + bottom * line.down]).astype(np.float32) - 0.5
    shares = (np.arange(height, dtype=np.float32)[:, None, None] + 0.5) / height
    places = edges[0] + shares * (edges[1] - edges[0])
    picture = cv2.remap(grey, places[..., 0], places[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(picture, np.uint8)


def _without_rules(picture: Grey, ink: Grey, places: Matrix, letter_height: float, paper: int) -> Grey:
    """Clears the columns near each of `places` that are inked from top to bottom."""
    solid = cv2.dilate(ink, np.ones((1, 2), np.uint8)).mean(0) > 0.85
    near = (abs(np.arange(len(solid))[:, None] - places) < RULE_WIDTH * letter_height).any(1)
    return np.where(solid & near, np.uint8(paper), picture)


def _ruled_through(letters: Grey, letter_height: float) -> float:
    """The length, in letter heights, of a thin level stroke through the rows round the letters' middle."""
    kernel = np.ones((1, round(SHORTEST_STRIKE * letter_height) | 1), np.uint8)
    runs = cv2.morphologyEx(letters, cv2.MORPH_OPEN, kernel, borderValue=0)
    columns = runs.any(0)
    if not columns.any():
        return 0
    shares, struck = letters[:, columns].mean(1), np.flatnonzero(runs.any(1))
    # Heavy letters also run together, but at their tops and feet, and a long dash has no letters round it.
    above, below = shares[: max(struck[0] - 1, 0)], shares[struck[-1] + 2 :]
    is_strike = all(len(side) and 0.1 < side.mean() < 0.7 for side in (above, below))
    return float(columns.sum() / letter_height) if is_strike else 0


class _Blobs:
    """The connected ink of a picture of a line, measured in letter heights from the line's start and middle."""

    def __init__(self, ink: Grey, origin: tuple[float, float], letter_height: float) -> None:
        x, y, width, height = blob_boxes(ink, max(SPECK * letter_height**2, 2)).T
        self.left, self.right = (np.array([x, x + width]) - origin[0]) / letter_height
        self.top, self.bottom = (np.array([y, y + height]) - origin[1]) / letter_height
        self.at_side = (x == 0) | (x + width == ink.shape[1])
        # Such ink belongs to something larger, or has run into it.
        self.runs_off = (y == 0) | (y + height == len(ink))
        self.is_rule = (width > 3 * letter_height) & (height < 0.45 * letter_height)
        # The feet are left out, since leaders and underlines run there.
        self.on_line = (self.top < 0.25) & (self.bottom > -0.35)

    def within(self, box: Box) -> NDArray[np.bool_]:
        across = (self.right > box.left) & (self.left < box.right)
        return np.asarray(across & (self.bottom > box.top) & (self.top < box.bottom))

    def fitted(self, box: Box, follow: Sequence[bool]) -> Box:
        """`box` drawn to the ink that it touches. The ends that `follow` take in the letters next to them."""
        whole = ~self.runs_off & ~self.is_rule
        own = whole & self.within(box) & (self.on_line | (self.bottom - self.top < 1.4))
        inner = own & ~self.at_side
        left, right = self.left[inner].min(initial=box.left), self.right[inner].max(initial=box.right)
        letters = whole & self.on_line & ~self.at_side
        while follow[0] and (more := letters & (self.left < left) & (self.right > left - LETTER_GAP)).any():
            left, own = self.left[more].min(), own | more
        while follow[1] and (more := letters & (self.right > right) & (self.left < right + LETTER_GAP)).any():
            right, own = self.right[more].max(), own | more
        tangled = (self.runs_off & self.within(box)).any() or not own.any()
        top, bottom = (box.top, box.bottom) if tangled else (-LEAST_REACH, LEAST_REACH)
        return Box(left, self.top[own].min(initial=top), right, self.bottom[own].max(initial=bottom))

    def crosses(self, x: float) -> bool:
        return bool((self.on_line & ~self.is_rule & (self.left < x - 0.1) & (self.right > x + 0.1)).any())

    def gaps(self, box: Box) -> list[tuple[float, float]]:
        own = self.within(box._replace(top=-0.5, bottom=0.5))
        spans = spans_of(zip(self.left[own].tolist(), self.right[own].tolist(), strict=True))
        return [(before[1], after[0]) for before, after in pairwise(spans) if after[0] - before[1] > NARROWEST_GAP]


def crop_line(grey: Grey, sheet: Sheet, line: TextLine, rules: Matrix, clutter: Sequence[Box]) -> Crop:
    """Ink is not followed into `clutter`: seals, signatures and pictures."""
    size, span, cuts = line.letter_height, line.span, crossings(line, rules) / line.letter_height
    before, after = cuts[cuts < min(0.6, span / 2)], cuts[cuts > max(span - 0.6, span / 2)]
    start = max(-REACH, float(before.max(initial=-np.inf)) - RULE_WIDTH / 3)
    end = min(span + REACH, float(after.min(initial=np.inf)) + RULE_WIDTH / 3)
    wide = line.between(start * size, end * size)
    wide = replace(wide, ascent=line.ascent + MARK_REACH * size, descent=line.descent + MARK_REACH * size)
    picture = _straightened(grey, sheet, wide)
    scale = picture.shape[1] / (end - start)
    origin = (
        -start * scale,
        len(picture) * (wide.ascent + MARGIN * size) / (wide.ascent + wide.descent + 2 * MARGIN * size),
    )
    rows = slice(max(0, round(origin[1] - 0.45 * scale)), round(origin[1] + 0.3 * scale) + 1)
    own = picture[rows, max(0, round(origin[0])) : round(origin[0] + span * scale) + 1]
    if is_light_on_dark(picture[max(0, round(origin[1] - scale)) : round(origin[1] + scale) + 1, ::3]):
        picture, own = 255 - picture, 255 - own
    [dark], [paper] = levels_at(own, 4), levels_at(picture[::3], 70)
    ink = np.asarray(picture < min((dark + paper) / 2 + 10, paper - 20), np.uint8)
    if len(ruled := cuts[(cuts > start) & (cuts < end)]):
        picture = _without_rules(picture, ink, (ruled - start) * scale, scale, paper)
        ink &= picture < paper
    blobs = _Blobs(ink, origin, scale)
    is_clear = [not any(box.holds(tuple(point)) for box in clutter) for point in line.middle[[0, -1]]]
    box = blobs.fitted(Box(0, -line.ascent / size - 0.08, span, line.descent / size + 0.08), is_clear)
    first, last = max(box.left - END_MARGIN, start), min(box.right + END_MARGIN, end)
    left, right = (round(origin[0] + x * scale) for x in (first, last))
    # Two rules that meet in a corner have a box that spans the end, and no ink there.
    cuts_ink = any(
        clear and blobs.crosses(x) and bool(ink[rows, max(column - 1, 0) : column + 2].any())
        for clear, x, column in zip(is_clear, (first, last), (left, right), strict=True)
    )
    top, bottom = (max(0, round(origin[1] + y * scale)) for y in (box.top - MARGIN, box.bottom + MARGIN))
    letters = ink[rows, left : right + 1]
    # The page model sees a slanted stroke, but is often blind to one as thin as a hair.
    is_covered = any(line.box.share_within(each) for each in clutter)
    struck = max(line.traits.struck_out, 0 if is_covered else _ruled_through(letters, scale))
    traits = line.traits._replace(struck_out=struck)
    return Crop(
        replace(
            line.between(first * size, last * size), ascent=-box.top * size, descent=box.bottom * size, traits=traits
        ),
        picture[top : bottom + 1, left : right + 1],
        cuts_ink and not line.is_boxed,
        int(letters.sum()) / max(int((letters[:, 1:] > letters[:, :-1]).sum()), 1) / scale,
        paper - dark,
        [(size * (left - first), size * (right - first)) for left, right in blobs.gaps(box)],
    )
