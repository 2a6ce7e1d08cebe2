"""Trains `swift`, Netra's head and the handwriting reader side by side, on one pool of lines, for a set time."""

import random
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch
from torch import nn

from netra_desktop.models.alphabet import FULL_ALPHABET
from netra_desktop.models.manifest import Architecture, Manifest
from netra_desktop.models.weights import save_network
from netra_desktop.training.ctc import Scored, by_line
from netra_desktop.training.datasets import Example
from netra_desktop.training.job import Recipe
from netra_desktop.training.loop import Optimiser, mixed_precision
from netra_desktop.training.readers.encoder import encoder_for
from netra_desktop.training.readers.line_pool import Line, LinePool, Source, line_of
from netra_desktop.training.readers.strips import Batch, batches
from netra_desktop.training.scoring import Tally, compare
from netra_desktop.training.starting import child_of, new_network

READERS = {
    "standard/swift": (Architecture.SWIFT, 0.02),
    "standard/netra": (Architecture.NETRA_HEAD, 0.02),
    "handwriting": (Architecture.SWIFT, 0.85),
}
"""By folder, each with the share of its lines that are handwritten."""
REAL_WRITTEN_SHARE = 0.08
"""There are so few real handwritten lines that more would be learnt by heart."""
WARMUP_STEPS = 100
COOLING_SHARE = 0.7
REPORTS = 6


@dataclass(frozen=True)
class TrainingPlan:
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
    printed: tuple[Path, ...] = ()
    written: tuple[Path, ...] = ()
    """Folders of real lines of each kind."""
    real_share: float = 0
    held: Mapping[str, Sequence[Example]] = field(default_factory=dict)


class ReaderTrainer:
    def __init__(
        self, plan: TrainingPlan, folder: str, network: nn.Module, manifest: Manifest, written_share: float
    ) -> None:
        self.folder = plan.out / folder
        self.name = self.folder.name
        self.network, self.manifest = network.to(plan.device).train(), manifest
        self.encoder: nn.Module | None = None
        self._plan, self._written_share = plan, written_share
        self._classes = [manifest.alphabet.index(symbol) for symbol in FULL_ALPHABET]
        self._optimiser = Optimiser(self.network)
        self._losses: list[torch.Tensor] = []
        self.lines_seen = 0

    def batches(self, printed: LinePool, written: LinePool) -> Iterator[Batch]:
        def lines() -> Iterator[Line]:
            rng = random.Random(self.name)
            while True:
                yield (written if rng.random() < self._written_share else printed).draw(rng)

        return batches(lines(), self._plan.frames, self._plan.device)

    def _scored(self, batch: Batch) -> Scored:
        with mixed_precision(self._plan.device):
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
        strips = batches((line_of(each.crop) for each in examples), self._plan.frames, self._plan.device)
        paths = [path for batch in strips for path in self._scored(batch).best_paths()]
        texts = ("".join(self.manifest.alphabet[symbol] for symbol in path) for path in paths)
        return sum((compare(each.text, text) for each, text in zip(examples, texts, strict=True)), Tally()).cer

    def save(self) -> str:
        """Returns a line for the log."""
        self.network.eval()
        scores = {name: round(self._error(examples), 2) for name, examples in self._plan.held.items()}
        self.network.train()
        save_network(self.network, replace(self.manifest, name=self.name, parent="", scores=scores), self.folder)
        loss, self._losses = float(torch.stack(self._losses[-100:]).mean()), []
        return f"{self.name}: {self.lines_seen} lines, loss {loss:.4f}, CER {scores}"


def _trainer(plan: TrainingPlan, folder: str, architecture: Architecture, written_share: float) -> ReaderTrainer:
    if plan.start and (plan.start / folder).exists():
        return ReaderTrainer(
            plan, folder, *child_of(plan.start / folder, FULL_ALPHABET, (), whole=False), written_share
        )
    return ReaderTrainer(plan, folder, *new_network(architecture, (), ()), written_share)


def train_readers(plan: TrainingPlan, encoder: Path) -> Iterator[str]:
    """Yields lines for the log. The weights are saved at each."""
    torch.manual_seed(0)
    trainers = [_trainer(plan, folder, *READERS[folder]) for folder in plan.readers]
    for trainer in trainers:
        if trainer.manifest.architecture is Architecture.NETRA_HEAD:
            trainer.encoder = encoder_for(encoder, plan.device)
    # A run that goes on from another must not be given the same lines.
    first_task = random.Random(trainers[0].manifest.parent).getrandbits(48)
    with ExitStack() as closing:
        # A written line takes longer to make.
        printed_workers = max(1, 2 * plan.workers // 5)
        printed = LinePool(
            Source(plan.recipe, False, plan.printed, plan.real_share, first_task, plan.figure_share),
            printed_workers,
            closing,
        )
        written = LinePool(
            Source(plan.recipe, True, plan.written, REAL_WRITTEN_SHARE, first_task),
            max(1, plan.workers - printed_workers),
            closing,
        )
        streams = [trainer.batches(printed, written) for trainer in trainers]
        began, steps, reports = time.monotonic(), 0, 0
        while reports < REPORTS:
            printed.refill()
            written.refill()
            steps += 1
            done = (time.monotonic() - began) / max(plan.ends_at - began, 1e-9)
            rate = plan.rate * max(0, min(1, steps / WARMUP_STEPS, (1 - done) / COOLING_SHARE))
            # Each takes its turn at the freshest lines.
            for trainer, own in random.Random(steps).sample(list(zip(trainers, streams, strict=True)), len(trainers)):
                trainer.learn(next(own), rate)
            if done * REPORTS >= reports + 1:
                reports = int(done * REPORTS)
                yield f"{min(done, 1):.0%}: {steps} steps; made {printed.made} printed and {written.made} written lines"
                yield from (trainer.save() for trainer in trainers)
