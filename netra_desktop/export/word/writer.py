"""A Word file that looks like the paper and can be edited. It is written a page at a time."""

import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import closing
from itertools import chain, pairwise
from pathlib import Path
from typing import IO

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Document, Origin
from netra_desktop.errors import NetraError
from netra_desktop.export.gaps import damaged_page_note, is_damaged, marked_structure
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.word.design import Design, Measures
from netra_desktop.export.word.flow import HAIR, Columns, Flow, xml_of
from netra_desktop.export.word.headers import running_of
from netra_desktop.export.word.markup import UNREAD, WordParagraph
from netra_desktop.export.word.package import Package
from netra_desktop.export.word.pictures import Cutter, Place, anchor_xml, places_on
from netra_desktop.export.word.sections import Section
from netra_desktop.export.word.setting import Frame, Setter
from netra_desktop.structure.pages import PageStructure
from netra_desktop.structure.paragraphs import Paragraph

PICTURES_NOTE = "[ខ្វះរូបភាព ព្រោះបើកឯកសារដើមមិនបាន / pictures are missing, as the original could not be opened]"
SPARE_LINES = 1.5
"""Left free on a page, since where Word will break lines can only be estimated."""
SQUEEZES = (1, 1), (0.96, 1), (0.92, 1), (0.88, 0.95), (0.84, 0.9), (0.78, 0.85), (0.7, 0.8)
"""Of heights and of type, to be tried in turn until a page's text fits one page."""


class _Writer:
    def __init__(self, design: Design, package: Package, body: IO[bytes], cutter: Cutter) -> None:
        self._design, self._package, self._body, self._cutter = design, package, body, cutter
        self._section: Section | None = None
        self._ends_in_paragraph = False

    def _write(self, element: WordParagraph | str) -> None:
        self._body.write(xml_of(element).encode(errors="replace"))
        self._ends_in_paragraph = isinstance(element, WordParagraph) and not element.section

    def _end_section(self, properties: str = "") -> None:
        self._write(WordParagraph(self._design.styles["Normal"], line=HAIR, section=properties))

    def _section_for(
        self, index: int, page: PageStructure, following: PageStructure | None, measures: Measures, top: float
    ) -> Section:
        last, running = self._section, running_of(page.margins, index)
        later = running_of(following.margins, index + 1) if following else None
        if last and (page.runs_on or last.takes(measures.paper, running, later)):
            last.pages += 1
            return last
        if last:
            self._end_section(last.properties(self._package, is_last=True))
        has_margins = bool(page.margins.head or page.margins.foot or (last and last.has_margins))
        setter, top = Setter(self._design, measures, self._package), min(top, self._design.top_margin)
        self._section = Section(setter, page.margins, running, index, top, has_margins)
        return self._section

    def _flow(self, page: PageStructure, section: Section, measures: Measures, outline: Box) -> Flow:
        """The page's text, as loose as will fit. What cannot be made to fit one page is left at its own size."""
        bottom = section.paper.height - section.bottom - SPARE_LINES * measures.pitch
        # What stood a little below the margin starts at it, and what stood well down the page stays there.
        drop = outline.top * measures.scale - section.top
        aside = [*page.margins.notes, *section.unsaid(page.margins)]
        for height, type_size in (*SQUEEZES, SQUEEZES[0]):
            setter, down = Setter(self._design, measures, self._package, height, type_size), height * measures.scale
            start = section.top + (drop if drop > 2 * measures.pitch and height == 1 else setter.pitch / 3)
            flow = Flow(setter, Frame(0, section.paper.text_width), down, start - outline.top * down, section.top)
            flow.add_parts([*page.parts, *(Paragraph([row], page.column) for row in aside)])
            if flow.y <= bottom:
                break
        return flow

    def _add_pictures(self, flow: Flow, origin: Origin, page: PageStructure, places: Sequence[Place]) -> None:
        measures = flow.setter.measures
        try:
            files = list(self._cutter.cut(origin, page, places, measures.scale))
        except (NetraError, OSError):
            # With the original gone, this may be the only way left to save the text.
            flow.add_note(PICTURES_NOTE)
            return
        for (box, kind), file in zip(places, files, strict=True):
            start, paragraph = min(flow.anchors, key=lambda each: abs(each[0] - box.top))
            scale, margin = min(flow.down, measures.across), measures.paper.margin
            top, width = (box.top - start) * flow.down, box.width * scale
            left = min(max(measures.x(box.centre[0]) - width / 2, -margin), measures.paper.width - margin - width)
            place = Box(left, top, left + width, top + box.height * scale)
            paragraph.content = anchor_xml(self._package.add_picture(*file), kind.value, place) + paragraph.content

    def add_page(self, index: int, page: PageStructure, following: PageStructure | None, origin: Origin | None) -> None:
        measures, places = Measures(self._design, page), places_on(page)
        outline = Box.union([*(block.box for block in page.blocks), *(place.box for place in places)] or [page.column])
        section = self._section_for(index, page, following, measures, outline.top * measures.scale - measures.pitch / 3)
        flow = self._flow(page, section, measures, outline)
        if is_damaged(page.page):
            flow.add_note(damaged_page_note(index))
        if not flow.anchors and (places or not page.runs_on):
            flow.add_space()
        if origin and places:
            self._add_pictures(flow, origin, page, places)
        if section.pages > 1 and not page.runs_on:
            flow.anchors[0][1].starts_page = True
        for element in flow.elements:
            if isinstance(element, Columns):
                self._end_section(section.properties(self._package, element.xml, is_last=False))
            else:
                self._write(element)

    def finish(self) -> None:
        if not self._ends_in_paragraph:
            self._end_section()
        if self._section:
            self._write(self._section.properties(self._package, is_last=True))


def write_word(document: Document, path: Path, options: ExportOptions) -> None:
    structure = marked_structure(document, UNREAD)
    design, origins = Design(structure), iter(document.page_sources)
    # The text waits while pictures go into the archive: beside its target, and not in the shared temporary folder.
    with (
        zipfile.ZipFile(path, "w") as archive,
        tempfile.TemporaryFile(dir=path.parent) as body,
        closing(Cutter()) as cutter,
    ):
        package = Package(archive)
        writer = _Writer(design, package, body, cutter)
        for index, (page, following) in enumerate(pairwise(chain(structure, [None]))):
            assert page
            writer.add_page(index, page, following, next(origins, None))
        writer.finish()
        body.seek(0)
        package.finish(document.name, body, design.styles.values())
