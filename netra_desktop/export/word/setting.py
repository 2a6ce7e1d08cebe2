"""Sets paragraphs of the paper as Word's: their style, look, alignment and indent."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from netra_desktop.export.word.design import SMALLEST_SIZE, Design, Measures, half_points, style_id
from netra_desktop.export.word.fonts import width_of
from netra_desktop.export.word.markup import NO_INDENT, UNREAD, UNREAD_NOTE, Look, Style, WordParagraph, text_runs
from netra_desktop.export.word.package import Package
from netra_desktop.khmer.words import with_word_breaks
from netra_desktop.structure.columns import Alignment
from netra_desktop.structure.labels import BULLET, NUMBERED
from netra_desktop.structure.paragraphs import Paragraph, Run, flowed
from netra_desktop.structure.rows import Row

SHORT_TEXT = 24
"""Characters. So little needs no places to break, which would only hinder Word's search."""
MOST_SHRINKING = 0.6
RAGGED = 1.5
"""In ems: what a line leaves unused, on average, because its next word does not fit."""


class Span(NamedTuple):
    text: str
    look: Look


class Frame(NamedTuple):
    """What paragraphs are set in: the page's text, a column or a cell. In points from the left margin."""

    left: float
    width: float
    is_narrow: bool = False
    """A side of a letterhead or the like, whose rows must not wrap."""


def content_of(spans: Sequence[Span], style: Style) -> str:
    is_long = sum(len(span.text) for span in spans) > SHORT_TEXT
    merged = (("".join(span.text for span in group), look) for look, group in groupby(spans, lambda span: span.look))
    return "".join(text_runs(with_word_breaks(text) if is_long else text, look, style) for text, look in merged)


def _width(spans: Sequence[Span]) -> float:
    texts = ((span.text.replace(UNREAD, UNREAD_NOTE), span.look) for span in spans)
    # Bold is made by thickening the one weight that the fonts have.
    return sum(width_of(text, moul=look.moul) * look.size * (1.06 if look.bold else 1) for text, look in texts)


def shrunk_to(spans: Sequence[Span], width: float) -> list[Span]:
    """Small enough for one line, where a little smaller is enough."""
    share = 0.98 * width / max(_width(spans), 1)
    if not MOST_SHRINKING < share < 1:
        return list(spans)
    sizes = (max(int(2 * span.look.size * share) / 2, SMALLEST_SIZE) for span in spans)
    return [Span(span.text, span.look._replace(size=size)) for span, size in zip(spans, sizes, strict=True)]


def _without_start(spans: Sequence[Span], length: int) -> Iterator[Span]:
    for span in spans:
        if len(span.text) > length:
            yield span._replace(text=span.text[max(length, 0) :])
        length -= len(span.text)


