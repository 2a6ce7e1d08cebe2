"""Plain text. An empty line parts the pages."""

from collections.abc import Callable, Iterable
from pathlib import Path

from netra_desktop.document.model import Document, Page
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.paragraphs import blocks_of


def _write(document: Document, path: Path, rows: Callable[[Page], Iterable[str]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for number, page in enumerate(document.pages):
            file.write("\n" * bool(number) + "".join(f"{row}\n" for row in rows(page) if row))


def write_lines(document: Document, path: Path, options: ExportOptions) -> None:
    _write(document, path, lambda page: (line.text for line in page.lines))


def write_paragraphs(document: Document, path: Path, options: ExportOptions) -> None:
    _write(document, path, lambda page: (block.text for block in blocks_of(page)))
