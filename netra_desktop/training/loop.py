"""The one training loop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from netra_desktop.atomic import atomic_file
from netra_desktop.training.muon import Muon

CHECKPOINT_EVERY = 50
OUTPUT_LAYERS = (".out", ".fc", ".dec.out_proj")
"""How their names end. Attention has layers named `out_proj` too, which are hidden ones."""


@dataclass(frozen=True)
class Plan:
    steps: int
    rate: float
    warmup: int = 100
    cooling_share: float = 0.4
    adam_boost: float = 1
    """A new symbol's output row starts from nothing, so in tuning it must move faster than the hidden layers."""

    def rate_at(self, step: int) -> float:
        return self.rate * min(1, (step + 1) / self.warmup, (self.steps - step) / (self.cooling_share * self.steps))


class Optimiser:
    """Muon for the hidden matrices, where it learns about twice as fast, and AdamW for the rest."""

    def __init__(self, network: nn.Module) -> None:
        self._weights = [each for each in network.parameters() if each.requires_grad]
        hidden = {
            layer.weight
            for name, layer in network.named_modules()
            if isinstance(layer, nn.Linear | nn.Conv2d)
            and layer.weight.shape[1] > 1
            and not f".{name}".endswith(OUTPUT_LAYERS)
        }
        self.parts = (
            Muon([each for each in self._weights if each in hidden]),
            torch.optim.AdamW([each for each in self._weights if each not in hidden], betas=(0.9, 0.98)),
        )

    @torch.no_grad()
    def step(self, rate: float, adam_boost: float) -> None:
        nn.utils.clip_grad_norm_(self._weights, 1.0)
        for part, own_rate in zip(self.parts, (rate, rate * adam_boost), strict=True):
            part.param_groups[0]["lr"] = own_rate
            part.step()
        for weight in self._weights:
            weight.grad = None


def mixed_precision(device: torch.device) -> torch.autocast:
    """A context that computes in bfloat16, where that is quick."""
    if device.type == "cuda":
        is_quick = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_quick = device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
    return torch.autocast(device.type, torch.bfloat16, enabled=bool(is_quick))


def train(
    network: nn.Module, loss_at: Callable[[int], Tensor], plan: Plan, checkpoint: Path | None = None
) -> Iterator[tuple[int, float]]:
    """Yield the steps done and the latest loss. A run resumes from its `checkpoint`, as batches depend on the step."""
    device = next(network.parameters()).device
    optimiser = Optimiser(network)
    first = 0
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device, weights_only=True)
        network.load_state_dict(saved["network"])
        for part, state in zip(optimiser.parts, saved["optimiser"], strict=True):
            part.load_state_dict(state)
        first = saved["done"]
    for step in range(first, plan.steps):
        with mixed_precision(device):
            loss = loss_at(step)
        torch.autograd.backward(loss)
        optimiser.step(plan.rate_at(step), plan.adam_boost)
        done = step + 1
        if checkpoint and (done % CHECKPOINT_EVERY == 0 or done == plan.steps):
            states = [part.state_dict() for part in optimiser.parts]
            with atomic_file(checkpoint) as file, file.open("wb") as opened:
                torch.save({"network": network.state_dict(), "optimiser": states, "done": done}, opened)
        yield done, loss.item()
