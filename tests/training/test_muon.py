import copy

import pytest
import torch

from netra_desktop.training.muon import Muon


@pytest.mark.parametrize("shape", [(8, 20), (20, 8)])
def test_muon_goes_on_from_a_checkpoint_of_torchs_own_as_that_does(shape):
    torch.manual_seed(0)
    theirs, ours = (torch.nn.Parameter(torch.zeros(shape)) for _ in range(2))
    reference = torch.optim.Muon([theirs], lr=0.1, weight_decay=0.05, adjust_lr_fn="match_rms_adamw")
    theirs.grad = torch.randn(shape)
    reference.step()
    muon = Muon([ours])
    muon.load_state_dict(copy.deepcopy(reference.state_dict()))
    ours.data.copy_(theirs)
    for _ in range(3):
        theirs.grad = ours.grad = torch.randn(shape)
        reference.step()
        muon.step()
    assert torch.dist(ours, theirs) < 0.03 * theirs.norm()


def test_a_gradient_of_low_rank_gives_a_step_of_bounded_size():
    torch.manual_seed(0)
    weight = torch.nn.Parameter(torch.zeros(256, 2304))
    weight.grad = torch.randn(256, 1) @ torch.randn(1, 2304)
    muon = Muon([weight])
    muon.param_groups[0]["lr"] = 1 / (0.2 * 48)
    muon.step()
    assert 0.5 < torch.linalg.matrix_norm(weight, 2) < 1.5
