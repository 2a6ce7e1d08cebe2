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
    muon = Muon([ours], torch.float32)
    muon.load_state_dict(copy.deepcopy(reference.state_dict()))
    ours.data.copy_(theirs)
    for _ in range(3):
        theirs.grad = ours.grad = torch.randn(shape)
        reference.step()
        muon.step()
    assert torch.dist(ours, theirs) < 0.03 * theirs.norm()
