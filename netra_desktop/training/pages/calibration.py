"""Makes the picture that sets the page model's int8 ranges: python -m netra_desktop.training.pages.calibration"""

import numpy as np
from PIL import Image

from netra_desktop.folders import bundled
from netra_desktop.training.job import Recipe
from netra_desktop.training.pages.examples import ExampleMaker
from netra_desktop.training.synth.recipe import line_maker

ACROSS, SIDE = 4, 256

if __name__ == "__main__":
    maker = ExampleMaker(line_maker(Recipe()), (), {})
    tiles = [maker.make(seed).tile[SIDE // 2 :, SIDE // 2 :][:SIDE, :SIDE] for seed in range(ACROSS**2)]
    rows = [np.hstack(tiles[start : start + ACROSS]) for start in range(0, len(tiles), ACROSS)]
    Image.fromarray(np.vstack(rows)).save(bundled("resources", "calibration_page.jpg"), quality=60)
