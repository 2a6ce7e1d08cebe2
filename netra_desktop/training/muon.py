"""Muon (Jordan and others, 2024). The one in torch insists on bfloat16, which is very slow on a CPU without it."""

import math
from collections.abc import Iterable

import torch
from torch import Tensor, nn

MOMENTUM = 0.95
WEIGHT_DECAY = 0.05
ADAM_STEP_SIZE = 0.2
"""The root mean square of AdamW's usual step, which is matched so that both can take the same rate."""
ROUNDS = 5
QUINTIC = 3.4445, -4.7750, 2.0315


def _nearly_orthogonal(matrix: Tensor) -> Tensor:
    """Each round applies an odd polynomial to the singular values, which drives them all towards one."""
    if len(matrix) > matrix.shape[1]:
        return _nearly_orthogonal(matrix.T).T
    first, third, fifth = QUINTIC
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    # Every round multiplies from the left, so they are gathered on the short side and the long one is met only twice.
    square = matrix @ matrix.T
    gathered = identity = torch.eye(len(matrix), device=matrix.device)
    for done in range(ROUNDS):
        factor = square.addmm(square, square, beta=third, alpha=fifth).add_(identity, alpha=first)
        gathered = factor @ gathered if done else factor
        square = factor @ square @ factor if done < ROUNDS - 1 else square
    return gathered @ matrix


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: Iterable[nn.Parameter]) -> None:
        super().__init__(weights, {"lr": 0.0})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        [group] = self.param_groups
        for weight in (each for each in group["params"] if each.grad is not None):
            gradient = weight.grad.flatten(1)
            if not self.state[weight]:
                self.state[weight]["momentum_buffer"] = torch.zeros_like(gradient)
            momentum = self.state[weight]["momentum_buffer"]
            momentum.lerp_(gradient, 1 - MOMENTUM)
            direction = _nearly_orthogonal(gradient.lerp(momentum, MOMENTUM))
            size = ADAM_STEP_SIZE * math.sqrt(max(gradient.shape))
            weight.mul_(1 - group["lr"] * WEIGHT_DECAY).sub_(direction.reshape(weight.shape), alpha=group["lr"] * size)
