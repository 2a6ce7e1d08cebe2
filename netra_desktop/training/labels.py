"""The text that people type for line pictures: a file beside each picture, or one table for them all."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from netra_desktop.errors import NetraError
from netra_desktop.intake.files import SUFFIXES, gather_files
from netra_desktop.khmer import script

LONGEST_LABEL = 500
MAX_TABLE_BYTES = 200_000_000
_DELIMITERS = "\t,;|"
_TEXT_HEADINGS = {"text", "label", "labels", "transcription", "transcript", "truth", "ground truth", "ground_truth"}


def read_text(path: Path) -> str:
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise NetraError(
            "The file is over {limit} MB. Split it into smaller files.", {"limit": MAX_TABLE_BYTES // 10**6}
        )
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise NetraError("{file} is not UTF-8 text. Save it again as UTF-8.", {"file": path.name})
    return text


def _label(text: str, where: str) -> str:
    text = script.clean_text(text, ink_only=True)
    if len(text) > LONGEST_LABEL:
        raise NetraError(
            "The text at {place} is over {limit} characters: too long for one line.",
            {"place": where, "limit": LONGEST_LABEL},
        )
    if "???" in text:
        raise NetraError(
            "The text at {place} is question marks: its Khmer was lost in saving. Save it as UTF-8.", {"place": where}
        )
    return text


def _rows(text: str, delimiter: str) -> list[list[str]]:
    """Spreadsheets quote their cells; a table typed by hand has quotation marks that are only text."""
    try:
        return list(csv.reader(io.StringIO(text), delimiter=delimiter, strict=True, skipinitialspace=True))
    except csv.Error:
        return [line.split(delimiter) for line in text.split("\n")]


def _from_table(table: Path) -> Iterator[tuple[Path, str]]:
    pictures: dict[str, list[Path]] = {}
    for path in gather_files([table.parent]):
        for name in {path.relative_to(table.parent).as_posix(), path.name}:
            pictures.setdefault(name.casefold(), []).append(path)

    def picture(cell: str) -> Path | None:
        named = PureWindowsPath(cell.strip())
        found = pictures.get(named.as_posix().casefold()) or pictures.get(named.name.casefold(), [])
        return found[0] if len(found) == 1 else None

    content = read_text(table)
    delimiter, rows = max(
        ((each, _rows(content, each)) for each in _DELIMITERS),
        key=lambda parsed: sum(len(row) > 1 and any(map(picture, row)) for row in parsed[1][:50]),
    )
    headings: list[str] = []
    for number, row in enumerate(rows, 1):
        where, filled = f"{table.name}:{number}", [cell for cell in row if cell.strip()]
        if pictured := [(cell, found) for cell in filled if (found := picture(cell))]:
            cells = [cell for cell in filled if cell is not pictured[0][0]]
            if len(row) == len(headings):
                cells = [
                    cell
                    for cell, heading in zip(row, headings, strict=True)
                    if heading in _TEXT_HEADINGS and cell.strip()
                ]
            if len(cells) != 1:
                raise NetraError(
                    "The row at {place} needs one cell of text. Head its column `text`, and quote text with {mark}.",
                    {"place": where, "mark": repr(delimiter)},
                )
            yield pictured[0][1], _label(cells[0], where)
        elif any(Path(cell.strip()).suffix.lower() in SUFFIXES for cell in filled):
            raise NetraError("The row at {place} names no one picture in the table's folder.", {"place": where})
        elif _TEXT_HEADINGS & set(names := [cell.strip().casefold() for cell in row]):
            headings = names


def _beside(picture: Path) -> Path | None:
    return next(
        (path for suffix in (".txt", ".gt.txt", ".TXT") if (path := picture.with_suffix(suffix)).is_file()), None
    )


def find_labels(place: Path) -> list[tuple[Path, str]]:
    """`place` is a folder of pairs, a table, or a folder with one table."""
    if place.is_file():
        labelled = list(_from_table(place))
    elif any(map(_beside, pictures := gather_files([place]))):
        labelled = []
        for picture in pictures:
            if (text_file := _beside(picture)) is None:
                raise NetraError("There is no {file} beside it.", {"file": picture.with_suffix(".txt")})
            text = read_text(text_file).strip()
            if "\n" in text:
                raise NetraError(
                    "{file} has more than one line. Each picture must be one line of text.", {"file": text_file}
                )
            labelled.append((picture, _label(text, text_file.name)))
    else:
        tables = [path for path in place.iterdir() if path.suffix.lower() in {".tsv", ".csv", ".txt"}]
        if len(tables) > 1:
            raise NetraError("{folder} has several tables. Name the one to use.", {"folder": place})
        labelled = [row for table in tables for row in _from_table(table)]
    if not labelled:
        raise NetraError("{folder} has no picture or PDF with its text beside it.", {"folder": place})
    return labelled
