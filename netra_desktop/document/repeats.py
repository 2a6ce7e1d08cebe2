"""What comes again in a document: a misreading that a correction reveals, a doubtful line, or an unread mark."""

from rapidfuzz.distance import Levenshtein

from netra_desktop.document.geometry import Box
from netra_desktop.document.model import Line, Page
from netra_desktop.document.questions import is_answered, questions_of
from netra_desktop.khmer import script
from netra_desktop.khmer.search import find_whole_clusters

SHORTEST = 3
"""Clusters: with fewer, the same letters are too often right in another word."""
LONGEST = 8
DRIFT = 0.04
"""Of the sheet: how far a scanner moves a mark from page to page."""
MOST_GROWTH = 3
"""How many times wider or taller the same mark may be found."""


def misreading(read: str, corrected: str) -> tuple[str, str] | None:
    """The first wrong stretch with its neighbours, and what it should be. Never a number: no two are alike."""
    before, after = script.clusters(read), script.clusters(corrected)
    for change in Levenshtein.opcodes(before, after):
        start, end = change.src_start, change.src_end
        wrong, right = "".join(before[start:end]), "".join(after[change.dest_start : change.dest_end])
        if change.tag == "equal" or script.fold_glyphs(wrong) == script.fold_glyphs(right):
            continue
        left, stop = start, end
        for _ in range(SHORTEST):
            if stop - left < SHORTEST or left == start:
                left -= left > 0 and before[left - 1] != " "
                stop += stop < len(before) and before[stop] != " "
        opening, closing = "".join(before[left:start]), "".join(before[end:stop])
        pair = opening + wrong + closing, opening + right + closing
        if 2 <= stop - left <= LONGEST and pair[1] in corrected and not any(map(str.isdigit, "".join(pair))):
            return pair
    return None


def corrected_like(line: Line, wrong: str, right: str) -> str | None:
    """The line with `right` for `wrong` wherever the model's second choice had it too, if there is such a place."""
    if not line.reading.alternative or line.check or line.person_text is not None:
        return None

    def distance(first: str, second: str) -> int:
        return Levenshtein.distance(script.fold_glyphs(first), script.fold_glyphs(second))

    text, other = line.text, line.reading.alternative
    for start, end in reversed(find_whole_clusters(text, wrong)):
        changed = text[:start] + right + text[end:]
        if distance(text, other) - distance(changed, other) >= max(distance(wrong, right), 1):
            text = changed
    return None if text == line.text else text


def lines_like(model: Line, page: Page) -> list[tuple[Line, str]]:
    """The page's doubtful lines that read as `model` did or does, or have only its doubts, each with its right text."""
    same = {script.fold_glyphs(each) for each in (model.text, model.reading.text) if each}
    answers = questions_of(model)
    phrases = [script.fold_glyphs("".join(each)) for each in answers]
    found = []
    for line in page.lines:
        if line.doubtful and not (line.half_typed or line.style.struck_out):
            if (text := script.fold_glyphs(line.text)) in same:
                found.append((line, model.text))
            elif any(each in text for each in phrases) and is_answered(line, answers):
                found.append((line, line.text))
    return found


def _place(page: Page, mark: Line) -> Box:
    """In shares of the sheet."""
    sizes = (page.sheet.width, page.sheet.height) * 2
    return Box(*(side / size for side, size in zip(page.sheet.box(mark.quad), sizes, strict=True)))


def marks_like(model: Line, home: Page, page: Page) -> list[Line]:
    """The page's unread marks that lie where `model` does on `home`, and are about its size."""
    wanted = _place(home, model)

    def is_like(box: Box) -> bool:
        sizes = (box.width, wanted.width), (box.height, wanted.height)
        is_near = all(abs(a - b) <= DRIFT for a, b in zip(box.centre, wanted.centre, strict=True))
        return is_near and all(max(pair) <= MOST_GROWTH * min(pair) for pair in sizes)

    return [mark for mark in page.stops[len(page.lines) :] if is_like(_place(page, mark))]
