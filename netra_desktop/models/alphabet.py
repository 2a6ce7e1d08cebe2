"""The symbols that a model writes, and text as a row of them."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Sequence

from netra_desktop.khmer import script

BLANK = 0
PAD, UNKNOWN, START, END = range(4)
DECODER_SPECIALS = ("<pad>", "<unk>", "<sos>", "<eos>", " ")

# A subscript is one glyph, so it is one symbol: the head then needs fewer frames for a stack.
_GLYPH = re.compile(f"{script.COENG}.|.")

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
TICK_BOXES = "☐☑☒"
FULL_ALPHABET = (
    "",
    " ",
    *script.CONSONANTS,
    *(script.COENG + letter for letter in script.CONSONANTS if letter != "ឡ"),
    *script.INDEPENDENT_VOWELS,
    *script.VOWELS,
    *script.SIGNS,
    *script.PUNCTUATION,
    *script.DIGITS,
    *string.digits,
    *string.ascii_letters,
    *"!\"#$%&'()*+,-./:;<=>?@[]_|«»“”•°×éèàçô",
    *"âêëîïùûüœÀÂÇÉÈÊÎÔ€£¥№§±≥≤÷½¼¾©®{}~\\→✓",
    *RAISED_DIGITS,
    *TICK_BOXES,
)
CHARACTERS = tuple(dict.fromkeys("".join(FULL_ALPHABET[2:])))


class Alphabet:
    """Symbols may be whole clusters, subscripts or code points. Text takes the largest that the alphabet has."""

    def __init__(self, symbols: Sequence[str] = FULL_ALPHABET) -> None:
        self.symbols = tuple(symbols)
        self._ids = {symbol: index for index, symbol in enumerate(symbols)}

    def __len__(self) -> int:
        return len(self.symbols)

    def split(self, text: str) -> list[str]:
        parts: list[str] = []
        for cluster in script.clusters(text):
            for glyph in [cluster] if cluster in self._ids else _GLYPH.findall(cluster):
                parts += [glyph] if glyph in self._ids else glyph
        return parts

    def can_write(self, text: str) -> bool:
        return all(symbol in self._ids for symbol in self.split(text))

    def encode(self, text: str) -> list[int]:
        return [self._ids[symbol] for symbol in self.split(text)]

    def grown_for(self, texts: Iterable[str]) -> "Alphabet":
        unseen = {symbol for text in texts for symbol in self.split(text)} - self._ids.keys()
        return Alphabet((*self.symbols, *sorted(unseen)))

    def with_clusters(self, texts: Iterable[str], most: int = 2000) -> "Alphabet":
        """The hybrid vocabulary: the commonest Khmer clusters become symbols, and Latin stays by character."""
        counts = Counter(cluster for text in texts for cluster in script.clusters(text) if len(cluster) > 1)
        common = (cluster for cluster, count in counts.most_common(most) if count > 1 and cluster not in self._ids)
        return Alphabet((*self.symbols, *common))
