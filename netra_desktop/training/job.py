"""What a training run is asked to do and what it reports, as plain values."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from netra_desktop.models.manifest import Architecture
from netra_desktop.runtime.devices import Device
from netra_desktop.training.scoring import Tally

FEWEST_LINES = 20
FEWEST_EVALUATED = 10
"""The fewest held-out lines for a verdict. With fewer, one lucky line would decide."""
GENERAL_SLACK = 0.3
"""Points of CER that general text may lose: about the noise of its small test set."""


@dataclass(frozen=True)
class Recipe:
    """What synthetic lines are made from. With no fonts or text, from what ships with the program."""

    fonts: tuple[Path, ...] = ()
    text: tuple[Path, ...] = ()
    clean: bool = False
    """Leave out the damage and clutter."""
    digits: Path | None = None
    """Real handwritten digits, labelled as lines are, for the pen to copy."""
    seals: Path | None = None
    """A folder of pictures of real seals."""


@dataclass(frozen=True)
class Job:
    out: Path
    parent: str | None = None
    architecture: Architecture | None = None
    """The network to train, for a run from scratch."""
    whole: bool = False
    """Train Netra's encoder too. On a GPU this is always done."""
    clusters: bool = False
    steps: int | None = None
    stop_after: int | None = None
    cached_lines: int | None = None
    recipe: Recipe = field(default_factory=Recipe)
    device: Device = Device.AUTO

    @property
    def checkpoint_dir(self) -> Path:
        """Checkpoints and cached features, kept until the run has finished."""
        return self.out.with_name(f".{self.out.name}.training")


class Step(NamedTuple):
    network: str
    share_done: float
    """The share of the whole run that is done."""
    loss: float
    error: float | None
    """CER on the held-out lines, at the steps where it is measured."""


class Change(NamedTuple):
    truth: str
    before: str
    after: str


@dataclass(frozen=True)
class Verdict:
    folder: Path
    own_before: Tally
    own_after: Tally
    general_before: Tally
    general_after: Tally
    improved: list[Change]
    worsened: list[Change]

    @property
    def is_better(self) -> bool:
        before, after = self.own_before, self.own_after
        if before.lines < FEWEST_EVALUATED:
            return False
        fewer_lines = after.wrong_lines < before.wrong_lines and after.char_errors < before.char_errors
        # Fewer wrong letters alone count only if they are far fewer: wrong labels can be half learnt too.
        fewer_letters = after.wrong_lines <= before.wrong_lines and after.char_errors < 0.6 * before.char_errors
        return (fewer_lines or fewer_letters) and self.general_after.cer <= self.general_before.cer + GENERAL_SLACK
