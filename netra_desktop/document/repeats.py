"""The misreading that a correction reveals, so that it can be looked for elsewhere."""

from rapidfuzz.distance import Levenshtein

from netra_desktop.khmer import script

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
