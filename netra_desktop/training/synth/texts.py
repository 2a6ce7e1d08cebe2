"""What the synthetic lines say."""

import random
import string
from collections.abc import Iterable
from pathlib import Path

from netra_desktop.khmer import script
from netra_desktop.recognition.alphabet import FULL_ALPHABET, Alphabet
from netra_desktop.training.labels import read_text
from netra_desktop.training.synth import records

LEADER = "\t"
"""Stands for a dotted leader, which is drawn as dots and read as a space."""

LABELS = """គោត្តនាមនិងនាម ថ្ងៃខែឆ្នាំកំណើត ភេទ ប្រុស ស្រី កម្ពស់ ទីកន្លែងកំណើត អាសយដ្ឋាន សុពលភាព ដល់ថ្ងៃ ភិនភាគ
អត្តសញ្ញាណប័ណ្ណ លិខិតឆ្លងដែន សំបុត្រកំណើត សញ្ញាបត្រ នាមត្រកូល នាមខ្លួន សញ្ជាតិ ឪពុក ម្តាយ ជាអក្សរឡាតាំង លេខ ឈ្មោះ
ភូមិ ឃុំ សង្កាត់ ស្រុក ក្រុង ខណ្ឌ ខេត្ត រាជធានីភ្នំពេញ ហត្ថលេខា កម្មវត្ថុ យោង ទូរស័ព្ទ ព្រះរាជាណាចក្រកម្ពុជា
ព្រះមហាក្សត្រ ឯកឧត្តម លោកជំទាវ សម្តេច រដ្ឋមន្ត្រី ក្រសួង អនុក្រឹត្យ ព្រះរាជក្រម ព្រះរាជក្រឹត្យ ប្រកាស ព.ស.
សេចក្តីជូនដំណឹង នស/រកម/ នស/រកត/ អនក្រ.បក""".split()
RARE_WORDS = """ឪពុក ឪឡឹក ឫស ឫស្សី ឮ ឮសូរ រំឭក ឦសាន ឩដ្ឋ ឰដ៏ ឱកាស ឱសថ ឲ្យ ឱ្យ ឳទក ឥឡូវ ឧសភា ឯកសារ ឬ ណ៎ះ ចា៎ះ
ដ៏ ធម៌ ពណ៌ ។ល។ ៕ ៘ ៙ ៚ ផ្សេងៗ""".split()
_PLAIN_MARKS = str.maketrans("‘’–—\u00a0", "''-- ", "\u200b\u200c\u200d\ufeff")


def clean(text: str) -> str:
    return script.normalise(" ".join(text.translate(_PLAIN_MARKS).split()))


def read_corpus(paths: Iterable[Path]) -> list[list[str]]:
    """The writable lines of each text file. Of a table such as a frequency list, the first column."""
    alphabet = Alphabet()
    files = []
    for path in paths:
        lines = (clean(line.split("\t")[0]) for line in read_text(path).splitlines())
        files.append([line for line in lines if line and alphabet.can_write(line) and "...." not in line])
    return [lines for lines in files if lines]


def invented_cluster(rng: random.Random) -> str:
    if rng.random() < 0.07:
        return rng.choice(script.INDEPENDENT_VOWELS)
    base = rng.choice(script.CONSONANTS)
    if rng.random() < 0.3:
        base += script.COENG + rng.choice(script.CONSONANTS.replace("ឡ", ""))
    if rng.random() < 0.15:
        return base + rng.choice("ំះៈ់់៌៍៎៏័")
    shifter = rng.choice("៉៊") if rng.random() < 0.05 else ""
    return base + shifter + rng.choice(("", "", "", "", "ាំ", "ុំ", "ោះ", "េះ", "ុះ", *script.VOWELS))


