"""One page image to its lines. Safe to call from several threads."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from netra_desktop.detection.detector import Detector
from netra_desktop.detection.layout import lay_out_sheet
from netra_desktop.detection.order import reading_order
from netra_desktop.document.geometry import Box, Quad, as_quad
from netra_desktop.document.images import Grey
from netra_desktop.document.model import Cell, Line, Page, Reading
from netra_desktop.intake.red_seals import lift_red_seals
from netra_desktop.intake.source import SourcePage
from netra_desktop.intake.warp import dark_on_light, line_crop, to_grey
from netra_desktop.pipeline.flaws import find_flaws
from netra_desktop.pipeline.own_text import with_own_text
from netra_desktop.pipeline.sifting import Candidate, sift
from netra_desktop.pipeline.upright import FIRST_LOOK, QUICK_LOOK, locate
from netra_desktop.recognition.choice import Recogniser


def _scaled(quad: Quad, factor: float) -> Quad:
    return as_quad(np.multiply(quad, factor))


def crop_lines(source: SourcePage, quads: Sequence[Quad]) -> list[Grey]:
    """The same crops that reading the page would give, for boxes drawn by hand and for training."""
    grey = to_grey(lift_red_seals(source.image))
    return [line_crop(grey, _scaled(quad, grey.shape[1] / source.width)) for quad in quads]


class PageReader:
    def __init__(self, detector: Detector, recogniser: Recogniser, *, quick: bool = False) -> None:
        self.detector, self.recogniser = detector, recogniser
        self._first_look = QUICK_LOOK if quick else FIRST_LOOK

    def read_boxes(self, source: SourcePage, quads: Sequence[Quad]) -> list[Reading]:
        return self.recogniser.read(crop_lines(source, quads))

    def read_as_one_line(self, source: SourcePage) -> Page:
        quad = Box(0, 0, source.width, source.height).quad
        [reading] = self.recogniser.read([dark_on_light(to_grey(source.image))])
        return Page(source.width, source.height, quad, (Line(quad, reading),))

    def read(self, source: SourcePage, corners: Quad | None = None) -> Page:
        image = lift_red_seals(source.image)
        grey = to_grey(image)
        enlargement = source.width / grey.shape[1]
        given = corners and _scaled(corners, 1 / enlargement)
        located = locate(image, grey, self.detector, self.recogniser, self._first_look, given)
        layout = lay_out_sheet(grey, *located)
        quads = [*layout.lines, *(quad for _, quad in layout.blots if quad)]
        readings = self.recogniser.read([line_crop(grey, layout.source(quad)) for quad in quads])
        pairs = enumerate(zip(quads, readings, strict=True))
        sifted = sift(layout, [Candidate(quad, reading, index < len(layout.lines)) for index, (quad, reading) in pairs])
        boxes = [Box.around(line.quad) for line in sifted.lines]

        def placed(quad: Quad) -> Quad:
            return _scaled(layout.source(quad), enlargement)

        page = Page(
            source.width,
            source.height,
            corners or _scaled(layout.sheet.corners, enlargement),
            tuple(Line(placed(line.quad), line.reading) for line in sifted.lines),
            tuple(tuple(Cell(placed(cell.box.quad), *cell[1:]) for cell in table) for table in layout.tables),
            tuple(placed(box.quad) for box in sifted.unread),
            find_flaws(layout, [line.reading for line in sifted.lines]),
            tuple(sifted.qr_codes),
        )
        page = replace(page, lines=tuple(page.lines[index] for index in reading_order(boxes, layout.tables)))
        return with_own_text(page, source.own_text)
