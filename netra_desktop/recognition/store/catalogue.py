"""The published models that can be fetched."""

import json
from dataclasses import dataclass

from netra_desktop.folders import bundled
from netra_desktop.recognition.manifest import Architecture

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
    entries = json.loads(bundled("models", "catalogue.json").read_bytes())
    return {
        name: Published(
            name,
            Architecture(entry["architecture"]),
            entry["about"],
            entry["licence"],
            tuple(PublishedFile(**file) for file in entry["files"]),
        )
        for name, entry in entries.items()
    }
