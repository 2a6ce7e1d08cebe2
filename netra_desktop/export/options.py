"""Choices that only some formats heed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ExportOptions:
    straighten: bool = False
    """Whether a PDF shows a photo's sheet alone and square, in place of the untouched photo."""
    unlock: bool = False
    """Leave the password off the copy of a locked PDF."""
