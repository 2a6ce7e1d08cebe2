"""Published checkpoints, converted once to our own model folder. Loading them runs none of their code."""

import json
import pickle
from collections.abc import Mapping, Sequence
from pathlib import Path

import safetensors
import torch

from netra_desktop.errors import NetraError
from netra_desktop.models.alphabet import BLANK
from netra_desktop.models.catalogue import Published
from netra_desktop.models.manifest import Architecture, Manifest
from netra_desktop.models.weights import build_network, save_network


def _symbols(ids: Mapping[str, int], classes: int) -> list[str]:
    """Published vocabularies may have gaps."""
    by_id = {index: symbol for symbol, index in ids.items()}
    return [by_id.get(index, "") for index in range(classes)]


def convert_published(model: Published, files: Sequence[Path], folder: Path) -> None:
    try:
        if model.architecture is Architecture.NETRA_DECODER:
            checkpoint = torch.load(files[0], map_location="cpu", weights_only=True)
            weights = checkpoint.get("model_state_dict", checkpoint)
            symbols = _symbols(json.loads(files[1].read_bytes()), len(weights["dec.out_proj.bias"]))
        else:
            with safetensors.safe_open(files[0], "pt") as opened:
                weights = {name.removeprefix("_orig_mod."): opened.get_tensor(name) for name in list(opened.keys())}
                symbols = _symbols(json.loads(opened.metadata()["c2i"]), len(weights["fc.bias"]))
            symbols[BLANK] = ""
    except (
        pickle.UnpicklingError,
        safetensors.SafetensorError,
        RuntimeError,
        KeyError,
        ValueError,
        TypeError,
        EOFError,
    ):
        raise NetraError("{file} is not the published file, or it is damaged.", {"file": files[0].name}) from None
    manifest = Manifest(model.name, model.architecture, tuple(symbols), licence=model.licence)
    save_network(build_network(manifest, weights), manifest, folder, half=False)
