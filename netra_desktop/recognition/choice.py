"""Which model reads, as plain values that the window can hold without loading any of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from netra_desktop.document.images import Grey
from netra_desktop.document.model import Reading
from netra_desktop.models.registry import STANDARD
from netra_desktop.runtime.devices import Device


class Recogniser(Protocol):
    id: str

    def read(self, crops: Sequence[Grey]) -> list[Reading]: ...

    def legibility(self, crops: Sequence[Grey]) -> float:
        """From 0 to 1, cheaply: for telling which way up a page is."""


class Effort(StrEnum):
    """How much of the page a pair's second network reads."""

    QUICK = "quick"
    BALANCED = "balanced"
    THOROUGH = "thorough"


@dataclass(frozen=True)
class ModelChoice:
    model: str = STANDARD
    effort: Effort = Effort.BALANCED
    device: Device = Device.AUTO
    beam: int = 1

    @classmethod
    def named(
        cls, model: str, effort: Effort = Effort.BALANCED, device: Device = Device.AUTO, beam: int = 1
    ) -> "ModelChoice":
        shorthand = {"swift": Effort.QUICK, "netra": Effort.THOROUGH}.get(model)
        return cls(STANDARD if shorthand else model, shorthand or effort, device, beam)
