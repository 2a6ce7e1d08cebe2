"""From the page model's maps to seals, signatures, pictures, cards and rules."""

import math

import cv2
import numpy as np

from netra_desktop.detection import channels
from netra_desktop.detection.page_model import Maps
from netra_desktop.document.geometry import Box, as_quad
from netra_desktop.document.images import Grey
from netra_desktop.document.model import Region, RegionKind
from netra_desktop.document.sheet import Matrix, project

CARD_INSET = 0.03
"""The share of its width by which the model draws a card in, so that cards that touch stay apart."""
CARD_SHAPES = 1.35, 1.85
"""Width over height. Identity cards are 1.59, and a passport's page 1.42."""
SHORTEST_RULE = 1.6
"""A rule's least length. It and the regions' least sides below are in letter heights."""
_KINDS = {
    channels.SEAL: (RegionKind.SEAL, 3.5),
    channels.SIGNATURE: (RegionKind.SIGNATURE, 1.2),
    channels.PICTURE: (RegionKind.PICTURE, 2),
}


def _outlines(maps: Maps, channel: int) -> list[Matrix]:
    """The outlines of the areas that the model is sure of somewhere, in the picture's pixels."""
    logits = maps.cells[channel]
    contours = cv2.findContours(np.asarray(logits > 0, np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    outlines = []
    for contour in contours:
        x, y, width, height = cv2.boundingRect(contour)
        if logits[y : y + height, x : x + width].max() > 1:
            corners = contour.reshape(-1, 1, 2) + np.array(Box(0, 0, 1, 1).quad)
            outlines.append(project(maps.to_picture, corners.reshape(-1, 2) * channels.STRIDE))
    return outlines


def find_regions(maps: Maps, letter_height: float) -> list[Region]:
    return [
        Region(kind, box.quad)
        for channel, (kind, least_side) in _KINDS.items()
        for box in map(Box.around, _outlines(maps, channel))
        if max(box.width, box.height) > least_side * letter_height
    ]


def find_cards(maps: Maps) -> list[Region]:
    """The cards' corners, each clockwise from one end of a long side."""
    cards = []
    for outline in _outlines(maps, channels.CARD):
        centre, (width, height), degrees = cv2.minAreaRect(outline.astype(np.float32))
        if height > width:
            width, height, degrees = height, width, degrees + 90
        half = (np.array([width, height]) + 2 * CARD_INSET * width) / 2
        if CARD_SHAPES[0] < half[0] / half[1] < CARD_SHAPES[1]:
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            corners = np.array(Box(-1, -1, 1, 1).quad) * half @ ((cos, sin), (-sin, cos)) + centre
            cards.append(Region(RegionKind.CARD, as_quad(corners)))
    return cards


def _level_runs(mask: Grey, shortest: int) -> Matrix:
    thick = cv2.dilate(mask, np.ones((3, 1), np.uint8))
    runs = cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones((1, shortest | 1), np.uint8)) * mask
    bridged = cv2.morphologyEx(runs, cv2.MORPH_CLOSE, np.ones((1, shortest // 2 | 1), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(bridged)
    found = []
    for label in range(1, count):
        x, y, width, height, _ = stats[label].tolist()
        if width >= shortest:
            rows, columns = np.nonzero(labels[y : y + height, x : x + width] == label)
            ys = np.polyval(np.polyfit(columns + 0.5, rows + 0.5, 1), (0, width))
            found.append([(x, y + ys[0]), (x + width, y + ys[1])])
    return np.reshape(found, (-1, 2, 2))


def find_rules(maps: Maps, letter_height: float) -> Matrix:
    """(rule, end, 2), in the picture's pixels, as `letter_height` is."""
    mask = np.asarray(maps.rule > -0.6, np.uint8)
    shortest = max(5, round(SHORTEST_RULE * letter_height / maps.to_picture[1, 1] / 2))
    level, upright = _level_runs(mask, shortest), _level_runs(np.ascontiguousarray(mask.T), shortest)[..., ::-1]
    return project(maps.to_picture, 2 * np.concatenate([level, upright]))
