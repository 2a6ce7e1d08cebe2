"""A sheet as a copier, scanner or phone gives it to the page model."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from netra_desktop.document.geometry import Box, as_quad
from netra_desktop.document.images import Floats, Pixels, Rgb
from netra_desktop.document.sheet import Matrix, homography, project
from netra_desktop.imaging.warp import resized_to, to_grey, to_rgb
from netra_desktop.training.pages.edges import desk
from netra_desktop.training.synth.damage import smooth_noise

TILE = 576
"""The side of a finished example."""
SCENE = 2 * TILE


class View(NamedTuple):
    """The mapping from a scene to its tile: the paper bends, and is then seen in perspective."""

    matrix: Matrix
    bend: tuple[float, float, float, float]
    """A wave along the lines: its height at the top and at the foot of the sheet, its frequency and its phase."""

    def _sag(self, x: Matrix) -> tuple[Matrix, Matrix]:
        top, foot, frequency, phase = self.bend
        wave = np.sin(frequency * x / SCENE + phase)
        return top * wave, 1 + (foot - top) * wave / SCENE

    def forward(self, points: ArrayLike) -> Floats:
        x, y = np.moveaxis(np.asarray(points, float), -1, 0)
        shift, stretch = self._sag(x)
        return project(self.matrix, np.stack([x, y * stretch + shift], -1)).astype(np.float32)

    def sample(self, image: Pixels, beyond: Sequence[int]) -> Pixels:
        """The tile, from a picture of the scene at any size."""
        coarse = TILE // 8
        centres = (np.indices((coarse + 2, coarse + 2))[::-1].transpose(1, 2, 0) - 0.5) * 8
        x, y = np.moveaxis(project(np.linalg.inv(self.matrix).astype(float), centres), -1, 0)
        shift, stretch = self._sag(x)
        places = np.stack([x, (y - shift) / stretch], -1) * len(image) / SCENE - 0.5
        fine = cv2.resize(places.astype(np.float32), None, fx=8, fy=8)[8:-8, 8:-8]
        return np.asarray(cv2.remap(image, fine[..., 0], fine[..., 1], cv2.INTER_LINEAR, borderValue=beyond), np.uint8)

    def off_sheet(self) -> NDArray[np.bool_]:
        return self.sample(np.zeros((TILE, TILE), np.uint8), (255,)) > 127

    @property
    def scale(self) -> float:
        centre = SCENE / 2
        return float(np.linalg.norm(np.diff(self.forward([(centre, centre), (centre, centre + 1)]), axis=0)))


def choose_view(rng: random.Random) -> View:
    is_photo = rng.random() < 0.22
    zoom = rng.choices((rng.uniform(0.9, 1.1), rng.uniform(1.1, 2.4)), (6, 1))[0]
    angle = math.radians(rng.choices((0, rng.gauss(0, 1), rng.gauss(0, 5), rng.uniform(-45, 45)), (4, 10, 3, 1))[0])
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    square = np.array(Box(-1, -1, 1, 1).quad)
    tilt = np.array([[rng.gauss(0, 0.05) for _ in "xy"] for _ in square])
    corners = (square + tilt if is_photo else square) @ turn * zoom
    corners += [rng.uniform(-1, 1) * max(zoom - 1, 0.04) for _ in "xy"]
    height = rng.uniform(5, 35)
    if not is_photo or rng.random() >= 0.55:
        height = 0
    bend = height * rng.uniform(-1, 1), height * rng.uniform(-1, 1), rng.uniform(2, 7), rng.uniform(0, math.tau)
    return View(homography(Box(0, 0, SCENE, SCENE).quad, as_quad((corners + 1) * TILE / 2)), bend)


def photocopy(rng: random.Random, image: Rgb) -> Pixels:
    """Black and white: strokes thicken or break up, unevenly over the sheet."""
    grey = to_grey(image)
    # It drops most of a pale shading, but keeps a dark band.
    paper = cv2.dilate(grey[::8, ::8], np.ones((3, 3), np.uint8))
    paper = cv2.resize(np.where(paper > 150, np.minimum(paper, 235) + 20, 255).astype(np.uint8), (SCENE, SCENE))
    soft = cv2.GaussianBlur(cv2.divide(grey, paper, scale=255), (0, 0), rng.uniform(0.4, 1))
    grains = rng.uniform(4, 30) * smooth_noise(rng, (192, 192), rng.uniform(1, 2))
    uneven = cv2.resize(rng.uniform(0, 16) * smooth_noise(rng, (16, 16), 3), (SCENE, SCENE))
    level = rng.uniform(150, 200) + uneven + np.tile(grains, (SCENE // 192,) * 2)
    if rng.random() < 0.25:
        # Too little toner: patches where only the thickest strokes are left.
        level -= cv2.resize((70 * smooth_noise(rng, (24, 24), 3)).clip(0, 75), (SCENE, SCENE))
    return np.asarray(soft > np.minimum(level, 236), np.uint8) * np.uint8(255)


def capture(rng: random.Random, image: Pixels, view: View) -> Rgb:
    side = min(SCENE, round(view.scale * SCENE * rng.uniform(0.9, 1.25)))
    tile = view.sample(to_rgb(resized_to(image, (side, side))), rng.choices((255, 20), (3, 1)) * 3)
    if rng.random() < 0.35:
        tile = np.where(view.off_sheet()[..., None], desk(rng, TILE), tile)
    if rng.random() < 0.2:
        tile = np.asarray(cv2.GaussianBlur(tile, (0, 0), rng.uniform(0.3, 0.9)), np.uint8)
    if rng.random() < 0.25:
        packed = cv2.imencode(".jpg", tile, (cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 90)))[1]
        tile = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)
    return tile
