"""What the synthetic lines say."""

import random
import re
import string
from collections.abc import Iterable
from pathlib import Path

from netra_desktop.khmer import script
from netra_desktop.models.alphabet import CHARACTERS, RAISED_DIGITS, TICK_BOXES
from netra_desktop.training.labels import read_text
from netra_desktop.training.synth import official, records
from netra_desktop.training.synth.official import PEN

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


FRENCH = """été être où déjà Noël français reçu hôpital île août École État Émile À décès né née père mère numéro côté
Société générale Ministère intérieur Arrêté Kratié Takéo Préah œuvre sœur bâtiment maître naïf sûr dûment CERTIFIÉ
RÉPUBLIQUE MINISTÈRE FRANÇAIS ARRÊTÉ CONTRÔLE BÂTIMENT MAÎTRE l'acte d'état à Müller délivré Faculté""".split()
LOOKALIKES = ("តគភក", "ុូួ", "ិីឹឺ", "ពឆធផជ", "បមហ", "ដជឋ", "ទឌខ", "េែៃ", "រវ", "ចថ", "សលណ", "ឃយ", "់៉៍័៏")
_LOOKALIKES_OF = {letter: group for group in LOOKALIKES for letter in group}
_UNWRITABLE = re.compile(f"[^ {re.escape(''.join(CHARACTERS))}]|្(?![{script.CONSONANTS.replace('ឡ', '')}])|\\.{{4}}")
_SIGNED = """€{}|{} €|£{}|¥{}|${}|№ {}|№{}|N° {}|§ {}|§{}|± {}%|≥ {}|≤ {}|< {}|> {}|{}½|½|¼|¾|© {}|{} × {}|{} ÷ {}|#{}
|{} + {} = {}|{} m²|{} ម²|{} m³|{} km²|{}°C|[{}]|{}*|→|✓|&|~{}|+855 (0){}""".replace("\n", "").split("|")


def _plain(text: str) -> str:
    return " ".join(text.translate(_PLAIN_MARKS).split())


def clean(text: str) -> str:
    return "".join(map(script.normalise_cluster, script.clusters(_plain(text))))


def writable(text: str) -> str:
    return clean(_UNWRITABLE.sub("", clean(text)))


def read_corpus(paths: Iterable[Path]) -> list[list[str]]:
    """The writable lines of each text file, not yet normalised. Of a table, the first column."""
    files = []
    for path in paths:
        lines = (line.split("\t")[0] for line in read_text(path).splitlines())
        plain = (_plain(line) if _UNWRITABLE.search(line) else line.strip() for line in lines)
        files.append([line for line in plain if line and not _UNWRITABLE.search(line)])
    return [lines for lines in files if lines]


