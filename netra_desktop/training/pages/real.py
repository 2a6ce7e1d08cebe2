"""Real pages, labelled by an earlier reading of them, and the seals and dirt that can be cut from them."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean, median

import cv2
import msgspec
import numpy as np

from netra_desktop.detection import channels
from netra_desktop.document.geometry import Box, Quad, between
from netra_desktop.document.images import Floats, Grey
from netra_desktop.document.model import Check, Style
from netra_desktop.imaging.warp import cut_out, resized, to_rgb
from netra_desktop.training.pages.capture import SCENE
from netra_desktop.training.pages.scene import Scene, TextLine, ellipse_in
from netra_desktop.training.pages.typesetting import ink_reach
from netra_desktop.training.synth.fonts import LETTER_HEIGHT

LEAST_LEGIBILITY = 0.96
"""A line that read worse than this may be cut short, or no text at all."""
_CHANNELS = {"seal": channels.SEAL, "signature": channels.SIGNATURE, "picture": channels.PICTURE}


class _Line(msgspec.Struct):
    """The parts of a JSON export that are needed here."""

    quad: Quad
    char_confidence: list[float]
    style: Style
    checked: Check | None = None

    @property
    def is_sure(self) -> bool:
        return bool(self.checked) or mean(self.char_confidence or [0]) >= LEAST_LEGIBILITY


class _Page(msgspec.Struct):
    width: int
    lines: list[_Line]


class _Export(msgspec.Struct):
    pages: tuple[_Page]


class _Region(msgspec.Struct):
    kind: str
    box: Box
    """Its edges, as shares of the picture's width."""
    clean: bool


@dataclass(frozen=True)
class RealPage:
    grey: Grey
    lines: list[TextLine]
    unknown: Grey
    marked: list[tuple[str, Box, bool]]
    """Each region's kind, and whether it is clear of text."""

    @property
    def letter_height(self) -> float:
        return median(line.letter_height for line in self.lines)

    def cutouts(self) -> Iterator[tuple[str, Grey]]:
        for kind, box, _ in (each for each in self.marked if each[2]):
            picture = cut_out(self.grey, box.quad, LETTER_HEIGHT / self.letter_height)
            ink = np.percentile(picture, 90) - picture
            yield kind, np.asarray((ink * 255 / max(ink.max(), 120)).clip(0, 255) * (ink > 20), np.uint8)

    def scene(self, rng: random.Random, letter_height: float) -> Scene:
        """A square of the page, round one of its lines or regions."""
        scale = letter_height / self.letter_height
        centres = [box.centre for _, box, _ in self.marked] * 3 + [line.ends.mean(0) for line in self.lines]
        x, y = rng.choice(centres)
        corner = np.array([0.5 * x + 0.25 * self.grey.shape[1], y]) * scale
        corner -= [SCENE * rng.uniform(0.3, 0.7), SCENE * rng.uniform(0.15, 0.85)]
        matrix = np.hstack([scale * np.eye(2), (scale - 1) / 2 - corner[:, None]])
        grey = cv2.warpAffine(self.grey, matrix, (SCENE, SCENE), borderValue=float(np.median(self.grey[::9, ::9])))
        lines = [
            replace(line, ends=line.ends * scale - corner, letter_height=line.letter_height * scale)
            for line in self.lines
        ]
        unknown = cv2.warpAffine(self.unknown, matrix, (SCENE, SCENE), flags=cv2.INTER_NEAREST)
        scene = Scene(to_rgb(np.asarray(grey, np.uint8)), lines, unknown=np.asarray(unknown, np.uint8))
        for kind, box, _ in (each for each in self.marked if each[0] in _CHANNELS):
            scene.mark(_CHANNELS[kind], np.multiply(ellipse_in(box) if kind == "seal" else box.quad, scale) - corner)
        return scene


