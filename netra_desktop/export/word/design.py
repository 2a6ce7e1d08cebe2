"""The few sizes, indents and styles that a whole Word file is set in, measured on a sample of its pages."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median, quantiles
from typing import NamedTuple

from netra_desktop.export.word.fonts import width_of
from netra_desktop.export.word.indents import Indents, Measured
from netra_desktop.export.word.markup import Look, Style
from netra_desktop.structure.columns import Alignment
from netra_desktop.structure.document import Structure
from netra_desktop.structure.headings import Heading
from netra_desktop.structure.labels import Division, is_list_item
from netra_desktop.structure.pages import PageStructure
from netra_desktop.structure.paragraphs import Paragraph
from netra_desktop.structure.rows import FilledTable, Row, usual_size

A4 = 595.3, 841.9
SAMPLED_PAGES = 40
NARROWEST_MARGIN = 20
USUAL_LETTER, LARGEST_LETTER = 8, 10.5
"""Points. A card or a screenshot is not blown up to fill the page."""
SIZE_PER_LETTER = 1.36
"""The size of our fonts whose plain letters are one point high."""
SAME_SIZE = 1.16
"""Sizes within this ratio differ by the scan and by measuring, not on the paper."""
TIGHTEST_LINE, LOOSEST_LINE, USUAL_LINE = 1.45, 2.6, 1.8
"""In font sizes. Under the first, Khmer's marks are cut off."""
SMALLEST_SIZE = 5


class Paper(NamedTuple):
    width: float
    height: float
    text_width: float

    @property
    def margin(self) -> float:
        return (self.width - self.text_width) / 2


def _rows(page: PageStructure) -> list[Row]:
    return [row for block in page.blocks for row in block.rows]


def _plain_size(page: PageStructure) -> float:
    plain = [row for row in _rows(page) if not row.is_prominent]
    return usual_size(plain) if len(plain) > 1 else 0


def _fitted(page: PageStructure) -> tuple[Paper, float]:
    """A4 the way that the sheet lies, and the points in a pixel when the sheet fills it."""
    sheet = page.sheet
    width, height = A4[::-1] if sheet.width > sheet.height else A4
    # A till receipt runs on over several pages.
    scale = min(width / sheet.width, height / min(sheet.height, 2 * sheet.width))
    if not 1.2 < sheet.height / sheet.width < 1.75:
        scale = min(scale, LARGEST_LETTER / (_plain_size(page) or usual_size(_rows(page)) or 1))
    if scale * sheet.width < A4[0]:
        width, height = A4
    return Paper(width, height, min(scale * page.column.width, width - 2 * NARROWEST_MARGIN)), scale


def _pitches(page: PageStructure) -> list[float]:
    paragraphs = (block for block in page.blocks if isinstance(block, Paragraph) and not block.is_heading)
    return [b.box.top - a.box.top for paragraph in paragraphs for a, b in pairwise(paragraph.rows)]


def _size_per_letter(rows: Iterable[Row], *, moul: bool) -> float:
    """That which makes our font as wide as the paper's, so that lines and pages end where they did."""
    lines = ((row, line, box) for row in rows if row.is_upright for line, box in zip(row.lines, row.boxes, strict=True))
    ratios = [
        box.width / row.size / max(width_of(line.text, moul=moul), 1)
        for row, line, box in lines
        if line.style.moul == moul and len(line.text) >= 8 and not line.style.handwritten
    ]
    # Justifying widens most lines.
    ratio = quantiles(ratios, n=4, method="inclusive")[0] if len(ratios) > 1 else SIZE_PER_LETTER
    return min(max(ratio, 0.65 * SIZE_PER_LETTER), 1.2 * SIZE_PER_LETTER)


def _is_near(first: float, second: float, ratio: float) -> bool:
    return first / ratio < second < first * ratio


def half_points(size: float) -> float:
    return max(int(2 * size + 0.3) / 2, SMALLEST_SIZE)


def style_id(heading: Heading) -> str:
    return "Title" if heading.division is Division.TITLE else f"Heading{heading.level}"


