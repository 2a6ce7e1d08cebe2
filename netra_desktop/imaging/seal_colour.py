"""Lifts coloured seals off a page, so that the text under them can be read. Ink of that colour elsewhere stays."""

from collections.abc import Sequence

import numpy as np

from netra_desktop.document.geometry import Box, Quad
from netra_desktop.document.images import Grey, Pixels
from netra_desktop.imaging.warp import to_grey

LEAST_COLOUR = 0.12
"""How much more light a coloured ink takes from one channel than from another, as a share of the paper's."""


def without_coloured_seals(image: Pixels, seals: Sequence[Quad]) -> Grey:
    grey = to_grey(image)
    for box in map(Box.around, seals if image.ndim == 3 else ()):
        left, top, right, bottom = (max(0, round(side)) for side in box)
        patch = image[top:bottom, left:right].astype(np.float32)
        if not patch.size:
            continue
        paper = np.maximum(np.percentile(patch[::3, ::3], 85, axis=(0, 1)), 1).astype(np.float32)
        taken = 1 - patch / paper
        sample = taken[::2, ::2].reshape(-1, 3)
        coloured = sample[np.ptp(sample, axis=1) > LEAST_COLOUR]
        # A blue signature over a black seal is less ink than that.
        if len(coloured) < 0.4 * np.count_nonzero(sample.max(1) > 2 * LEAST_COLOUR) or not len(coloured):
            continue
        ink = np.median(coloured, 0)
        palest, darkest = int(ink.argmin()), int(ink.argmax())
        # The seal is faintest in one channel, and what is left of it there goes with its colour.
        share = min(max(ink[palest], 0) / max(ink[darkest] - ink[palest], LEAST_COLOUR), 1.5)
        left_over = taken[..., palest] - share * np.maximum(taken[..., darkest] - taken[..., palest], 0)
        grey[top:bottom, left:right] = (1 - left_over.clip(0, 1)) * float(paper @ (0.299, 0.587, 0.114))
    return grey
