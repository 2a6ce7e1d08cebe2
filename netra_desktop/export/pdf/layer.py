"""Lays invisible text over a page, in the one way that Poppler, PDFium and MuPDF all read back as Khmer."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from netra_desktop.document.geometry import centre_of, quarter_turns, size_of
from netra_desktop.document.model import Line, Page
from netra_desktop.document.spacing import cluster_spans
from netra_desktop.export.pdf.font import ASCENT, DESCENT, HiddenFont, add_object, set_contents
from netra_desktop.khmer.script import COENG, clean_text

SIZE_SHARE = 0.8
"""The font's size, as a share of the line's height."""
# In thousandths of the font's size. A mark of no width splits lines in some readers, and a wide space makes columns.
MARK_WIDTH, SUBSCRIPT_WIDTH, SPACE_WIDTH = 5, 120, 250
NARROWEST, WIDEST, WIDTH_STEP = 140, 3000, 20
CLEARANCE = 0.6
"""Poppler runs lines together when they are within half a font size."""
_DIRECTIONS = ((1, 0), (0, -1), (-1, 0), (0, 1))


def _is_searchable(char: str) -> bool:
    """Readers drop or garble control characters, and nobody searches for what has no shape."""
    return char in "\u200c\u200d" or (unicodedata.category(char)[0] != "C" and char != "\ufffd") or char.isspace()


def hidden_text(line: Line) -> str:
    return clean_text("".join(filter(_is_searchable, line.text)))


def is_right_to_left(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL")


def _in_visual_order(text: str) -> str:
    """Readers take a PDF's Arabic and Hebrew to be stored from left to right, and turn each run round again."""
    classes = "".join(
        "R" if is_right_to_left(char) else "L" if char.isalnum() else "M" if unicodedata.combining(char) else " "
        for char in text
    )
    for run in re.finditer("R([RM ]*R)?M*", classes):
        text = text[: run.start()] + text[run.start() : run.end()][::-1] + text[run.end() :]
    return text


def _fixed_width(cluster: str, index: int) -> int | None:
    if cluster[index] == " ":
        return SPACE_WIDTH
    if cluster[index - 1 : index] == COENG:
        return SUBSCRIPT_WIDTH
    return MARK_WIDTH if unicodedata.category(cluster[index]) == "Mn" else None


def _codes(line: Line, length: float, font: HiddenFont) -> Iterator[int]:
    """The line's codes in the font. Each cluster ends where its ink does, so highlights land on the right words."""
    pen = 0
    for span in cluster_spans(line, _in_visual_order(hidden_text(line))):
        fixed = [_fixed_width(span.text, index) for index in range(len(span.text))]
        share = (span.right * length - pen - sum(filter(None, fixed))) / max(fixed.count(None), 1)
        spacing = min(max(round(share / WIDTH_STEP) * WIDTH_STEP, NARROWEST), WIDEST)
        seen: Counter[str] = Counter()
        for char, width in zip(span.text, fixed, strict=True):
            yield font.code(char, width or spacing, seen[char])
            seen[char] += 1
            pen += width or spacing


class Baseline(NamedTuple):
    """Level, since Poppler scrambles slanted text. Measured along and across the direction of reading."""

    direction: tuple[int, int]
    start: float
    length: float
    middle: float
    size: float

    def clearance(self, others: Iterable["Baseline"]) -> float:
        """The distance from the nearest line above or below, in font sizes."""
        near = (each for each in others if each.direction == self.direction)
        stacked = (each for each in near if -each.length < each.start - self.start < self.length)
        return min((abs(each.middle - self.middle) / max(each.size, self.size) for each in stacked), default=1)


def _baselines(lines: Sequence[Line]) -> dict[str, Baseline]:
    """Each line's baseline. On a slanted page a short line can be level with a long neighbour, so is moved clear."""
    placed: dict[str, Baseline] = {}
    for line in sorted(lines, key=lambda each: -size_of(each.quad)[0]):
        (width, height), (x, y) = size_of(line.quad), centre_of(line.quad)
        across, down = direction = _DIRECTIONS[quarter_turns(line.quad)]
        level = Baseline(
            direction, x * across + y * down - width / 2, width, y * across - x * down, max(SIZE_SHARE * height, 1)
        )
        near = [each for each in placed.values() if abs(each.middle - level.middle) < 3 * max(each.size, level.size)]
        moved = (level._replace(middle=level.middle + step * height / 10) for step in sorted(range(-7, 8), key=abs))
        placed[line.id] = max(moved, key=lambda each: min(each.clearance(near), CLEARANCE))
    return placed


def _operators(line: Line, baseline: Baseline, to_user: pymupdf.Matrix, font: HiddenFont) -> str:
    (across, down), start, length, middle, size = baseline
    foot = middle + size * (ASCENT + DESCENT) / 2000
    origin = start * across - foot * down, start * down + foot * across
    matrix = pymupdf.Matrix(across * size, down * size, down * size, -across * size, *origin) * to_user
    codes = "".join(f"{code:04X}" for code in _codes(line, 1000 * length / size, font))
    return f"{' '.join(f'{each:.3f}' for each in matrix)} Tm <{codes}> Tj"


def to_user_space(target: pymupdf.Page, page: Page) -> pymupdf.Matrix:
    """The matrix from the page's pixels to the coordinates inside the PDF."""
    to_display = mupdf.FzMatrix()
    # MuPDF's own matrix heeds the crop box, the rotation and the unit together; PyMuPDF's does not.
    mupdf.pdf_page_transform(mupdf.pdf_page_from_fz_page(target.this), mupdf.FzRect(), to_display)
    from_display = ~pymupdf.Matrix(*(getattr(to_display, each) for each in "abcdef"))
    to_points = pymupdf.Matrix(target.rect.width / page.width, target.rect.height / page.height)
    return pymupdf.Matrix(to_points * from_display)


def add_text_layer(target: pymupdf.Page, page: Page, font: HiddenFont) -> None:
    raw, to_user = mupdf.pdf_page_from_fz_page(target.this), to_user_space(target, page)
    name = f"NetraText{font.xref}"
    baselines = _baselines(page.lines)
    shown = [_operators(line, baselines[line.id], to_user, font) for line in page.lines if hidden_text(line)]
    content = "\n".join(["q BT 3 Tr 0 Tc 0 Tw 100 Tz 0 Ts", f"/{name} 1 Tf", *shown, "ET Q"])
    target.wrap_contents()
    set_contents(target, [*target.get_contents(), add_object(target.parent, "<<>>", content.encode())])
    resources = mupdf.pdf_dict_get_inheritable(raw.obj(), mupdf.pdf_new_name("Resources"))
    if not mupdf.pdf_is_dict(resources):
        resources = mupdf.pdf_dict_put_dict(raw.obj(), mupdf.pdf_new_name("Resources"), 1)
    mupdf.pdf_dict_putp(resources, f"Font/{name}", mupdf.pdf_new_indirect(raw.doc(), font.xref, 0))
