"""What a search found: a row for each page, with the words highlighted."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.searching import Match, Search
from netra_desktop.khmer.script import clusters
from netra_desktop.ui.look.language import field_title
from netra_desktop.ui.look.rows import Index, KeyedModel, KeyedTable
from netra_desktop.ui.look.theme import colours, interface_font

LINES_SHOWN, LINE_HEIGHT = 3, 22
CLUSTERS_BEFORE = 4
"""How much of a long line is shown before its first match."""
Place = tuple[int, int]
"""A document and a page's number."""


def _with_start(match: Match, start: str, cut: int = 0) -> Match:
    """With `start` in place of its first `cut` code points."""
    shift = len(start) - cut
    return match._replace(text=start + match.text[cut:], spans=[(a + shift, b + shift) for a, b in match.spans])


def _from_first_match(match: Match) -> Match:
    before = clusters(match.text[: match.spans[0][0]]) if match.spans else []
    return _with_start(match, "…", len("".join(before[:-CLUSTERS_BEFORE]))) if len(before) > CLUSTERS_BEFORE else match


def _draw(painter: QPainter, match: Match, area: QRect, font: QFont) -> None:
    painter.setFont(font)
    if match.spans and painter.fontMetrics().horizontalAdvance(match.text[: match.spans[-1][1]]) > area.width():
        match = _from_first_match(match)
    layout, marked = QTextLayout(match.text, font), QTextCharFormat()
    marked.setBackground(QColor(colours().doubt_wash))
    marked.setForeground(QColor(colours().text))
    marked.setFontUnderline(True)
    ranges = []
    for start, end in match.spans:
        ranges.append(each := QTextLayout.FormatRange())
        # Qt counts in UTF-16.
        first, last = (len(match.text[:at].encode("utf-16-le", "replace")) // 2 for at in (start, end))
        each.start, each.length, each.format = first, last - first, marked
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.NoWrap)
    layout.setTextOption(option)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    layout.draw(painter, QPointF(area.left(), area.center().y() - line.height() / 2), ranges)


class _Model(KeyedModel[Place]):
    def __init__(self, repository: Repository, search: Search) -> None:
        super().__init__()
        self._repository, self._search = repository, search
        self.lines = lru_cache(50)(self._lines)

    def _lines(self, place: Place) -> list[Match]:
        """Its title, and then what matches."""
        if (summary := self._repository.summary(place[0])) is None:
            return []
        name, *filed = self._search.filing_matches(summary)
        if summary.page_count > 1:
            title = tr("{name}, page {page}", name=summary.name, page=place[1] + 1)
            name = _with_start(name, title[: title.find(summary.name)])._replace(text=title)
        found = self._search.page_matches(PageKey(*place))
        return [
            name,
            *(_with_start(each, f"{field_title(each.field)}: ") if each.field else each for each in found),
            *filed,
        ]

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        return "\n".join(each.text for each in self.lines(self.keys[index.row()])[:LINES_SHOWN])


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__()
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        palette, area = colours(), option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(palette.selected))
        painter.setPen(QColor(palette.border))
        painter.drawLine(area.bottomLeft(), area.bottomRight())
        painter.setClipRect(area.adjusted(0, 0, -4, 0))
        for at, match in enumerate(self._model.lines(self._model.keys[index.row()])[:LINES_SHOWN]):
            painter.setPen(QColor(palette.quiet if at else palette.text))
            place = QRect(area.left() + 8, area.top() + 3 + at * LINE_HEIGHT, area.width() - 12, LINE_HEIGHT)
            _draw(painter, match, place, interface_font(9 if at else 10))
        painter.restore()


class SearchResults(KeyedTable[Place]):
    def __init__(self, repository: Repository, editor: Editor, search: Search) -> None:
        self._model = model = _Model(repository, search)
        super().__init__(model, tr("Search results"), LINES_SHOWN * LINE_HEIGHT + 6, is_list=True)
        self._editor, self._delegate = editor, _Delegate(model)
        self.setItemDelegate(self._delegate)
        self.selectionModel().currentChanged.connect(lambda index: self._open(index.row()))

    def show_places(self, places: list[Place]) -> None:
        self._model.lines.cache_clear()
        self.show_keys(places)

    def _line_ids(self, row: int) -> list[str]:
        return list(dict.fromkeys(each.line for each in self._model.lines(self.rows.keys[row]) if each.line))

    def _open(self, row: int) -> None:
        if row >= 0 and not self.is_changing and self._model.lines(self.rows.keys[row]):
            self._editor.go_to(PageKey(*self.rows.keys[row]), next(iter(self._line_ids(row)), None))

    def go_to_next(self) -> None:
        """The next matching line on this page, or else the next row."""
        row, line = self.currentIndex().row(), self._editor.line_id
        ids = self._line_ids(row) if row >= 0 else []
        if line in ids[:-1]:
            self._editor.select(ids[ids.index(line) + 1])
        elif self.rows.keys:
            self.selectRow(row := (row + 1) % len(self.rows.keys))
            self._open(row)
