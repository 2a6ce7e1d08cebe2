"""The register: a row for each person's paper, as a workbook or CSV."""

import csv
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from netra_desktop.atomic import atomic_file
from netra_desktop.document.model import Document, Field
from netra_desktop.errors import NetraError

SUFFIXES = (".xlsx", ".csv")
# What a spreadsheet would run, or turn into a number that has lost its zeros or its last digits.
_FORMULA = re.compile(r"[=+\-@\t\r]")
_FRAGILE_NUMBER = re.compile(r"0[0-9]+|[0-9]{12,}|[0-9]+[Ee][0-9]+|[0-9]{1,4}[/-][0-9]{1,4}")


class Entry(NamedTuple):
    name: str
    kind: str
    fields: Mapping[str, Field]
    page: int = 0
    """The first of the record's pages in its document, from 0."""
    repeated: bool = False
    """Its number is known to be in another row, which may be left out of this register."""

    @property
    def number(self) -> tuple[str, str] | None:
        value = self.fields["number"].value if "number" in self.fields else None
        return (self.kind, value) if value else None

    @property
    def checked(self) -> bool:
        return all(field.check for field in self.fields.values())

    @property
    def doubtful(self) -> list[str]:
        return [key for key, field in self.fields.items() if field.doubtful]


def entries_of(document: Document) -> list[Entry]:
    return [Entry(document.name, record.kind, record.fields, record.page) for record in document.records]


def field_keys(entries: Sequence[Entry]) -> list[str]:
    return list(dict.fromkeys(key for entry in entries for key in entry.fields))


def repeated_numbers(entries: Sequence[Entry]) -> set[tuple[str, str]]:
    return {number for number, count in Counter(entry.number for entry in entries).items() if number and count > 1}


def _table(entries: Sequence[Entry]) -> list[list[str]]:
    keys, repeated = field_keys(entries), repeated_numbers(entries)
    has_pages = any(entry.page for entry in entries)
    rows = [
        ["document", "kind", *keys, *(["first_page"] if has_pages else []), "checked", "doubtful", "repeated_number"]
    ]
    for entry in entries:
        values = [entry.fields[key].value or "" if key in entry.fields else "" for key in keys]
        flags = [
            "yes" if entry.checked else "no",
            " ".join(entry.doubtful),
            "yes" if entry.repeated or entry.number in repeated else "no",
        ]
        rows.append([entry.name, entry.kind, *values, *([str(entry.page + 1)] if has_pages else []), *flags])
    return rows


def _write_workbook(entries: Sequence[Entry], path: Path) -> None:
    import xlsxwriter

    rows = _table(entries)
    # In memory, since the library would otherwise leave the rows in the shared temporary folder.
    with path.open("wb") as file, xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Register")
        plain, head, doubt = (
            book.add_format({"num_format": "@", **extra}) for extra in ({}, {"bold": True}, {"bg_color": "#FFE2B0"})
        )
        for number, row in enumerate(rows):
            doubtful = entries[number - 1].doubtful if number else []
            for column, text in enumerate(row):
                sheet.write_string(
                    number, column, text, doubt if rows[0][column] in doubtful else plain if number else head
                )
        for column, cells in enumerate(zip(*rows, strict=True)):
            sheet.set_column(column, column, min(max(map(len, cells)) + 3, 60), plain)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)


def _as_text(cell: str) -> str:
    if _FRAGILE_NUMBER.fullmatch(cell):
        return f'="{cell}"'
    return f"'{cell}" if _FORMULA.match(cell) else cell


def write_register(entries: Sequence[Entry], target: Path) -> None:
    if target.suffix.lower() not in SUFFIXES:
        raise NetraError("The register's name must end in .xlsx or .csv.")
    with atomic_file(target) as part:
        if target.suffix.lower() == ".xlsx":
            _write_workbook(entries, part)
        else:
            # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
            with part.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
                csv.writer(file).writerows([_as_text(cell) for cell in row] for row in _table(entries))
