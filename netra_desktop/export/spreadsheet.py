"""What every export for a spreadsheet shares."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import xlsxwriter

DOUBT_COLOUR = "#FFE2B0"
FONT, LINE_HEIGHT = "Khmer OS Siemreap", 21
_FORMULA = re.compile(r"[=+\-@\t\r]")


def without_formula(text: str) -> str:
    """For plain text, of which a spreadsheet would run whatever starts like a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


@contextmanager
def new_workbook(path: Path) -> Iterator["xlsxwriter.Workbook"]:
    import xlsxwriter

    # In memory, since the library would otherwise leave the rows in the shared temporary folder.
    with path.open("wb") as file, xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        yield book
