"""Batches for the page model. Examples are slow to make, so each is kept for a while and seen in several lights."""

import itertools
import random
import threading
from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from netra_desktop.detection import channels
from netra_desktop.training.pages.capture import TILE
from netra_desktop.training.pages.examples import ExampleMaker
from netra_desktop.training.pages.targets import Example

AT_ONCE = 8
HEAD_START, FEWEST_USES = 300, 4
TURN_SHARES = 0.7, 0.1, 0.1, 0.1
"""The share of examples that get each number of quarter turns."""
PARTS = 8
"""How many parts a batch has. The examples in one part are cropped and turned alike."""
_DIRECTION = channels.DIRECTION.start - channels.LINE_VALUES.start


class Batch(NamedTuple):
    """Tiles and their targets. Each is (example, row, column, channel)."""

    tile: Tensor
    kernel: Tensor
    rule: Tensor
    line_values: Tensor
    regions: Tensor


class _Examples(IterableDataset[Example]):
    def __init__(self, maker: ExampleMaker, first_seed: int) -> None:
        self._maker, self._first_seed = maker, first_seed

    def __iter__(self) -> Iterator[Example]:
        worker = get_worker_info()
        assert worker is not None
        return map(self._maker.make, itertools.count(self._first_seed + worker.id, worker.num_workers))


def _turned(batch: Batch, quarters: int) -> Batch:
    parts = Batch(*(part.rot90(quarters, (1, 2)) for part in batch))
    across, down = parts.line_values[..., _DIRECTION : _DIRECTION + 2].unbind(-1)
    for _ in range(quarters):
        across, down = down, -across
    parts.line_values[..., _DIRECTION : _DIRECTION + 2] = torch.stack([across, down], -1)
    return parts


def _relit(tile: Tensor) -> Tensor:
    """(example, RGB, row, column) in [-1, 1], with another paper, light, contrast and grain."""
    (count, side), device = tile.shape[:2], tile.device
    image = tile.permute(0, 3, 1, 2) / 255

    def sometimes(probability: float, most: float, planes: int = 1) -> Tensor:
        chosen = torch.rand(count, 1, 1, 1, device=device) < probability
        return chosen * most * torch.rand(count, planes, 1, 1, device=device)

    shadow = functional.interpolate(torch.rand(count, 1, 5, 5, device=device), side, mode="bicubic").clamp(0, 1)
    fading = functional.interpolate(torch.rand(count, 1, 6, 6, device=device), side, mode="bilinear")
    image = image ** (sometimes(0.5, 0.7) - sometimes(0.3, 0.5)).exp()
    image = image + (1 - image) * (sometimes(0.25, 0.5) + sometimes(0.15, 0.35) * fading)
    image = image * (1 - sometimes(0.3, 0.2, 3)) * (1 - sometimes(0.25, 0.35)) * (1 - sometimes(0.2, 0.55) * shadow)
    image = torch.where(sometimes(0.35, 1) > 0, image.mean(1, keepdim=True), image)
    image = image + sometimes(0.3, 0.04) * torch.randn(count, 1, side, side, device=device)
    return (2 * image.clamp(0, 1) - 1).contiguous(memory_format=torch.channels_last)


class Pool:
    """The latest `capacity` examples, on the device, renewed by `workers` processes."""

    def __init__(self, maker: ExampleMaker, first_seed: int, workers: int, capacity: int, device: str) -> None:
        self._fresh = iter(DataLoader(_Examples(maker, first_seed), AT_ONCE, num_workers=workers, in_order=False))
        self._capacity, self.made = capacity // AT_ONCE * AT_ONCE, 0
        shapes = ((part.dtype, *part.shape[1:3], part[0, 0, 0].numel()) for part in next(self._fresh))
        self._kept = Batch(*(torch.empty(capacity, *shape, dtype=kind, device=device) for kind, *shape in shapes))
        self._drawn = 0.0
        self._take_in()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._renew, daemon=True)
        self._thread.start()

    def _take_in(self) -> None:
        start = self.made % self._capacity
        for kept, part in zip(self._kept, next(self._fresh), strict=True):
            kept[start : start + AT_ONCE] = part.view(AT_ONCE, *kept.shape[1:])
        self.made += AT_ONCE

    @property
    def _is_ahead(self) -> bool:
        return self.made > HEAD_START + self._drawn / FEWEST_USES

    def _renew(self) -> None:
        # Without a GPU, examples come faster than they can be learnt from, and would take the training's own cores.
        while not self._closing.wait(0.1 if self._is_ahead else 0):
            if not self._is_ahead:
                self._take_in()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def draw(self, size: int, crop: int) -> Batch:
        """A batch, with the tile as the network takes it."""
        if not self._thread.is_alive():
            raise RuntimeError("the examples have stopped coming")
        self._drawn += size * (crop / TILE) ** 2
        parts = []
        for quarters in random.choices(range(4), TURN_SHARES, k=PARTS):
            top, left = (channels.STRIDE * random.randint(0, (TILE - crop) // channels.STRIDE) for _ in range(2))
            chosen = torch.randint(min(self.made, self._capacity), (size // PARTS,), device=self._kept.tile.device)
            crops = []
            for kept in self._kept:
                y, x, side = (each * kept.shape[1] // TILE for each in (top, left, crop))
                crops.append(kept[:, y : y + side, x : x + side][chosen])
            parts.append(_turned(Batch(*crops), quarters))
        batch = Batch(*map(torch.cat, zip(*parts, strict=True)))
        return batch._replace(tile=_relit(batch.tile))
