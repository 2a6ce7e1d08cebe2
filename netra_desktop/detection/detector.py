"""The choice of what finds the lines, as plain values that the window can hold."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from netra_desktop.detection.page_model import PageModel
    from netra_desktop.runtime.engine import Engine


class DetectorKind(StrEnum):
    PAGE = "page"
    DOCTR = "doctr"


@dataclass(frozen=True)
class DetectorChoice:
    kind: DetectorKind = DetectorKind.PAGE
    checkpoint: Path | None = None


def open_detector(choice: DetectorChoice, engine: "Engine") -> "PageModel":
    from netra_desktop.detection.page_model import PageModel

    if choice.kind is DetectorKind.DOCTR:
        from netra_desktop.detection.doctr import DoctrDetector

        return PageModel(engine, DoctrDetector(choice.checkpoint))
    return PageModel(engine)
