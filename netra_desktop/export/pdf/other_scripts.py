"""Keeps a PDF's own words in other scripts searchable, though its old text is muted."""

import math
from collections.abc import Sequence
from dataclasses import replace

import pymupdf

from netra_desktop.document.geometry import Box, as_quad, centre_of
from netra_desktop.document.model import Line, Page, Reading
from netra_desktop.intake.other_scripts import foreign_words
from netra_desktop.intake.pdf import draw_page
from netra_desktop.intake.source import PrintedChar


def _rows(chars: Sequence[PrintedChar]) -> list[list[PrintedChar]]:
    """Thai has no spaces, so one word's letters may run on over several printed lines."""
    rows: list[list[PrintedChar]] = []
    for each in chars:
        if rows and math.dist(rows[-1][-1].centre, each.centre) < 2 * math.dist(each.body[0], each.body[3]):
            rows[-1].append(each)
        else:
            rows.append([each])
    return rows


def _is_settled(line: Line) -> bool:
    return line.person_text is not None or not line.reading.doubtful


def with_foreign_words(page: Page, pdf: pymupdf.Document, index: int) -> Page:
    """Adds a line for each visible word that no line holds, unless a person or a sure reading says otherwise."""
    if not any(foreign_words(pdf[index].get_text())):
        return page
    source = draw_page(pdf, index)
    text = "".join(each.char if each.is_seen else " " for each in source.own_text)
    boxes, scale = [Box.around(line.quad) for line in page.lines], page.width / source.width
    words = []
    for span in foreign_words(text):
        for row in _rows(source.own_text[span]):
            first, last, word = row[0].body, row[-1].body, "".join(each.char for each in row)
            if math.dist(first[0], last[1]) < math.dist(first[1], last[0]) and len(row) > 1:
                # It runs from right to left.
                first, last = last, first
            quad = as_quad((scale * x, scale * y) for x, y in (first[0], last[1], last[2], first[3]))
            there = [line for line, box in zip(page.lines, boxes, strict=True) if box.holds(centre_of(quad))]
            is_removed = any(Box.around(each).holds(centre_of(quad)) for each in page.removed)
            if not is_removed and not any(word in line.text or _is_settled(line) for line in there):
                words.append(Line(quad, Reading(word)))
    return replace(page, lines=(*page.lines, *words))
