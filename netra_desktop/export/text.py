"""Plain text. An empty line parts the pages."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from netra_desktop.document.model import Document, Page
from netra_desktop.export.gaps import damaged_page_note, is_damaged, with_unread_marks
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.paragraphs import blocks_of

UNREAD = "……"
"""Stands for unread ink. It has no letters, so that no search or word count finds what the paper does not say."""


def _pages(document: Document, rows: Callable[[Page], Iterable[str]]) -> Iterator[str]:
    for number, page in enumerate(document.pages):
        texts = [damaged_page_note(number) if is_damaged(page) else "", *rows(page)]
        yield ("\n" if number else "") + "".join(f"{text}\n" for text in texts if text)


def text_of(document: Document) -> str:
    """The document's text, with a row for each printed line."""
    return "".join(_pages(document, lambda page: (line.text for line in with_unread_marks(page, UNREAD).lines)))


def write_lines(document: Document, path: Path, options: ExportOptions) -> None:
    path.write_text(text_of(document), "utf-8")


def write_paragraphs(document: Document, path: Path, options: ExportOptions) -> None:
    pages = _pages(document, lambda page: (block.text for block in blocks_of(with_unread_marks(page, UNREAD))))
    path.write_text("".join(pages), "utf-8")
