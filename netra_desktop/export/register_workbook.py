"""The register as a workbook for people: headings in their language, real dates, and who checked each row."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from netra_desktop.export.entries import Entry, field_keys, table_of
from netra_desktop.export.spreadsheet import DOUBT_COLOUR, FONT, LINE_HEIGHT, new_workbook
from netra_desktop.export.wording import Translate
from netra_desktop.export.xml_text import xml_text
from netra_desktop.fields.kinds import ValueType, load_kinds
from netra_desktop.fields.titles import title_of

Value = str | int | date

KEYS_SHEET = "Keys"
"""Hidden. It gives programs each heading's key."""
COLUMN_TITLES = {
    "document": "Document",
    "kind": "Kind",
    "case": "Case",
    "first_page": "First page",
    "checked": "Checked",
    "checked_by": "Checked by",
    "checked_on": "Checked on",
    "doubtful": "In doubt",
    "repeated_number": "Repeated number",
}
ANSWERS = {"yes": "Yes", "no": "No"}
FIRST_DATE = date(1900, 3, 1)
"""Excel has no earlier ones, or has them wrong."""
_FORMATS = {str: "@", int: "0", date: "dd/mm/yyyy", datetime: "dd/mm/yyyy hh:mm"}
_LEADING = 2


def _field_value(text: str, is_date: bool) -> Value:
    """A year alone, or a date with an unread digit, stays text."""
    with suppress(ValueError):
        if (
            is_date
            and re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text)
            and (day := date.fromisoformat(text)) >= FIRST_DATE
        ):
            return day
    return text


def _rows(entries: Sequence[Entry], translate: Translate) -> Iterator[list[Value]]:
    """The keys, and then each entry's values."""
    kinds, end = load_kinds(), _LEADING + len(field_keys(entries))
    keys, *rows = table_of(entries)
    yield [*keys[:-2], "checked_by", "checked_on", *keys[-2:]]
    for entry, row in zip(entries, rows, strict=True):
        kind = kinds.get(entry.kind)
        dates = {key for key, rule in kind.fields.items() if rule.type is ValueType.DATE} if kind else set()
        checks = entry.checks
        yield [
            entry.name,
            translate(kind.title) if kind else entry.kind,
            *(
                _field_value(text, key in dates)
                for key, text in zip(keys[_LEADING:end], row[_LEADING:end], strict=True)
            ),
            *(int(text) if key == "first_page" else text for key, text in zip(keys[end:-3], row[end:-3], strict=True)),
            translate(ANSWERS[row[-3]]),
            ", ".join(dict.fromkeys(check.by for check in checks)),
            datetime.fromisoformat(checks[-1].local_time) if checks else "",
            ", ".join(translate(title_of(key)) for key in entry.doubtful),
            translate(ANSWERS[row[-1]]),
        ]


def write_workbook(entries: Sequence[Entry], path: Path, translate: Translate) -> None:
    first, *rows = _rows(entries, translate)
    keys, fields = list(map(str, first)), range(_LEADING, _LEADING + len(field_keys(entries)))
    headings = [translate(title_of(key) if at in fields else COLUMN_TITLES[key]) for at, key in enumerate(keys)]
    with new_workbook(path) as book:
        sheet, base = book.add_worksheet("Register"), {"font_name": FONT, "font_size": 10, "align": "left"}
        looks = {
            (kind, in_doubt): book.add_format(
                {**base, "num_format": shown, **({"bg_color": DOUBT_COLOUR} if in_doubt else {})}
            )
            for kind, shown in _FORMATS.items()
            for in_doubt in (False, True)
        }
        bold = book.add_format({**base, "num_format": "@", "bold": True, "bottom": 1})
        for column, heading in enumerate(headings):
            sheet.write_string(0, column, xml_text(heading), bold)
            longest = max([len(heading), *(len(str(row[column])) for row in rows)])
            sheet.set_column(column, column, min(longest + 4, 60), looks[str, False])
        for number, (entry, row) in enumerate(zip(entries, rows, strict=True), 1):
            doubtful = entry.doubtful
            for column, value in enumerate(row):
                look = looks[type(value), column in fields and keys[column] in doubtful]
                # `write` would take text for a formula or a link.
                (sheet.write_string if isinstance(value, str) else sheet.write)(number, column, value, look)
        sheet.set_default_row(LINE_HEIGHT)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows), len(keys) - 1)
        legend = book.add_worksheet(KEYS_SHEET)
        legend.hide()
        for column, pair in enumerate(zip(keys, headings, strict=True)):
            for row_number, text in enumerate(pair):
                legend.write_string(row_number, column, xml_text(text))


def read_workbook(path: Path, translate: Translate) -> Iterator[list[str]]:
    """One that is just as it was written, as `table_of` gave it. Release 0.1.0 wrote that table as it is."""
    import openpyxl

    book = openpyxl.load_workbook(path)
    headings, *rows = book.worksheets[0].iter_rows()
    is_for_people = KEYS_SHEET in book
    keys = [str(cell.value) for cell in (book[KEYS_SHEET][1] if is_for_people else headings)]
    names = {title: kind.name for kind in load_kinds().values() for title in (kind.title, translate(kind.title))}
    yield keys
    for row in rows:
        texts = [f"{cell.value:%Y-%m-%d}" if isinstance(cell.value, date) else str(cell.value or "") for cell in row]
        if is_for_people:
            marked = (key for key, cell in zip(keys, row, strict=True) if cell.fill.fill_type)
            texts[1], texts[-2] = names.get(texts[1], texts[1]), " ".join(marked)
        yield texts
