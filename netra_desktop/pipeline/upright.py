"""Finds the sheet in a page image, which way up it lies, and what is on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from netra_desktop.detection.lines import find_lines
from netra_desktop.detection.page_model import Maps, PageModel
from netra_desktop.detection.regions import find_cards, find_regions, find_rules
from netra_desktop.detection.text_line import SURE_TEXT, TextLine
from netra_desktop.document.geometry import Box, Quad, as_quad, turned
from netra_desktop.document.images import Pixels
from netra_desktop.document.model import Region, RegionKind
from netra_desktop.document.sheet import Matrix, Sheet, project
from netra_desktop.imaging.outline import find_outlines
from netra_desktop.imaging.warp import cut_out, to_grey
from netra_desktop.pipeline.reversed import is_page_inverted
from netra_desktop.recognition.choice import Recogniser

FIRST_LOOK, CLOSEST_LOOK = 620_000, 4_000_000
"""Pixels that the page model sees."""
MOST_ENLARGEMENT = 2.5
SMALLEST_LETTER, GOOD_LETTER, LARGEST_LETTER = 5.3, 7.5, 26
"""Letter heights in the page model's pixels."""
UPRIGHT_SHARE = 0.25
"""Most pages come upright, so one stays as it lies if this much of its text reads that way."""


@dataclass(frozen=True)
class Found:
    """Everything here is in the pixels of the upright sheet."""

    sheet: Sheet
    lines: list[TextLine]
    letter_height: float
    rules: Matrix
    regions: list[Region]
    cards: list[Region]

    def boxes(self, kind: RegionKind | None = None) -> list[Box]:
        """The boxes of its regions, or of those of one kind."""
        return [Box.around(region.quad) for region in self.regions if kind in (None, region.kind)]


def _sure(lines: Sequence[TextLine]) -> list[TextLine]:
    return [line for line in lines if line.score > SURE_TEXT]


def _letter_height(lines: Sequence[TextLine], share: float = 0.5) -> float:
    heights, spans = np.array([(line.letter_height, line.span) for line in lines]).T
    return float(np.quantile(heights, share, weights=spans, method="inverted_cdf"))


def _text_angle(lines: Sequence[TextLine]) -> float:
    """The direction of most of the text."""
    angles = np.array([math.atan2(line.direction[1], line.direction[0]) for line in lines])
    spans = np.array([line.span for line in lines])
    # A long line gives its slope much more exactly than a short one.
    weights, mean = spans**2, np.angle(spans @ np.exp(4j * angles))
    offsets = np.angle(np.exp(1j * (4 * angles - mean)))
    skew = float(mean + np.quantile(offsets, 0.5, weights=weights, method="inverted_cdf")) / 4
    votes = np.bincount(np.round((angles - skew) / (math.pi / 2)).astype(int) % 4, spans, 4)
    return skew + math.pi / 2 * (0 if votes[0] > UPRIGHT_SHARE * votes.sum() else int(votes.argmax()))


def _whole_image(width: int, height: int, angle: float) -> Quad:
    """The smallest rectangle at `angle` that loses none of the image."""
    quarter = round(angle / (math.pi / 2)) * math.pi / 2
    angle = quarter if abs(angle - quarter) < math.radians(0.2) else angle
    axes = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    return as_quad(np.array(Box.around(np.array(Box(0, 0, width, height).quad) @ axes.T).quad) @ axes)


def _sheet_round_text(image: Pixels, lines: Sequence[TextLine], angle: float) -> Quad | None:
    """An outline is believed only if it levels the text and leaves none outside."""
    direction, ends = (math.cos(angle), math.sin(angle)), np.array([line.middle[[0, -1]] for line in lines])
    for outline in find_outlines(image)[:3]:
        corners = max((turned(outline, turns) for turns in range(4)), key=lambda q: np.subtract(q[1], q[0]) @ direction)
        sheet = Sheet(corners)
        moved = project(sheet.to_upright, ends)
        inside = ((moved >= 0) & (moved <= (sheet.width, sheet.height))).all((1, 2))
        if inside.all() and abs(math.sin(_text_angle([line.moved(sheet.to_upright) for line in lines]))) < math.radians(
            2
        ):
            return corners
    return None


