"""The table of formats, and the one way that an export reaches the disk."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from netra_desktop.atomic import atomic_file
from netra_desktop.document.model import Document
from netra_desktop.errors import NetraError
from netra_desktop.export.options import ExportOptions


class Format(NamedTuple):
    suffix: str
    title: str


FORMATS = {
    "pdf": Format(".pdf", "Searchable PDF"),
    "pdfa": Format(".pdfa.pdf", "PDF/A, for archives"),
    "txt": Format(".txt", "Text, by line"),
    "paragraphs": Format(".paragraphs.txt", "Text, by paragraph"),
    "docx": Format(".docx", "Word"),
    "xlsx": Format(".xlsx", "Excel, the tables"),
    "json": Format(".json", "JSON"),
    "alto": Format(".alto.xml", "ALTO XML"),
}


def _write(name: str, document: Document, path: Path, options: ExportOptions) -> None:
    # Imported when wanted, as the PDF and Word libraries take longer to load than a page takes to read.
    match name:
        case "pdf":
            from netra_desktop.export.pdf.writer import write_pdf as write
        case "pdfa":
            from netra_desktop.export.pdf.archival import write_archival_pdf as write
        case "txt":
            from netra_desktop.export.text import write_lines as write
        case "paragraphs":
            from netra_desktop.export.text import write_paragraphs as write
        case "docx":
            from netra_desktop.export.word.writer import write_word as write
        case "xlsx":
            from netra_desktop.export.tables import write_tables as write
        case "json":
            from netra_desktop.export.json_file import write_json as write
        case "alto":
            from netra_desktop.export.alto import write_alto as write
    write(document, path, options)


def is_same_file(path: Path, others: Iterable[Path]) -> bool:
    return path.exists() and any(other.exists() and path.samefile(other) for other in others)


def export(
    document: Document,
    name: str,
    target: Path,
    options: ExportOptions | None = None,
    written: Callable[[Path], None] = lambda _: None,
) -> None:
    """`written` is given the finished file, before that takes the target's name."""
    if is_same_file(target, (each.path for each in document.originals)):
        raise NetraError("{file} is an original, and is never written over.", {"file": target.name})
    with atomic_file(target) as part:
        _write(name, document, part, options or ExportOptions())
        written(part)
