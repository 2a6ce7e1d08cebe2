"""Error rates. What a page cannot show, such as spacing and mark order, is never an error."""

import re
from dataclasses import astuple, dataclass

from rapidfuzz.distance import Levenshtein

from netra_desktop.khmer.script import fold_to_visible

_LEADER = re.compile(r"\.{4,}|…{2,}|_{4,}")


@dataclass(frozen=True)
class Tally:
    chars: int = 0
    char_errors: int = 0
    words: int = 0
    word_errors: int = 0
    lines: int = 0
    exact_lines: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    @property
    def cer(self) -> float:
        return 100 * self.char_errors / max(self.chars, 1)

    @property
    def wer(self) -> float:
        return 100 * self.word_errors / max(self.words, 1)

    @property
    def wrong_lines(self) -> int:
        return self.lines - self.exact_lines

    def __str__(self) -> str:
        exact = 100 * self.exact_lines / max(self.lines, 1)
        return f"CER {self.cer:.2f}%, WER {self.wer:.2f}%, exact lines {exact:.1f}% of {self.lines}"


def visible(text: str) -> str:
    return fold_to_visible(_LEADER.sub(" ", text))


def compare(truth: str, output: str) -> Tally:
    """The errors, in reading order. A word is what stands between spaces in the truth: in Khmer, a phrase."""
    lines = [
        words for line in truth.splitlines() if (words := [each for word in line.split() if (each := visible(word))])
    ]
    words = [word for line in lines for word in line]
    owners = [index for index, word in enumerate(words) for _ in word]
    changes = Levenshtein.editops("".join(words), "".join(map(visible, output.split())))
    wrong = {owners[min(change.src_pos, len(owners) - 1)] for change in changes if owners}
    line_of = [index for index, line in enumerate(lines) for _ in line]
    exact = len(lines) - len({line_of[word] for word in wrong})
    return Tally(len(owners), len(changes), len(words), len(wrong), len(lines), exact)