def _scale_for(pixels: float, width: float, height: float) -> float:
    # A long receipt or a single line would otherwise be too narrow for the model's smallest view of it.
    return min(math.sqrt(pixels / (max(width, 32) * max(height, 32))), MOST_ENLARGEMENT)


def _look_at_sheet(model: PageModel, image: Pixels, sheet: Sheet, scale: float) -> Maps:
    """The maps of the upright sheet, whose pixels lead to the sheet's."""
    cut = min(1, 2 * scale)
    picture = cut_out(image, sheet.corners, cut, sharp=scale > 1)
    maps = model.look(picture, scale / cut)
    enlargement = np.diag([sheet.width / picture.shape[1], sheet.height / picture.shape[0], 1])
    return replace(maps, to_picture=enlargement @ maps.to_picture)


def _closer_scale(lines: Sequence[TextLine], scale: float) -> float | None:
    """The scale at which the small type would be seen well, if there is more of it than a stray mark."""
    small = [line for line in lines if line.letter_height * scale < SMALLEST_LETTER]
    return GOOD_LETTER / _letter_height(small) if sum(line.span for line in small) > 25 else None


def _with_large_type(
    model: PageModel, image: Pixels, sheet: Sheet, lines: list[TextLine], scale: float
) -> list[TextLine]:
    """Letters that are too large to be seen whole are looked at from farther off."""
    largest = max((line.letter_height for line in lines), default=0)
    if largest * scale < LARGEST_LETTER:
        return lines
    far = _sure(find_lines(_look_at_sheet(model, image, sheet, min(scale / 3, 1.5 * GOOD_LETTER / largest))))
    titles = [line for line in far if line.letter_height * scale > 0.8 * LARGEST_LETTER]
    boxes = [Box.around(line.quad) for line in titles]
    return [*titles, *(line for line in lines if not any(line.box.share_within(box) > 0.6 for box in boxes))]


def _on_sheet(sheet: Sheet, maps: Maps, lines: list[TextLine]) -> Found:
    letter_height = _letter_height(_sure(lines) or lines) if lines else max(sheet.width, sheet.height) / 110
    rules = find_rules(maps, letter_height)
    return Found(sheet, lines, letter_height, rules, find_regions(maps, letter_height), find_cards(maps))


def locate(image: Pixels, model: PageModel, recogniser: Recogniser, corners: Quad | None) -> Found:
    height, width = image.shape[:2]
    sheet = Sheet(corners or Box(0, 0, width, height).quad)
    scale = _scale_for(FIRST_LOOK, sheet.width, sheet.height)
    closest = _scale_for(CLOSEST_LOOK, sheet.width, sheet.height)
    maps = _look_at_sheet(model, image, sheet, scale) if corners else model.look(image, scale)
    lines = find_lines(maps)
    # Type may be too small for a first look to find at all.
    if sum(line.span for line in _sure(lines)) < 15 and scale < 0.5 and np.ptp(image[::7, ::7]) > 40:
        closer = _look_at_sheet(model, image, sheet, min(2 * scale, closest))
        more = find_lines(closer)
        if sum(line.span for line in _sure(more)) > 15:
            maps, lines, scale = closer, more, min(2 * scale, closest)
    seen_well = True
    if corners is None and (sure := _sure(lines)):
        angle = _text_angle(sure)
        if is_page_inverted(to_grey(image), sure, angle, recogniser):
            angle += math.pi
        outline = _sheet_round_text(image, sure, angle)
        sheet = Sheet(outline or _whole_image(width, height, angle))
        seen_well = outline is None and abs(angle) < math.radians(3)
        maps = replace(maps, to_picture=sheet.to_upright @ maps.to_picture)
        lines = [line.moved(sheet.to_upright) for line in lines]
    closer_scale = _closer_scale(lines, scale)
    if closer_scale or not seen_well:
        usual = 1.2 * GOOD_LETTER / _letter_height(lines)
        scale = min(closer_scale or max(usual, 0.7 * scale), _scale_for(CLOSEST_LOOK, sheet.width, sheet.height))
        maps = _look_at_sheet(model, image, sheet, scale)
        lines = find_lines(maps)
    return _on_sheet(sheet, maps, _with_large_type(model, image, sheet, lines, scale))
