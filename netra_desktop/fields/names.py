"""Whether a name in Latin letters can be the same as one in Khmer. Spellings vary, so only firm consonants count."""

import re

from rapidfuzz.distance import LCSseq

_KHMER = {"K": "កខគឃ", "C": "ចឆជឈ", "T": "ដឋឌឍតថទធ", "N": "ងញណន", "P": "បផពភ", "M": "មំ", "L": "លឡឭឮ", "S": "ស"}
_LATIN = {"K": "KGQ", "C": "CJ", "T": "TD", "N": "N", "P": "PB", "M": "M", "L": "L", "S": "SXZ"}


def _consonants(name: str, classes: dict[str, str]) -> str:
    found = "".join(sound for char in name for sound, letters in classes.items() if char in letters)
    return re.sub(r"(.)\1+", r"\1", found)


def may_be_same_name(khmer: str, latin: str) -> bool:
    """Khmer writes silent letters, which the Latin leaves out. The two parts may come in either order."""
    written, parts = _consonants(khmer, _KHMER), latin.upper().replace("NG", "N").split()
    spoken = [_consonants("".join(order), _LATIN) for order in (parts, parts[::-1])]
    return any(len(each) - LCSseq.similarity(each, written) <= max(1, len(each) / 4) for each in spoken)
