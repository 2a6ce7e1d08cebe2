"""Running heads and page numbers as Word's headers and footers, one for each run of pages that share them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from netra_desktop.export.word.markup import Style, WordParagraph, look_properties, run, text_runs
from netra_desktop.export.word.setting import Setter, Span, shrunk_to
from netra_desktop.structure.columns import Alignment
from netra_desktop.structure.margins import Margins, are_alike, is_gazettes, letters_of
from netra_desktop.structure.rows import Row

_PAGE_NUMBER = re.compile(r"(?:(?:ទំព័រ|[Pp]age)\D{0,4}|^[-–(\[ ]*(?=\d{1,4}[-–)\] ]*(?:$|/|of|នៃ)))(\d{1,5})")


class Running(NamedTuple):
    """What a page's head and foot say."""

    letters: str
    figures: tuple[str, ...]
    """All but the page's number."""
    first_number: int | None
    """That of the document's first page, if they all counted up to this one's."""
    is_gazettes: bool

    def matches(self, other: "Running") -> bool:
        return self[1:3] == other[1:3] and (self.letters == other.letters or are_alike(self.letters, other.letters))


def running_of(margins: Margins, index: int) -> Running:
    rows = [*margins.head, *margins.foot]
    figures, number = [], None
    for text in (line.text for row in rows for line in row.lines):
        if number is None and (match := _PAGE_NUMBER.search(text)):
            number, text = int(match[1]) - index, text[: match.start(1)] + text[match.end(1) :]
        figures += re.findall(r"\d", text)
    return Running(letters_of(rows), tuple(figures), number, is_gazettes(margins.head))


def _with_page_field(span: Span, style: Style, number: int | None) -> str:
    match = _PAGE_NUMBER.search(span.text.strip())
    if not match or int(match[1]) != number:
        return text_runs(*span, style)
    start, end = (at + len(span.text) - len(span.text.lstrip()) for at in match.span(1))
    field = run(f"<w:t>{match[1]}</w:t>", look_properties(span.look, style.look))
    before, after = (text_runs(part, span.look, style) for part in (span.text[:start], span.text[end:]))
    return f'{before}<w:fldSimple w:instr=" PAGE ">{field}</w:fldSimple>{after}'


def _levels(rows: Sequence[Row]) -> list[Row]:
    """Rows that stand level, as one."""
    levels: list[list[Row]] = []
    for row in sorted(rows, key=lambda each: each.box.top):
        if levels and (row.box.top - levels[-1][-1].box.top < 1.5 * row.size or not row.is_upright):
            levels[-1].append(row)
        else:
            levels.append([row])
    ordered = (sorted(level, key=lambda row: row.box.left if row.is_upright else row.order) for level in levels)
    return [
        Row(
            [line for row in level for line in row.lines],
            [box for row in level for box in row.boxes],
            0,
            level[0].is_upright,
        )
        for level in ordered
    ]


def margin_paragraphs(setter: Setter, rows: Sequence[Row], style: Style, number: int | None) -> list[WordParagraph]:
    """`number` is the page's, if Word is to count on from it."""
    width, paragraphs = setter.measures.paper.text_width, []
    for level in _levels(rows):
        spans = setter.spans([level])
        spans = shrunk_to(spans, width - 2 * spans[0].look.size * (len(spans) - 1))
        starts = [at for at, gap in enumerate(level.gaps) if gap != " "]
        tabs = []
        for start, end in zip(starts, [*starts[1:], len(spans)], strict=True) if level.is_upright else ():
            left, right = setter.measures.x(level.boxes[start].left), setter.measures.x(level.boxes[end - 1].right)
            if end == len(spans) and right > 0.9 * width and left > 0.1 * width:
                tabs.append((Alignment.RIGHT, width))
            elif start or left > 0.1 * width:
                tabs.append((Alignment.CENTRE, min((left + right) / 2, width)))
        if len(tabs) == len(starts):
            spans[0] = spans[0]._replace(text="\t" + spans[0].text)
        paragraph = setter.paragraph(style, spans, Alignment.LEFT)
        paragraph.content, paragraph.tabs = (
            "".join(_with_page_field(span, style, number) for span in spans),
            tuple(tabs),
        )
        paragraph.line = round(1.6 * max(span.look.size for span in spans))
        paragraphs.append(paragraph)
    return paragraphs
