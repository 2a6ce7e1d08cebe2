"""One page image to its lines. Safe to call from several threads."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from netra_desktop.detection.page_model import PageModel
from netra_desktop.detection.text_line import TextLine
from netra_desktop.document.geometry import Box, Quad, as_quad
from netra_desktop.document.images import Grey, Pixels
from netra_desktop.document.model import Line, Page, Reading, Region, RegionKind
from netra_desktop.document.sheet import Sheet
from netra_desktop.imaging.seal_colour import without_coloured_seals
from netra_desktop.imaging.warp import dark_on_light, line_crop, to_grey
from netra_desktop.intake.source import SourcePage
from netra_desktop.layout.gutters import split_at_gutters
from netra_desktop.layout.joining import join_fragments, split_at_rules
from netra_desktop.layout.page import lay_out
from netra_desktop.pipeline.candidates import Verdict, possible_values, sort_candidates, styles_of, with_doubts
from netra_desktop.pipeline.crops import Candidate, Crop, crop_line
from netra_desktop.pipeline.flaws import find_flaws
from netra_desktop.pipeline.handwriting import holds_handwriting, read_lines
from netra_desktop.pipeline.own_text import with_own_text
from netra_desktop.pipeline.qr_codes import decode_qr_codes
from netra_desktop.pipeline.residual_ink import residual_lines
from netra_desktop.pipeline.reversed import inverted_lines, without_show_through
from netra_desktop.pipeline.table_evidence import with_table_evidence
from netra_desktop.pipeline.tick_boxes import find_tick_boxes
from netra_desktop.pipeline.upright import Found, locate
from netra_desktop.recognition.choice import Recogniser


def _scaled(quad: Quad, factor: float) -> Quad:
    return as_quad(np.multiply(quad, factor))


def crop_lines(source: SourcePage, quads: Sequence[Quad], regions: Sequence[Region]) -> list[Grey]:
    """Crops like those that reading the page would give, for training."""
    reduction = source.image.shape[1] / source.width
    seals = [_scaled(region.quad, reduction) for region in regions if region.kind is RegionKind.SEAL]
    grey = without_coloured_seals(source.image, seals)
    return [line_crop(grey, _scaled(quad, reduction)) for quad in quads]


def _crops(grey: Grey, found: Found) -> list[Crop]:
    def cropped(lines: Iterable[TextLine]) -> list[Crop]:
        return [crop_line(grey, found.sheet, line, found.rules, clutter) for line in lines]

    clutter, fragments = found.boxes(), [part for line in found.lines for part in split_at_rules(line, found.rules)]
    whole = cropped(join_fragments(fragments, found.rules, found.boxes(RegionKind.SEAL)))
    parted = split_at_gutters([crop.line for crop in whole], [crop.gaps for crop in whole])
    crops = [part for at, crop in enumerate(whole) for part in (cropped(parted[at]) if at in parted else [crop])]
    return [*crops, *cropped(residual_lines(grey, found, [crop.line for crop in crops]))]


def _page_on_sheet(grey: Grey, found: Found, candidates: Sequence[Candidate]) -> Page:
    """In the upright sheet's pixels."""
    outline = Box(0, 0, found.sheet.width, found.sheet.height)
    codes = decode_qr_codes(grey, found.sheet, [outline, *found.boxes(RegionKind.PICTURE)])
    clear = [each for each in candidates if not any(each.crop.line.box.share_within(box) > 0.3 for _, box in codes)]
    by_verdict = sort_candidates(clear, found)
    crops = [each.crop for each in by_verdict[Verdict.TEXT]]
    readings = [each.reading for each in by_verdict[Verdict.TEXT]]
    texts = [reading.text for reading in readings]
    layout = lay_out([crop.line for crop in crops], texts, found.rules, found.cards, outline)
    tables = [table.block.cells for table in layout.tables if table.block.cells]
    readings = with_table_evidence(readings, tables, {at for at, crop in enumerate(crops) if crop.line.has_handwriting})
    styles = styles_of(crops)
    lines = (
        Line(crops[at].line.quad, with_doubts(readings[at], crops[at]), style=styles[at], block=block)
        for block, numbers in enumerate(layout.blocks)
        for at in numbers
    )
    notes = [Region(RegionKind.MARGIN_NOTE, each.crop.line.quad) for each in by_verdict[Verdict.MARGIN_NOTE]]
    cells = [Box.around(cell.quad) for table in layout.tables for cell in table.cells]
    marks = [box.quad for box in possible_values(found, [crop.line for crop in crops], cells)]
    unread = sorted(
        [*marks, *(each.crop.line.quad for each in by_verdict[Verdict.UNREAD])], key=lambda quad: quad[0][1]
    )
    return Page(
        round(outline.width),
        round(outline.height),
        outline.quad,
        tuple(lines),
        tuple(tuple(table.cells) for table in layout.tables),
        tuple(unread),
        find_flaws(grey, found, readings, len(unread)),
        tuple(dict.fromkeys(text for text, _ in codes)),
        regions=(*found.regions, *layout.regions, *notes),
        tick_boxes=tuple(find_tick_boxes(grey, found)),
    )


