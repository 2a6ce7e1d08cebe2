"""What lies at and beyond a sheet's edge: borders, a copier's streaks, a book's gutter, the desk."""

import random

import cv2
import numpy as np

from netra_desktop.document.images import Grey, Rgb
from netra_desktop.imaging.warp import resized_to
from netra_desktop.training.pages.scene import Scene
from netra_desktop.training.synth.damage import smooth_noise


def _along_an_edge(rng: random.Random, scene: Scene, strip: Grey, inset: float, grey: int) -> None:
    far = len(scene.image) - inset - len(strip)
    side = rng.randrange(4)
    ink, corner = (strip, (0.0, (inset, far)[side])) if side < 2 else (strip.T.copy(), ((inset, far)[side - 2], 0.0))
    scene.stain(ink, *corner, (grey,) * 3)


def streak(rng: random.Random, scene: Scene) -> None:
    """The ragged, broken line that a copier makes of a sheet's edge or fold."""
    shape = 24, len(scene.image)
    middle = 12 + np.linspace(0, rng.uniform(-6, 6), shape[1])
    thickness = rng.uniform(0.5, 3.5) + 1.5 * smooth_noise(rng, shape, rng.uniform(20, 200))[0]
    ragged = abs(np.arange(24)[:, None] - middle) + rng.uniform(0, 2.5) * smooth_noise(rng, shape, rng.uniform(1.5, 4))
    _along_an_edge(rng, scene, 255 * (ragged < thickness).astype(np.uint8), rng.uniform(-10, 50), rng.randint(0, 90))


def border(rng: random.Random, scene: Scene) -> None:
    """A certificate's band of repeated ornament."""
    side = rng.randint(10, 34)
    motif = np.zeros((side, rng.randint(side // 2, 2 * side)), np.uint8)
    for _ in range(rng.randint(2, 6)):
        centre, axes = (
            (rng.randrange(motif.shape[1]), rng.randrange(side)),
            (rng.randint(2, side), rng.randint(2, side)),
        )
        cv2.ellipse(
            motif, centre, (axes[0] // 2, axes[1] // 2), rng.randrange(180), 0, 360, 255, rng.choice((1, 2, -1))
        )
    motif = np.hstack([motif, motif[:, ::-1]])
    strip = np.tile(motif, (1, len(scene.image) // motif.shape[1] + 1))
    for _ in range(rng.randint(1, 3)):
        _along_an_edge(rng, scene, strip, rng.uniform(0, 12), rng.randint(0, 150))


def gutter_shadow(rng: random.Random, scene: Scene) -> None:
    side, width = len(scene.image), rng.randint(40, 220)
    shade = rng.uniform(80, 200) * np.exp(-abs(np.linspace(-4, 4, width)))
    scene.stain(np.tile(shade.astype(np.uint8), (side, 1)), rng.uniform(-width, side), 0, (0, 0, 0))


def desk(rng: random.Random, side: int) -> Rgb:
    """Wood, cloth, stone or a plain colour."""
    colour = np.array([rng.randint(30, 210)] * 3) + [rng.randint(-40, 40) for _ in "rgb"]
    grain = rng.uniform(0, 25) * smooth_noise(rng, (side // rng.choice((1, 1, 8)), side), rng.uniform(1.5, 12))
    return resized_to((colour + grain[..., None]).clip(0, 255).astype(np.uint8), (side, side))
