"""The register's rows and columns, whatever file they go to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from netra_desktop.document.model import Check, Document, Field


class Entry(NamedTuple):
    name: str
    kind: str
    fields: Mapping[str, Field]
    page: int = 0
    """The first of the record's pages in its document, from 0."""
    repeated: bool = False
    """Its number is known to be in another row, which may be left out of this register."""
    case: str = ""

    @property
    def number(self) -> tuple[str, str] | None:
        value = self.fields["number"].value if "number" in self.fields else None
        return (self.kind, value) if value else None

    @property
    def checked(self) -> bool:
        return all(field.check for field in self.fields.values())

    @property
    def checks(self) -> list[Check]:
        """From the earliest."""
        return sorted((field.check for field in self.fields.values() if field.check), key=lambda check: check.at)

    @property
    def doubtful(self) -> list[str]:
        return [key for key, field in self.fields.items() if field.doubtful]


def entries_of(document: Document) -> list[Entry]:
    return [Entry(document.name, each.kind, each.fields, each.page, case=document.case) for each in document.records]


def field_keys(entries: Sequence[Entry]) -> list[str]:
    return list(dict.fromkeys(key for entry in entries for key in entry.fields))


def repeated_numbers(entries: Sequence[Entry]) -> set[tuple[str, str]]:
    return {number for number, count in Counter(entry.number for entry in entries).items() if number and count > 1}


def table_of(entries: Sequence[Entry]) -> list[list[str]]:
    """The columns' keys, and then each row as text for programs."""
    keys, repeated = field_keys(entries), repeated_numbers(entries)
    has_cases, has_pages = any(entry.case for entry in entries), any(entry.page for entry in entries)

    def optional(case: str, page: str) -> list[str]:
        return [*([case] if has_cases else []), *([page] if has_pages else [])]

    rows = [["document", "kind", *keys, *optional("case", "first_page"), "checked", "doubtful", "repeated_number"]]
    for entry in entries:
        values = [entry.fields[key].value or "" if key in entry.fields else "" for key in keys]
        flags = [
            "yes" if entry.checked else "no",
            " ".join(entry.doubtful),
            "yes" if entry.repeated or entry.number in repeated else "no",
        ]
        rows.append([entry.name, entry.kind, *values, *optional(entry.case, str(entry.page + 1)), *flags])
    return rows
