"""Some pages of an original as a file of their own, which is drawn at the same size and holds nothing of the rest."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import pymupdf
from PIL import Image, TiffImagePlugin

from netra_desktop.document.model import Origin, Original
from netra_desktop.export.pdf.assembling import add_pdf_pages
from netra_desktop.intake.files import is_pdf, open_source
from netra_desktop.intake.source import DAMAGED_PAGE


def _write_pdf(original: Original, numbers: Sequence[int], target: Path) -> None:
    with pymupdf.open() as pdf:
        # As damaged pages, so that one which cannot be copied keeps its place.
        password = add_pdf_pages(pdf, [(Origin(original, number), DAMAGED_PAGE) for number in numbers])
        lock = {"encryption": pymupdf.mupdf.PDF_ENCRYPT_AES_256, "user_pw": password, "owner_pw": password}
        pdf.save(target, garbage=3, deflate=True, **(lock if password else {}))


def _write_tiff(original: Original, numbers: Sequence[int], target: Path) -> None:
    """Only a TIFF has several pages without being a PDF."""
    with closing(open_source(original.path)) as source, TiffImagePlugin.AppendingTiffWriter(target, True) as tiff:
        for page in map(source.render, numbers):
            Image.fromarray(page.image).resize((page.width, page.height)).save(tiff, "TIFF", compression="tiff_deflate")
            tiff.newFrame()


def write_extract(original: Original, numbers: Sequence[int], target: Path) -> None:
    """A locked PDF's extract has the same password."""
    (_write_pdf if is_pdf(original.path) else _write_tiff)(original, numbers, target)
