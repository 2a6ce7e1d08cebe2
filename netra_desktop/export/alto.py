"""ALTO 4 XML, in the pixels of the page as it came."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from netra_desktop import __version__
from netra_desktop.document.geometry import Box, Quad, stretch_of
from netra_desktop.document.model import Document, Line
from netra_desktop.document.spacing import cluster_spans
from netra_desktop.export.options import ExportOptions
from netra_desktop.export.xml_text import xml_text
from netra_desktop.structure.document import Structure
from netra_desktop.structure.pages import PageStructure
from netra_desktop.structure.paragraphs import Paragraph

NAMESPACE = "http://www.loc.gov/standards/alto/ns-v4#"


def _bounds(*quads: Quad) -> dict[str, str]:
    box = Box.around(corner for quad in quads for corner in quad)
    sides = {"HPOS": max(box.left, 0), "VPOS": max(box.top, 0), "WIDTH": box.width, "HEIGHT": box.height}
    return {name: str(round(side)) for name, side in sides.items()}


def _add_line(block: Element, line: Line) -> None:
    element = SubElement(block, "TextLine", _bounds(line.quad), ID=f"line_{line.id}")
    SubElement(SubElement(element, "Shape"), "Polygon", POINTS=" ".join(f"{x:.0f},{y:.0f}" for x, y in line.quad))
    for is_space, group in groupby(cluster_spans(line), key=lambda span: span.text == " "):
        spans = list(group)
        if is_space:
            SubElement(element, "SP")
            continue
        word, start = "".join(span.text for span in spans), spans[0].start
        percent = (
            100 if line.person_text is not None else min(line.reading.confidences[start : start + len(word)], default=0)
        )
        bounds = _bounds(stretch_of(line.quad, spans[0].left, spans[-1].right))
        SubElement(
            element, "String", bounds, CONTENT=xml_text(word), WC=str(percent / 100), CS=str(bool(line.check)).lower()
        )


def _text_blocks(page: PageStructure) -> Iterator[Sequence[Line]]:
    for block in page.all_blocks:
        for rows in [block.rows] if isinstance(block, Paragraph) else filter(None, block.cells.values()):
            yield [line for row in rows for line in row.lines]


def _page(structure: PageStructure, number: int) -> Element:
    page = structure.page
    element = Element(
        "Page", ID=f"page_{number}", PHYSICAL_IMG_NR=str(number), WIDTH=str(page.width), HEIGHT=str(page.height)
    )
    space = SubElement(element, "PrintSpace", _bounds(Box(0, 0, page.width, page.height).quad))
    for index, lines in enumerate(_text_blocks(structure), 1):
        block = SubElement(space, "TextBlock", _bounds(*(line.quad for line in lines)), ID=f"block_{number}_{index}")
        for line in lines:
            _add_line(block, line)
    indent(element)
    return element


def _description(document: Document) -> Element:
    description = Element("Description")
    SubElement(description, "MeasurementUnit").text = "pixel"
    SubElement(SubElement(description, "sourceImageInformation"), "fileName").text = xml_text(document.name)
    software = SubElement(SubElement(description, "Processing", ID="ocr"), "processingSoftware")
    SubElement(software, "softwareName").text = "Netra Desktop"
    SubElement(software, "softwareVersion").text = __version__
    indent(description)
    return description


def write_alto(document: Document, path: Path, options: ExportOptions) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<alto xmlns="{NAMESPACE}">\n')
        file.write(tostring(_description(document), "unicode") + "\n<Layout>\n")
        for number, page in enumerate(Structure(document.pages), 1):
            file.write(tostring(_page(page, number), "unicode") + "\n")
        file.write("</Layout>\n</alto>\n")
