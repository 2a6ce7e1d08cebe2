"""Trains the page model: `python -m netra_desktop.training.pages --help`."""

import time
from contextlib import closing
from pathlib import Path
from typing import Annotated

import cv2
import torch
import typer

from netra_desktop.detection import channels
from netra_desktop.folders import bundled
from netra_desktop.models.manifest import Architecture, Manifest
from netra_desktop.models.weights import load_network, save_network
from netra_desktop.networks.page import PageNetwork
from netra_desktop.runtime.devices import Device, choose_device
from netra_desktop.training.job import Recipe
from netra_desktop.training.loop import Optimiser, mixed_precision
from netra_desktop.training.pages.batches import Pool
from netra_desktop.training.pages.examples import ExampleMaker
from netra_desktop.training.pages.loss import losses
from netra_desktop.training.pages.real import load_real_pages
from netra_desktop.training.synth.recipe import line_maker

WARMUP_STEPS = 100
COOLING_SHARE = 0.6
SECONDS_A_REPORT = 20


def _new_network() -> PageNetwork:
    """A network that starts by saying that a page is blank, as most of any page is."""
    network = PageNetwork()
    assert network.out.bias is not None
    with torch.no_grad():
        network.out.weight /= 10
        network.out.bias.fill_(-3)
        network.out.bias[channels.SIZES], network.out.bias[channels.DIRECTION] = 2, 0
    return network


def main(
    out: Annotated[Path, typer.Option(help="The model's folder.")],
    seconds: Annotated[float, typer.Option(help="How long to train.")],
    fonts: Annotated[list[Path] | None, typer.Option(exists=True)] = None,
    text: Annotated[list[Path] | None, typer.Option(exists=True)] = None,
    real: Annotated[Path | None, typer.Option(exists=True, help="Pictures of pages, each beside its JSON.")] = None,
    parent: Annotated[Path | None, typer.Option(exists=True, help="A page model to go on from.")] = None,
    seed: Annotated[int, typer.Option(help="Of the first example.")] = 0,
    rate: Annotated[float, typer.Option(min=0)] = 3e-3,
    workers: Annotated[int, typer.Option(min=1, help="Processes that make examples.")] = 1,
) -> None:
    started, device = time.monotonic(), choose_device(Device.AUTO).value
    on_gpu = device == Device.CUDA
    # A forked worker would wait for ever on OpenCV's threads, which it does not inherit.
    cv2.setNumThreads(0)
    torch.backends.cudnn.benchmark = True
    pages, cutouts = load_real_pages(real, bundled("models", "layout", "regions.json")) if real else ([], {})
    maker = ExampleMaker(line_maker(Recipe(tuple(fonts or ()), tuple(text or ()))), pages, cutouts)
    network = (load_network(parent) if parent else _new_network()).to(device).train()
    optimiser, step, reported = Optimiser(network), 0, started
    with closing(Pool(maker, seed, workers, 10_000 if on_gpu else 1000, device)) as pool:
        while (left := 1 - (time.monotonic() - started) / seconds) > 0:
            batch = pool.draw(40, 512) if on_gpu else pool.draw(8, 320)
            with mixed_precision(torch.device(device)):
                output = network(batch.tile)
            parts = losses(output, batch)
            torch.autograd.backward(torch.stack(list(parts.values())).sum())
            step += 1
            optimiser.step(rate * min(1, step / WARMUP_STEPS, left / COOLING_SHARE), 1)
            if time.monotonic() - reported > SECONDS_A_REPORT:
                reported = time.monotonic()
                shown = ", ".join(f"{name} {each.item():.3f}" for name, each in parts.items())
                print(f"Step {step}, {pool.made} examples: {shown}", flush=True)
                save_network(network, Manifest("page", Architecture.PAGE), out)
    print(save_network(network, Manifest("page", Architecture.PAGE), out).id, f"after {step} steps")


if __name__ == "__main__":
    typer.run(main)
