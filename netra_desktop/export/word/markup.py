"""WordprocessingML for runs and paragraphs. Lengths are in points."""

import re
from dataclasses import dataclass
from typing import NamedTuple
from xml.sax.saxutils import escape

from netra_desktop.export.word.fonts import MOUL, TEXT, by_script
from netra_desktop.export.xml_text import xml_text
from netra_desktop.structure.columns import Alignment

UNREAD = "\ufffc"
"""Holds the note's place while lines are joined."""
UNREAD_NOTE = "[អានមិនបាន / not read]"
_ALIGNMENTS = {
    Alignment.LEFT: "left",
    Alignment.CENTRE: "center",
    Alignment.RIGHT: "right",
    Alignment.JUSTIFIED: "both",
}
_BREAKS = {"\t": "<w:tab/>", "\n": "<w:br/>"}


def twips(points: float) -> int:
    return round(20 * points)


class Look(NamedTuple):
    size: float
    moul: bool = False
    bold: bool = False
    underlined: bool = False
    struck_out: bool = False


class Indent(NamedTuple):
    """From the margin."""

    first: float = 0
    rest: float = 0


NO_INDENT = Indent()


@dataclass(frozen=True)
class Style:
    id: str
    name: str
    look: Look
    line: float
    alignment: Alignment = Alignment.LEFT
    level: int | None = None
    """In the navigation pane, from 0."""


def look_properties(look: Look, base: Look | None = None, *, is_note: bool = False) -> str:
    """Only what differs from `base`. Khmer is a complex script, which has its own font, weight and size."""
    old, size = base or Look(0), round(2 * look.size)
    properties = [
        f'<w:rFonts w:cs="{(MOUL if look.moul else TEXT).name}"/>' if look.moul != old.moul else "",
        ("<w:b/><w:bCs/>" if look.bold else '<w:b w:val="0"/><w:bCs w:val="0"/>') if look.bold != old.bold else "",
        "<w:strike/>" if look.struck_out else "",
        f'<w:sz w:val="{size}"/><w:szCs w:val="{size}"/>' if look.size != old.size else "",
        '<w:highlight w:val="yellow"/>' if is_note else "",
        f'<w:u w:val="{"single" if look.underlined else "none"}"/>' if look.underlined != old.underlined else "",
    ]
    return "".join(properties)


def run(content: str, properties: str) -> str:
    return f"<w:r><w:rPr>{properties}</w:rPr>{content}</w:r>" if properties else f"<w:r>{content}</w:r>"


def text_runs(text: str, look: Look, style: Style, *, is_note: bool = False) -> str:
    if UNREAD in text:
        note = text_runs(UNREAD_NOTE, look._replace(moul=False), style, is_note=True)
        return note.join(text_runs(part, look, style) for part in text.split(UNREAD))
    properties, runs = look_properties(look, style.look, is_note=is_note), []
    for part, is_khmer in by_script(xml_text(text)):
        pieces = filter(None, re.split("([\t\n])", part))
        content = "".join(_BREAKS.get(each) or f'<w:t xml:space="preserve">{escape(each)}</w:t>' for each in pieces)
        runs.append(run(content, properties + ("<w:cs/>" if is_khmer else "")))
    return "".join(runs)


def spacing(line: float, before: float = 0) -> str:
    # An exact height, so that a page holds the same lines whatever font stands in for ours.
    return f'<w:spacing w:before="{twips(before)}" w:line="{twips(line)}" w:lineRule="exact"/>'


def justification(alignment: Alignment) -> str:
    return f'<w:jc w:val="{_ALIGNMENTS[alignment]}"/>'


@dataclass
class WordParagraph:
    style: Style
    content: str = ""
    line: float = 0
    """Its style's, if zero."""
    lines: int = 1
    """How many it is expected to take of its page."""
    before: float = 0
    alignment: Alignment | None = None
    indent: Indent = NO_INDENT
    tabs: tuple[tuple[Alignment, float], ...] = ()
    bullet: int = 0
    """The number of its list."""
    starts_page: bool = False
    is_ruled_off: bool = False
    section: str = ""
    """The properties of the section that it ends."""

    @property
    def xml(self) -> str:
        style, (first, rest) = self.style, self.indent
        tabs = "".join(f'<w:tab w:val="{_ALIGNMENTS[kind]}" w:pos="{twips(place)}"/>' for kind, place in self.tabs)
        step = f'w:{"hanging" if first < rest else "firstLine"}="{abs(twips(first) - twips(rest))}"'
        line = self.line or style.line
        properties = [
            f'<w:pStyle w:val="{style.id}"/>' if style.id != "Normal" else "",
            "<w:pageBreakBefore/>" if self.starts_page else "",
            f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{self.bullet}"/></w:numPr>' if self.bullet else "",
            '<w:pBdr><w:bottom w:val="single" w:sz="6" w:space="1" w:color="auto"/></w:pBdr>'
            if self.is_ruled_off
            else "",
            f"<w:tabs>{tabs}</w:tabs>" if tabs else "",
            spacing(line, self.before) if self.before or line != style.line else "",
            f'<w:ind w:left="{twips(rest)}" {step}/>' if first or rest else "",
            justification(self.alignment) if self.alignment not in (None, style.alignment) and self.alignment else "",
            self.section,
        ]
        return f"<w:p><w:pPr>{''.join(properties)}</w:pPr>{self.content}</w:p>"
