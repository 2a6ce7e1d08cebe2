"""The page model's training examples, generated and real."""

import math
import random
from collections.abc import Mapping, Sequence

from netra_desktop.document.images import Grey, Pixels
from netra_desktop.training.pages.capture import SCENE, capture, choose_view, photocopy
from netra_desktop.training.pages.clutter import PageClutter
from netra_desktop.training.pages.composing import Composer
from netra_desktop.training.pages.real import RealPage
from netra_desktop.training.pages.targets import Example, label
from netra_desktop.training.pages.typesetting import PageTypesetter
from netra_desktop.training.synth.lines import LineMaker

REAL_SHARE = 0.3
LETTER_HEIGHTS = 9.5, 27
"""The range of letter heights on a scene, which is twice as fine as the model's view of it."""


class ExampleMaker:
    def __init__(self, maker: LineMaker, real: Sequence[RealPage], cutouts: Mapping[str, Sequence[Grey]]) -> None:
        self._maker, self._real, self._clutter = maker, real, PageClutter(cutouts)

    def make(self, seed: int) -> Example:
        rng = random.Random(seed)
        size = math.exp(rng.triangular(*map(math.log, LETTER_HEIGHTS)))
        setter, view = PageTypesetter(rng, self._maker, size), choose_view(rng)
        is_real = bool(self._real) and rng.random() < REAL_SHARE
        scene = rng.choice(self._real).scene(rng, size) if is_real else Composer(setter, self._clutter).sheet(SCENE)
        if rng.random() < 0.85:
            self._clutter.scatter(setter, scene, 0.55 if is_real else 0.35)
        image: Pixels = scene.image
        # A copier would lose pale type and pale rules that the labels still hold.
        if not is_real and setter.body.colour[0] < 70 and size > 11 and rng.random() < 0.45:
            image = photocopy(rng, image)
        elif rng.random() < 0.02:
            image = 255 - image
        return label(scene, view, capture(rng, image, view))
