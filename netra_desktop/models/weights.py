"""Networks to and from model folders."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import safetensors.torch
from torch import Tensor, nn

from netra_desktop.errors import NetraError
from netra_desktop.hashing import sha256_of
from netra_desktop.models.families import FAMILIES
from netra_desktop.models.manifest import WEIGHTS, Manifest, read_manifest


def build_network(manifest: Manifest, weights: Mapping[str, Tensor]) -> nn.Module:
    try:
        network = FAMILIES[manifest.architecture].build(len(manifest.alphabet))
        network.load_state_dict(weights, strict=True)
    except (RuntimeError, KeyError):
        raise NetraError("The weights of {model} do not fit its architecture.", {"model": manifest.name}) from None
    return network.eval()


def load_network(folder: Path) -> nn.Module:
    manifest = read_manifest(folder)
    try:
        if sha256_of(folder / WEIGHTS) == manifest.sha256:
            return build_network(manifest, safetensors.torch.load((folder / WEIGHTS).read_bytes()))
    except (FileNotFoundError, safetensors.SafetensorError):
        pass
    raise NetraError(
        "The model {model} is damaged. Remove it, then fetch or import it again.", {"model": manifest.name}
    )


def save_network(network: nn.Module, manifest: Manifest, folder: Path, *, half: bool = True) -> Manifest:
    """Matrices are halved in size, which changes no reading; statistics keep their range."""
    weights = {
        name: (each.half() if half and each.ndim > 1 else each).detach().cpu().contiguous()
        for name, each in network.state_dict().items()
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / WEIGHTS).write_bytes(safetensors.torch.save(weights))
    manifest = replace(manifest, sha256=sha256_of(folder / WEIGHTS))
    manifest.write(folder)
    return manifest
