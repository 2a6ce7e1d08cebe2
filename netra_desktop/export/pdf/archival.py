"""PDF/A-2u, for archives: a new file that holds only pictures of the pages and our hidden text."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

import pymupdf
from PIL import ImageCms

from netra_desktop import __version__
from netra_desktop.document.model import Document, Origin, Page
from netra_desktop.export.gaps import is_damaged
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.originals import require_intact
from netra_desktop.export.pdf.font import add_object
from netra_desktop.export.pdf.other_scripts import with_foreign_words
from netra_desktop.export.pdf.picture_pages import add_picture_pages
from netra_desktop.export.pdf.redrawing import add_redrawn_page
from netra_desktop.export.pdf.writer import by_original, make_searchable, open_whole, read_back, save
from netra_desktop.export.xml_text import xml_text
from netra_desktop.intake.files import is_pdf
from netra_desktop.intake.pdf import open_pdf

_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:pdfaid="http://www.aiim.org/pdfa/ns/id/" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/">
<pdfaid:part>2</pdfaid:part><pdfaid:conformance>U</pdfaid:conformance>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<pdf:Producer>Netra Desktop {version}</pdf:Producer>
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="w"?>"""


def _declare(pdf: pymupdf.Document, title: str) -> None:
    profile = add_object(pdf, "<< /N 3 >>", ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    intent = (
        f"<< /Type /OutputIntent /S /GTS_PDFA1 /OutputConditionIdentifier (sRGB) /DestOutputProfile {profile} 0 R >>"
    )
    pdf.xref_set_key(pdf.pdf_catalog(), "OutputIntents", f"[{intent}]")
    pdf.set_xml_metadata(_XMP.format(title=escape(xml_text(title)), version=__version__))


def _add_pdf_pages(pdf: pymupdf.Document, pages: Sequence[tuple[Origin, Page]]) -> Iterator[Page]:
    original = pages[0][0].original
    with open_pdf(original.path, original.password) as source:
        for origin, page in pages:
            if is_damaged(page):
                pdf.new_page()
                yield page
            else:
                add_redrawn_page(pdf, source[origin.number])
                yield with_foreign_words(page, source, origin.number)


def _copy_bookmarks(pdf: pymupdf.Document, document: Document) -> None:
    if whole := open_whole(document):
        with whole:
            # One that leads to no page goes to that of the bookmark before it.
            marks, page = [], 1
            for level, title, target in whole.get_toc():
                marks.append([level, title, page := target if target > 0 else page])
            pdf.set_toc(marks)


def write_archival_pdf(document: Document, path: Path, options: ExportOptions) -> None:
    require_intact(document.originals)
    with pymupdf.open() as pdf:
        pages: list[Page] = []
        for run in by_original(document):
            is_from_pdf = is_pdf(run[0][0].original.path)
            pages += _add_pdf_pages(pdf, run) if is_from_pdf else add_picture_pages(pdf, run, options.straighten)
        _copy_bookmarks(pdf, document)
        make_searchable(pdf, pages)
        _declare(pdf, document.name)
        save(pdf, path, unlock=True, password=None)
    read_back(document, path, None)
