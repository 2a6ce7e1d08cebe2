"""The published models that can be fetched."""

from dataclasses import dataclass

import msgspec

from netra_desktop.folders import bundled
from netra_desktop.models.manifest import Architecture

PUBLISHED_NETRA = "netra-decoder"


@dataclass(frozen=True)
class PublishedFile:
    name: str
    sha256: str = ""
    package: str = ""
    hub: str = ""


@dataclass(frozen=True)
class Published:
    name: str
    architecture: Architecture
    about: str
    licence: str
    files: tuple[PublishedFile, ...]
    """The weights, then the vocabulary if it stands apart."""


def catalogue() -> dict[str, Published]:
    entries = msgspec.json.decode(bundled("models", "catalogue.json").read_bytes(), type=dict[str, dict[str, object]])
    return {name: msgspec.convert(entry | {"name": name}, Published) for name, entry in entries.items()}
