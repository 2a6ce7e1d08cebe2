"""Reads a place against the gazetteer, where each legible part narrows what the others can be."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import LCSseq, Levenshtein

from netra_desktop.fields.places import LEVELS, Place, places_within, without_level
from netra_desktop.fields.written import SURE, Piece, Written
from netra_desktop.khmer.search import fold_word

SHORTLISTS = 8, 2, 1
"""How many communes, districts and provinces are shortlisted."""
COUNTRY = (("ប្រទេស", ""), ("កម្ពុជា", ""))
STRAY_LETTERS = 2
"""More than this between two names is something else that was written, such as a street."""

Chain = tuple[Place, Place, Place]
"""A commune, its district and its province."""


class ReadPlace(NamedTuple):
    text: str
    is_listed: bool
    """Every part is in the gazetteer, each within the next."""
    is_proven: bool
    """No other place in the gazetteer is nearly as like what was read."""


def _name(place: Place) -> str:
    return without_level(place.name_kh, len(place.codes) - 1).replace("\u200b", "")


@cache
def _communes() -> list[Chain]:
    return [
        (commune, district, province)
        for province in places_within(None)
        for district in places_within(province)
        for commune in places_within(district)
    ]


@cache
def _chains_by_name(level: int) -> dict[str, Chain]:
    """Chains by their names from commune, district or province upward, as a place may be written from any."""
    return {"".join(fold_word(_name(each)) for each in chain[level:]): chain for chain in _communes()}


def _shortlist(written: Written) -> list[Chain]:
    bare, found = re.sub(fold_word("|".join([*LEVELS, "ប្រទេស", "កម្ពុជា"])), "", written.folded), []
    for level, most in enumerate(SHORTLISTS):
        chains = _chains_by_name(level)
        shared = process.extract(bare, list(chains), scorer=LCSseq.similarity, limit=None)
        found += [chains[name] for name, _, _ in sorted(shared, key=lambda each: len(each[0]) / 2 - each[1])[:most]]
    return list(dict.fromkeys(found))


def _slots(chain: Sequence[Place]) -> list[Sequence[str]]:
    """The word for each level and then its name, from the village to the country. Any may be left out."""
    names = [[_name(each) for each in places_within(chain[0])], *([_name(each)] for each in chain)]
    words = [each.split("|") for each in reversed(LEVELS)]
    words[-1].append("ក្រុង")
    return [*([*slot, ""] for pair in zip(words, names, strict=True) for slot in pair), *COUNTRY]


@cache
def _villages() -> list[tuple[str, Sequence[Place]]]:
    return [(_name(village), chain) for chain in _communes() for village in places_within(chain[0])]


def addresses_from(typed: str, read: Written, most: int) -> list[str]:
    """Whole addresses whose village begins as `typed` does, those that are most like what was read first."""
    start, word = typed.removeprefix("ភូមិ").partition(" ")[0], "ភូមិ" if typed.startswith("ភូមិ") else ""
    villages = [each for each in _villages() if start and each[0].startswith(start)]
    villages.sort(key=lambda each: -LCSseq.similarity(read.text, "".join([each[0], *map(_name, each[1])])))
    addresses = []
    for name, chain in villages[:most]:
        slots = [[word], [name]]
        for level, place in zip(LEVELS[2::-1], chain, strict=True):
            slots += [level.split("|") if word else [""], [_name(place)]]
        words, _ = read.nearest_words([*slots, ["", "ប្រទេសកម្ពុជា"], [""]])
        addresses.append(" ".join(map(str.__add__, words[::2], words[1::2])).strip())
    return addresses


def _with_strays(pieces: Sequence[Piece], length: int) -> list[Piece]:
    """Pieces that cover the whole text. A few stray letters go with a name; more are a piece with no word."""
    covered: list[Piece] = []
    for piece in [*(each for each in pieces if each.word), Piece(length, length, "")]:
        reached = covered[-1].end if covered else 0
        if piece.start - reached > STRAY_LETTERS or not (covered or piece.word):
            covered.append(Piece(reached, piece.start, ""))
        elif piece.word and (not covered or _is_level(covered[-1].word)):
            piece = piece._replace(start=reached)
        else:
            covered[-1] = covered[-1]._replace(end=piece.start)
        covered.append(piece)
    return covered[:-1]


def _is_level(word: str) -> bool:
    return bool(re.fullmatch("|".join([*LEVELS, "ប្រទេស"]), word))


def _is_village_plain(written: Written, pieces: Sequence[Piece], villages: Sequence[str]) -> bool:
    """Villages in one commune often differ by a digit or a letter, and nothing else in the address tells which."""
    village = pieces[1]
    if not village.word:
        # Anything before the commune may be what is left of a village's name.
        return not pieces[0].word and next((each.start for each in pieces if each.word), 0) == 0
    read, typos = written.folded[village.start : village.end], len(written.changes(village))
    rivals = (fold_word(each) for each in villages if each and each != village.word)
    margin = min((Levenshtein.distance(read, each) for each in rivals), default=len(read)) - typos
    return margin >= 3 or (not typos and min(written.sureness[village.start : village.end]) >= SURE)


def _with_implied(written: Written, pieces: Sequence[Piece], taken: Sequence[bool]) -> list[bool]:
    """Two names that were plain leave little choice for the rest, so that a resemblance will do for those."""
    names = sum(
        is_taken and not _is_level(each.word) and each.word != "កម្ពុជា"
        for each, is_taken in zip(pieces, taken, strict=True)
    )
    provinces = {fold_word(_name(each)) for each in places_within(None)}

    def is_implied(at: int, piece: Piece) -> bool:
        # Nothing implies a village, and a district may have lain in another province at the time.
        is_village = not _is_level(piece.word) and all(each.word in ("", "ភូមិ") for each in pieces[:at])
        return not is_village and written.folded[piece.start : piece.end] not in provinces and written.resembles(piece)

    return [taken[at] or (names >= 2 and bool(each.word) and is_implied(at, each)) for at, each in enumerate(pieces)]


def read_place(written: Written) -> ReadPlace:
    """A part that the reader was sure of, or that is like no listed name, stays as it was read."""
    options = [(*written.nearest_words(slots), slots) for slots in map(_slots, _shortlist(written))]
    words, distance, slots = min(options, key=lambda each: each[1])
    pieces = written.pieces(words)
    covered = _with_strays(pieces, len(written.folded))
    taken = [bool(piece.word) and written.allows(piece) for piece in covered]
    if not any(is_taken and not _is_level(piece.word) for piece, is_taken in zip(covered, taken, strict=True)):
        return ReadPlace(written.text, is_listed=False, is_proven=False)
    is_plain, taken = all(taken), _with_implied(written, covered, taken)
    text, start = "", None
    for at, (piece, is_taken) in enumerate(zip(covered, taken, strict=True)):
        if start is None and text and not _is_level(covered[at - 1].word):
            text += " "
        if is_taken:
            text += piece.word
        elif at + 1 < len(covered) and not taken[at + 1]:
            start = piece.start if start is None else start
        else:
            text += written.as_read(piece.start if start is None else start, piece.end)
            text += " " if _is_level(piece.word) and at + 1 < len(covered) and _is_level(covered[at + 1].word) else ""
            start = None
    rival = min((each[1] for each in options if each[0] != words), default=distance + 3)
    is_whole = all(words[3:8:2]) and bool(words[8]) == bool(words[9])
    is_proven = is_whole and rival - distance >= 2 and distance <= 0.1 * len(written.folded)
    return ReadPlace(text.strip(), all(taken), is_plain and is_proven and _is_village_plain(written, pieces, slots[1]))
