"""A register file that each day's batch adds to."""

import os
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from netra_desktop.document.model import Field, Objection
from netra_desktop.export.entries import Entry
from netra_desktop.export.names import numbered
from netra_desktop.export.receipts import Receipts
from netra_desktop.export.register import read_register, write_register
from netra_desktop.export.register_workbook import COLUMN_TITLES
from netra_desktop.export.wording import Translate


def _entry(row: Mapping[str, str]) -> Entry:
    doubtful = row["doubtful"].split()
    fields = {
        key: Field(value or None, objections=(Objection(""),) if key in doubtful else ())
        for key, value in row.items()
        if key not in COLUMN_TITLES
    }
    return Entry(row["document"], row["kind"], fields, int(row.get("first_page", 1)) - 1)


def _earlier(path: Path, sources: Sequence[str], translate: Translate) -> dict[str, list[Entry]]:
    headings, *rows = read_register(path, translate)
    entries: dict[str, list[Entry]] = {}
    for source, row in zip(sources, rows, strict=True):
        entries.setdefault(source, []).append(_entry(dict(zip(headings, row, strict=True))))
    return entries


def add_to_register(by_source: Mapping[str, Sequence[Entry]], wanted: Path, translate: Translate = str) -> Path:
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
        rows = {**(_earlier(target, sources, translate) if sources else {}), **by_source}
        try:
            write_register([entry for entries in rows.values() for entry in entries], target, translate)
        except PermissionError:
            # Excel has it open, and a whole batch would have to be read again.
            if is_there:
                continue
            raise
        receipts.add(target.name, [source for source, entries in rows.items() for _ in entries], target)
        break
    return target
