"""How lines look on the page. Each state has its own stroke and badge as well as its own colour."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF, QStaticText

from netra_desktop.app.language import tr
from netra_desktop.document.geometry import Box, Quad
from netra_desktop.document.model import Line, RegionKind
from netra_desktop.ui.look.theme import INTERFACE_FONT, LIGHT

TEXT_PIXELS = 40
BADGE = 13
REGION_COLOUR = "#6f8f8c"


class Look(NamedTuple):
    colour: str
    stroke: Qt.PenStyle
    badge: str


def look_of(line: Line) -> Look:
    # Pages are light in either theme.
    if line.check:
        return Look(LIGHT.good, Qt.PenStyle.SolidLine, "✓")
    if not line.text:
        return Look("#8b2fc9", Qt.PenStyle.DotLine, "!")
    if line.doubtful:
        return Look("#d96c00", Qt.PenStyle.DashLine, "?")
    return (
        Look(LIGHT.accent, Qt.PenStyle.SolidLine, "•")
        if line.person_text is not None
        else Look("#9aa5b8", Qt.PenStyle.SolidLine, "")
    )


def rect_of(box: Box) -> QRectF:
    return QRectF(box.left, box.top, box.width, box.height)


def polygon_of(quad: Quad) -> QPolygonF:
    return QPolygonF([QPointF(*corner) for corner in quad])


def _font(pixels: int) -> QFont:
    font = QFont(INTERFACE_FONT)
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@lru_cache(600)
def _shaped(text: str) -> QStaticText:
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.prepare(font=_font(TEXT_PIXELS))
    return shaped


def draw_text(painter: QPainter, text: str, outline: QPolygonF) -> None:
    """Along the line, whichever way it runs."""
    middle = QLineF((outline.at(0) + outline.at(3)) / 2, (outline.at(1) + outline.at(2)) / 2)
    size, height = _shaped(text).size(), QLineF(outline.at(0), outline.at(3)).length()
    down = min(height / (1.45 * TEXT_PIXELS), 1.3 * middle.length() / max(size.width(), 1))
    painter.save()
    painter.translate(middle.p1())
    painter.rotate(-middle.angle())
    painter.translate(0, -down * size.height() / 2)
    painter.scale(min(middle.length() / max(size.width(), 1), 1.3 * down), down)
    painter.setFont(_font(TEXT_PIXELS))
    painter.setPen(QColor(LIGHT.text))
    painter.drawStaticText(0, 0, _shaped(text))
    painter.restore()


def region_title(kind: RegionKind) -> str:
    return {
        RegionKind.SEAL: tr("Seal"),
        RegionKind.SIGNATURE: tr("Signature"),
        RegionKind.PICTURE: tr("Picture"),
        RegionKind.RUNNING_HEAD: tr("Running head"),
        RegionKind.PAGE_NUMBER: tr("Page number"),
        RegionKind.MARGIN_NOTE: tr("Margin note"),
        RegionKind.CARD: tr("Card"),
    }[kind]


def draw_region(painter: QPainter, kind: RegionKind, outline: QPolygonF, zoom: float, *, selected: bool) -> None:
    """Faintly, and with no badge: nothing here needs the clerk."""
    pen = QPen(QColor(LIGHT.accent if selected else REGION_COLOUR), 1.5 if selected else 1, Qt.PenStyle.DashDotLine)
    pen.setCosmetic(True)
    painter.save()
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(outline)
    painter.translate(outline.boundingRect().topLeft())
    painter.scale(1 / zoom, 1 / zoom)
    painter.setFont(_font(BADGE - 3))
    painter.drawText(1, -3, region_title(kind))
    painter.restore()


def draw_box(painter: QPainter, line: Line, outline: QPolygonF, zoom: float, *, selected: bool) -> None:
    look = look_of(line)
    pen = QPen(
        QColor(LIGHT.accent if selected else look.colour), 2.2 if selected else 1.5 if look.badge else 1, look.stroke
    )
    pen.setCosmetic(True)
    painter.setPen(pen)
    painter.setBrush(QColor(31, 79, 163, 24) if selected else Qt.BrushStyle.NoBrush)
    painter.drawPolygon(outline)
    if not look.badge:
        return
    painter.save()
    painter.translate((outline.at(0) + outline.at(3)) / 2)
    painter.scale(1 / zoom, 1 / zoom)
    disc = QRectF(0, 0, BADGE, BADGE)
    disc.moveCenter(QLineF.fromPolar(BADGE / 2 + 1, QLineF(outline.at(1), outline.at(0)).angle()).p2())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(look.colour))
    painter.drawEllipse(disc)
    painter.setPen(QPen(Qt.GlobalColor.white, 1.5))
    if line.check:
        painter.drawPolyline([disc.center() + QPointF(x, y) for x, y in ((-3, 0), (-1, 2.5), (3, -2.5))])
    else:
        painter.setFont(_font(BADGE - 2))
        painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, look.badge)
    painter.restore()
