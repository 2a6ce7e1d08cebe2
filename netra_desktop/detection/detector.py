"""What a line detector is, and how one is chosen."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Protocol

from netra_desktop.document.images import Floats, Pixels


class Detector(Protocol):
    def find(self, image: Pixels, pixels: int) -> Floats:
        """(box, 4, 2) round the bodies of lines or words, without the marks above and below, long side first.

        The image is looked at with about `pixels` pixels.
        """


class DetectorKind(StrEnum):
    PPOCR = "ppocr"
    DOCTR = "doctr"


@dataclass(frozen=True)
class DetectorChoice:
    kind: DetectorKind = DetectorKind.PPOCR
    checkpoint: Path | None = None


def open_detector(choice: DetectorChoice, threads: int = 0) -> Detector:
    if choice.kind is DetectorKind.DOCTR:
        from netra_desktop.detection.doctr import DoctrDetector

        return DoctrDetector(choice.checkpoint)
    from netra_desktop.detection.ppocr import PpOcrDetector

    return PpOcrDetector(threads)
