"""From a recipe of fonts and text to a maker of lines."""

import random
from functools import cache

import numpy as np
from PIL import Image

from netra_desktop.errors import NetraError
from netra_desktop.folders import bundled
from netra_desktop.intake.files import gather_files
from netra_desktop.khmer import script
from netra_desktop.recognition.ctc.language_model import bundled_language_model
from netra_desktop.training.datasets import load_examples
from netra_desktop.training.job import Recipe
from netra_desktop.training.synth.fonts import FontSet, load_fonts
from netra_desktop.training.synth.lines import LineMaker
from netra_desktop.training.synth.texts import TextSource, read_corpus


def corpus_of(recipe: Recipe) -> list[list[str]]:
    if not recipe.text:
        return _invented_corpus()
    files = [file for place in recipe.text for file in (sorted(place.rglob("*.txt")) if place.is_dir() else [place])]
    if corpus := read_corpus(files):
        return corpus
    raise NetraError("The text files hold no line that the alphabet can write.")


def _invented_corpus() -> list[list[str]]:
    """Prose and words drawn from the language model, so that no corpus need ship with the program."""
    rng, language_model, text = random.Random(0), bundled_language_model(), ""
    for _ in range(30_000):
        text += rng.choices(*language_model.next_probabilities(text))[0]
    phrases = [script.normalise(each) for each in text.split() if not script.malformed_clusters(each)]
    prose = [" ".join(phrases[start : start + 8]) for start in range(0, len(phrases), 8)]
    return [prose, [each for each in phrases if len(each) < 14]]


@cache
def line_maker(recipe: Recipe) -> LineMaker:
    font_set = FontSet(load_fonts(recipe.fonts or [bundled("resources", "fonts")]))
    for crop, digit, _ in load_examples(recipe.digits) if recipe.digits else ():
        font_set.samples.setdefault(digit, []).append(255 - crop)
    seals = [
        255 - np.asarray(Image.open(path).convert("L")) for path in gather_files([recipe.seals] if recipe.seals else [])
    ]
    if not font_set.khmer:
        raise NetraError("None of the fonts has Khmer letters.")
    return LineMaker(font_set, TextSource(corpus_of(recipe)), seals, clean=recipe.clean)
