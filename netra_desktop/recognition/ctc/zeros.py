"""The two zeros. Many fonts draw them alike, so the lattices hold them as one, and each number then picks its own."""

import re
from collections.abc import Sequence

from netra_desktop.recognition.ctc.lattice import KHMER_ZERO, ZERO, Lattice
from netra_desktop.recognition.letters import Letter

_NUMBER = re.compile(r"\d(?:[.,/ -]?\d)*")
SLACK = 4


def with_zeros_chosen(letters: Sequence[Letter], lattices: Sequence[Lattice]) -> list[Letter]:
    """The script of the nearest other digit in the number or, with none, the one that the networks lean to."""
    chosen, text, width = list(letters), "".join(letter.symbol[0] for letter in letters), lattices[0].right
    for number in _NUMBER.finditer(text):
        others = [at for at in range(*number.span()) if text[at].isdigit() and text[at] != ZERO]
        left, right = (letters[at].place * width for at in (number.start(), number.end() - 1))
        leans_khmer = sum(each.lean_to_khmer_zero(left - SLACK, right + SLACK) for each in lattices) > 0
        for index in (at for at in range(*number.span()) if text[at] == ZERO):
            # A space is more likely to part two numbers than to group one.
            nearest = min(
                others, key=lambda at: (" " in text[min(at, index) : max(at, index)], abs(at - index)), default=None
            )
            if leans_khmer if nearest is None else not text[nearest].isascii():
                chosen[index] = letters[index]._replace(symbol=KHMER_ZERO)
    return chosen
