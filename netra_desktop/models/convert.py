"""Published checkpoints, converted once to our own model folder. Loading them runs none of their code."""

import pickle
from collections.abc import Sequence
from pathlib import Path

import msgspec
import safetensors
import torch

from netra_desktop.errors import NetraError
from netra_desktop.models.alphabet import BLANK
from netra_desktop.models.catalogue import Published
from netra_desktop.models.families import FAMILIES, Design
from netra_desktop.models.manifest import Manifest
from netra_desktop.models.weights import build_network, save_network


def _symbols(vocabulary: bytes | str, classes: int) -> list[str]:
    """The symbol of each class, from a JSON table of symbols' ids. Published vocabularies may have gaps."""
    ids = msgspec.json.decode(vocabulary, type=dict[str, int])
    by_id = {index: symbol for symbol, index in ids.items()}
    return [by_id.get(index, "") for index in range(classes)]


def convert_published(model: Published, files: Sequence[Path], folder: Path) -> None:
    try:
        if FAMILIES[model.architecture].design is Design.NETRA_DECODER:
            checkpoint = torch.load(files[0], map_location="cpu", weights_only=True)
            weights = checkpoint.get("model_state_dict", checkpoint)
            symbols = _symbols(files[1].read_bytes(), len(weights["dec.out_proj.bias"]))
        else:
            with safetensors.safe_open(files[0], "pt") as opened:
                weights = {name.removeprefix("_orig_mod."): opened.get_tensor(name) for name in list(opened.keys())}
                symbols = _symbols(opened.metadata()["c2i"], len(weights["fc.bias"]))
            symbols[BLANK] = ""
    except (
        pickle.UnpicklingError,
        safetensors.SafetensorError,
        msgspec.DecodeError,
        RuntimeError,
        KeyError,
        ValueError,
        TypeError,
        EOFError,
    ):
        raise NetraError("{file} is not the published file, or it is damaged.", {"file": files[0].name}) from None
    manifest = Manifest(model.name, model.architecture, tuple(symbols), licence=model.licence)
    save_network(build_network(manifest, weights), manifest, folder, half=False)
