"""Lets a table's columns and totals bear on the readings of its figures."""

import re
from collections.abc import Sequence
from dataclasses import replace

from netra_desktop.document.model import DOUBTFUL_PERCENT, Reading
from netra_desktop.layout.figures import Cells, sums_of, zero_scripts


def _doubts_only_digits(reading: Reading) -> bool:
    """A sum says nothing of the separators."""
    weak = (char for char, percent in zip(reading.text, reading.confidences, strict=True) if percent < DOUBTFUL_PERCENT)
    return all(char.isdecimal() or char == " " for char in weak)


def with_table_evidence(readings: Sequence[Reading], tables: Sequence[Cells]) -> list[Reading]:
    weighed = list(readings)
    for cells in tables:
        for item, zero in zero_scripts(cells):
            weighed[item.number] = replace(weighed[item.number], text=re.sub("[0០Oo]", zero, item.text))
        sums = list(sums_of(cells))
        proven = {item.number for each in sums if each.is_proof for item in (each.total, *each.addends)}
        for number in proven:
            if _doubts_only_digits(weighed[number]):
                weighed[number] = replace(weighed[number], doubtful=False, alternative="")
        for each in (each for each in sums if not each.agrees):
            suspects = [item.number for item in each.addends if item.number not in proven]
            weakest = sorted(suspects, key=lambda number: weighed[number].confidence)[:1]
            for number in (each.total.number, *weakest):
                weighed[number] = replace(weighed[number], doubtful=True)
    return weighed