class Setter:
    """Sets the paragraphs of one page, with its heights and its type squeezed to some share."""

    def __init__(
        self, design: Design, measures: Measures, package: Package, height: float = 1, type_size: float = 1
    ) -> None:
        self.design, self.measures, self._package = design, measures, package
        self.pitch, self._type_size = int(2 * height * measures.pitch) / 2, type_size

    def _squeezed(self, look: Look) -> Look:
        return look._replace(size=half_points(look.size * self._type_size))

    def spans(self, rows: Sequence[Row], runs: Sequence[Run] | None = None) -> list[Span]:
        """A label and its value may differ in any way. The rows of a paragraph differ only by being in Moul."""
        runs = flowed(rows) if runs is None else runs
        if len(rows) == 1 and len(runs) == len(rows[0].lines):
            pairs = zip(rows[0].lines, rows[0].boxes, strict=True)
            looks = [self.measures.look([Row([line], [box], 0)]) for line, box in pairs]
        else:
            usual = self.measures.look(rows)
            other = Look(self.measures.size(rows, moul=not usual.moul), not usual.moul)
            looks = [usual if run.style.moul == usual.moul else other for run in runs]
        return [
            Span(run.text, self._squeezed(look)._replace(struck_out=run.style.struck_out))
            for run, look in zip(runs, looks, strict=True)
        ]

    def paragraph(self, style: Style, spans: Sequence[Span], alignment: Alignment) -> WordParagraph:
        size = max((span.look.size for span in spans), default=style.look.size)
        return WordParagraph(
            style, content_of(spans, style), self.design.line_for(size, self.pitch), alignment=alignment
        )

    def _heading(self, paragraph: Paragraph, frame: Frame) -> WordParagraph:
        assert paragraph.heading
        style = self.design.styles[style_id(paragraph.heading)]
        if not paragraph.is_heading:
            return self.paragraph(style, [Span(paragraph.heading.label, style.look)], Alignment.LEFT)
        spans: list[Span] = []
        for row in paragraph.rows:
            # Headings of one level look alike. Titles do not, as a title page is set larger than a letter's head.
            look = self.measures.look([row]) if style.id == "Title" else style.look
            look = self._squeezed(look)._replace(struck_out=row.longest.style.struck_out)
            spans += shrunk_to([Span(("\n" if spans else "") + row.text.replace("\t", " "), look)], frame.width)
        heading = self.paragraph(style, spans, Alignment.CENTRE if paragraph.is_centred else Alignment.LEFT)
        heading.lines = len(paragraph.rows)
        if len(paragraph.rows) > 1:
            pitch = (paragraph.rows[-1].box.top - paragraph.rows[0].box.top) / (len(paragraph.rows) - 1)
            own = round(pitch * self.measures.scale * self.pitch / self.measures.pitch)
            heading.line = own if own > 1.15 * heading.line else heading.line
        return heading

    def _tabs(self, paragraph: Paragraph, frame: Frame) -> tuple[tuple[Alignment, float], ...]:
        row = paragraph.rows[0]
        starts = (box.left for gap, box in zip(row.gaps, row.boxes, strict=True) if gap == "\t")
        tabs = [(Alignment.LEFT, self.measures.x(left) - frame.left) for left in starts]
        if row.gaps[-1] == "\t" and row.box.right > paragraph.column.right - 4 * row.size:
            tabs[-1] = Alignment.RIGHT, frame.width
        return tuple(tabs)

    def _body(self, paragraph: Paragraph, frame: Frame) -> WordParagraph:
        first, is_one_row = paragraph.rows[0], len(paragraph.rows) == 1 and not paragraph.later_rows
        start = paragraph.heading.run_in if paragraph.heading else 0
        bullet = None if paragraph.is_centred or start else BULLET.match(first.text)
        spans = list(_without_start(self.spans(paragraph.rows, paragraph.runs), bullet.end() if bullet else start))
        tabs = self._tabs(paragraph, frame) if is_one_row and not start else ()
        alignment = Alignment.LEFT if tabs else paragraph.alignment
        indent = NO_INDENT
        is_placed = frame.is_narrow and is_one_row and not tabs
        if alignment in (Alignment.LEFT, Alignment.JUSTIFIED) and first.is_upright and not is_placed:
            opening, rest, _ = self.measures.indent(paragraph)
            indent = self.design.indents.nearest(max(opening, rest or 0) if start else opening, rest)
        lead = indent.first + (spans[0].look.size if bullet and spans else 0)
        if is_one_row and (frame.is_narrow or paragraph.is_centred or tabs):
            spans = shrunk_to(spans, frame.width - lead)
        if bullet:
            name = "ListBullet"
        elif paragraph.is_signature:
            name = "Signature"
        else:
            name = "ListParagraph" if NUMBERED.match(first.text) and not paragraph.is_centred else "Normal"
        result = self.paragraph(self.design.styles[name], spans, alignment)
        result.indent, result.tabs = indent, tabs
        result.bullet = self._package.list_for(bullet[0].strip()) if bullet else 0
        own_share = len(paragraph.rows) / (len(paragraph.rows) + len(paragraph.later_rows))
        over = own_share * _width(spans) - (frame.width - lead)
        result.lines = 1 + max(math.ceil(over / max(frame.width - indent.rest - RAGGED * self.design.size, 1)), 0)
        return result

    def set(self, paragraph: Paragraph, frame: Frame) -> list[WordParagraph]:
        """Two where an article's text runs on from its label, which must stand alone in the navigation pane."""
        results = [self._heading(paragraph, frame)] if paragraph.heading else []
        if results and results[0].alignment is Alignment.LEFT:
            results[0].indent = self.design.indents.nearest(self.measures.indent(paragraph).first, None)
        return results if paragraph.is_heading else [*results, self._body(paragraph, frame)]
