"""The register: a row for each person's paper, as a workbook for people or as CSV for programs."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from netra_desktop.atomic import atomic_file
from netra_desktop.errors import NetraError
from netra_desktop.export.entries import Entry, table_of
from netra_desktop.export.register_workbook import COLUMN_TITLES, read_workbook, write_workbook
from netra_desktop.export.spreadsheet import without_formula
from netra_desktop.export.wording import Translate

SUFFIXES = (".xlsx", ".csv")
# What a spreadsheet would turn into a number that has lost its zeros or its last digits.
_FRAGILE_NUMBER = re.compile(r"0[0-9]+|[0-9]{12,}|[0-9]+[Ee][0-9]+|[0-9]{1,4}[/-][0-9]{1,4}")
_GUARDED_CELL = re.compile(r'="(.*)"|\'([=+\-@\t\r].*)', re.DOTALL)


def _as_text(cell: str) -> str:
    return f'="{cell}"' if _FRAGILE_NUMBER.fullmatch(cell) else without_formula(cell)


def _with_own_keys(entry: Entry) -> Entry:
    """A clerk may call a field Kind or Case, as the register's own columns are called."""
    fields = {f"{key}_field" if key in COLUMN_TITLES else key: field for key, field in entry.fields.items()}
    return entry._replace(fields=fields) if fields.keys() != entry.fields.keys() else entry


def write_register(entries: Sequence[Entry], target: Path, translate: Translate = str) -> None:
    if target.suffix.lower() not in SUFFIXES:
        raise NetraError("The register's name must end in .xlsx or .csv.")
    entries = list(map(_with_own_keys, entries))
    with atomic_file(target) as part:
        if target.suffix.lower() == ".xlsx":
            write_workbook(entries, part, translate)
        else:
            # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
            with part.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
                csv.writer(file).writerows([_as_text(cell) for cell in row] for row in table_of(entries))


def read_register(path: Path, translate: Translate) -> Iterator[list[str]]:
    """The keys and the rows of one that is just as it was written."""
    if path.suffix.lower() == ".xlsx":
        yield from read_workbook(path, translate)
    else:
        with path.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.reader(file):
                yield [(found[1] or found[2]) if (found := _GUARDED_CELL.fullmatch(cell)) else cell for cell in row]