class Measures:
    """One page's pixels as points."""

    def __init__(self, design: "Design", page: PageStructure) -> None:
        self._design, self._left = design, page.column.left
        paper, self.scale = _fitted(page)
        usual = design.text_widths.get(paper.width, paper.text_width)
        # Scans of one book differ a little, and a page of short lines has no right edge to go by.
        self.paper = paper._replace(text_width=usual) if paper.text_width < 1.12 * usual else paper
        self.across = min(self.paper.text_width / page.column.width, 1.5 * self.scale)
        own = _plain_size(page)
        self._letter = own if _is_near(own * self.scale, design.letter, SAME_SIZE) else design.letter / self.scale
        pitch = median(_pitches(page) or [0]) * self.scale
        is_own = pitch and not _is_near(pitch, design.line, 1.04)
        self.pitch = round(2 * pitch) / 2 if is_own else design.line

    def x(self, pixels: float) -> float:
        """From the left margin."""
        return (pixels - self._left) * self.across

    def size(self, rows: Sequence[Row], *, moul: bool) -> float:
        design, ratio = self._design, usual_size(rows) / self._letter
        # Moul is seldom set at just the text's height.
        usual = design.moul_ratio if moul else 1
        size = design.letter * design.size_per_letter[moul]
        return half_points(size * usual) if _is_near(ratio, usual, SAME_SIZE) else max(int(size * ratio), SMALLEST_SIZE)

    def look(self, rows: Sequence[Row]) -> Look:
        """That of most of the text, since a line's weight is sometimes misjudged."""
        lines = [line for row in rows for line in row.lines]
        total = sum(len(line.text) for line in lines)
        moul, bold, underlined = (
            2 * sum(len(line.text) for line in lines if getattr(line.style, trait)) > total
            for trait in ("moul", "bold", "underlined")
        )
        return Look(self.size(rows, moul=moul), moul, bold, underlined)

    def indent(self, paragraph: Paragraph) -> Measured:
        first, *rest = (max(row.box.left - paragraph.column.left, 0) * self.across for row in paragraph.rows)
        return Measured(first, median(rest) if rest else None, is_list_item(paragraph.rows[0].text))


class Design:
    def __init__(self, structure: Structure) -> None:
        step = -(-len(structure) // SAMPLED_PAGES) or 1
        pages = [structure.page(number) for number in range(0, len(structure), step)]
        fits = {page: _fitted(page) for page in pages}
        widths: dict[float, list[float]] = defaultdict(list)
        for page, (paper, _) in fits.items():
            widths[paper.width] += [paper.text_width] * (1 + len(_pitches(page)))
        self.text_widths = {width: round(median(each)) for width, each in widths.items()}
        rows = [(row, scale) for page, (_, scale) in fits.items() for row in _rows(page)]
        in_tables = {
            row for page in pages for each in page.blocks if isinstance(each, FilledTable) for row in each.rows
        }
        # Weighted by length, so that the size of prose wins over that of figures.
        plain = [
            row.size * scale
            for row, scale in rows
            for _ in range(0 if row.is_prominent else 1 if row in in_tables else 1 + len(row.text) // 8)
        ]
        self.letter = median(plain or [USUAL_LETTER])
        ratios = (row.size * scale / self.letter for row, scale in rows if row.longest.style.moul)
        self.moul_ratio = median([ratio for ratio in ratios if _is_near(ratio, 1, 1.3)] or [1])
        self.size_per_letter = {moul: _size_per_letter((row for row, _ in rows), moul=moul) for moul in (False, True)}
        self.size = half_points(self.letter * self.size_per_letter[False])
        pitches = [pitch * scale for page, (_, scale) in fits.items() for pitch in _pitches(page)]
        pitch = median(pitches or [USUAL_LINE * self.size])
        self.line = round(2 * min(max(pitch, TIGHTEST_LINE * self.size), LOOSEST_LINE * self.size)) / 2
        tops = (page.column.top * scale - self.line / 3 for page, (_, scale) in fits.items() if page.blocks)
        self.top_margin = round(min(median([*tops] or [0]), 4 * NARROWEST_MARGIN))
        measured = [(Measures(self, page), page) for page in pages]
        paragraphs = [(each, block) for each, page in measured for block in page.blocks if isinstance(block, Paragraph)]
        indented = (pair for pair in paragraphs if pair[1].alignment in (Alignment.LEFT, Alignment.JUSTIFIED))
        self.indents = Indents((measures.indent(each) for measures, each in indented), self.size)
        self.styles = {style.id: style for style in self._styles(structure, paragraphs)}

    def line_for(self, size: float, pitch: float) -> float:
        """The height of a line of some size, on a page whose text has the given pitch."""
        return max(round(2 * pitch * min(size / self.size, 1)) / 2, round(2 * TIGHTEST_LINE * size) / 2)

    def _styles(self, structure: Structure, paragraphs: Sequence[tuple[Measures, Paragraph]]) -> Iterable[Style]:
        body = Look(self.size)
        for name in ("Normal", "List Paragraph", "List Bullet", "Signature", "Table Text", "header", "footer"):
            yield Style(name.title().replace(" ", ""), name, body, self.line)
        seen = defaultdict(list)
        for measures, each in paragraphs:
            if each.heading:
                # The label's line is all of a heading that its article's text runs on from.
                first = each.rows[0]
                rows = each.rows if each.is_heading else [Row(first.lines[:1], first.boxes[:1], first.order)]
                seen[style_id(each.heading)].append((measures.look(rows), each.is_centred))
        for id_, heading in {style_id(each): each for each in structure.outline}.items():
            look, is_centred = Counter(seen[id_] or [(body, False)]).most_common(1)[0][0]
            look = look._replace(bold=look.bold or not (look.moul or look.underlined))
            name = "Title" if id_ == "Title" else f"heading {heading.level}"
            alignment = Alignment.CENTRE if is_centred else Alignment.LEFT
            yield Style(id_, name, look, self.line_for(look.size, self.line), alignment, heading.level - 1)
