"""A register file that each day's batch adds to."""

import csv
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

from netra_desktop.document.model import Field, Objection
from netra_desktop.export.names import numbered
from netra_desktop.export.receipts import Receipts
from netra_desktop.export.register import Entry, write_register

_NOT_FIELDS = "document", "kind", "first_page", "checked", "doubtful", "repeated_number"
_GUARDED_CELL = re.compile(r'="(.*)"|\'([=+\-@\t\r].*)', re.DOTALL)


def _rows(path: Path) -> Iterator[list[str]]:
    if path.suffix.lower() == ".xlsx":
        import openpyxl

        for row in openpyxl.load_workbook(path).worksheets[0].values:
            yield [str(cell or "") for cell in row]
    else:
        with path.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.reader(file):
                yield [(found[1] or found[2]) if (found := _GUARDED_CELL.fullmatch(cell)) else cell for cell in row]


def _entry(row: Mapping[str, str]) -> Entry:
    doubtful = row["doubtful"].split()
    fields = {
        key: Field(value or None, objections=(Objection(""),) if key in doubtful else ())
        for key, value in row.items()
        if key not in _NOT_FIELDS
    }
    return Entry(row["document"], row["kind"], fields, int(row.get("first_page", 1)) - 1)


def _earlier(path: Path, sources: Sequence[str]) -> dict[str, list[Entry]]:
    headings, *rows = _rows(path)
    entries: dict[str, list[Entry]] = {}
    for source, row in zip(sources, rows, strict=True):
        entries.setdefault(source, []).append(_entry(dict(zip(headings, row, strict=True))))
    return entries


def add_to_register(by_source: Mapping[str, Sequence[Entry]], wanted: Path) -> Path:
    """Earlier rows stay, unless their source has been read again. Returns the file that was written.

    A file that is not just as we left it holds somebody's work, so it stays, and a numbered one is used.
    """
    wanted.parent.mkdir(parents=True, exist_ok=True)
    (receipts := Receipts(wanted.parent)).compact()
    for number in count(1):
        target = wanted.with_stem(numbered(wanted.stem, number))
        is_there, sources = os.path.lexists(target), receipts.sources_if_unchanged(target.name)
        if is_there and sources is None:
            continue
        rows = {**(_earlier(target, sources) if sources else {}), **by_source}
        try:
            write_register([entry for entries in rows.values() for entry in entries], target)
        except PermissionError:
            # Excel has it open, and a whole batch would have to be read again.
            if is_there:
                continue
            raise
        receipts.add(target.name, [source for source, entries in rows.items() for _ in entries], target)
        break
    return target
