"""From a detector's boxes to the lines, tables and stray ink of one sheet."""

import math
from dataclasses import dataclass

import numpy as np

from netra_desktop.detection.bands import Band, join_fragments, split_at_rules, with_steady_slopes
from netra_desktop.detection.fitting import fit_to_ink
from netra_desktop.detection.gutters import split_at_gutters
from netra_desktop.detection.ink import Ink, find_ink
from netra_desktop.detection.leftovers import Blot, find_blots
from netra_desktop.detection.tables import GridCell, find_tables
from netra_desktop.document.geometry import Box, Quad, as_quad
from netra_desktop.document.images import Floats, Grey
from netra_desktop.document.sheet import Sheet, project
from netra_desktop.intake.warp import cut_out

WORKING_BODY = 12
"""Pixels: enough to see each mark, and no more."""
WORKING_PIXELS = 4_000_000


@dataclass(frozen=True)
class Layout:
    """Everything here is in the pixels of `grey`: the sheet upright, at its working size."""

    sheet: Sheet
    scale: float
    grey: Grey
    ink: Ink
    lines: list[Quad]
    tables: list[list[GridCell]]
    blots: list[tuple[Blot, Quad | None]]
    """Each with the box that it would have as a line."""

    def source(self, quad: Quad) -> Quad:
        return as_quad(project(self.sheet.to_source, np.divide(quad, self.scale)))


def typical_body(cores: Floats) -> float:
    """The thickness of the text that there is most of."""
    lengths, bodies = (np.linalg.norm(cores[:, corner] - cores[:, 0], axis=1) for corner in (1, 3))
    return float(np.quantile(bodies, 0.5, weights=lengths / bodies, method="inverted_cdf"))


def _without_doubles(quads: list[Quad]) -> list[Quad]:
    """A detached vowel gets a box of its own, inside its line's."""
    kept: list[tuple[Quad, Box]] = []
    for quad in sorted(quads, key=lambda each: each[0][0] - each[1][0]):
        box = Box.around(quad)
        if not any(
            box.share_within(other) > 0.6 and box.share_within(_level_at(larger, box)) > 0.6 for larger, other in kept
        ):
            kept.append((quad, box))
    return [quad for quad, _ in kept]


def _level_at(quad: Quad, box: Box) -> Box:
    (x0, y0), (x1, y1), _, (_, y3) = quad
    top = y0 + (y1 - y0) * (box.centre[0] - x0) / max(x1 - x0, 1)
    return Box(x0, top, x1, top + y3 - y0)


def lay_out_sheet(grey: Grey, sheet: Sheet, cores: Floats) -> Layout:
    cores = project(sheet.to_upright, cores).astype(np.float32)
    long_side = max(sheet.width, sheet.height)
    body = typical_body(cores) if len(cores) else long_side / 110
    scale = min(
        max(WORKING_BODY / body, min(1, 900 / long_side)), 3, math.sqrt(WORKING_PIXELS / (sheet.width * sheet.height))
    )
    upright = cut_out(grey, sheet.corners, scale)
    page = Box(0, 0, upright.shape[1], upright.shape[0])
    bands = with_steady_slopes([band for core in cores if page.holds((band := Band.of(core * scale)).box.centre)])
    ink = find_ink(upright, bands, body * scale)
    bands = join_fragments(split_at_rules(bands, ink.upright_rules), ink.upright_rules)
    bands = split_at_gutters(bands, ink)
    tables = find_tables(ink, [band.box for band in bands])
    cells = [cell.box for table in tables for cell in table]
    lines = _without_doubles([quad for band in bands if (quad := fit_to_ink(band, bands, ink, cells))])
    blots = find_blots(ink, lines)
    quads = [fit_to_ink(blot.band, bands, ink, cells) if blot.band else None for blot in blots]
    apart = set(_without_doubles([*lines, *filter(None, quads)])) - set(lines)
    return Layout(
        sheet,
        scale,
        upright,
        ink,
        lines,
        tables,
        [(b, q if q in apart else None) for b, q in zip(blots, quads, strict=True)],
    )
