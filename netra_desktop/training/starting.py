"""The network that a run starts from: a new one, or a parent whose alphabet has grown."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor, nn

from netra_desktop.errors import NetraError
from netra_desktop.models.alphabet import CHARACTERS, DECODER_SPECIALS, FULL_ALPHABET, Alphabet
from netra_desktop.models.catalogue import PUBLISHED_NETRA
from netra_desktop.models.families import FAMILIES, Design
from netra_desktop.models.manifest import Architecture, Manifest, read_manifest
from netra_desktop.models.registry import find_model
from netra_desktop.models.weights import build_network, load_network
from netra_desktop.networks.head import SLOTS

_BY_SYMBOL = (
    "out.weight",
    "out.bias",
    "fc.weight",
    "fc.bias",
    "dec.out_proj.weight",
    "dec.out_proj.bias",
    "dec.tok_emb.weight",
)
UNLIKELY = 3.0
"""Taken off a new symbol's bias, so that it is not written before it is learnt."""


def _grown(name: str, rows: Tensor, old: Alphabet, new: Alphabet) -> Tensor:
    """A new cluster starts as the letters that it is made of; any other new symbol, as the average one."""
    by_symbol = rows.unflatten(0, (SLOTS if name.startswith(("out.", "head.")) else 1, len(old)))
    added = []
    for symbol in new.symbols[len(old) :]:
        parts = old.encode(symbol) if old.can_write(symbol) else list(range(len(old)))
        # It is written where its first letter would be, and what follows it follows its last.
        known = len(parts) < len(old)
        chosen = (parts[-1:] if "tok_emb" in name else parts[:1]) if known else parts
        mean = by_symbol[:, chosen].mean(1, keepdim=True)
        added.append(mean - UNLIKELY if name.endswith("bias") else mean)
    return torch.cat([by_symbol, *added], 1).flatten(0, 1)


def _alphabet(
    base: Sequence[str], architecture: Architecture, texts: Sequence[str], clusters_from: Sequence[str]
) -> Alphabet:
    alphabet = Alphabet(base).grown_for(texts)
    if clusters_from and FAMILIES[architecture].design is not Design.NETRA_DECODER:
        raise NetraError("Only Netra's decoder can have a vocabulary of clusters.")
    return alphabet.with_clusters(clusters_from)


def new_network(
    architecture: Architecture, texts: Sequence[str], clusters_from: Sequence[str]
) -> tuple[nn.Module, Manifest]:
    family = FAMILIES[architecture]
    base = (*DECODER_SPECIALS, *CHARACTERS) if family.design is Design.NETRA_DECODER else FULL_ALPHABET
    alphabet = _alphabet(base, architecture, texts, clusters_from)
    return family.build(len(alphabet)), Manifest("", architecture, alphabet.symbols)


def child_of(
    parent: Path, texts: Sequence[str], clusters_from: Sequence[str], *, whole: bool
) -> tuple[nn.Module, Manifest]:
    old = read_manifest(parent)
    alphabet = _alphabet(old.alphabet, old.architecture, texts, clusters_from)
    weights = {
        name: _grown(name, each, Alphabet(old.alphabet), alphabet) if name.removeprefix("head.") in _BY_SYMBOL else each
        for name, each in load_network(parent).state_dict().items()
    }
    manifest = Manifest("", old.architecture, alphabet.symbols, parent=old.id, licence=old.licence)
    if whole and (joined := FAMILIES[old.architecture].with_own_encoder):
        published = find_model(PUBLISHED_NETRA)
        encoder = {
            name: each
            for name, each in load_network(published).state_dict().items()
            if name.startswith(("cnn.", "patch."))
        }
        weights = encoder | {f"head.{name}": each for name, each in weights.items()}
        manifest = replace(manifest, architecture=joined, licence=read_manifest(published).licence)
    return build_network(manifest, weights), manifest
