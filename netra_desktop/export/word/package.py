"""The ZIP file of a Word document, and the parts of it that are not its text."""

import shutil
import uuid
import zipfile
from collections.abc import Iterable
from typing import IO
from xml.sax.saxutils import escape, quoteattr

from netra_desktop.export.word.fonts import LATIN, MOUL, TEXT
from netra_desktop.export.word.markup import Style, justification, look_properties, spacing
from netra_desktop.export.xml_text import xml_text

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONSHIPS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMESPACES = (
    f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{_RELATIONSHIPS}"'
    f' xmlns:wp="{_SCHEMAS}/drawingml/2006/wordprocessingDrawing" xmlns:a="{_SCHEMAS}/drawingml/2006/main"'
    f' xmlns:pic="{_SCHEMAS}/drawingml/2006/picture"'
)
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_OFFICE = "application/vnd.openxmlformats-officedocument"
_EXTENSIONS = {
    "rels": "application/vnd.openxmlformats-package.relationships+xml",
    "xml": "application/xml",
    "png": "image/png",
    "jpeg": "image/jpeg",
    "odttf": f"{_OFFICE}.obfuscatedFont",
}
_GRID = "".join(
    f'<w:{edge} w:val="single" w:sz="4" w:space="0" w:color="auto"/>'
    for edge in ("top", "left", "bottom", "right", "insideH", "insideV")
)
CELL_MARGIN = 2
"""Points, at each side of a table's cell."""


def _relationships(targets: Iterable[tuple[str, str]]) -> str:
    each = (f'<Relationship Id="r{at}" Type="{kind}" Target="{name}"/>' for at, (kind, name) in enumerate(targets, 1))
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(each)}</Relationships>'


def _style(style: Style) -> str:
    opening = f'<w:style w:type="paragraph" w:styleId="{style.id}"'
    if style.id == "Normal":
        opening += ' w:default="1"><w:name w:val="Normal"/>'
    else:
        opening += f'><w:name w:val="{style.name}"/><w:basedOn w:val="Normal"/>'
    is_heading = style.level is not None
    return (
        f"""{opening}{'<w:next w:val="Normal"/>' if is_heading else ""}<w:qFormat/>"""
        f"<w:pPr>{'<w:keepNext/>' if is_heading else ''}{spacing(style.line)}{justification(style.alignment)}"
        f"""{f'<w:outlineLvl w:val="{style.level}"/>' if is_heading else ""}</w:pPr>"""
        f"<w:rPr>{look_properties(style.look)}</w:rPr></w:style>"
    )


def _styles(styles: Iterable[Style]) -> str:
    latin = LATIN.stand_in
    margins = "".join(f'<w:{edge} w:w="{20 * CELL_MARGIN}" w:type="dxa"/>' for edge in ("left", "right"))
    return (
        f'<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="{latin}" w:hAnsi="{latin}" w:cs="{TEXT.name}"/>'
        '<w:lang w:val="en-GB" w:bidi="km-KH"/></w:rPr></w:rPrDefault><w:pPrDefault/></w:docDefaults>'
        f"{''.join(map(_style, styles))}"
        '<w:style w:type="table" w:styleId="TableNormal" w:default="1"><w:name w:val="Normal Table"/></w:style>'
        '<w:style w:type="table" w:styleId="TableGrid"><w:name w:val="Table Grid"/><w:basedOn w:val="TableNormal"/>'
        f"<w:tblPr><w:tblBorders>{_GRID}</w:tblBorders><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr></w:style>"
    )


