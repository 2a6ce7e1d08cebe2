"""Makes two trained networks a pair, and builds the prior: python -m netra_desktop.training.bundle FOLDER TEXT"""

import sys
from pathlib import Path

from netra_desktop.recognition.ctc.prior import build_prior
from netra_desktop.training.job import Recipe
from netra_desktop.training.run import write_pair
from netra_desktop.training.synth.recipe import corpus_of
from netra_desktop.training.synth.texts import clean

if __name__ == "__main__":
    folder, text = map(Path, sys.argv[1:])
    write_pair(folder, folder.name)
    build_prior((clean(line) for file in corpus_of(Recipe(text=(text,))) for line in file), folder / "prior.npz")
