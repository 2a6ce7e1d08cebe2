"""Plain text. An empty line parts the pages."""

from collections.abc import Callable, Iterable
from pathlib import Path

from netra_desktop.document.model import Document, Page
from netra_desktop.export.gaps import damaged_page_note, is_damaged, with_unread_marks
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.paragraphs import blocks_of

UNREAD = "……"
"""Stands for unread ink. It has no letters, so that no search or word count finds what the paper does not say."""


def _write(document: Document, path: Path, rows: Callable[[Page], Iterable[str]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for number, page in enumerate(document.pages):
            texts = [damaged_page_note(number) if is_damaged(page) else "", *rows(page)]
            file.write("\n" * bool(number) + "".join(f"{text}\n" for text in texts if text))


def write_lines(document: Document, path: Path, options: ExportOptions) -> None:
    _write(document, path, lambda page: (line.text for line in with_unread_marks(page, UNREAD).lines))


def write_paragraphs(document: Document, path: Path, options: ExportOptions) -> None:
    _write(document, path, lambda page: (block.text for block in blocks_of(with_unread_marks(page, UNREAD))))
