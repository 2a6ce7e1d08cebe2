"""Finds the files that a clerk means, and opens each by what it holds."""

import re
from collections.abc import Container, Iterable
from pathlib import Path

from netra_desktop.errors import RefusedSizeError
from netra_desktop.intake.limits import MAX_BYTES
from netra_desktop.intake.source import Source

SUFFIXES = frozenset(".pdf .jpg .jpeg .jfif .png .tif .tiff .bmp .gif .webp .heic .heif".split())
_PICTURE_START = re.compile(
    rb"\xff\xd8\xff|\x89PNG|II[*+]\0|MM\0[*+]|GIF8[79]a|RIFF....WEBP|....ftyp(hei|mif1)", re.DOTALL
)


def natural_key(path: Path) -> list[tuple[str, int]]:
    """Page 2 comes before page 10, in either script's digits."""
    return [(words, int(digits or -1)) for words, digits in re.findall(r"(\D*)(\d*)", path.as_posix().casefold())]


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1024)


def is_pdf(path: Path) -> bool:
    start = _start_of(path)
    return b"%PDF-" in start and not _PICTURE_START.match(start)


def looks_like_document(path: Path) -> bool:
    """Whether a folder's file is worth opening. Notes, thumbnail caches and the like are passed over silently."""
    if path.name.startswith((".", "~$")) or not path.is_file():
        return False
    try:
        return path.suffix.lower() in SUFFIXES or bool(_PICTURE_START.match(_start_of(path))) or is_pdf(path)
    except OSError:
        return False


def gather_files(places: Iterable[Path]) -> list[Path]:
    found: dict[Path, Path] = {}
    for place in places:
        inside = sorted(filter(looks_like_document, place.rglob("*")), key=natural_key) if place.is_dir() else [place]
        for path in inside:
            found.setdefault(path.resolve(), path)
    return list(found.values())


def folders_of(path: Path, roots: Container[Path]) -> str:
    """The folders between a file and the outermost of `roots` that holds it, as in `2024/case 12`."""
    root = next((each for each in reversed(path.parents) if each in roots), path.parent)
    return "/".join(path.parent.relative_to(root).parts).encode(errors="replace").decode()


def refuse_by_size(path: Path) -> None:
    size = path.stat().st_size
    if not size:
        raise RefusedSizeError("The file is empty.")
    if size > MAX_BYTES:
        raise RefusedSizeError(
            "The file is over {limit} MB. Split it into smaller files.", {"limit": MAX_BYTES // 10**6}
        )


def open_source(path: Path, password: str | None = None) -> Source:
    refuse_by_size(path)
    # Each decoder takes a while to load, and the window's own process needs neither.
    if is_pdf(path):
        from netra_desktop.intake.pdf import PdfFile

        return PdfFile(path, password)
    from netra_desktop.intake.pictures import PictureFile

    return PictureFile(path)
