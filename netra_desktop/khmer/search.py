"""Matching that ignores mark order, invisible characters, spaces, case, subscript DA or TA and the script of digits."""

from functools import lru_cache

from netra_desktop.khmer import script


def fold_for_search(text: str) -> str:
    return script.latin_digits(script.fold_to_visible(text)).casefold()


fold_word = lru_cache(32768)(fold_for_search)
"""A cached `fold_for_search`, for what is folded again and again, such as a cluster, a label or a listed name."""


def fold_by_cluster(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The folded text and, for each of its code points, the bounds in `text` of the cluster that it came from."""
    folded = ""
    bounds: list[tuple[int, int]] = []
    start = 0
    for cluster in script.clusters(text):
        part = fold_word(cluster)
        folded += part
        bounds += [(start, start + len(cluster))] * len(part)
        start += len(cluster)
    return folded, bounds


def find_whole_clusters(text: str, wanted: str) -> list[tuple[int, int]]:
    """Where `wanted` stands in `text`. A match never takes part of a cluster, so it is safe to replace."""
    folded, bounds = fold_by_cluster(text)
    target = fold_for_search(wanted)
    found = []
    at = folded.find(target) if target else -1
    while at >= 0:
        end = at + len(target)
        whole = (at == 0 or bounds[at - 1] != bounds[at]) and (end == len(folded) or bounds[end] != bounds[end - 1])
        if whole:
            found.append((bounds[at][0], bounds[end - 1][1]))
        at = folded.find(target, end if whole else at + 1)
    return found


def replace_all(text: str, wanted: str, replacement: str) -> str:
    for start, end in reversed(find_whole_clusters(text, wanted)):
        text = text[:start] + replacement + text[end:]
    return text