class TextSource:
    def __init__(self, corpus: list[list[str]]) -> None:
        word_lists = [lines for lines in corpus if sum(map(len, lines)) < 20 * len(lines)]
        self._word_lists = word_lists or [LABELS]
        self._prose = [lines for lines in corpus if lines not in word_lists]
        self._prose_weights = [sum(map(len, lines)) ** 0.5 for lines in self._prose]

    def line(self, rng: random.Random) -> str:
        makers = (self.prose, self.words, self.form_row, self.figures, self.invented, self.short, self.latin)
        text = rng.choices(makers, (46, 14, 13, 10, 5, 9, 3))[0](rng)
        if rng.random() < 0.08:
            text = f"{self._list_marker(rng)} {text}"
        return LEADER.join(map(clean, text.split(LEADER)))

    def word(self, rng: random.Random) -> str:
        source = rng.choices((rng.choice(self._word_lists), RARE_WORDS, LABELS), (86, 7, 7))[0]
        return rng.choice(source)

    def prose(self, rng: random.Random) -> str:
        if not self._prose:
            return self.words(rng)
        parts = script.clusters(rng.choice(rng.choices(self._prose, self._prose_weights)[0]))
        count = rng.randint(8, 40)
        start = rng.randint(0, max(0, len(parts) - count))
        if rng.random() < 0.15:
            # Numbers often stand in prose with no space, where a digit could pass for a letter.
            number = script.khmer_digits(str(rng.randint(0, rng.choice((9, 9, 99)))))
            parts.insert(start + rng.randint(0, count), rng.choice(("{}", "{} ", " {} ", "({})")).format(number))
        ending = rng.choices(("", " ។", "។", " ៖", " ;"), (30, 2, 2, 1, 1))[0]
        return "".join(parts[start : start + count]).removesuffix("។") + ending

    def words(self, rng: random.Random) -> str:
        frames = ("{}", "{} ", "({}) ", "«{}» ", "“{}” ", '"{}" ', "{}, ", "{}ៗ ", "{}។ ", "{}-", "{}/", "{}? ", "{}!")
        chosen = rng.choices(frames, (20, 25, *[1] * 11), k=rng.randint(2, 6))
        return "".join(frame.format(self.word(rng)) for frame in chosen)

    def form_row(self, rng: random.Random) -> str:
        def field() -> str:
            name = f"{self.word(rng)} {self.word(rng)}"
            value = rng.choice((name, name, records.figure(rng), records.figure(rng), records.latin_name(rng)))
            return rng.choice(LABELS) + rng.choice((": ", " : ", "៖ ", " ៖ ", " ", LEADER, f":{LEADER}")) + value

        return " ".join(field() for _ in range(rng.choice((1, 1, 2)))) + rng.choices(("", LEADER), (6, 1))[0]

    def figures(self, rng: random.Random) -> str:
        return " ".join(records.figure(rng) for _ in range(rng.choice((1, 1, 2))))

    def invented(self, rng: random.Random) -> str:
        return "".join(invented_cluster(rng) + rng.choice(("", "", "", " ")) for _ in range(rng.randint(3, 16)))

    def short(self, rng: random.Random) -> str:
        number = str(rng.randint(0, rng.choice((9, 30, 999))))
        khmer = script.khmer_digits(number)
        initials = ".".join(rng.choices(script.CONSONANTS, k=rng.randint(2, 4)))
        article = f"មាត្រា{rng.choice(('', ' '))}{khmer}{rng.choice(('.-', ' .-', '.', ' :', '._', ''))}"
        options = (number, khmer, khmer, f"- {khmer} -", article, article, initials, f"ជំពូកទី {khmer}")
        return rng.choice((*options, self.word(rng), self.word(rng), f"{self.word(rng)} ។", rng.choice("MF")))

    def latin(self, rng: random.Random) -> str:
        name = records.latin_name(rng)
        first, last = name.lower().split()
        marks = [symbol for symbol in FULL_ALPHABET[2:] if not script.is_khmer(symbol[0])]
        jumble = " ".join("".join(rng.choices(marks, k=rng.randint(1, 5))) for _ in range(4))
        address = rng.choice((f"{first}@{last}.gov.kh", f"www.{first}.com.kh", f"https://{last}.org/{first}"))
        labelled = first.title() + rng.choice((". ", ": ", " ")) + rng.choice(("0", "")) + records.digits(rng, 8)
        return rng.choice((name, name.title(), jumble, address, labelled, f"{self.word(rng)} / {name.title()}"))

    def _list_marker(self, rng: random.Random) -> str:
        item = rng.choice((script.khmer_digits(str(rng.randint(1, 20))), rng.choice("កខគឃងចឆជ" + string.digits)))
        return rng.choice(
            ("-", "-", "•", "+", f"{item}.", f"{item}-", f"{item})", f"({item})", rng.choice("IVX") + ".")
        )
