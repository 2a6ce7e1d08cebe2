"""Lets a table's columns and totals bear on the readings of its figures."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from netra_desktop.document.model import DOUBTFUL_PERCENT, Reading
from netra_desktop.document.spacing import places_for
from netra_desktop.layout.figures import Cells, grouped_as_usual, is_amount, odd_among_amounts, sums_of, zero_scripts
from netra_desktop.recognition.doubt import with_confirmed


def _doubts_only_digits(reading: Reading) -> bool:
    """A sum says nothing of the separators."""
    weak = (char for char, percent in zip(reading.text, reading.confidences, strict=True) if percent < DOUBTFUL_PERCENT)
    return all(char.isdecimal() or char == " " for char in weak)


def _as_alternative(reading: Reading) -> Reading:
    """The readers' second choice, where only that fits the table. It stays doubtful."""
    text = reading.alternative
    confidences, places = bytes([min(reading.confidences)] * len(text)), places_for(text, reading)
    return Reading(text, confidences, bytes(round(255 * each) for each in places), reading.model, True, reading.text)


def with_table_evidence(
    readings: Sequence[Reading], tables: Sequence[Cells], handwritten: Collection[int] = ()
) -> list[Reading]:
    weighed = list(readings)
    for cells in tables:
        for item, zero in zero_scripts(cells):
            weighed[item.number] = replace(weighed[item.number], text=re.sub("[0០Oo]", zero, item.text))
        for item in odd_among_amounts(cells):
            if (reading := readings[item.number]).doubtful and is_amount(reading.alternative):
                weighed[item.number] = _as_alternative(reading)
        for item in (each for each in grouped_as_usual(cells) if each.number not in handwritten):
            marks = (match.start() for match in re.finditer(r"(?<=\d)\D", item.text))
            weighed[item.number] = with_confirmed(weighed[item.number], marks)
        sums = sums_of(cells)
        proven = {item.number for each in sums if each.is_proof for item in (each.total, *each.addends)}
        for number in proven:
            if _doubts_only_digits(weighed[number]):
                weighed[number] = replace(weighed[number], doubtful=False, alternative="")
        for each in (each for each in sums if not each.agrees()):
            suspects = [item.number for item in (each.total, *each.addends) if item.number not in proven]
            mending = [at for at in suspects if each.agrees({at: readings[at].alternative})]
            if len(mending) == 1:
                weighed[mending[0]] = _as_alternative(readings[mending[0]])
                continue
            addends = (at for at in suspects if at != each.total.number)
            for number in (each.total.number, *sorted(addends, key=lambda at: weighed[at].confidence)[:1]):
                weighed[number] = replace(weighed[number], doubtful=True)
    return weighed
