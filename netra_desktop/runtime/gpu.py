"""Networks in torch, at half precision."""

from pathlib import Path

import torch

from netra_desktop.document.images import Floats
from netra_desktop.runtime.devices import Part, Runner
from netra_desktop.runtime.parts import load_part


def torch_runner(folder: Path, part: Part, device: str) -> Runner:
    module = load_part(folder, part).to(device)

    def run(*inputs: Floats) -> Floats:
        with torch.inference_mode(), torch.autocast(device, torch.float16):
            output = module(*(torch.from_numpy(each).to(device) for each in inputs)).float().cpu()
        if not output.isfinite().all():
            raise RuntimeError("half precision overflowed")
        scores: Floats = output.numpy()
        return scores

    return run
