"""The one table of model families: what each architecture is made of. Reading it loads no torch."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from netra_desktop.errors import NetraError
from netra_desktop.models.manifest import Architecture, network_folders, read_manifest

if TYPE_CHECKING:
    from torch import nn


class Design(Enum):
    """How a network turns a line into text. Reading has a scorer or recogniser for each, and training a learner."""

    SWIFT = auto()
    """CTC over a strip of pixels."""
    NETRA_CTC = auto()
    """CTC over the tokens of Netra's encoder."""
    NETRA_DECODER = auto()
    """One symbol after another, from those tokens."""
    CRNN = auto()
    """CTC over one line at a time."""


@dataclass(frozen=True)
class Family:
    network: str
    """Its class, as `module:name` under `networks`."""
    design: Design | None
    """How it reads, or None for a network that reads no text."""
    options: Mapping[str, object] = field(default_factory=dict)
    with_own_encoder: Architecture | None = None
    """What a head on the published encoder becomes once that is tuned too."""

    @property
    def borrows_encoder(self) -> bool:
        return self.with_own_encoder is not None

    def build(self, classes: int) -> "nn.Module":
        """A network with random weights."""
        network = resolve_name(f"netra_desktop.networks.{self.network}")
        return cast("nn.Module", network(classes, **self.options) if self.design else network(**self.options))


FAMILIES: Mapping[Architecture, Family] = {
    Architecture.SWIFT: Family("swift:Swift", Design.SWIFT),
    Architecture.NETRA_HEAD: Family("head:ReadingHead", Design.NETRA_CTC, with_own_encoder=Architecture.NETRA_CTC),
    Architecture.NETRA_CTC: Family("netra:NetraCtc", Design.NETRA_CTC),
    Architecture.NETRA_DECODER: Family("netra:Netra", Design.NETRA_DECODER),
    Architecture.CRNN_18: Family("crnn:Crnn", Design.CRNN, {"blocks": (2, 2, 2, 2)}),
    Architecture.CRNN_34: Family("crnn:Crnn", Design.CRNN, {"blocks": (3, 4, 6, 3)}),
    Architecture.PAGE: Family("page:PageNetwork", None),
}
"""A pair is no family: each of its two networks has one."""


def family_of(network: Path) -> Family:
    if family := FAMILIES.get(read_manifest(network).architecture):
        return family
    raise NetraError("{folder} does not hold a model.", {"folder": network})


def require_reader(model: Path) -> None:
    """Refuses a model that cannot be chosen to read with, such as the page model."""
    if not all(family_of(network).design for network in network_folders(model)):
        raise NetraError("The model {model} does not read text.", {"model": read_manifest(model).name})
