"""Colours, type and icons."""

import json
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from netra_desktop.folders import bundled

INTERFACE_FONT = "Kantumruy Pro"


class Colours(NamedTuple):
    window: str
    surface: str
    backdrop: str
    border: str
    text: str
    quiet: str
    accent: str
    on_accent: str
    selected: str
    doubt: str
    doubt_wash: str
    good: str
    bad: str


LIGHT = Colours(
    "#f4f5f8",
    "#ffffff",
    "#dde1e8",
    "#d2d7e0",
    "#1b2230",
    "#5b6577",
    "#1f4fa3",
    "#ffffff",
    "#dfe9fb",
    "#a85400",
    "#ffe6bf",
    "#17743a",
    "#b3261e",
)
DARK = Colours(
    "#1c2027",
    "#252a33",
    "#13161b",
    "#39404d",
    "#e8ebf0",
    "#a0a9b9",
    "#8ab4ff",
    "#10203d",
    "#2d4166",
    "#ffb454",
    "#5a3d12",
    "#6fd394",
    "#ff8a80",
)

_STYLE = """
QToolBar {{ border: 0; padding: 1px 4px; spacing: 1px; background: {window}; }}
QToolBar::separator {{ background: {border}; width: 1px; height: 1px; margin: 3px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 3px 4px; }}
QToolButton::menu-indicator {{ image: none; }}
QStatusBar QToolButton {{ padding: 0 6px; }}
QToolButton:hover, QToolButton:focus {{ border-color: {border}; background: {surface}; }}
QToolButton:checked, QToolButton:pressed {{ background: {selected}; }}
QPushButton {{ border: 1px solid {border}; border-radius: 6px; padding: 5px 14px; background: {surface}; }}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; }}
QPushButton[primary="true"] {{ background: {accent}; border-color: {accent}; color: {on_accent}; }}
QPushButton[primary="true"]:focus {{ border-color: {text}; }}
QPushButton:disabled {{ background: {window}; border-color: {border}; color: {quiet}; }}
QLineEdit, LineEdit {{ border: 1px solid {border}; border-radius: 6px; padding: 3px 6px; background: {surface}; }}
QLineEdit:focus, LineEdit:focus {{ border-color: {accent}; }}
QLineEdit[doubtful="true"] {{ background: {doubt_wash}; }}
QListView, QTableView, QTreeView, TextPane, QScrollArea, Canvas {{ border: 0; }}
QHeaderView::section {{ border: 0; border-bottom: 1px solid {border}; padding: 5px 8px; background: {window}; }}
QTabWidget::pane {{ border: 0; border-top: 1px solid {border}; }}
QTabBar::tab {{ padding: 7px 14px; border-bottom: 2px solid transparent; color: {quiet}; }}
QTabBar::tab:selected {{ border-bottom-color: {accent}; color: {text}; }}
QSplitter::handle {{ background: {border}; }}
QProgressBar {{ border: 0; border-radius: 3px; background: {border}; max-height: 6px; }}
QProgressBar::chunk {{ border-radius: 3px; background: {accent}; }}
QStatusBar {{ border-top: 1px solid {border}; }}
QStatusBar::item {{ border: 0; }}
QCheckBox::indicator:unchecked {{ border: 1px solid {quiet}; border-radius: 2px; background: {surface}; }}
QLabel[role="quiet"] {{ color: {quiet}; }}
QLabel[role="doubt"] {{ color: {doubt}; }}
QLabel[role="good"] {{ color: {good}; }}
QLabel[role="heading"] {{ font-size: 13pt; font-weight: 600; }}
Banner {{ background: {selected}; border: 1px solid {accent}; border-radius: 6px; }}
Banner[urgent="true"] {{ background: {doubt_wash}; border-color: {doubt}; }}
ReviewBar QPushButton {{ padding: 3px 10px; }}
ReviewBar {{ background: {surface}; border-top: 1px solid {border}; }}
"""


def colours() -> Colours:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


@cache
def _load_fonts() -> None:
    for path in bundled("resources", "fonts").glob("[KS]*.ttf"):
        QFontDatabase.addApplicationFontFromData(path.read_bytes())


def interface_font(points: float) -> QFont:
    font = QFont(INTERFACE_FONT)
    font.setPointSizeF(points)
    return font


def text_font(points: float) -> QFont:
    """The documents' font. Siemreap leaves room for stacked subscripts; the interface's font supplies the Latin."""
    font = interface_font(points)
    font.setFamilies(["Siemreap", INTERFACE_FONT])
    return font


def apply_theme(application: QApplication, theme: str) -> None:
    _load_fonts()
    is_dark = theme == "dark" or (theme == "system" and application.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    chosen, role = DARK if is_dark else LIGHT, QPalette.ColorRole
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    for colour, roles in (
        (chosen.surface, (role.Base, role.ToolTipBase)),
        (chosen.window, (role.AlternateBase,)),
        (chosen.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (chosen.quiet, (role.PlaceholderText,)),
        (chosen.selected, (role.Highlight,)),
        (chosen.accent, (role.Link, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.quiet))
    application.setStyle("Fusion")
    application.setPalette(palette)
    application.setFont(interface_font(10))
    application.setStyleSheet(_STYLE.format(**chosen._asdict()))
    application.setWindowIcon(QIcon(render_svg(bundled("resources", "icons", "netra.svg").read_bytes(), 256)))


def render_svg(svg: bytes, side: int) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg)).render(painter)
    return pixmap


@cache
def _outlines() -> dict[str, str]:
    return dict(json.loads(bundled("resources", "icons", "actions.json").read_bytes()))


def icon(name: str) -> QIcon:
    stroke = f'fill="none" stroke="{colours().text}" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"'
    return QIcon(render_svg(f'<svg viewBox="0 0 24 24"><path d="{_outlines()[name]}" {stroke}/></svg>'.encode(), 72))