def _measured(
    grey: Grey, quad: Floats, usual: float | None, handwritten: float = np.nan
) -> tuple[list[TextLine], float] | None:
    """The line in its quad, parted at its wide gaps, and its letters' height: that of the rows with most ink."""
    crop = cut_out(grey, quad, 2)
    inked = np.asarray(cv2.threshold(crop, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1], np.uint8)
    rows = inked.sum(1)
    dense = np.flatnonzero(rows > 0.5 * np.percentile(rows, 85))
    if len(dense) < 4:
        return None
    runs = np.split(dense, np.flatnonzero(np.diff(dense) > 1) + 1)
    body = max(runs, key=lambda run: rows[run].sum())
    height, middle = len(body), (body[0] + body[-1] + 1) / 2
    if usual and not 0.75 < height / 2 / usual < (1.35 if crop.shape[1] < 14 * height else 2.5):
        return None
    columns = np.flatnonzero(inked[body[0] : body[-1] + height // 3].any(0))
    left, right = between(quad[0], quad[3], middle / len(crop)), between(quad[1], quad[2], middle / len(crop))
    lines = []
    for part in np.split(columns, np.flatnonzero(np.diff(columns) > 3 * height) + 1):
        reach = ink_reach(inked[:, part[0] : part[-1] + 1], middle, height)
        ends = np.array([between(left, right, at / crop.shape[1]) for at in (part[0], part[-1] + 1)], np.float32)
        traits = np.tile(np.array([handwritten, np.nan, np.nan, 0, 0], np.float32), (len(reach), 1))
        lines.append(TextLine(ends, height / 2, np.hstack([reach, traits]), measured=True))
    return lines, height / 2


def _unknown_ink(grey: Grey, known: list[Floats], doubtful: list[Floats], size: float) -> Grey:
    """Doubtful lines, and any ink as large as a letter that nothing accounts for. Specks are known not to be text."""
    ink = np.asarray(grey < 0.6 * np.median(grey[::9, ::9]), np.uint8)
    for outline in known:
        cv2.fillPoly(ink, [outline.astype(np.int32)], 0)
    _, blobs, stats, _ = cv2.connectedComponentsWithStats(ink)
    large = (stats[:, cv2.CC_STAT_AREA] > 0.12 * size**2) & (np.arange(len(stats)) > 0)
    unknown = large[np.asarray(blobs, np.int32)].astype(np.uint8)
    for outline in doubtful:
        cv2.fillPoly(unknown, [outline.astype(np.int32)], 1)
    return np.asarray(cv2.dilate(unknown, np.ones((round(size), round(5 * size)), np.uint8)), np.uint8)


def _load(picture: Path, marked: list[_Region]) -> RealPage | None:
    grey = np.asarray(cv2.imdecode(np.fromfile(picture, np.uint8), cv2.IMREAD_GRAYSCALE), np.uint8)
    [page] = msgspec.json.decode(picture.with_suffix(".json").read_bytes(), type=_Export).pages
    scale = grey.shape[1] / page.width
    regions = [(each.kind, Box(*(side * grey.shape[1] for side in each.box)), each.clean) for each in marked]
    quads = [np.array(line.quad, np.float32) * scale for line in page.lines]
    heights = [
        found[1]
        for quad in quads
        if np.ptp(quad[:, 0]) > 8 * np.ptp(quad[:, 1]) and (found := _measured(grey, quad, None))
    ]
    if not heights:
        return None
    lines, known = [], [np.array(box.quad, np.float32) for _, box, clear in regions if clear]
    doubtful = [np.array(box.quad, np.float32) for _, box, clear in regions if not clear]
    for quad, line in zip(quads, page.lines, strict=True):
        shares = [(Box.around(quad).share_within(box), clear) for _, box, clear in regions]
        if any(share > 0.7 and clear for share, clear in shares):
            continue
        is_sure = line.is_sure and not any(share for share, _ in shares)
        # A handwritten line may be so only in part.
        found = _measured(grey, quad, median(heights), np.nan if line.style.handwritten else 0) if is_sure else None
        lines += found[0] if found else []
        (known if found else doubtful).append(quad)
    if not lines:
        return None
    small = min(1, 0.6 * LETTER_HEIGHT / median(heights))
    return RealPage(
        resized(grey, small),
        [replace(line, ends=line.ends * small, letter_height=line.letter_height * small) for line in lines],
        resized(255 * _unknown_ink(grey, known, doubtful, median(heights)), small),
        [(kind, Box(*(side * small for side in box)), clear) for kind, box, clear in regions],
    )


def load_real_pages(folder: Path, regions: Path) -> tuple[list[RealPage], dict[str, list[Grey]]]:
    """The pictures in `folder` that have a JSON export beside them, and the cutouts by kind.

    `regions` lists boxes by the picture's stem, as shares of its width.
    """
    marked = msgspec.json.decode(regions.read_bytes(), type=dict[str, list[_Region]])
    pictures = (each for each in sorted(folder.iterdir()) if each.suffix != ".json")
    pages = [page for each in pictures if (page := _load(each, marked.get(each.stem, [])))]
    cutouts = defaultdict(list)
    for kind, ink in (cutout for page in pages for cutout in page.cutouts()):
        cutouts[kind].append(ink)
    return pages, dict(cutouts)
