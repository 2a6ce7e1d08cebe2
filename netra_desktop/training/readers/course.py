"""Trains `swift`, Netra's head and the handwriting reader side by side, on one supply of lines, for a set time."""

import random
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch
from torch import nn

from netra_desktop.recognition.alphabet import FULL_ALPHABET
from netra_desktop.recognition.manifest import Architecture, Manifest
from netra_desktop.recognition.networks.weights import save_network
from netra_desktop.training.ctc import Scored, by_line
from netra_desktop.training.datasets import Example
from netra_desktop.training.job import Recipe
from netra_desktop.training.loop import Optimiser, mixed_precision
from netra_desktop.training.readers.encoder import encoder_for
from netra_desktop.training.readers.strips import Batch, batches
from netra_desktop.training.readers.supply import Line, Source, Supply, line_of
from netra_desktop.training.scoring import Tally, compare
from netra_desktop.training.starting import child_of, new_network

READERS = {
    "standard/swift": (Architecture.SWIFT, 0.02),
    "standard/netra": (Architecture.NETRA_HEAD, 0.02),
    "handwriting": (Architecture.HANDWRITING, 0.85),
}
"""By folder, each with the share of its lines that are handwritten."""
WARMUP_STEPS = 100
COOLING_SHARE = 0.7
REPORTS = 6


@dataclass(frozen=True)
class Course:
    out: Path
    ends_at: float
    """By `time.monotonic`. The rate falls with the clock, so the run ends cooled on a machine of any speed."""
    recipe: Recipe
    device: torch.device
    workers: int
    frames: int
    """In a batch."""
    rate: float
    figure_share: float
    readers: Sequence[str]
    start: Path | None = None
    """Laid out like `out`. Whichever networks it has are gone on from."""
    printed: Path | None = None
    written: Path | None = None
    """Real lines of each kind."""
    held: Mapping[str, Sequence[Example]] = field(default_factory=dict)


class Pupil:
    def __init__(
        self, course: Course, folder: str, network: nn.Module, manifest: Manifest, written_share: float
    ) -> None:
        self.folder = course.out / folder
        self.name = self.folder.name
        self.network, self.manifest = network.to(course.device).train(), manifest
        self.encoder: nn.Module | None = None
        self._course, self._written_share = course, written_share
        self._classes = [manifest.alphabet.index(symbol) for symbol in FULL_ALPHABET]
        self._optimiser = Optimiser(self.network)
        self._losses: list[torch.Tensor] = []
        self.lines_seen = 0

    def lessons(self, printed: Supply, written: Supply) -> Iterator[Batch]:
        def lines() -> Iterator[Line]:
            rng = random.Random(self.name)
            while True:
                yield (written if rng.random() < self._written_share else printed).draw(rng)

        return batches(lines(), self._course.frames, self._course.device)

    def _scored(self, batch: Batch) -> Scored:
        with mixed_precision(self._course.device):
            if self.encoder:
                self.encoder.train(self.network.training)
            *strip, spans = self.encoder(batch) if self.encoder else (batch.columns, batch.inside, batch.spans)
            return by_line(self.network(*strip), spans)

    def learn(self, batch: Batch, rate: float) -> None:
        loss = self._scored(batch).loss([[self._classes[symbol] for symbol in line.target] for line in batch.lines])
        torch.autograd.backward(loss)
        self._optimiser.step(rate, 1)
        self._losses.append(loss.detach())
        self.lines_seen += len(batch.lines)

    @torch.no_grad()
    def _error(self, examples: Sequence[Example]) -> float:
        strips = batches((line_of(each.crop) for each in examples), self._course.frames, self._course.device)
        paths = [path for batch in strips for path in self._scored(batch).best_paths()]
        texts = ("".join(self.manifest.alphabet[symbol] for symbol in path) for path in paths)
        return sum((compare(each.text, text) for each, text in zip(examples, texts, strict=True)), Tally()).cer

    def save(self) -> str:
        """Returns a line for the log."""
        self.network.eval()
        scores = {name: round(self._error(examples), 2) for name, examples in self._course.held.items()}
        self.network.train()
        save_network(self.network, replace(self.manifest, name=self.name, parent="", scores=scores), self.folder)
        loss, self._losses = float(torch.stack(self._losses[-100:]).mean()), []
        return f"{self.name}: {self.lines_seen} lines, loss {loss:.4f}, CER {scores}"


def _pupil(course: Course, folder: str, architecture: Architecture, written_share: float) -> Pupil:
    if course.start and (course.start / folder).exists():
        return Pupil(course, folder, *child_of(course.start / folder, FULL_ALPHABET, (), whole=False), written_share)
    return Pupil(course, folder, *new_network(architecture, (), ()), written_share)


def run_course(course: Course, encoder: Path) -> Iterator[str]:
    """Yields lines for the log. The weights are saved at each."""
    torch.manual_seed(0)
    pupils = [_pupil(course, folder, *READERS[folder]) for folder in course.readers]
    for pupil in pupils:
        if pupil.manifest.architecture is Architecture.NETRA_HEAD:
            pupil.encoder = encoder_for(encoder, course.device)
    # A run that goes on from another must not be given the same lines.
    first_task = random.Random(pupils[0].manifest.parent).getrandbits(48)
    with ExitStack() as closing:
        # A written line takes longer to make.
        printers = max(1, 2 * course.workers // 5)
        printed = Supply(
            Source(course.recipe, False, course.printed, first_task, course.figure_share), printers, closing
        )
        written = Supply(
            Source(course.recipe, True, course.written, first_task), max(1, course.workers - printers), closing
        )
        lessons = [pupil.lessons(printed, written) for pupil in pupils]
        began, steps, reports = time.monotonic(), 0, 0
        while reports < REPORTS:
            printed.restock()
            written.restock()
            steps += 1
            done = (time.monotonic() - began) / max(course.ends_at - began, 1e-9)
            rate = course.rate * max(0, min(1, steps / WARMUP_STEPS, (1 - done) / COOLING_SHARE))
            # Each takes its turn at the freshest lines.
            for pupil, own in random.Random(steps).sample(list(zip(pupils, lessons, strict=True)), len(pupils)):
                pupil.learn(next(own), rate)
            if done * REPORTS >= reports + 1:
                reports = int(done * REPORTS)
                yield f"{min(done, 1):.0%}: {steps} steps; made {printed.made} printed and {written.made} written lines"
                yield from (pupil.save() for pupil in pupils)
