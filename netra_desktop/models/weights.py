"""Networks to and from model folders."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import safetensors.torch
from torch import Tensor, nn

from netra_desktop.errors import NetraError
from netra_desktop.hashing import sha256_of
from netra_desktop.models.manifest import WEIGHTS, Architecture, Manifest, read_manifest
from netra_desktop.networks.crnn import Crnn
from netra_desktop.networks.head import ReadingHead
from netra_desktop.networks.netra import Netra, NetraCtc
from netra_desktop.networks.page import PageNetwork
from netra_desktop.networks.swift import Swift

NETWORKS: Mapping[Architecture, Callable[[int], nn.Module]] = {
    Architecture.SWIFT: Swift,
    Architecture.NETRA_HEAD: ReadingHead,
    Architecture.NETRA_CTC: NetraCtc,
    Architecture.NETRA_DECODER: Netra,
    Architecture.CRNN_18: partial(Crnn, blocks=(2, 2, 2, 2)),
    Architecture.CRNN_34: partial(Crnn, blocks=(3, 4, 6, 3)),
    Architecture.PAGE: lambda _: PageNetwork(),
}


def build_network(manifest: Manifest, weights: Mapping[str, Tensor]) -> nn.Module:
    try:
        network = NETWORKS[manifest.architecture](len(manifest.alphabet))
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
