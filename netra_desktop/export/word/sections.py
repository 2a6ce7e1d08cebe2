"""Word's sections: runs of pages that share their paper, header and footer."""

from dataclasses import dataclass

from netra_desktop.export.word.design import NARROWEST_MARGIN, Paper
from netra_desktop.export.word.flow import HAIR
from netra_desktop.export.word.headers import Running, margin_paragraphs
from netra_desktop.export.word.markup import WordParagraph, twips
from netra_desktop.export.word.package import Package
from netra_desktop.export.word.setting import Setter
from netra_desktop.structure.margins import Margins, are_alike, is_gazettes, letters_of
from netra_desktop.structure.rows import Row

CLEARANCE = 8
"""Points between the text and its header or footer."""


@dataclass
class Section:
    """Its first page's head and foot stand for those of the others."""

    setter: Setter
    margins: Margins
    running: Running
    index: int
    """Of its first page."""
    text_top: float
    has_margins: bool
    """Whether it or an earlier one has a header or footer. One that names none takes those of the one before."""
    pages: int = 1
    _is_begun: bool = False

    def __post_init__(self) -> None:
        head, foot = (sum(each.line for each in self._paragraphs(kind, None)) for kind in ("header", "footer"))
        self.top = max(self.text_top, NARROWEST_MARGIN + head + CLEARANCE)
        self.bottom = NARROWEST_MARGIN + foot + CLEARANCE

    @property
    def paper(self) -> Paper:
        return self.setter.measures.paper

    def takes(self, paper: Paper, running: Running, following: Running | None) -> bool:
        """Whether the next page belongs in it. `following` is of the page after that."""
        is_gazette = running.is_gazettes and self.running.is_gazettes
        is_settled = self.pages > 1 or (following and following.matches(self.running))
        # A gazette's head that agrees with neither of its neighbours was misread.
        is_misread = is_gazette and is_settled and not (following and following.matches(running))
        return paper == self.paper and (running.matches(self.running) or bool(is_misread))

    def unsaid(self, margins: Margins) -> list[Row]:
        """The rows of a page's head and foot that the section's own do not stand for, and that would be lost."""
        said = [*self.margins.head, *self.margins.foot]

        def is_said(row: Row) -> bool:
            letters, is_sure = letters_of([row]), not any(line.doubtful for line in row.lines)
            if not any(map(str.isalpha, letters)) or letters in letters_of(said):
                return True
            # What was read surely on both pages, and differs, is no misreading: it may be another person's name.
            doubted = (each for each in said if not is_sure or any(line.doubtful for line in each.lines))
            return any(are_alike(letters, letters_of([each])) for each in doubted)

        head = [] if is_gazettes(margins.head) else margins.head
        return [row for row in (*head, *margins.foot) if not is_said(row)]

    def _paragraphs(self, kind: str, number: int | None) -> list[WordParagraph]:
        style, rows = (
            self.setter.design.styles[kind.title()],
            self.margins.head if kind == "header" else self.margins.foot,
        )
        paragraphs = margin_paragraphs(self.setter, rows, style, number) or [WordParagraph(style, line=HAIR)]
        paragraphs[-1].is_ruled_off = kind == "header" and self.running.is_gazettes
        return paragraphs

    def properties(self, package: Package, columns: str = "", *, is_last: bool) -> str:
        """Those of the stretch that ends here. Columns part a section into several of Word's."""
        start, numbering = '<w:type w:val="continuous"/>', ""
        if not self._is_begun:
            self._is_begun, start, first = True, "", self.running.first_number
            # Word cannot count in Khmer digits, so a page that stands alone keeps its number as printed.
            number = None if first is None or (is_last and self.pages == 1) else first + self.index
            numbering = "" if number is None else f'<w:pgNumType w:start="{number}"/>'
            for kind, root in (("header", "hdr"), ("footer", "ftr")) if self.has_margins else ():
                part = package.add_part(kind, root, "".join(each.xml for each in self._paragraphs(kind, number)))
                start += f'<w:{kind}Reference w:type="default" r:id="{part}"/>'
        (width, height, _), side, edge = self.paper, twips(self.paper.margin), twips(NARROWEST_MARGIN)
        orientation = ' w:orient="landscape"' if width > height else ""
        return (
            f'<w:sectPr>{start}<w:pgSz w:w="{twips(width)}" w:h="{twips(height)}"{orientation}/>'
            f'<w:pgMar w:top="{twips(self.top)}" w:right="{side}" w:bottom="{twips(self.bottom)}" w:left="{side}"'
            f' w:header="{edge}" w:footer="{edge}" w:gutter="0"/>{numbering}{columns}</w:sectPr>'
        )
