"""The misreading that a correction reveals, and the other lines where the model wavered in the same way."""

from rapidfuzz.distance import Levenshtein

from netra_desktop.document.model import Line
from netra_desktop.khmer import script
from netra_desktop.khmer.search import find_whole_clusters

SHORTEST = 3
"""Clusters: with fewer, the same letters are too often right in another word."""
LONGEST = 8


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
