"""A run's steps, as lines for its charts."""

from collections.abc import Iterable

from netra_desktop.app.language import tr
from netra_desktop.models.manifest import HANDWRITING
from netra_desktop.training.job import Step
from netra_desktop.ui.tuning.chart import Series

SMOOTHING = 0.1


def errors(steps: Iterable[Step]) -> Series:
    """A clerk knows the networks only by what they do."""
    series: dict[str, list[tuple[float, float]]] = {}
    for step in steps:
        if step.error is not None:
            name = {"swift": tr("First reading"), HANDWRITING: tr("Handwriting")}.get(
                step.network, tr("Second reading")
            )
            series.setdefault(name, []).append((step.share_done, step.error))
    return series


def losses(steps: Iterable[Step]) -> Series:
    series: dict[str, list[tuple[float, float]]] = {}
    for step in steps:
        points = series.setdefault(step.network, [])
        last = points[-1][1] if points else step.loss
        points.append((step.share_done, last + SMOOTHING * (step.loss - last)))
    return series
