"""A model is a folder: a manifest beside safetensors weights. Neither can hold code."""

import json
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec

from netra_desktop.errors import NetraError

FORMAT = 1
MANIFEST = "manifest.json"
WEIGHTS = "weights.safetensors"
PAIR_PARTS = ("swift", "netra")
HANDWRITING = "handwriting"
"""A tuned pair has this part too if it learnt from handwritten lines."""


class Architecture(StrEnum):
    PAIR = "pair"
    """A model with no weights of its own: the folders `swift` and `netra` hold two models that check each other."""
    SWIFT = "swift"
    NETRA_HEAD = "netra-head"
    """The CTC head alone, on the published encoder."""
    NETRA_CTC = "netra-ctc"
    """The CTC head with an encoder of its own."""
    NETRA_DECODER = "netra-decoder"
    CRNN_18 = "crnn-resnet18"
    CRNN_34 = "crnn-resnet34"
    PAGE = "page"
    """The page model, which finds lines and regions and reads nothing."""


@dataclass(frozen=True)
class Manifest:
    name: str
    architecture: Architecture
    alphabet: tuple[str, ...] = ()
    sha256: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-fA-F]*\Z")] = ""
    """The hash of the weights. It names files in the cache, so nothing but hexadecimal is allowed."""
    parent: str = ""
    licence: str = ""
    created: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    scores: dict[str, float] = field(default_factory=dict)
    format: int = FORMAT

    @property
    def id(self) -> str:
        return f"{self.name}@{self.sha256[:8]}"

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(asdict(self), ensure_ascii=False) + "\n", "utf-8")


class _Versioned(msgspec.Struct):
    """What a manifest of any format holds."""

    format: int


def read_manifest(folder: Path) -> Manifest:
    try:
        data = (folder / MANIFEST).read_text("utf-8-sig")
        if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
            raise NetraError("The model in {folder} needs a newer Netra Desktop.", {"folder": folder})
        return msgspec.json.decode(data, type=Manifest, strict=False)
    except (OSError, UnicodeError, msgspec.DecodeError):
        raise NetraError("{folder} does not hold a model.", {"folder": folder}) from None


def network_folders(folder: Path) -> list[Path]:
    is_pair = read_manifest(folder).architecture is Architecture.PAIR
    return [folder / part for part in PAIR_PARTS] if is_pair else [folder]


def all_network_folders(folder: Path) -> list[Path]:
    """Those that read print, then the model's own handwriting reader if it has one."""
    return [*network_folders(folder), *filter(Path.is_dir, [folder / HANDWRITING])]
