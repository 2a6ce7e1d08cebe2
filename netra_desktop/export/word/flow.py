"""A page's body as Word's paragraphs and tables, each as far down as it stood on the paper."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from netra_desktop.export.word.markup import WordParagraph, text_runs, twips
from netra_desktop.export.word.setting import Frame, Setter
from netra_desktop.export.word.tables import cell_xml, ruled_table, table_xml
from netra_desktop.structure.pages import Part, Side, SideBySide, blocks_in
from netra_desktop.structure.paragraphs import Paragraph
from netra_desktop.structure.rows import FilledTable

SPACE_STEP = 6
"""Points. Spaces between paragraphs are multiples of it."""
HAIR = 1
"""The height of a paragraph that is there only because Word needs one."""
GUTTER = 10


class Columns(NamedTuple):
    """Ends a stretch of the page that is set in columns. With no `xml`, it ends the stretch before one."""

    xml: str = ""


Element = WordParagraph | str | Columns


def _is_centred(side: Side) -> bool:
    return all(isinstance(block, Paragraph) and block.is_centred for block in blocks_in(side.parts))


@dataclass
class Flow:
    """What is set one under another in a frame. Heights are in points from the top of the page."""

    setter: Setter
    frame: Frame
    down: float
    """The points in a pixel of height."""
    top: float
    """The height of the sheet's top edge."""
    y: float
    elements: list[Element] = field(default_factory=list)
    anchors: list[tuple[float, WordParagraph]] = field(default_factory=list)
    """Each paragraph with where it starts on the sheet, in pixels, for pictures to be placed from."""

    def _height_of(self, pixels: float) -> float:
        return self.top + pixels * self.down

    def _add(self, paragraph: WordParagraph, late: float = 0) -> None:
        """`late` is how much lower it comes than on the paper."""
        self.elements.append(paragraph)
        self.anchors.append(((self.y - late - self.top) / self.down, paragraph))
        self.y += paragraph.before + paragraph.lines * (paragraph.line or paragraph.style.line)

    def add_space(self, height: float = HAIR) -> None:
        self._add(WordParagraph(self.setter.design.styles["Normal"], line=HAIR, before=max(round(height) - HAIR, 0)))

    def add_note(self, note: str) -> None:
        style = self.setter.design.styles["Normal"]
        self._add(WordParagraph(style, text_runs(note, style.look, style, is_note=True)))

    def _add_paragraph(self, paragraph: Paragraph) -> None:
        first = paragraph.rows[0]
        if paragraph.is_continuation:
            self.y += len(paragraph.rows) * self.setter.pitch
            return
        results = self.setter.set(paragraph, self.frame)
        gap = self._height_of(first.box.centre[1]) - results[0].line / 2 - self.y if first.is_upright else 0
        results[0].before = SPACE_STEP * max(int(gap / SPACE_STEP + 0.3), 0)
        for each in results:
            self._add(each, results[0].before - gap)
        # A space that is half used up by a longer paragraph above would look like a fault.
        self.top += max(-gap - self.setter.pitch / 2, 0)

    def _add_table(self, xml: str, top: float, bottom: float) -> None:
        # A table has no space of its own above it, and two that touch become one.
        if top > self.y + SPACE_STEP or not (self.elements and isinstance(self.elements[-1], WordParagraph)):
            self.add_space(top - self.y)
        self.elements.append(xml)
        self.y += bottom - top

    def _inner(self, side: Side, frame: Frame) -> "Flow":
        flow = Flow(self.setter, frame, self.down, self.top, self.y)
        flow.add_parts(side.parts, may_have_columns=False)
        return flow

    def _frames(self, sides: Sequence[Side]) -> list[Frame]:
        """Each side takes the room that it can, while a centred one keeps its axis."""
        x, whole = self.setter.measures.x, self.frame
        spans = [(x(side.box.left), x(side.box.right)) for side in sides]
        between = [(a[1] + b[0]) / 2 for a, b in pairwise(spans)]
        overhang = 0 if whole.is_narrow else 0.8 * self.setter.measures.paper.margin
        start = max(min(whole.left, spans[0][0] - GUTTER), whole.left - overhang)
        end = min(max(whole.left + whole.width, spans[-1][1] + GUTTER), whole.left + whole.width + overhang)
        frames = []
        for side, (left, right), (low, high) in zip(sides, spans, pairwise([start, *between, end]), strict=True):
            if _is_centred(side):
                room = max(min(left - low, high - right), 0)
                left, high = left - room, min(right + room, high)
            elif side.is_prose:
                # Wrapped text would spread over a picture beside it.
                high = min(right + GUTTER, high)
            left = min(max(left, low), high - GUTTER)
            frames.append(Frame(left, high - left - (GUTTER if side.is_prose and high < end else 0), not side.is_prose))
        return frames

    def _start_band(self, band: SideBySide) -> None:
        """Pictures among its blocks are placed from the paragraph above them all."""
        gap = self._height_of(band.box.top) - self.setter.pitch / 3 - self.y
        self.top += max(-gap, 0)
        self.add_space(gap)

    def _add_side_by_side(self, band: SideBySide) -> None:
        self._start_band(band)
        frames = self._frames(band.sides)
        flows = [self._inner(side, frame) for side, frame in zip(band.sides, frames, strict=True)]
        edges, cells = [frames[0].left], []
        empty = WordParagraph(self.setter.design.styles["Normal"], line=HAIR).xml
        for flow in flows:
            if flow.frame.left > edges[-1] + 1:
                cells.append(cell_xml(flow.frame.left - edges[-1], empty))
                edges.append(flow.frame.left)
            edges.append(edges[-1] + flow.frame.width)
            # A cell must end in a paragraph.
            ending = "" if flow.elements and isinstance(flow.elements[-1], WordParagraph) else empty
            cells.append(cell_xml(flow.frame.width, "".join(map(xml_of, flow.elements)) + ending))
        xml = table_xml([edge - self.frame.left for edge in edges], [f"<w:tr>{''.join(cells)}</w:tr>"], is_ruled=False)
        self._add_table(xml, self.y, max(flow.y for flow in flows))

    def _add_columns(self, band: SideBySide) -> None:
        x, width = self.setter.measures.x, self.frame.width
        middles = [(x(a.box.right) + x(b.box.left)) / 2 for a, b in pairwise(band.sides)]
        spans = list(
            zip(
                [0, *(each + GUTTER / 2 for each in middles)],
                [*(each - GUTTER / 2 for each in middles), width],
                strict=True,
            )
        )
        self._start_band(band)
        self.elements.append(Columns())
        flows = [
            self._inner(side, Frame(left, right - left)) for side, (left, right) in zip(band.sides, spans, strict=True)
        ]
        for side, flow in zip(band.sides, flows, strict=True):
            first = side.parts[0]
            if flow is not flows[0] and not (isinstance(first, Paragraph) and first.is_continuation):
                style = self.setter.design.styles["Normal"]
                self.elements.append(WordParagraph(style, '<w:r><w:br w:type="column"/></w:r>', HAIR))
            self.elements += flow.elements
        columns = "".join(f'<w:col w:w="{twips(right - left)}" w:space="{twips(GUTTER)}"/>' for left, right in spans)
        self.elements.append(Columns(f'<w:cols w:num="{len(spans)}" w:equalWidth="0">{columns}</w:cols>'))
        self.y = max(flow.y for flow in flows)

    def add_parts(self, parts: Sequence[Part], *, may_have_columns: bool = True) -> None:
        for part in parts:
            if isinstance(part, Paragraph):
                self._add_paragraph(part)
            elif isinstance(part, FilledTable):
                xml = ruled_table(self.setter, part, self.frame, self.down)
                self._add_table(xml, self._height_of(part.box.top), self._height_of(part.box.bottom))
            elif part.is_columns and may_have_columns:
                self._add_columns(part)
            else:
                self._add_side_by_side(part)


def xml_of(element: WordParagraph | Columns | str) -> str:
    return element if isinstance(element, str) else element.xml
