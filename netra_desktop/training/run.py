"""The one trainer, for the panel and the command line."""

import hashlib
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from netra_desktop.atomic import atomic_folder
from netra_desktop.detection.page_model import PageModel
from netra_desktop.errors import NetraError
from netra_desktop.log import logger
from netra_desktop.models.catalogue import PUBLISHED_NETRA
from netra_desktop.models.families import family_of, require_reader
from netra_desktop.models.manifest import (
    HANDWRITING,
    PAIR_PARTS,
    Architecture,
    Manifest,
    all_network_folders,
    network_folders,
    read_manifest,
)
from netra_desktop.models.registry import find_model, handwriting_of, installed
from netra_desktop.pipeline.handwriting import holds_handwriting
from netra_desktop.runtime.devices import Device
from netra_desktop.runtime.engine import Engine
from netra_desktop.training.datasets import Example, learnable, split_examples
from netra_desktop.training.evaluation import evaluate, general_examples, tally, transcripts
from netra_desktop.training.fitting import Lines, fit_network
from netra_desktop.training.job import FEWEST_LINES, Job, Step, Verdict
from netra_desktop.training.synth.recipe import corpus_of

LEAST_SHARE = 0.25
"""Fewer printed or handwritten lines than this, and than `FEWEST_LINES`, leave that kind's readers as they are."""


def write_pair(folder: Path, name: str, parent: str = "") -> None:
    parts = [read_manifest(folder / part) for part in (*PAIR_PARTS, HANDWRITING) if (folder / part).exists()]
    sha256 = hashlib.sha256("".join(part.sha256 for part in parts).encode()).hexdigest()
    Manifest(name, Architecture.PAIR, sha256=sha256, parent=parent, licence=parts[1].licence).write(folder)


def _lines_by_part(parent: Path, lines: Lines, engine: Engine) -> dict[Path, Lines]:
    """The networks of a pair that have something to learn. Handwriting is told as it is in reading."""
    model = PageModel(engine)
    kept, held = ([each for each in own if holds_handwriting(each.crop, model)] for own in (lines.kept, lines.held))
    enough, parts = min(FEWEST_LINES, LEAST_SHARE * len(lines.kept)), {}
    if len(lines.kept) - len(kept) >= enough:
        # A PC that reads with swift alone tunes swift alone.
        has_netra = PUBLISHED_NETRA in installed()
        parts = {each: lines for each in network_folders(parent) if has_netra or not family_of(each).borrows_encoder}
    return parts | ({handwriting_of(parent): Lines(kept, held, handwritten=True)} if len(kept) >= enough else {})


def _fit_model(job: Job, parent: Path | None, lines: Lines, engine: Engine, folder: Path) -> Iterator[Step]:
    name = job.out.name
    if parent is None or read_manifest(parent).architecture is not Architecture.PAIR:
        yield from fit_network(job, parent, lines, engine, name, folder)
        return
    parts = _lines_by_part(parent, lines, engine)
    for part in (each for each in all_network_folders(parent) if each not in parts):
        shutil.copytree(part, folder / part.name)
    for index, (part, own) in enumerate(parts.items()):
        for step in fit_network(job, part, own, engine, f"{name}.{part.name}", folder / part.name):
            yield step._replace(network=part.name, share_done=(index + step.share_done) / len(parts))
    write_pair(folder, name, read_manifest(parent).id)


def _run(job: Job, examples: Sequence[Example]) -> Iterator[Step | Verdict | Manifest]:
    if job.out.exists() and (job.out.is_file() or any(job.out.iterdir())):
        raise NetraError("{folder} is not empty. Choose a new folder.", {"folder": job.out})
    examples = learnable(examples)
    if job.parent and len(examples) < FEWEST_LINES:
        raise NetraError(
            "Tuning needs at least {limit} lines, and there are {count}.",
            {"limit": FEWEST_LINES, "count": len(examples)},
        )
    parent, engine = find_model(job.parent) if job.parent else None, Engine(job.device)
    if parent:
        require_reader(parent)
    kept, validation, held = split_examples(examples)
    sample = (
        [*(each.text for each in kept), *(line for file in corpus_of(job.recipe) for line in file)]
        if job.clusters
        else []
    )
    job.checkpoint_dir.mkdir(0o700, parents=True, exist_ok=True)
    verdict = None
    with atomic_folder(job.out) as folder:
        yield from _fit_model(job, parent, Lines(kept, validation, sample), engine, folder)
        if parent:
            verdict = replace(evaluate(parent, folder, held, engine), folder=job.out)
            tallies = {
                name: getattr(verdict, name) for name in ("own_before", "own_after", "general_before", "general_after")
            }
        else:
            tests = {"own_after": held, "general_after": general_examples(job.recipe)}
            tallies = {name: tally(lines, transcripts(folder, lines, engine)) for name, lines in tests.items() if lines}
        manifest = replace(read_manifest(folder), scores={name: round(each.cer, 2) for name, each in tallies.items()})
        manifest.write(folder)
    if job.stop_after is None:
        shutil.rmtree(job.checkpoint_dir)
    yield from filter(None, (verdict, manifest))


def run_job(job: Job, examples: Sequence[Example]) -> Iterator[Step | Verdict | Manifest]:
    """Steps; then a verdict, if there is a parent to compare with; then the new model's manifest.

    When a GPU runs out of memory, the job goes on with the CPU.
    """
    try:
        yield from _run(job, examples)
        return
    except RuntimeError as error:
        # CUDA has an error of its own for this, and Apple's backend only the words.
        if job.device is Device.CPU or "out of memory" not in str(error):
            raise
        logger.warning("Training falls back to the CPU", exc_info=error)
    if job.parent and not job.whole:
        # A GPU tunes more layers than a CPU does, so its checkpoints do not fit.
        shutil.rmtree(job.checkpoint_dir, ignore_errors=True)
    yield from _run(replace(job, device=Device.CPU), examples)
