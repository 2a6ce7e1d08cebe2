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
from netra_desktop.intake.files import open_source
from netra_desktop.intake.warp import dark_on_light, resized, to_grey
from netra_desktop.training.labels import find_labels

TALLEST = 96
GROUP_MARK = "__"
"""In a picture's name, what comes before this names its document."""
HELD_OUT_SHARE = 0.15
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


def hold_out(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Lines to learn from, and whole documents to judge by. One document can only be split by line."""
    groups: dict[str, list[Example]] = {}
    for example in examples:
        groups.setdefault(example.document, []).append(example)
    parts = list(groups.values()) if len(groups) > 1 else [[example] for example in examples]
    random.Random(0).shuffle(parts)
    wanted = min(max(HELD_OUT_SHARE * len(examples), 5), MOST_HELD_OUT)
    kept: list[Example] = []
    held: list[Example] = []
    for part in parts:
        fits = len(held) < wanted and len(held) + len(part) <= len(examples) / 2
        (held if fits else kept).extend(part)
    return kept, held
