"""The Khmer script: its letters, canonical order and clusters."""

import re
import unicodedata
from functools import lru_cache

import pheasa

COENG = "្"
CONSONANTS = "កខគឃងចឆជឈញដឋឌឍណតថទធនបផពភមយរលវសហឡអ"
INDEPENDENT_VOWELS = "ឥឦឧឩឪឫឬឭឮឯឰឱឲឳ"
VOWELS = "ាិីឹឺុូួើឿៀេែៃោៅ"
SIGNS = "ំះៈ៉៊់៌៍៎៏័"
PUNCTUATION = "។៕៖ៗ៘៙៚៛"
DIGITS = "០១២៣៤៥៦៧៨៩"

_CLUSTER = re.compile(r"[ក-ឳ](?:្[ក-ឳ]|[\u17b4-\u17d1\u17d3\u17dd])*|.", re.DOTALL)
_INVISIBLE = re.compile(r"[\s\u200b-\u200d\ufeff]")
_UNPRINTED = frozenset({"Cc", "Cf", "Cs"})
_SHAPING = "\u200c\u200d\u00ad"
"""The two joiners, which choose a mark's form, and the soft hyphen, which PDFs use for a printed one."""
_SAME_GLYPH = str.maketrans("“”‘’–—ៈ", "\"\"''--:")
_KHMER_DIGITS = str.maketrans("0123456789", DIGITS)
_LATIN_DIGITS = str.maketrans(DIGITS, "0123456789")


def normalise(text: str) -> str:
    """The text with its marks in canonical order. Subscript DA stays as it is, though it looks like subscript TA."""
    return str(pheasa.normalize(text, preserve_coeng_da=True))


normalise_cluster = lru_cache(8192)(normalise)


def clean_text(text: str, *, ink_only: bool = False) -> str:
    """A line's text in the one form that is stored, whether it was typed, read from a PDF or given as a label.

    Marks are in canonical order and spaces are single. Control and formatting characters go, such as the zero-width
    space that the Khmer keyboard's space bar types. Those that can change what shows stay, unless `ink_only`.
    """
    kept = "" if ink_only else _SHAPING
    shown = (char for char in text if char.isspace() or char in kept or unicodedata.category(char) not in _UNPRINTED)
    return normalise(" ".join("".join(shown).split()))


def fold_to_visible(text: str) -> str:
    """Drop the differences that a page cannot show. For comparing, never for output."""
    return _INVISIBLE.sub("", str(pheasa.normalize(text)).translate(_SAME_GLYPH))


def fold_glyphs(text: str) -> str:
    """Like `fold_to_visible`, for a scrap of a line, which may start inside a cluster."""
    return text.replace(" ", "").replace("្ដ", "្ត").translate(_SAME_GLYPH)


def clusters(text: str) -> list[str]:
    """Each base letter with its subscripts, vowels and signs; any other character alone."""
    return _CLUSTER.findall(text)


def is_khmer(char: str) -> bool:
    return "\u1780" <= char <= "\u17ff"


def khmer_digits(text: str) -> str:
    return text.translate(_KHMER_DIGITS)


def latin_digits(text: str) -> str:
    return text.translate(_LATIN_DIGITS)


@lru_cache(8192)
def _is_malformed(cluster: str) -> bool:
    marks = re.sub("្[ក-ឳ]", "", normalise_cluster(cluster))[1:]
    if cluster[0] in VOWELS + COENG + SIGNS.replace("ៈ", "") or COENG in marks:
        return True
    return len(set(marks)) < len(marks) or sum(mark in VOWELS for mark in marks) > 1 or cluster.count(COENG) > 2


def malformed_clusters(text: str) -> list[str]:
    """Clusters that Khmer spelling does not allow: a mark with no letter, a mark twice, two vowels, a bare coeng."""
    return [cluster for cluster in clusters(text) if _is_malformed(cluster)]
