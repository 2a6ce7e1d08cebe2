"""Draws shaped text. HarfBuzz and FreeType come inside their wheels, so no system library is needed."""

import io
import random
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import freetype
import numpy as np
import uharfbuzz

from netra_desktop.document.images import Grey
from netra_desktop.errors import NetraError
from netra_desktop.khmer import script
from netra_desktop.training.synth.limon import limon_keys

LETTER_HEIGHT = 24
"""Height in pixels of a plain consonant or capital. Fonts differ too much in their em to be sized by it."""
ROW_HEIGHT = 5 * LETTER_HEIGHT
BASELINE = 3 * LETTER_HEIGHT

# How often each family is drawn, against 1 for any other: official papers use few.
FAMILY_WEIGHTS = {
    "limons1": 18, "limonr1": 6, "khmer os siemreap": 10, "khmer os battambang": 7, "khmer os muol light": 8,
    "khmer os": 3, "khmer os system": 2, "battambang": 3, "siemreap": 2, "hanuman": 3, "moul": 2,
    "noto sans khmer": 2, "noto serif khmer": 2, "kantumruy pro": 2, "liberation serif": 8, "liberation sans": 9,
    "nimbus sans": 3, "ocr b": 2, "khmer os muol": 3,
}  # fmt: skip
LIMON_FAMILIES = ("limons1", "limonr1")
UNSEEN_FAMILIES = ("suwannaphum", "koh santepheap", "nokora", "content", "konkhmer")
"""Kept out of all training, so that they can measure reading in unknown fonts."""


class Glyph(NamedTuple):
    coverage: Grey
    left: int
    top: int


class Placed(NamedTuple):
    """A shaped glyph: its offset from the pen, upward for `y`, and how far it moves the pen, in pixels."""

    glyph: int
    x: float
    y: float
    advance: float


class Font:
    def __init__(self, data: bytes, family: str = "") -> None:
        self._face = freetype.Face(io.BytesIO(data))
        self._shaper = uharfbuzz.Font(uharfbuzz.Face(data))
        self._glyphs: dict[tuple[int, int], Glyph] = {}
        self._known: dict[str, bool] = {}
        self.family = (family or (self._face.family_name or b"").decode("latin-1")).lower()
        self.is_limon = self.family.startswith("limon")
        self.is_khmer = self.has("ក")
        self.gap = self.index_of(" ")

    def _keys(self, text: str) -> str:
        return limon_keys(text) if self.is_limon else text

    def index_of(self, char: str) -> int:
        """Zero if the font lacks it."""
        return int(self._shaper.get_nominal_glyph(ord(self._keys(char)[0])) or 0)

    def has(self, text: str) -> bool:
        if text not in self._known:
            self._known[text] = all(map(self._draws, self._keys(text)))
        return self._known[text]

    def _draws(self, key: str) -> bool:
        """Whether the glyph is usable. Some punctuation is blank, and some marks throw the pen far along the line."""
        index = self._shaper.get_nominal_glyph(ord(key))
        if not index or self._shaper.get_glyph_h_advance(index) > 3 * self._face.units_per_EM:
            return False
        return key in (" ", script.COENG) or bool(self._shaper.get_glyph_extents(index).width)

    @cached_property
    def _scale(self) -> float:
        plain = self.index_of("ក" if self.is_khmer else "H")
        return LETTER_HEIGHT / float(self._shaper.get_glyph_extents(plain).y_bearing)

    def glyph(self, index: int, zoom: int = 1) -> Glyph:
        if (index, zoom) not in self._glyphs:
            self._face.set_char_size(round(64 * zoom * self._scale * self._face.units_per_EM))
            self._face.load_glyph(index, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_HINTING)
            slot = self._face.glyph
            bitmap = slot.bitmap
            coverage = np.array(bitmap.buffer, np.uint8).reshape(bitmap.rows, bitmap.width)
            self._glyphs[index, zoom] = Glyph(coverage, slot.bitmap_left, slot.bitmap_top)
        return self._glyphs[index, zoom]

    def shape(self, text: str) -> list[Placed]:
        buffer, scale = uharfbuzz.Buffer(), self._scale
        buffer.add_codepoints([ord(key) for key in self._keys(text)])
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._shaper, buffer)
        return [
            Placed(info.codepoint, place.x_offset * scale, place.y_offset * scale, place.x_advance * scale)
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        ]

    def draw(self, text: str, row: Grey, pen: float, tracking: float = 0, space: float = 0.5) -> float:
        """Inks `text` into `row` from `pen`; returns the new pen. `space` is in letter heights, `tracking` pixels."""
        for index, x, y, advance in self.shape(text):
            if index == self.gap:
                pen += space * LETTER_HEIGHT
                continue
            pen += tracking if advance else 0
            coverage, left, top = self.glyph(index)
            left, top = round(pen + x) + left, BASELINE - round(y) - top
            target = row[max(top, 0) : top + coverage.shape[0], max(left, 0) : left + coverage.shape[1]]
            if target.shape == coverage.shape:
                np.maximum(target, coverage, out=target)
            pen += advance
        return pen


class FontSet:
    def __init__(self, fonts: Sequence[Font]) -> None:
        self.khmer = [font for font in fonts if font.is_khmer]
        self.latin = [font for font in fonts if not font.is_khmer and font.has("H0<")] or self.khmer
        self.machine_readable = [font for font in self.latin if "ocr" in font.family or "mono" in font.family]
        members = Counter(font.family for font in fonts)
        self._weights = {font: FAMILY_WEIGHTS.get(font.family, 1) / members[font.family] for font in fonts}
        self.samples: dict[str, list[Grey]] = {}
        """Coverage of real handwritten digits, letters and words."""
        self.having = cache(self._having)

    def _having(self, cluster: str) -> list[Font]:
        # Some Khmer fonts hold blanks or ornaments where other scripts' signs should be.
        return [font for font in (self.khmer if script.is_khmer(cluster[0]) else self.latin) if font.has(cluster)]

    def pick(self, rng: random.Random, fonts: Sequence[Font]) -> Font:
        return rng.choices(fonts, [self._weights[font] for font in fonts])[0]


def _limon_fonts_in(pdf: Path) -> list[Font]:
    """The Limon fonts that an old PDF embeds, which are published nowhere else."""
    from netra_desktop.intake.pdf import open_pdf

    with open_pdf(pdf, None) as document:
        listed = {(each[3].split("+")[-1], each[0]) for page in document.pages() for each in page.get_fonts()}
        return [
            Font(document.extract_font(xref)[3], name)
            for name, xref in sorted(listed)
            if name.lower() in LIMON_FAMILIES
        ]


def _fonts_in(path: Path) -> list[Font]:
    try:
        if path.suffix.lower() == ".pdf":
            return _limon_fonts_in(path)
        # A font that was taken out of a PDF has no name of its own.
        return [Font(path.read_bytes(), path.stem if path.stem.lower() in LIMON_FAMILIES else "")]
    except freetype.FT_Exception:
        raise NetraError("{file} is not a font.", {"file": path}) from None


def load_fonts(places: Sequence[Path], *, unseen: bool = False) -> list[Font]:
    """The fonts at or under `places` that training may use or, with `unseen`, those that it may not."""
    found = {path for place in places for path in place.rglob("*") if path.suffix.lower() in {".ttf", ".otf"}}
    fonts = [font for path in sorted(found | set(filter(Path.is_file, places))) for font in _fonts_in(path)]
    return [font for font in fonts if any(name in font.family for name in UNSEEN_FAMILIES) == unseen]
