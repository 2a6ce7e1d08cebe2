"""Muon (Jordan and others, 2024). The one in torch insists on bfloat16, which is very slow on a CPU without it."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import cast

import torch
from torch import Tensor, nn

MOMENTUM = 0.95
WEIGHT_DECAY = 0.05
ADAM_STEP_SIZE = 0.2
"""The root mean square of AdamW's usual step, which is matched so that both can take the same rate."""
ROUNDS = 5
QUINTIC = 3.4445, -4.7750, 2.0315


def _nearly_orthogonal(matrices: Tensor) -> Tensor:
    """The matrix with its singular values driven towards one, by an odd polynomial in each round."""
    if matrices.shape[1] > matrices.shape[2]:
        return _nearly_orthogonal(matrices.mT).mT
    first, third, fifth = QUINTIC
    matrices = matrices / torch.linalg.matrix_norm(matrices, keepdim=True).clamp(min=1e-7)
    # Every round multiplies from the left, so they are gathered on the short side and the long one is met only twice.
    square = matrices @ matrices.mT
    gathered = identity = torch.eye(matrices.shape[1], device=matrices.device)
    for done in range(ROUNDS):
        factor = square.baddbmm(square, square, beta=third, alpha=fifth).add_(identity, alpha=first)
        gathered = factor @ gathered if done else factor
        square = factor @ square @ factor if done < ROUNDS - 1 else square
    return gathered @ matrices


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: Iterable[nn.Parameter]) -> None:
        super().__init__(weights, {"lr": 0.0})

    def _with_momentum(self, weight: Tensor) -> Tensor:
        gradient = cast(Tensor, weight.grad).flatten(1)
        if not self.state[weight]:
            self.state[weight]["momentum_buffer"] = torch.zeros_like(gradient)
        return gradient.lerp(self.state[weight]["momentum_buffer"].lerp_(gradient, 1 - MOMENTUM), MOMENTUM)

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        [group] = self.param_groups
        # Matrices of one shape go together, since a GPU spends longer starting each product than doing it.
        by_shape = defaultdict(list)
        for weight in (each for each in group["params"] if each.grad is not None):
            by_shape[weight.shape].append(weight)
        for shape, weights in by_shape.items():
            directions = _nearly_orthogonal(torch.stack([self._with_momentum(each) for each in weights]))
            size = ADAM_STEP_SIZE * math.sqrt(max(directions.shape[1:]))
            for weight, direction in zip(weights, directions, strict=True):
                weight.mul_(1 - group["lr"] * WEIGHT_DECAY).sub_(direction.reshape(shape), alpha=group["lr"] * size)
