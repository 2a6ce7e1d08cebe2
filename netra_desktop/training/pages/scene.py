"""A piece of a page, with the exact place of everything on it."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from netra_desktop.document.geometry import Box
from netra_desktop.document.images import Floats, Grey, Pixels, Rgb

Colour = tuple[int, int, int]
WHITE = (255, 255, 255)


@dataclass(frozen=True)
class TextLine:
    ends: Floats
    """(2, 2): where its ink starts and ends, half way up the letters."""
    letter_height: float
    profile: Floats
    """(step, 7), at even steps along it: ascent and descent in letter heights, then the traits. NaN is unknown."""
    measured: bool = False
    """Whether it comes from a real page, where the letters' height is only an estimate."""


@dataclass
class Scene:
    image: Rgb
    lines: list[TextLine] = field(default_factory=list)
    rules: list[Floats] = field(default_factory=list)
    regions: list[tuple[int, Floats]] = field(default_factory=list)
    """Each region's channel and outline."""
    unknown: Grey | None = None
    """The ink on a real page of which nobody knows what it is."""

    @classmethod
    def blank(cls, width: float, height: float, colour: Colour = WHITE) -> "Scene":
        scene = cls(np.empty((max(1, round(height)), max(1, round(width)), 3), np.uint8))
        scene.fill(scene.box, colour)
        return scene

    @property
    def box(self) -> Box:
        return Box(0, 0, self.image.shape[1], self.image.shape[0])

    def fill(self, box: Box, colour: Colour) -> None:
        left, top, right, bottom = map(round, box)
        cv2.rectangle(self.image, (left, top), (right, bottom), colour, cv2.FILLED)

    def _overlap(self, picture: Pixels, left: float, top: float) -> tuple[Pixels, Rgb]:
        x, y = round(left), round(top)
        picture = picture[max(-y, 0) :, max(-x, 0) :]
        target = self.image[max(y, 0) :, max(x, 0) :][: picture.shape[0], : picture.shape[1]]
        return picture[: target.shape[0], : target.shape[1]], target

    def multiply(self, picture: Rgb, left: float, top: float) -> None:
        """Darkens the scene, as one ink lies over another."""
        picture, target = self._overlap(picture, left, top)
        if target.size:
            target[:] = cv2.multiply(target, picture, scale=1 / 255)

    def stain(self, coverage: Grey, left: float, top: float, colour: Colour) -> None:
        """White is a gap in the ink round it; any other colour is an ink."""
        coverage, target = self._overlap(coverage, left, top)
        if target.size and colour == WHITE:
            np.maximum(target, coverage[..., None], out=target)
        elif target.size:
            planes = [cv2.convertScaleAbs(coverage, alpha=level / 255 - 1, beta=255) for level in colour]
            target[:] = cv2.multiply(target, cv2.merge(planes), scale=1 / 255)

    def rule(self, start: ArrayLike, end: ArrayLike, colour: Colour, thickness: int) -> None:
        ends = np.array([start, end], np.float32)
        cv2.polylines(self.image, [(16 * (ends - 0.5)).astype(np.int32)], False, colour, thickness, cv2.LINE_AA, 4)
        self.rules.append(ends)

    def frame(self, box: Box, colour: Colour, thickness: int) -> None:
        for corner in range(4):
            self.rule(box.quad[corner - 1], box.quad[corner], colour, thickness)

    def mark(self, channel: int, outline: ArrayLike) -> None:
        self.regions.append((channel, np.array(outline, np.float32)))

    def paste(self, other: "Scene", centre: ArrayLike, degrees: float = 0) -> None:
        """`other`, turned anticlockwise about its centre."""
        turn = cv2.getRotationMatrix2D(other.box.centre, degrees, 1)
        size = np.ceil(abs(turn[:, :2]) @ other.box[2:]).astype(int)
        turn[:, 2] += size / 2 - other.box.centre
        corner = np.round(np.subtract(centre, size / 2))
        # OpenCV's coordinates run through the pixels' centres.
        for_pixels = turn + np.array([[0, 0, 1]]) * (turn[:, :2].sum(1, keepdims=True) - 1) / 2
        self.multiply(np.asarray(cv2.warpAffine(other.image, for_pixels, size.tolist(), borderValue=WHITE)), *corner)

        def moved(points: Floats) -> Floats:
            return np.asarray(points @ turn[:, :2].T + turn[:, 2] + corner, np.float32)

        self.lines += [replace(line, ends=moved(line.ends)) for line in other.lines]
        self.rules += map(moved, other.rules)
        self.regions += [(channel, moved(outline)) for channel, outline in other.regions]


def ellipse_in(box: Box) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    points = np.stack([box.width * np.cos(angles), box.height * np.sin(angles)], 1) / 2 + box.centre
    return np.asarray(points, np.float32)