def misprint(rng: random.Random, text: str) -> str:
    """With a letter doubled, dropped or swapped for its like, so that a reader learns to write what it sees."""
    parts = script.clusters(text)
    for at in rng.choices(range(len(parts)), k=1 + len(parts) // 12) if parts else ():
        swapped = "".join(rng.choice(_LOOKALIKES_OF.get(each, each)) for each in parts[at])
        parts[at] = rng.choice((swapped, swapped, swapped, parts[at][:1] + parts[at], parts[at][:1]))
    return "".join(parts)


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
        english = [line for lines in self._prose for line in lines[:3000] if line.isascii()]
        self._latin_words = re.findall("[A-Za-z]+", " ".join(english)) or FRENCH

    def line(self, rng: random.Random) -> str:
        weights = {
            self.prose: 36, self.words: 7, self.form_row: 6, self.figures: 6, records.date: 5,
            self.invented: 3, self.short: 7, self.latin: 5, records.cell: 21, self.official: 8, self.signs: 4,
        }  # fmt: skip
        text = rng.choices(list(weights), list(weights.values()))[0](rng)
        if len(text) > 8 and rng.random() < 0.1:
            text = f"{self._list_marker(rng)}{rng.choice(('', ' ', ' '))}{text}"
        return LEADER.join(writable(part) for part in text.split(LEADER))

    def written(self, rng: random.Random) -> str:
        """A line whose stretches between two PEN marks are handwritten."""
        if rng.random() < 0.3:
            text = official.filled_line(rng, self.word)
        else:
            makers = (self.prose, self.words, self.figures, self.invented, self.short, self.latin, self._value)
            text = PEN + rng.choices(makers, (38, 10, 7, 6, 2, 3, 34))[0](rng) + PEN
        return PEN.join(_UNWRITABLE.sub("", part) for part in clean(text).split(PEN))

    def _value(self, rng: random.Random) -> str:
        return official.value(rng, self.word)

    def official(self, rng: random.Random) -> str:
        if rng.random() < 0.4:
            return rng.choice((self._value, official.heading))(rng)
        return official.filled_line(rng, self.word).replace(PEN, "")

    def signs(self, rng: random.Random) -> str:
        """Symbols, footnote marks and tick boxes among words."""
        word, kind = rng.choice((self.word, self._latin_word)), rng.random()
        parts = []
        for _ in range(rng.randint(1, 4)):
            numbers = [str(rng.randint(0, 10 ** rng.randint(1, 4))) for _ in range(3)]
            if kind < 0.45:
                signed = rng.choice(_SIGNED).format(*numbers)
                before = word(rng) + ("®" if rng.random() < 0.04 else "")
                parts += [signed] if rng.random() < 0.3 else [before, signed]
            elif kind < 0.75:
                raised = "".join(rng.choices(RAISED_DIGITS, (1, 5, 5, 4, 3, 2, 2, 2, 2, 2), k=rng.choice((1, 1, 1, 2))))
                noted = rng.choice((numbers[0], script.khmer_digits(numbers[0]), word(rng), f"{word(rng)}."))
                parts += [word(rng), noted + raised] if rng.random() < 0.8 else [raised, word(rng)]
            else:
                parts += [rng.choices(TICK_BOXES, (2, 1, 1))[0], word(rng)][: rng.choices((1, 2), (1, 9))[0]]
        return " ".join(parts)

    def _latin_word(self, rng: random.Random) -> str:
        return rng.choice(FRENCH if rng.random() < 0.2 else self._latin_words)

    def word(self, rng: random.Random) -> str:
        source = rng.choices((rng.choice(self._word_lists), RARE_WORDS, LABELS), (86, 7, 7))[0]
        return rng.choice(source)

    def prose(self, rng: random.Random) -> str:
        if not self._prose:
            return self.words(rng)
        parts = script.clusters(rng.choice(rng.choices(self._prose, self._prose_weights)[0]))
        count = rng.randint(5, 36)
        start = rng.randint(0, max(0, len(parts) - count))
        if rng.random() < 0.15:
            # Numbers often stand in prose with no space, where a digit could pass for a letter.
            number = script.khmer_digits(str(rng.randint(0, rng.choice((9, 9, 99)))))
            parts.insert(start + rng.randint(0, count), rng.choice(("{}", "{} ", " {} ", "({})")).format(number))
        ending = rng.choices(("", " ។", "។", " ៖", " ;"), (30, 2, 2, 1, 1))[0]
        text = "".join(parts[start : start + count]).removesuffix("។")
        return (misprint(rng, text) if rng.random() < 0.12 else text) + ("" if text.isascii() else ending)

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
        article = f"មាត្រា{rng.choice(('', ' '))}{khmer}{rng.choice(('.-', ' .-', '.', ' :', '.-', ''))}"
        options = (number, khmer, khmer, f"- {khmer} -", article, article, initials, f"ជំពូកទី {khmer}")
        return rng.choice((*options, self.word(rng), self.word(rng), f"{self.word(rng)} ។", rng.choice("MF")))

    def latin(self, rng: random.Random) -> str:
        name = records.latin_name(rng)
        first, last = name.lower().split()
        marks = [symbol for symbol in CHARACTERS if not script.is_khmer(symbol) and symbol not in RAISED_DIGITS]
        jumble = " ".join("".join(rng.choices(marks, k=rng.randint(1, 5))) for _ in range(4))
        word, number = self._latin_word(rng).lower(), records.digits(rng, rng.randint(1, 4))
        user = first + rng.choice(("", f"_{number}", f"_{last}", f".{last}", number))
        host = rng.choice((word, last, "gmail", "yahoo")) + rng.choice((".com", ".gov.kh", ".org", ".com.kh"))
        address = rng.choice((f"{user}@{host}", f"{user}@{host}", f"www.{host}", f"https://{host}/{user}?id={number}"))
        labelled = first.title() + rng.choice((". ", ": ", " ")) + rng.choice(("0", "")) + records.digits(rng, 8)
        if rng.random() < 0.45:
            words = " ".join(self._latin_word(rng) for _ in range(rng.randint(1, 5)))
            return rng.choice((words, words.title(), words.upper(), misprint(rng, words.upper())))
        return rng.choice((name, name.title(), jumble, address, labelled, f"{self.word(rng)} / {name.title()}"))

    def _list_marker(self, rng: random.Random) -> str:
        item = rng.choice((script.khmer_digits(str(rng.randint(1, 20))), rng.choice("កខគឃងចឆជ" + string.digits)))
        return rng.choice(
            (
                "-",
                "-",
                "-",
                "•",
                "•",
                "+",
                ".",
                "*",
                f"{item}.",
                f"{item}-",
                f"{item})",
                f"({item})",
                rng.choice("IVX") + ".",
            )
        )
