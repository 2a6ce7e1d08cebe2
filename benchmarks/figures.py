"""How many of 1,000 fresh synthetic dates, amounts and ID numbers are read exactly.

python benchmarks/figures.py [FONT_OR_FOLDER...]
"""

import random
import sys
from pathlib import Path

from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.recognition.opening import open_recogniser
from netra_desktop.runtime.engine import Engine
from netra_desktop.training.job import Recipe
from netra_desktop.training.scoring import visible
from netra_desktop.training.synth import records
from netra_desktop.training.synth.recipe import line_maker

SEEDS = range(2 * 10**9, 2 * 10**9 + 1000)

if __name__ == "__main__":
    recogniser = open_recogniser(ModelChoice(), Engine())
    for title, clean in (("Clean print", True), ("With the training set's full damage", False)):
        maker, wrong, unflagged = line_maker(Recipe(tuple(map(Path, sys.argv[1:])), clean=clean)), 0, 0
        for rng in map(random.Random, SEEDS):
            text = records.figure(rng)
            [reading] = recogniser.read([maker.picture(rng, text)])
            if visible(reading.text) != visible(text):
                wrong, unflagged = wrong + 1, unflagged + (not reading.doubtful)
        print(f"{title}: {1 - wrong / len(SEEDS):.1%} exact; {unflagged} wrong and not flagged")