def _numbering(bullets: Iterable[str]) -> str:
    lists = list(enumerate(bullets, 1))
    return "".join(
        f'<w:abstractNum w:abstractNumId="{at}"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="bullet"/>'
        f'<w:suff w:val="space"/><w:lvlText w:val={quoteattr(bullet)}/><w:lvlJc w:val="left"/></w:lvl></w:abstractNum>'
        for at, bullet in lists
    ) + "".join(f'<w:num w:numId="{at}"><w:abstractNumId w:val="{at}"/></w:num>' for at, _ in lists)


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._related: list[tuple[str, str]] = []
        self._types = {
            "/word/document.xml": f"{_OFFICE}.wordprocessingml.document.main+xml",
            "/docProps/core.xml": "application/vnd.openxmlformats-package.core-properties+xml",
        }
        self._bullets: dict[str, int] = {}

    def _open(self, name: str) -> IO[bytes]:
        # With no date, so that the same document gives the same bytes.
        entry = zipfile.ZipInfo(name)
        entry.compress_type = zipfile.ZIP_DEFLATED
        return self._archive.open(entry, "w")

    def _write(self, name: str, content: str | bytes) -> None:
        with self._open(name) as file:
            file.write(content if isinstance(content, bytes) else (_DECLARATION + content).encode())

    def _relate(self, kind: str, name: str) -> str:
        self._related.append((f"{_RELATIONSHIPS}/{kind}", name))
        return f"r{len(self._related)}"

    def add_part(self, kind: str, root: str, content: str) -> str:
        """Returns the id by which the text refers to it."""
        name = f"{kind}{len(self._related) + 1 if kind in ('header', 'footer') else ''}.xml"
        self._write(f"word/{name}", f"<w:{root} {_NAMESPACES}>{content}</w:{root}>")
        self._types[f"/word/{name}"] = f"{_OFFICE}.wordprocessingml.{kind}+xml"
        return self._relate(kind, name)

    def add_picture(self, data: bytes, extension: str) -> str:
        name = f"media/picture{len(self._related) + 1}.{extension}"
        self._write(f"word/{name}", data)
        return self._relate("image", name)

    def list_for(self, bullet: str) -> int:
        return self._bullets.setdefault(bullet, len(self._bullets) + 1)

    def _add_fonts(self) -> None:
        """Embedded, so that the file looks the same on the PC of whoever it is sent to."""
        entries, targets = [], []
        for at, font in enumerate((TEXT, MOUL), 1):
            # ECMA-376 part 1, 17.8.1: the first 32 bytes are XORed with a key, taken from its end.
            key, data = uuid.uuid5(uuid.NAMESPACE_OID, font.name), font.path.read_bytes()
            start = bytes(byte ^ mask for byte, mask in zip(data, 2 * key.bytes[::-1], strict=False))
            self._write(f"word/fonts/font{at}.odttf", start + data[len(start) :])
            targets.append((f"{_RELATIONSHIPS}/font", f"fonts/font{at}.odttf"))
            entries.append(
                f'<w:font w:name="{font.name}"><w:altName w:val="{font.stand_in}"/>'
                f'<w:embedRegular r:id="r{at}" w:fontKey="{{{str(key).upper()}}}"/></w:font>'
            )
        self.add_part("fontTable", "fonts", "".join(entries))
        self._write("word/_rels/fontTable.xml.rels", _relationships(targets))

    def finish(self, title: str, body: IO[bytes], styles: Iterable[Style]) -> None:
        with self._open("word/document.xml") as file:
            file.write(f"{_DECLARATION}<w:document {_NAMESPACES}><w:body>".encode())
            shutil.copyfileobj(body, file)
            file.write(b"</w:body></w:document>")
        self.add_part("styles", "styles", _styles(styles))
        self.add_part("numbering", "numbering", _numbering(self._bullets))
        mode = (
            '<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>'
        )
        self.add_part("settings", "settings", f"<w:embedTrueTypeFonts/><w:compat>{mode}</w:compat>")
        self._add_fonts()
        self._write("word/_rels/document.xml.rels", _relationships(self._related))
        self._write(
            "docProps/core.xml",
            f'<cp:coreProperties xmlns:cp="{_SCHEMAS}/package/2006/metadata/core-properties"'
            f' xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{escape(xml_text(title)[:255])}</dc:title>'
            "</cp:coreProperties>",
        )
        roots = [
            (f"{_RELATIONSHIPS}/officeDocument", "word/document.xml"),
            (f"{_SCHEMAS}/package/2006/relationships/metadata/core-properties", "docProps/core.xml"),
        ]
        self._write("_rels/.rels", _relationships(roots))
        types = [f'<Default Extension="{name}" ContentType="{kind}"/>' for name, kind in _EXTENSIONS.items()]
        types += [f'<Override PartName="{name}" ContentType="{kind}"/>' for name, kind in self._types.items()]
        self._write(
            "[Content_Types].xml", f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">{"".join(types)}</Types>'
        )
