"""The text that people type for line pictures: a file beside each picture, or one table for them all."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from netra_desktop.errors import NetraError
from netra_desktop.intake.files import gather_files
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
    text = script.normalise(" ".join(text.replace("\u200b", "").replace("\ufeff", "").replace("\x1a", "").split()))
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
    headed: int | None = None
    started = False
    for number, row in enumerate(rows, 1):
        where = f"{table.name}:{number}"
        named = next((column for column, cell in enumerate(row) if picture(cell)), None)
        path = None if named is None else picture(row[named])
        if named is None or path is None:
            headings = [column for column, cell in enumerate(row) if cell.strip().casefold() in _TEXT_HEADINGS]
            if headings:
                headed = headings[0]
            elif any(cell.strip().lower().endswith((".png", ".jpg", ".jpeg")) for cell in row) or (
                started and sum(bool(cell.strip()) for cell in row) > 1
            ):
                raise NetraError("The row at {place} names no one picture in the table's folder.", {"place": where})
            continue
        started = True
        cells = [cell for column, cell in enumerate(row) if column != named and cell.strip()]
        if len(row) > 2 and headed is not None and headed < len(row):
            cells = (
                [row[headed]]
                if len(row)
                == len(
                    next(
                        each
                        for each in rows
                        if len(each) > headed and each[headed].strip().casefold() in _TEXT_HEADINGS
                    )
                )
                else cells
            )
        if len(cells) != 1:
            raise NetraError(
                "The row at {place} needs one cell of text. Head its column `text`, and quote any text that holds {mark}.",
                {"place": where, "mark": repr(delimiter)},
            )
        yield path, _label(cells[0], where)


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
