"""A tuned model beside its parent, read in the same way as the app reads."""

from collections.abc import Sequence
from pathlib import Path

from netra_desktop.detection.page_model import PageModel
from netra_desktop.models.manifest import Architecture, read_manifest
from netra_desktop.pipeline.page import PageReader
from netra_desktop.recognition.choice import ModelChoice
from netra_desktop.recognition.opening import open_handwriting, open_recogniser
from netra_desktop.runtime.engine import Engine
from netra_desktop.training.datasets import Example
from netra_desktop.training.job import Change, Recipe, Verdict
from netra_desktop.training.scoring import Tally, compare
from netra_desktop.training.synth.recipe import line_maker

GENERAL_SEEDS = range(10**9, 10**9 + 600)
"""Far past any seed that training draws."""
EXAMPLES_SHOWN = 5


def general_examples(recipe: Recipe) -> list[Example]:
    return [Example(*line_maker(recipe).make(seed)) for seed in GENERAL_SEEDS]


def transcripts(folder: Path, examples: Sequence[Example], engine: Engine) -> list[str]:
    recogniser = open_recogniser(ModelChoice(str(folder)), engine)
    batches = (examples[start : start + 50] for start in range(0, len(examples), 50))
    return [reading.text for batch in batches for reading in recogniser.read([each.crop for each in batch])]


def _own_transcripts(folder: Path, examples: Sequence[Example], engine: Engine) -> list[str]:
    """A user's lines, of which a pair leaves the handwritten ones to its handwriting reader."""
    if read_manifest(folder).architecture is not Architecture.PAIR:
        return transcripts(folder, examples, engine)
    readers = open_recogniser(ModelChoice(str(folder)), engine), open_handwriting(engine, folder)
    return [each.text for each in PageReader(PageModel(engine), *readers).read_alone([each.crop for each in examples])]


def tally(examples: Sequence[Example], texts: Sequence[str]) -> Tally:
    return sum((compare(example.text, text) for example, text in zip(examples, texts, strict=True)), Tally())


def evaluate(parent: Path, child: Path, held: Sequence[Example], engine: Engine) -> Verdict:
    general, count = general_examples(Recipe()), len(held)
    before, after = (
        [*_own_transcripts(folder, held, engine), *transcripts(folder, general, engine)] for folder in (parent, child)
    )
    changes = [Change(example.text, *texts) for example, *texts in zip(held, before, after, strict=False)]

    def gain(change: Change) -> int:
        return compare(change.truth, change.before).char_errors - compare(change.truth, change.after).char_errors

    changes.sort(key=gain, reverse=True)
    return Verdict(
        child,
        tally(held, before[:count]),
        tally(held, after[:count]),
        tally(general, before[count:]),
        tally(general, after[count:]),
        [each for each in changes if gain(each) > 0][:EXAMPLES_SHOWN],
        [each for each in reversed(changes) if gain(each) < 0][:EXAMPLES_SHOWN],
    )
