"""What was read in a blank, with the reader's doubts, weighed against what could be written there."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from netra_desktop.fields.labels import Segment
from netra_desktop.khmer.search import fold_by_cluster, fold_word

SURE = 98
"""Percent. A letter that was read as surely as this is not overruled for the sake of a list."""
MOST_CHANGED = 0.5
"""The share of a word's letters."""
LEAST_RESEMBLANCE = 0.4
LETTER_CREDIT = 0.25
"""A misread word has often lost letters, and would otherwise be no nearer than no word at all."""


class Piece(NamedTuple):
    """A stretch of the folded text, and the word that it is most like."""

    start: int
    end: int
    word: str


class Written:
    def __init__(self, text: str, confidences: bytes) -> None:
        self.text, self.confidences = text, confidences
        self.folded, self._bounds = fold_by_cluster(text)

    @classmethod
    def of(cls, segments: Sequence[Segment]) -> "Written":
        return cls(" ".join(each.text for each in segments), bytes([100]).join(each.confidences for each in segments))

    @cached_property
    def sureness(self) -> list[int]:
        """The confidence of each letter of the folded text: that of the weakest in its cluster."""
        return [min(self.confidences[start:end]) for start, end in self._bounds]

    def as_read(self, start: int, end: int) -> str:
        """The clusters that begin in a stretch of the folded text."""
        own = [self._bounds[at] for at in range(start, end) if not at or self._bounds[at] != self._bounds[at - 1]]
        return self.text[own[0][0] : own[-1][1]] if own else ""

    def changes(self, piece: Piece) -> list[int]:
        """How sure the reader was of each letter that would have to be wrong for the piece to be its word."""
        found = []
        for change in Levenshtein.editops(self.folded[piece.start : piece.end], fold_word(piece.word)):
            at = piece.start + change.src_pos
            # The doubt about a letter that was left out falls on its neighbours.
            found.append(min(self.sureness[max(at - (change.tag == "insert"), 0) : at + 1], default=100))
        return found

    def allows(self, piece: Piece) -> bool:
        """Whether the word differs from the reading mostly where the reader was in doubt, and not by much."""
        changes = self.changes(piece)
        overruled = sum(each >= SURE for each in changes)
        return len(changes) <= MOST_CHANGED * len(fold_word(piece.word)) and 2 * overruled <= len(changes)

    def resembles(self, piece: Piece) -> bool:
        """A looser test, for a word that other evidence expects. What was read without any doubt still stands."""
        read = self.folded[piece.start : piece.end]
        has_doubt = min(self.sureness[max(piece.start - 1, 0) : piece.end + 1], default=100) < SURE
        return has_doubt and Indel.normalized_similarity(read, fold_word(piece.word)) >= LEAST_RESEMBLANCE

    def nearest_words(self, slots: Sequence[Sequence[str]]) -> tuple[list[str], int]:
        """One word from each slot, so that together they are nearest to the text, and their distance from it.

        A slot that may be empty has the empty word last.
        """
        options = [[fold_word(word) for word in slot] for slot in slots]

        def improved(chosen: list[int]) -> tuple[float, int, list[int]]:
            for at in [*reversed(range(len(slots)))] * 2:
                words = [slot[index] for slot, index in zip(options, chosen, strict=True)]
                before, after = "".join(words[:at]), "".join(words[at + 1 :])
                wholes = [before + word + after for word in options[at]]
                distances = [Levenshtein.distance(self.folded, whole) for whole in wholes]
                costs = [each - LETTER_CREDIT * len(whole) for each, whole in zip(distances, wholes, strict=True)]
                chosen[at] = costs.index(min(costs))
            return costs[chosen[at]], distances[chosen[at]], chosen

        # A word at a time can settle wrongly, so it starts from each number of opening slots left empty, and both
        # with and without every other one, since those hold the words that lead a name or a number.
        starts = (
            [len(slot) - 1 if at < cut or (is_bare and at % 2 == 0) else 0 for at, slot in enumerate(slots)]
            for cut in range(0, len(slots), 2)
            for is_bare in (False, True)
        )
        _, distance, chosen = min(map(improved, starts))
        return [slot[index] for slot, index in zip(slots, chosen, strict=True)], distance

    def pieces(self, words: Sequence[str]) -> list[Piece]:
        """The stretch of the text that each word lines up with. What lies between two belongs to neither."""
        folded = [fold_word(word) for word in words]
        spans: list[tuple[int, int]] = []
        for block in Levenshtein.opcodes(self.folded, "".join(folded)):
            start, step = block.src_start, block.tag != "insert"
            spans += [(start + n * step, start + (n + 1) * step) for n in range(block.dest_end - block.dest_start)]
        pieces: list[Piece] = []
        reached = 0
        for word, letters in zip(words, folded, strict=True):
            own, last_end = spans[reached : reached + len(letters)], pieces[-1].end if pieces else 0
            pieces.append(Piece(own[0][0], own[-1][1], word) if own else Piece(last_end, last_end, ""))
            reached += len(letters)
        return pieces
