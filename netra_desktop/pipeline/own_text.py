"""A PDF's own text replaces the model's where the page's pixels bear it out."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from netra_desktop.document.model import Line, Page, Reading
from netra_desktop.document.sheet import project
from netra_desktop.document.spacing import places_for
from netra_desktop.intake.other_scripts import foreign_words
from netra_desktop.intake.source import PrintedChar
from netra_desktop.khmer import script

OWN_TEXT = "pdf-text"
SURE_PERCENT = 99
MOST_CONTRADICTED = 0.005
MOST_DIFFERENT = 0.04
LONGEST_GAP = 3
"""Letters in a row that one text has and the other lacks. With more, they are not the same line."""


class Comparison(NamedTuple):
    letters: int
    different: int
    contradicted: int
    """How many of the different letters the model was sure of."""
    longest_gap: int


def _texts_by_line(page: Page, chars: Sequence[PrintedChar]) -> tuple[list[str], set[int]]:
    """The PDF's text for each line, and the lines that have something blanked out, which their text lacks.

    A line in which something else shows over a character has no text: only its pixels can say what that is.
    """
    boxes = np.array([page.sheet.box(line.quad) for line in page.lines])
    heights, middles = boxes[:, 3] - boxes[:, 1], (boxes[:, 1] + boxes[:, 3]) / 2
    texts, owner = [""] * len(boxes), None
    centres = project(page.sheet.to_upright, [each.centre for each in chars])
    blanked, overlaid = set(), set()
    for (char, _, is_seen, is_blanked), (x, y) in zip(chars, centres, strict=True):
        # Marks and subscripts may be placed anywhere round their letter.
        is_attached = owner is not None and (
            unicodedata.category(char[:1] or " ")[0] == "M" or texts[owner].endswith(script.COENG)
        )
        if not is_attached:
            beyond, off = np.maximum(boxes[:, 0] - x, x - boxes[:, 2]).clip(0) / heights, abs(y - middles) / heights
            nearest = int((beyond + off).argmin())
            # Past a line's end there is no ink, so a letter there is not the line's. A full stop may have been missed.
            reach = 0.2 if char.isalnum() else 1.5
            owner = nearest if beyond[nearest] < reach and off[nearest] < 0.6 else None
        if owner is not None:
            texts[owner] += char if is_seen else " "
            if is_blanked:
                blanked.add(owner)
            elif not is_seen:
                overlaid.add(owner)
    texts = ["" if index in overlaid else text for index, text in enumerate(texts)]
    return [script.clean_text(text) for text in texts], blanked


def _letters(text: str) -> list[int]:
    """Where the letters, marks and digits are. Punctuation varies too much in its coding to be evidence."""
    return [index for index, char in enumerate(text) if unicodedata.category(char)[0] in "LMNC" and char != "ៈ"]


def _compare(own: str, reading: Reading) -> Comparison:
    seen = _letters(reading.text)
    ours, theirs = ("".join(text[at] for at in _letters(text)).replace("្ដ", "្ត") for text in (reading.text, own))
    different = contradicted = longest = 0
    for change in (each for each in Levenshtein.opcodes(ours, theirs) if each.tag != "equal"):
        had, has = change.src_end - change.src_start, change.dest_end - change.dest_start
        round_it = seen[max(change.src_start - 1, 0) : change.src_end + 1]
        different += max(had, has)
        if all(reading.confidences[at] >= SURE_PERCENT for at in round_it):
            contradicted += max(had, has)
        longest = max(longest, abs(has - had))
    return Comparison(len(ours), different, contradicted, longest)


def _adopt(line: Line, own: str, comparison: Comparison, *, is_blanked: bool) -> Line:
    if comparison.longest_gap > LONGEST_GAP or comparison.different > 1 + 0.3 * comparison.letters:
        return replace(line, reading=replace(line.reading, doubtful=True))
    doubtful = is_blanked or comparison.contradicted > 0 or bool(script.malformed_clusters(own))
    return _as_own_reading(line, own, doubtful=doubtful)


def _as_own_reading(line: Line, own: str, *, doubtful: bool) -> Line:
    places = bytes(round(255 * place) for place in places_for(own, line.reading))
    other = line.reading.text if doubtful else ""
    return replace(line, reading=Reading(own, bytes([100] * len(own)), places, OWN_TEXT, doubtful, other))


def with_own_text(page: Page, chars: Sequence[PrintedChar]) -> Page:
    if not chars or not page.lines:
        return page
    texts, blanked = _texts_by_line(page, chars)
    # The model cannot bear out Thai or Chinese. Its doubt is all the evidence there is, so those lines stay doubtful.
    foreign = {at for at, text in enumerate(texts) if page.lines[at].reading.doubtful and any(foreign_words(text))}
    compared = {
        at: _compare(text, page.lines[at].reading) for at, text in enumerate(texts) if text and at not in foreign
    }
    # The model reads a black box as letters, which says nothing against the page's text.
    evidence = (comparison for at, comparison in compared.items() if at not in blanked)
    letters, different, contradicted, _ = np.sum([(0, 0, 0, 0), *evidence], 0)
    if contradicted > MOST_CONTRADICTED * letters or different > MOST_DIFFERENT * letters:
        return page
    adopted = {
        at: _adopt(page.lines[at], texts[at], comparison, is_blanked=at in blanked)
        for at, comparison in compared.items()
    }
    adopted |= {at: _as_own_reading(page.lines[at], texts[at], doubtful=True) for at in foreign}
    return replace(page, lines=tuple(adopted.get(at, line) for at, line in enumerate(page.lines)))
