"""Trains one network of a model."""

import copy
import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch import nn

from netra_desktop.document.images import Floats
from netra_desktop.models.alphabet import Alphabet
from netra_desktop.models.catalogue import PUBLISHED_NETRA
from netra_desktop.models.families import FAMILIES, Design
from netra_desktop.models.manifest import Architecture, Manifest
from netra_desktop.models.registry import encoder_of, find_model
from netra_desktop.models.weights import save_network
from netra_desktop.recognition.encoder import ChunkEncoder, LineEncoder
from netra_desktop.runtime.devices import Device
from netra_desktop.runtime.engine import Engine
from netra_desktop.training import learners
from netra_desktop.training.datasets import Example, digest_of
from netra_desktop.training.evaluation import tally
from netra_desktop.training.job import Job, Step
from netra_desktop.training.loop import Plan, train
from netra_desktop.training.sampling import BatchSampler, Mix
from netra_desktop.training.starting import child_of, new_network
from netra_desktop.training.synth.recipe import line_maker

SCRATCH_STEPS = 10_000
SCRATCH_CACHED_LINES = 80_000
TUNING_RATE_SHARE = 0.15
TESTS_A_RUN = 8
PATIENCE = 3


@dataclass(frozen=True)
class Lines:
    kept: Sequence[Example]
    held: Sequence[Example]
    clusters_from: Sequence[str] = ()
    handwritten: bool = False


def learner_for(
    network: nn.Module, manifest: Manifest, encoder: Callable[[], Path], engine: Engine, *, whole: bool
) -> learners.Learner:
    alphabet, family = Alphabet(manifest.alphabet), FAMILIES[manifest.architecture]
    match family.design:
        case Design.SWIFT:
            return learners.SwiftLearner(network, alphabet)
        case Design.NETRA_CTC if whole and not family.borrows_encoder:
            return learners.NetraCtcLearner(network, alphabet)
        case Design.NETRA_CTC:
            return learners.HeadLearner(network, alphabet, LineEncoder(encoder(), engine))
        case Design.NETRA_DECODER if whole:
            return learners.DecoderLearner(network, alphabet)
        case Design.NETRA_DECODER:
            return learners.DecoderTopLearner(network, alphabet, ChunkEncoder(encoder(), engine))
        case Design.CRNN:
            return learners.CrnnLearner(network, alphabet)
        case None:
            raise ValueError(f"{manifest.architecture} is not trained on lines")


def _schedule(job: Job, learner: learners.Learner, real: int) -> tuple[Plan, Mix]:
    if job.parent is None:
        # Real lines are about three times as long as synthetic ones.
        own = math.ceil(learner.batch_lines / 10) if real else 0
        mix = Mix(own, learner.batch_lines - own, 2 * real, job.cached_lines or SCRATCH_CACHED_LINES)
        return Plan(job.steps or SCRATCH_STEPS, learner.rate), mix
    steps = job.steps or min(100 + real, 2000)
    own = min(8, learner.batch_lines // 3)
    mix = Mix(own, 2 * own, max(real, min(4 * real, 2000)), job.cached_lines or min(4 * steps, 4000))
    return Plan(steps, TUNING_RATE_SHARE * learner.rate, warmup=10, adam_boost=6), mix


def _set_training(network: nn.Module, *, tuning: bool) -> None:
    network.train()
    for layer in network.modules() if tuning else ():
        # A few lines in one style would skew the statistics that every other page depends on.
        if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d):
            layer.eval()


@torch.no_grad()
def _error(learner: learners.Learner, inputs: Sequence[Floats], held: Sequence[Example]) -> float:
    learner.network.eval()
    paths = [path for start in range(0, len(inputs), 16) for path in learner.transcribe(inputs[start : start + 16])]
    texts = ["".join(learner.alphabet.symbols[symbol] for symbol in path) for path in paths]
    return tally(held, texts).cer


def _checkpoint_dir(job: Job, manifest: Manifest, lines: Lines) -> Path:
    """A run resumes only from its own checkpoint. One from scratch may gain real lines, or steps, on the way."""
    tuning = job.parent and (digest_of(lines.kept), job.steps)
    identity = hashlib.sha256(repr((manifest.alphabet, manifest.parent, job.recipe, tuning)).encode())
    return job.checkpoint_dir / f"{manifest.architecture}-{identity.hexdigest()[:12]}"


def fit_network(job: Job, parent: Path | None, lines: Lines, engine: Engine, name: str, target: Path) -> Iterator[Step]:
    torch.manual_seed(0)
    whole = job.whole or engine.device is not Device.CPU or parent is None
    texts = [example.text for example in (*lines.kept, *lines.held)]
    if parent:
        network, manifest = child_of(parent, texts, lines.clusters_from, whole=whole)
    else:
        network, manifest = new_network(job.architecture or Architecture.SWIFT, texts, lines.clusters_from)

    def encoder() -> Path:
        return encoder_of(parent) if parent else find_model(PUBLISHED_NETRA)

    learner = learner_for(network.to(engine.device.value), manifest, encoder, engine, whole=whole)
    plan, mix = _schedule(job, learner, len(lines.kept))
    mix, checkpoint_dir = replace(mix, handwritten=lines.handwritten), _checkpoint_dir(job, manifest, lines)
    sampler = BatchSampler(learner, line_maker(job.recipe), lines.kept, mix, checkpoint_dir)
    held_inputs = [learner.prepare(example.crop) for example in lines.held]
    interval = min(math.ceil(plan.steps / TESTS_A_RUN), 1000)
    best, lowest, tests_since = None, math.inf, 0
    _set_training(learner.network, tuning=bool(parent))
    for done, loss in train(learner.network, sampler.loss_at, plan, checkpoint_dir / "checkpoint.pt"):
        error = None
        if held_inputs and (done % interval == 0 or done == plan.steps):
            error, tests_since = _error(learner, held_inputs, lines.held), tests_since + 1
            _set_training(learner.network, tuning=bool(parent))
            if parent and error <= lowest:
                best, lowest, tests_since = copy.deepcopy(learner.network.state_dict()), error, 0
        yield Step(name, done / plan.steps, loss, error)
        if (parent and tests_since >= PATIENCE) or done >= (job.stop_after or math.inf):
            break
    if best:
        learner.network.load_state_dict(best)
    save_network(network, replace(manifest, name=name), target)
