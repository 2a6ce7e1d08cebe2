"""Parts lines that run across the gap between two columns."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netra_desktop.detection.bands import Band
from netra_desktop.detection.fitting import level_patch
from netra_desktop.detection.ink import Ink

# In bodies.
NARROWEST_GUTTER = 1.1
NARROWEST_COLUMN = 4
MIN_ROWS = 4


class Gap(NamedTuple):
    band: Band
    left: float
    right: float


def _gaps(band: Band, ink: Ink) -> list[Gap]:
    half = max(2, round(0.8 * band.body))
    inked = np.flatnonzero(level_patch(ink, band, band.left, band.right, half).sum(0) > 1) + round(band.left)
    steps = np.diff(inked)
    # Letters of even pitch line up from row to row too, but with gaps that are all alike.
    usual = np.median(steps[steps > 1]) if (steps > 1).sum() > 8 else 0
    wide = np.flatnonzero(steps > max(NARROWEST_GUTTER * band.body, 2 * usual))
    # A list's numbers line up too, but belong with their items.
    return [
        Gap(band, *inked[at : at + 2].tolist()) for at in wide if inked[at] - band.left > NARROWEST_COLUMN * band.body
    ]


def _gap_after(band: Band, bands: Sequence[Band]) -> list[Gap]:
    """Rows that are already apart show where a gutter runs, too."""
    starts = [each.left for each in bands if each.left > band.right and abs(each.middle - band.middle) < band.body / 2]
    return [Gap(band, band.right, min(starts) - 0.25 * band.body)] if starts else []


def _continues(above: Gap, below: Gap, bands: Sequence[Band]) -> bool:
    body, top, bottom = above.band.body, above.band.middle, below.band.middle
    left, right = max(above.left, below.left), min(above.right, below.right)
    aligned = min(abs(above.left - below.left), abs(above.right - below.right)) < 0.5 * body
    if not (aligned and body < bottom - top < 12 * body and right - left > 0.7 * body):
        return False
    return not any(
        top + body < band.middle < bottom - body and band.left < (left + right) / 2 < band.right for band in bands
    )


def split_at_gutters(bands: Sequence[Band], ink: Ink) -> list[Band]:
    """A gutter is a gap with a straight edge that runs down through several lines."""
    chains: list[list[Gap]] = []
    for band in sorted(bands, key=lambda each: each.middle):
        inner = _gaps(band, ink) if band.width > 1.5 * NARROWEST_COLUMN * band.body else []
        for gap in (*inner, *_gap_after(band, bands)):
            chain = next((each for each in chains if _continues(each[-1], gap, bands)), None)
            if chain is None:
                chains.append([gap])
            else:
                chain.append(gap)
    gutters = [gap for chain in chains if len(chain) >= MIN_ROWS for gap in chain]
    return [
        part
        for band in bands
        for part in band.split(
            sorted((gap.left + gap.right) / 2 for gap in gutters if gap.band is band and gap.left < band.right)
        )
    ]
