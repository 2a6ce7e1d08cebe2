"""Pairs two trained networks and builds the language model: python -m netra_desktop.training.bundle FOLDER TEXT"""

import sys
from pathlib import Path

from netra_desktop.recognition.ctc.language_model import build_language_model
from netra_desktop.training.job import Recipe
from netra_desktop.training.run import write_pair
from netra_desktop.training.synth.recipe import corpus_of
from netra_desktop.training.synth.texts import clean

if __name__ == "__main__":
    folder, text = map(Path, sys.argv[1:])
    write_pair(folder, folder.name)
    build_language_model(
        (clean(line) for file in corpus_of(Recipe(text=(text,))) for line in file), folder / "language_model.npz"
    )
