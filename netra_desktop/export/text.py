"""Plain text. An empty line parts the pages."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from netra_desktop.document.model import Document, Page
from netra_desktop.export.gaps import damaged_page_note, is_damaged, marked_structure, with_unread_marks
from netra_desktop.export.options import ExportOptions
from netra_desktop.structure.cells import flowing_texts

UNREAD = "……"
"""Stands for unread ink. It has no letters, so that no search or word count finds what the paper does not say."""


def _pages(pages: Iterable[tuple[Page, Iterable[str]]]) -> Iterator[str]:
    for number, (page, rows) in enumerate(pages):
        texts = [damaged_page_note(number) if is_damaged(page) else "", *rows]
        yield ("\n" if number else "") + "".join(f"{text}\n" for text in texts if text)


def text_of(document: Document) -> str:
    """The document's text, with a row for each printed line."""
    pages = (with_unread_marks(page, UNREAD) for page in document.pages)
    return "".join(_pages((page, (line.text for line in page.lines)) for page in pages))


def write_lines(document: Document, path: Path, options: ExportOptions) -> None:
    path.write_text(text_of(document), "utf-8")


def write_paragraphs(document: Document, path: Path, options: ExportOptions) -> None:
    with path.open("w", encoding="utf-8") as file:
        pages = marked_structure(document, UNREAD)
        file.writelines(_pages((each.page, flowing_texts(each.all_blocks)) for each in pages))
