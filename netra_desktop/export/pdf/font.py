"""The font of the hidden text. It has no shapes: each code stands for one character at one width."""

import io
import struct
from collections.abc import Sequence

import pymupdf
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

NAME = "NetraHiddenText"
ASCENT, DESCENT = 800, -200


def add_object(pdf: pymupdf.Document, source: str, stream: bytes | None = None, *, compress: bool = True) -> int:
    xref: int = pdf.get_new_xref()
    pdf.update_object(xref, source)
    if stream is not None:
        pdf.update_stream(xref, stream, compress=compress)
    return xref


def set_contents(page: pymupdf.Page, streams: Sequence[int]) -> None:
    page.parent.xref_set_key(page.xref, "Contents", f"[{' '.join(f'{each} 0 R' for each in streams)}]")


def unicode_map(code_bytes: int, kind: str, entries: Sequence[str]) -> bytes:
    blocks = (entries[start : start + 100] for start in range(0, len(entries), 100))
    return "\n".join(
        [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            f"1 begincodespacerange <{'00' * code_bytes}> <{'FF' * code_bytes}> endcodespacerange",
            *("\n".join([f"{len(block)} begin{kind}", *block, f"end{kind}"]) for block in blocks),
            "endcmap CMapName currentdict /CMap defineresource pop end end",
        ]
    ).encode()


def _true_type(widths: Sequence[int]) -> bytes:
    names = [".notdef", *(f"width{width}" for width in widths)]
    glyphs = {}
    for name, width in zip(names, (0, *widths), strict=True):
        # A diagonal has no area but full bounds, and PDFium takes its highlights from the bounds.
        pen = TTGlyphPen(None)
        pen.moveTo((0, DESCENT))
        pen.lineTo((width, ASCENT))
        pen.closePath()
        glyphs[name] = pen.glyph()
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (width, 0) for name, width in zip(names, (0, *widths), strict=True)})
    builder.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT)
    builder.setupNameTable({"familyName": NAME, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost(keepGlyphNames=False)
    builder.save(packed := io.BytesIO())
    return packed.getvalue()


class HiddenFont:
    def __init__(self, pdf: pymupdf.Document) -> None:
        self._pdf = pdf
        self._codes: dict[tuple[str, int, int], int] = {(" ", 250, 0): 1}
        self.xref = add_object(pdf, "<<>>")

    def code(self, char: str, width: int, repeat: int) -> int:
        """`repeat` gives a mark that recurs in one cluster another code, or PDFium drops it."""
        return self._codes.setdefault((char, width, repeat), len(self._codes) + 1)

    def finish(self) -> None:
        pdf, widths = self._pdf, sorted({width for _, width, _ in self._codes})
        glyph_of = {width: index for index, width in enumerate(widths, 1)}
        program = _true_type(widths)
        file = add_object(pdf, f"<< /Length1 {len(program)} >>", program)
        glyphs = struct.pack(f">{len(self._codes) + 1}H", 0, *(glyph_of[width] for _, width, _ in self._codes))
        descriptor = add_object(
            pdf,
            f"<< /Type /FontDescriptor /FontName /{NAME} /Flags 4 /ItalicAngle 0 /StemV 80 /CapHeight {ASCENT}"
            f" /Ascent {ASCENT} /Descent {DESCENT}"
            f" /FontBBox [0 {DESCENT} {widths[-1]} {ASCENT}] /FontFile2 {file} 0 R >>",
        )
        descendant = add_object(
            pdf,
            f"<< /Type /Font /Subtype /CIDFontType2 /BaseFont /{NAME} /FontDescriptor {descriptor} 0 R"
            " /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>"
            f" /CIDToGIDMap {add_object(pdf, '<<>>', glyphs)} 0 R"
            f" /W [1 [{' '.join(str(width) for _, width, _ in self._codes)}]] >>",
        )
        entries = [f"<{code:04X}> <{char.encode('utf-16-be').hex()}>" for (char, _, _), code in self._codes.items()]
        pdf.update_object(
            self.xref,
            f"<< /Type /Font /Subtype /Type0 /BaseFont /{NAME} /Encoding /Identity-H"
            f" /DescendantFonts [{descendant} 0 R]"
            f" /ToUnicode {add_object(pdf, '<<>>', unicode_map(2, 'bfchar', entries))} 0 R >>",
        )
