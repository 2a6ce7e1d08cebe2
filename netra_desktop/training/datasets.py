"""Sets of labelled lines, on disk and in memory."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from netra_desktop.document.images import Grey
from netra_desktop.errors import NetraError
from netra_desktop.imaging.warp import dark_on_light, resized, to_grey
from netra_desktop.intake.files import open_source
from netra_desktop.khmer.script import clean_text
from netra_desktop.training.job import FEWEST_EVALUATED, FEWEST_LINES
from netra_desktop.training.labels import find_labels

TALLEST = 96
GROUP_MARK = "__"
"""The mark in a picture's name that ends the name of its document."""
EVALUATION_SHARE = 0.15
VALIDATION_SHARE = 0.08
FEWEST_VALIDATED = 3
MOST_HELD_OUT = 400


class Example(NamedTuple):
    crop: Grey
    text: str
    document: str = ""


def load_examples(place: Path) -> list[Example]:
    examples = []
    for path, text in find_labels(place):
        try:
            with closing(open_source(path)) as source:
                crop = dark_on_light(to_grey(source.render(0).image))
        except NetraError as error:
            raise NetraError("{file}: {problem}", {"file": path, "problem": error}) from None
        crop = resized(crop, TALLEST / len(crop)) if len(crop) > TALLEST else crop
        examples.append(Example(crop, text, str(path.with_name(path.stem.split(GROUP_MARK)[0] or path.name))))
    return examples


def write_examples(examples: Iterable[Example], folder: Path) -> int:
    if folder.exists() and any(folder.iterdir()):
        raise NetraError("{folder} is not empty. Choose a new folder.", {"folder": folder})
    folder.mkdir(parents=True, exist_ok=True)
    count = 0
    for count, example in enumerate(examples, 1):
        stem = f"{example.document}{GROUP_MARK}{count:06}" if example.document else f"{count:06}"
        Image.fromarray(example.crop).save(folder / f"{stem}.png", compress_level=1)
        (folder / f"{stem}.txt").write_text(example.text + "\n", "utf-8")
    return count


def digest_of(examples: Iterable[Example]) -> str:
    digest = hashlib.sha256()
    for example in examples:
        digest.update(example.text.encode() + example.crop.tobytes())
    return digest.hexdigest()[:12]


def learnable(examples: Iterable[Example]) -> list[Example]:
    """The examples that have text, with only the characters that a picture can show."""
    return [each._replace(text=text) for each in examples if (text := clean_text(each.text, ink_only=True))]


def hold_out(
    examples: Sequence[Example],
    share: float = EVALUATION_SHARE,
    fewest: int = FEWEST_EVALUATED,
    most_share: float = 0.5,
) -> tuple[list[Example], list[Example]]:
    """Lines to learn from, and lines to hold out: whole documents, or single lines if those would be too few."""
    most = int(most_share * len(examples))
    wanted, fewest = min(max(round(share * len(examples)), fewest), MOST_HELD_OUT, most), min(fewest, most)
    # A small set cannot spare a large document.
    room = max(min(most, len(examples) - FEWEST_LINES), wanted)
    groups: dict[str, list[Example]] = {}
    for example in examples:
        groups.setdefault(example.document, []).append(example)
    documents, rng = list(groups.values()), random.Random(0)
    rng.shuffle(documents)
    kept: list[Example] = []
    held: list[Example] = []
    for lines in documents:
        (held if len(held) < wanted and len(held) + len(lines) <= room else kept).extend(lines)
    if len(held) < fewest:
        rng.shuffle(kept)
        return kept[wanted - len(held) :], held + kept[: wanted - len(held)]
    return kept, held


class Split(NamedTuple):
    training: list[Example]
    validation: list[Example]
    """The lines that choose the checkpoint."""
    test: list[Example]
    """The lines that give the verdict. Nothing else sees them."""


def split_examples(examples: Sequence[Example]) -> Split:
    rest, test = hold_out(examples)
    return Split(*hold_out(rest, VALIDATION_SHARE, FEWEST_VALIDATED, most_share=0.25), test)
