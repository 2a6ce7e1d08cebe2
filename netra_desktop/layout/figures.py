"""What a table's columns say of their own figures: the script of a zero, and whether the totals agree."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from types import MappingProxyType
from typing import NamedTuple

from netra_desktop.layout.items import GridCell, Item

Cells = Mapping[GridCell, list[Item]]
Columns = Mapping[int, Mapping[int, Item]]
Values = Mapping[int, Mapping[int, int]]
"""In hundredths, by column and row."""
FEWEST_ADDENDS, FEWEST_ROWS = 2, 3
WIDEST_ROW_SUM = 4
"""Columns from the first of its figures to the last."""
SMALLEST_PROOF = 100
"""A smaller total agrees by chance too often."""
_AMOUNT = re.compile(r"(\(-\)|[-+])? ?(\d{1,3}(?:[ .,]\d{3})+|\d+)(?:[.,](\d{1,2}))?")
_GROUPED = re.compile(r"[-+]? ?\d{1,3}([ .,])\d{3}(?:\1\d{3})*")
_TOTAL = re.compile(r"\W*(សរុប|(grand |sub-?)?total\b)", re.IGNORECASE)


class Sum(NamedTuple):
    total: Item
    addends: list[Item]
    signed: bool = True
    """A row's difference may be printed with either sign, so there the signs are left out."""

    def agrees(self, changed: Mapping[int, str] = MappingProxyType({})) -> bool:
        """Whether it adds up, with the texts that are `changed` by their lines' numbers."""
        values = [_hundredths(changed.get(item.number, item.text)) for item in (self.total, *self.addends)]
        known = [value if self.signed else abs(value) for value in values if value is not None]
        return len(known) == len(values) and sum(known[1:]) == known[0]

    @property
    def is_proof(self) -> bool:
        return self.agrees() and abs(_hundredths(self.total.text) or 0) >= 100 * SMALLEST_PROOF


def _figures_by_column(cells: Cells) -> dict[int, dict[int, Item]]:
    columns: dict[int, dict[int, Item]] = defaultdict(dict)
    for cell, items in cells.items():
        if len(items) == 1:
            columns[cell.column][cell.row] = items[0]
    return columns


def zero_scripts(cells: Cells) -> Iterator[tuple[Item, str]]:
    """Each cell that has no digit but zeros, with the zero of its column's script. The letter O looks the same."""
    columns = _figures_by_column(cells)
    everything = [item for column in columns.values() for item in column.values()]
    for column in columns.values():
        figures = [item for item in column.values() if item.is_figure]
        digits = _other_digits(figures) or _other_digits(everything)
        if digits and len(figures) >= 0.6 * len(column):
            zero = "0" if 2 * sum(map(str.isascii, digits)) >= len(digits) else "០"
            yield from ((item, zero) for item in column.values() if re.fullmatch("[0០][0០.,]*|[Oo]", item.text))


def is_amount(text: str) -> bool:
    return bool(_AMOUNT.fullmatch(text))


def odd_among_amounts(cells: Cells) -> Iterator[Item]:
    """The cells that hold a digit but are no amount, in columns that are nearly all amounts."""
    for column in _figures_by_column(cells).values():
        numeric = [item for item in column.values() if any(map(str.isdecimal, item.text))]
        odd = [item for item in numeric if not is_amount(item.text)]
        if len(numeric) >= 4 * len(odd):
            yield from odd


def grouped_as_usual(cells: Cells) -> list[Item]:
    """The figures whose thousands are parted by the mark that nearly all the table's are."""
    grouped = [
        (item, match[1]) for items in cells.values() for item in items if (match := _GROUPED.fullmatch(item.text))
    ]
    usual = {
        mark for mark, count in Counter(mark for _, mark in grouped).items() if count >= max(5, 0.8 * len(grouped))
    }
    return [item for item, mark in grouped if mark in usual]


def _other_digits(items: list[Item]) -> list[str]:
    return [char for item in items if item.is_figure for char in item.text if char.isdecimal() and char not in "0០"]


def _hundredths(text: str) -> int | None:
    if not (match := _AMOUNT.fullmatch(text)):
        return None
    sign, whole, part = match.groups()
    value = 100 * int(re.sub(r"\D", "", whole)) + int((part or "").ljust(2, "0"))
    return -value if sign and "-" in sign else value


def _agreeing_rows(values: Mapping[int, int]) -> Iterator[tuple[int, range]]:
    """Each row whose figure is the sum of a run of those just above it or just below it, with the run's rows."""
    for rows in (sorted(values), sorted(values, reverse=True)):
        starts: dict[int, int] = {}
        running = 0
        for at, row in enumerate(rows):
            first = starts.get(running - values[row])
            if first is not None and at - first >= FEWEST_ADDENDS and abs(values[row]) >= 100 * SMALLEST_PROOF:
                run = rows[first:at]
                if sum(bool(values[each]) for each in run) >= FEWEST_ADDENDS:
                    yield row, range(min(*run, row), max(*run, row) + 1)
            starts[running], running = at, running + values[row]


def _row_sums(columns: Columns, values: Values) -> Iterator[Sum]:
    """Three columns near each other, of which one is the sum of the other two in most rows."""
    for first, second, third in combinations(sorted(values), 3):
        if third - first > WIDEST_ROW_SUM:
            continue
        rows = [row for row in values[first] if all(values[each].get(row) for each in (first, second, third))]
        for total, *addends in (first, second, third), (second, first, third), (third, first, second):
            sums = [Sum(columns[total][row], [columns[each][row] for each in addends], signed=False) for row in rows]
            if sum(each.is_proof for each in sums) >= max(FEWEST_ROWS, 0.6 * len(rows)):
                yield from sums


def sums_of(cells: Cells) -> list[Sum]:
    columns = _figures_by_column(cells)
    values = {
        column: {row: value for row, item in items.items() if (value := _hundredths(item.text)) is not None}
        for column, items in columns.items()
    }
    return [*_column_sums(cells, columns, values), *_row_sums(columns, values)]


def _column_sums(cells: Cells, columns: Columns, values: Values) -> Iterator[Sum]:
    """A total is known by its label, or by being one in two other columns."""
    agreeing = {column: dict(_agreeing_rows(own)) for column, own in values.items()}
    labelled = sorted({cell.row for cell, items in cells.items() if items and _TOTAL.match(items[0].text)})
    for column, own in values.items():
        for row in own:
            elsewhere = [runs[row] for runs in agreeing.values() if row in runs]
            if row in agreeing[column]:
                run = agreeing[column][row]
            elif len(elsewhere) >= 2 or (elsewhere and row in labelled):
                run = max(elsewhere, key=len)
            elif row == max(own) and labelled == [row]:
                run = range(row)
            else:
                continue
            addends = [each for each in run if each != row and each in own]
            if len(addends) >= FEWEST_ADDENDS:
                yield Sum(columns[column][row], [columns[column][each] for each in addends])
