"""Invented dates, amounts, numbers and machine-readable zones: text that no language model could guess."""

import random
import string

from netra_desktop.fields.dates import KHMER_MONTHS
from netra_desktop.khmer.script import khmer_digits

LATIN_MONTHS = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split()
_ONSETS = "B CH CHH D H K KH L M N NG NH P PH R S SR T TH V Y J Z W F G Q X".split()
_RHYMES = """A AN AK EA EANG ENG ETH I IM ITH O OK OM ON OEUN OU UN UTH Y AL AR ES A A AO AY AT EY EO IN ONG OUCH UY AP
EAP OEM ET UM AV IV OL OS E""".split()


def _in_either_script(rng: random.Random, text: str) -> str:
    return khmer_digits(text) if rng.random() < 0.6 else text


def digits(rng: random.Random, count: int) -> str:
    """Often with runs of one digit, which recognisers are prone to shorten."""
    repeat = rng.choice((0, 0.3, 0.6))
    made = ""
    for _ in range(count):
        made += made[-1] if made and rng.random() < repeat else rng.choice(string.digits)
    return made


def date(rng: random.Random) -> str:
    day, month, year = rng.randint(1, 31), rng.randint(1, 12), rng.randint(1930, 2045)
    gap, mark = rng.choice(("", " ")), rng.choice("../-")
    return rng.choice(
        (
            khmer_digits(f"ថ្ងៃទី{gap}{day:02} ខែ{gap}{KHMER_MONTHS[month - 1]} ឆ្នាំ{gap}{year}"),
            khmer_digits(f"{day} {KHMER_MONTHS[month - 1]} {year}"),
            _in_either_script(rng, f"{day:02}{mark}{month:02}{mark}{year}"),
            _in_either_script(rng, f"{day:02}.{month:02}.{year}"),
            f"{day:02}.{month:02}.{year}",
            f"{day:02} {LATIN_MONTHS[month - 1]} {year}",
        )
    )


def amount(rng: random.Random) -> str:
    value = int(str(rng.randint(1, 9)) + digits(rng, rng.randint(0, 4))) * 10 ** rng.randint(0, 5)
    number = f"{value:,}".replace(",", rng.choice((",", ".", " ", "")))
    if rng.random() < 0.25:
        return rng.choice((f"${value:,}.{digits(rng, 2)}", f"{value:,} USD", f"{value % 200}.{digits(rng, 2)}%"))
    return _in_either_script(rng, number) + rng.choice(("", " រៀល", "៛", " ៛", " ដុល្លារ", " នាក់"))


def identifier(rng: random.Random) -> str:
    letters = "".join(rng.choices(string.ascii_uppercase, k=rng.randint(1, 2)))
    return rng.choice(
        (
            _in_either_script(rng, digits(rng, 9) + rng.choice(("", "", f" (0{rng.randint(1, 3)})"))),
            _in_either_script(rng, digits(rng, rng.randint(1, 12))),
            _in_either_script(rng, f"0{digits(rng, 2)} {digits(rng, 3)} {digits(rng, 3)}"),
            _in_either_script(rng, f"{digits(rng, 4)}/{digits(rng, rng.randint(2, 4))}"),
            letters + digits(rng, 7),
        )
    )


def cell(rng: random.Random) -> str:
    """What a table of figures holds."""
    if rng.random() < 0.05:
        return rng.choice(("-", "-", "-", "--", "x", "/", "%", "+"))
    size = rng.choice((1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 9))
    group, point = rng.choice(((" ", ","), (" ", "."), (".", ","), (".", ","), (",", "."), ("", ",")))
    number = f"{int(digits(rng, size)):,}".replace(",", group)
    if rng.random() < 0.35:
        zeros = rng.randint(1, size)
        number = f"{int(digits(rng, size)) // 10**zeros * 10**zeros or rng.randint(0, 9):,}".replace(",", group)
    if rng.random() < 0.18:
        number += point + digits(rng, rng.randint(1, 3))
    frames = ("{}", "-{}", "- {}", "+{}", "+ {}", "({})", "{}%", "0{}", "{}.", "x{}")
    number = rng.choices(frames, (70, 6, 2, 5, 1, 2, 4, 4, 2, 1))[0].format(number)
    return khmer_digits(number) if rng.random() < 0.42 else number


def figure(rng: random.Random) -> str:
    return rng.choice((date, amount, identifier))(rng)


def latin_name(rng: random.Random) -> str:
    def word() -> str:
        return "".join(rng.choice(_ONSETS) + rng.choice(_RHYMES) for _ in range(rng.randint(1, 2)))

    return f"{word()} {word()}"


def machine_readable_line(rng: random.Random) -> str:
    name = latin_name(rng).replace(" ", "<<")
    dates = f"{digits(rng, 7)}{rng.choice('MF')}{digits(rng, 7)}"
    return rng.choice(
        (
            f"IDKHM{digits(rng, 10)}".ljust(30, "<"),
            f"{dates}KHM".ljust(29, "<") + digits(rng, 1),
            name.ljust(30, "<")[:30],
            f"PNKHM{name}".ljust(44, "<"),
            f"{rng.choice('NAE')}{digits(rng, 7)}<{digits(rng, 1)}KHM{dates}".ljust(42, "<") + digits(rng, 2),
        )
    )
