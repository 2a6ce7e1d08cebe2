"""What a doubtful line asks of a clerk, and the lines that her answers elsewhere in the document settle."""

import re
from bisect import bisect
from dataclasses import replace
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from netra_desktop.document.geometry import centre_of, encloses
from netra_desktop.document.model import DOUBTFUL_PERCENT, Line, Page, Reading
from netra_desktop.khmer import script
from netra_desktop.khmer.names import BEFORE_A_NAME

CONTEXT = 2
"""Clusters on each side of a doubtful one. With fewer, the same letters are too often another word."""
SHORTEST_PROSE = 15
"""Clusters in a line. A shorter one may be a heading, a signer or an entry in a list of people."""
SHORTEST_PHRASE = 7
"""Clusters between spaces. Khmer prose runs on, but the parts of a name stand apart and are shorter."""
NAME_REACH = 10
"""Clusters after a title or a word such as "village" in which a name may lie."""
_BEFORE_A_NAME = re.compile(f"{BEFORE_A_NAME}|ព្រះបាទ|ព្រះអង្គ|ក្រុមហ៊ុន|ក្រុង|ខេត្ត|រាជធានី")

Question = tuple[str, str, str]
"""What stands before a doubtful cluster, the cluster as its line now has it, and what stands after."""


def _changed(before: list[str], after: list[str]) -> tuple[set[int], dict[int, int]]:
    """The places in `after` that differ, and where each of the others was in `before`."""
    changed, kept = set[int](), dict[int, int]()
    for each in Levenshtein.opcodes(before, after):
        places = range(each.dest_start, each.dest_end)
        if each.tag == "equal":
            kept.update(zip(places, range(each.src_start, each.src_end), strict=True))
        else:
            changed.update(places or [min(each.dest_start, len(after) - 1)])
    return changed, kept


def weak_places(reading: Reading) -> set[int]:
    """The code points that a doubt is about: the unsure ones, any digit that is not certain, and the weakest."""
    weakest = min(reading.confidences, default=100)
    return {
        at
        for at, (char, percent) in enumerate(zip(reading.text, reading.confidences, strict=False))
        if percent < DOUBTFUL_PERCENT or (percent < 100 and (percent == weakest or char.isdigit()))
    }


def doubtful_clusters(line: Line) -> set[int]:
    """The places in the line's text where the model was unsure or had another reading, or that a person changed."""
    reading, read = line.reading, script.clusters(line.reading.text)
    ends = list(accumulate(map(len, read)))
    weak = {bisect(ends, at) for at in weak_places(reading)}
    if reading.alternative:
        weak |= _changed(script.clusters(reading.alternative), read)[0]
    changed, kept = _changed(read, script.clusters(line.text))
    return {at for at in changed if at >= 0} | {at for at, was in kept.items() if was in weak}


def doubts_a_digit(line: Line, text: str) -> bool:
    """Whether accepting `text` for the line would decide a digit. A doubt with no known cause may be about any."""
    clusters, doubtful = script.clusters(text), doubtful_clusters(replace(line, person_text=text))
    near = "".join("".join(clusters[max(at - 1, 0) : at + 2]) for at in doubtful) if doubtful else text
    return any(map(str.isdigit, near)) or _digits(text) != _digits(line.text)


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def questions_of(line: Line) -> set[Question]:
    text = [script.fold_glyphs(each) or " " for each in script.clusters(line.text)]
    return {
        ("".join(text[max(at - CONTEXT, 0) : at]), text[at], "".join(text[at + 1 : at + 1 + CONTEXT]))
        for at in doubtful_clusters(line)
    }


def answers_on(page: Page) -> set[Question]:
    return {each for line in page.lines if line.check and line.text for each in questions_of(line)}


def is_answered(line: Line, answers: set[Question]) -> bool:
    """Whether every doubt of the model's about the line has been answered. One with no known cause never is."""
    return bool(questions := questions_of(line)) and questions <= answers


def _may_be_in_a_name(text: list[str], at: int) -> bool:
    """Khmer has no capitals, so this errs towards yes."""
    spaces = [-1, *(index for index, each in enumerate(text) if each == " "), len(text)]
    phrase = min(each for each in spaces if each > at) - max(each for each in spaces if each < at) - 1
    near = "".join(text[max(at - NAME_REACH, 0) : at + 1])
    has_other_script = any(each.isalpha() and not script.is_khmer(each) for each in near)
    return phrase < SHORTEST_PHRASE or has_other_script or bool(_BEFORE_A_NAME.search(script.fold_glyphs(near)))


def _is_answerable(line: Line) -> bool:
    """A line with any digit is left out whole: its doubt may come from a total or a sequence, not from its letters."""
    return not (line.style.handwritten or _digits(line.text + line.reading.text + line.reading.alternative))


def _is_plain_prose(page: Page, line: Line) -> bool:
    text, centre = script.clusters(line.text), centre_of(line.quad)
    return not (
        len(text) < SHORTEST_PROSE
        or any(_may_be_in_a_name(text, at) for at in doubtful_clusters(line))
        or any(encloses(cell.quad, centre) for table in page.tables for cell in table)
    )


def without_answered_doubts(page: Page, answers: set[Question]) -> Page:
    """The page without the doubt of its answered lines. No text changes, and no line is said to be checked."""
    lines = tuple(
        replace(line, reading=replace(line.reading, doubtful=False))
        if line.doubtful and _is_answerable(line) and is_answered(line, answers) and _is_plain_prose(page, line)
        else line
        for line in page.lines
    )
    return page if lines == page.lines else replace(page, lines=lines)