def _on_original(page: Page, sheet: Sheet, source: SourcePage) -> Page:
    enlargement = source.width / source.image.shape[1]

    def placed(quad: Quad) -> Quad:
        return _scaled(sheet.source(quad), enlargement)

    return replace(
        page,
        width=source.width,
        height=source.height,
        corners=_scaled(sheet.corners, enlargement),
        lines=tuple(
            replace(
                line, quad=placed(line.quad), style=replace(line.style, size=round(line.style.size * enlargement, 1))
            )
            for line in page.lines
        ),
        tables=tuple(tuple(replace(cell, quad=placed(cell.quad)) for cell in table) for table in page.tables),
        unread=tuple(map(placed, page.unread)),
        regions=tuple(replace(region, quad=placed(region.quad)) for region in page.regions),
        tick_boxes=tuple(box._replace(quad=placed(box.quad)) for box in page.tick_boxes),
    )


def _without_seals(image: Pixels, found: Found) -> Grey:
    return without_coloured_seals(image, [found.sheet.source(box.quad) for box in found.boxes(RegionKind.SEAL)])


class PageReader:
    def __init__(self, model: PageModel, recogniser: Recogniser, handwriting: Recogniser) -> None:
        self.model, self.recogniser, self.handwriting = model, recogniser, handwriting

    def read_alone(self, pictures: Sequence[Grey]) -> list[Reading]:
        handwritten = [holds_handwriting(picture, self.model) for picture in pictures]
        return read_lines(pictures, handwritten, self.recogniser, self.handwriting, alone=True)

    def _read_crops(self, crops: Sequence[Crop]) -> list[Candidate]:
        pictures, handwritten = [crop.picture for crop in crops], [crop.line.has_handwriting for crop in crops]
        return list(map(Candidate, crops, read_lines(pictures, handwritten, self.recogniser, self.handwriting)))

    def _candidates(self, grey: Grey, found: Found) -> list[Candidate]:
        candidates = self._read_crops(_crops(grey, found))
        for at in inverted_lines(candidates, self.recogniser):
            turned = crop_line(grey, found.sheet, candidates[at].crop.line.inverted(), found.rules, found.boxes())
            [candidates[at]] = self._read_crops([turned])
        return without_show_through(candidates, self.recogniser)

    def read_boxes(self, source: SourcePage, quads: Sequence[Quad]) -> list[Reading]:
        image, reduction = source.image, source.image.shape[1] / source.width
        grey = image if image.ndim == 2 else _without_seals(image, locate(image, self.model, self.recogniser, None))
        return self.read_alone([line_crop(grey, _scaled(quad, reduction)) for quad in quads])

    def read_as_one_line(self, source: SourcePage) -> Page:
        quad = Box(0, 0, source.width, source.height).quad
        [reading] = self.read_alone([dark_on_light(to_grey(source.image))])
        return Page(source.width, source.height, quad, (Line(quad, reading),))

    def read(self, source: SourcePage, corners: Quad | None = None) -> Page:
        """`corners`, where a person has set them, are taken as they are."""
        given = corners and _scaled(corners, source.image.shape[1] / source.width)
        found = locate(source.image, self.model, self.recogniser, given)
        grey = _without_seals(source.image, found)
        page = _on_original(_page_on_sheet(grey, found, self._candidates(grey, found)), found.sheet, source)
        return with_own_text(replace(page, corners=corners or page.corners), source.own_text)
