import pytest
import torch

from netra_desktop.networks.netra import Netra
from netra_desktop.runtime.devices import Device
from netra_desktop.training import run
from netra_desktop.training.job import Job, Step


class Stopped(Exception):
    pass


def test_a_job_goes_on_with_the_cpu_when_the_gpu_is_full(tmp_path, monkeypatch):
    def fit(job, *_):
        yield Step(job.device, 0, 0, None)
        raise Stopped if job.device is Device.CPU else torch.OutOfMemoryError("CUDA out of memory.")

    monkeypatch.setattr(run, "fit_network", fit)
    devices = []
    with pytest.raises(Stopped):
        devices.extend(step[0] for step in run.run_job(Job(tmp_path / "out", parent=None), []))
    assert devices == [Device.AUTO, Device.CPU] and not (tmp_path / "out").exists()


def test_a_recurrent_layer_is_outside_mixed_precision():
    with torch.device("meta"):
        network = Netra(5)
    network, seen = network.to_empty(device="cpu"), []
    network.context_bilstm.register_forward_pre_hook(
        lambda _, steps: seen.append((steps[0].dtype, torch.is_autocast_enabled("cpu")))
    )
    with torch.autocast("cpu", torch.bfloat16), torch.no_grad():
        network.merge(torch.zeros(1, 2, 384))
    assert seen == [(torch.float32, False)]
