"""The batch for each step: general synthetic lines, with real ones mixed in. It depends on the step alone."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from torch import Tensor

from netra_desktop.document.images import Floats, Grey
from netra_desktop.training.datasets import Example
from netra_desktop.training.features import FeatureBank
from netra_desktop.training.learners import CrnnLearner, Learner
from netra_desktop.training.synth.damage import jitter, vary
from netra_desktop.training.synth.lines import LineMaker

Draw = Callable[[int], tuple[Floats, str]]


@dataclass(frozen=True)
class Mix:
    real: int
    general: int
    """Lines of each kind in a batch."""
    cached_real: int
    cached_general: int
    """How many are prepared, for a learner to which that is costly."""
    handwritten: bool = False
    """Whether the general lines are."""


@lru_cache(8)
def _shuffled(count: int, epoch: int) -> list[int]:
    return list(np.random.default_rng(epoch).permutation(count).tolist())


def _in_epochs(count: int, draw: int) -> int:
    return _shuffled(count, draw // count)[draw % count]


class BatchSampler:
    def __init__(
        self, learner: Learner, maker: LineMaker, real: Sequence[Example], mix: Mix, cache: Path | None = None
    ) -> None:
        self._learner, self._maker, self._real, self._mix = learner, maker, real, mix
        self._draw_general = self._drawing(
            self._general_line, mix.cached_general if mix.general else 0, cache and cache / "general"
        )
        self._draw_real = self._drawing(
            self._real_line, mix.cached_real if mix.real else 0, cache and cache / f"real-{len(real)}"
        )

    def _is_jittered(self, crop: Grey) -> bool:
        return isinstance(self._learner, CrnnLearner) and len(crop) > 15

    def _general_line(self, seed: int) -> tuple[Grey, str]:
        crop, text = self._maker.make_written(seed) if self._mix.handwritten else self._maker.make(seed)
        return (jitter(random.Random(seed), crop) if self._is_jittered(crop) else crop), text

    def _real_line(self, seed: int) -> tuple[Grey, str]:
        example, rng = self._real[_in_epochs(len(self._real), seed)], random.Random(seed)
        change = jitter if self._is_jittered(example.crop) else vary
        return example.crop if rng.random() < 0.2 else change(rng, example.crop), example.text

    def _drawing(self, make: Callable[[int], tuple[Grey, str]], count: int, folder: Path | None) -> Draw:
        def fresh(draw: int) -> tuple[Floats, str]:
            crop, text = make(draw)
            return self._learner.prepare(crop), text

        if not self._learner.is_costly_to_prepare:
            return fresh
        bank = FeatureBank(make, self._learner.prepare, count, folder)
        return lambda draw: bank[_in_epochs(count, draw)]

    def loss_at(self, step: int) -> Tensor:
        mix, alphabet = self._mix, self._learner.alphabet
        # Counted by the whole batch, so that adding real lines to a resumed run repeats no general ones.
        first = step * (mix.general + mix.real)
        lines = [self._draw_general(draw) for draw in range(first, first + mix.general)]
        lines += [self._draw_real(draw) for draw in range(step * mix.real, (step + 1) * mix.real)]
        inputs, texts = zip(*(line for line in lines if alphabet.can_write(line[1])), strict=True)
        return self._learner.loss(inputs, [alphabet.encode(text) for text in texts])
