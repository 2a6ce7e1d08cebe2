"""Lines from anywhere in the library, each beside its picture and with a box to tick."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView
from rapidfuzz.distance import Levenshtein, MatchingBlock

from netra_desktop.app.language import tr
from netra_desktop.app.replacing import LineRow
from netra_desktop.khmer import script
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.look.rows import TOP, Index
from netra_desktop.ui.look.theme import text_font
from netra_desktop.ui.look.widgets import draw_fitted

TICK, PICTURE, TEXT, CHANGE = range(4)
SECONDS_AT_ONCE = 0.03


def gather(owner: QObject, pages: Iterator[list[LineRow]], done: Callable[[list[LineRow]], object]) -> None:
    """Collects the rows of a few pages at a time, so that a year's work does not freeze the window."""
    rows: list[LineRow] = []

    def go_on() -> None:
        end = time.monotonic() + SECONDS_AT_ONCE
        for each in pages:
            rows.extend(each)
            if time.monotonic() > end:
                QTimer.singleShot(0, owner, go_on)
                return
        done(rows)

    go_on()


def change_between(before: str, after: str) -> str:
    """Each stretch that differs, with a little on each side, as it was and as it will be."""
    old, new = script.clusters(before), script.clusters(after)
    # Runs of one cluster in common are chance, and would cut one change into several.
    *runs, end = Levenshtein.opcodes(old, new).as_matching_blocks()
    runs = [MatchingBlock(0, 0, 0), *(run for run in runs if run.size > 1 or run.a == run.b == 0), end]
    changes = []
    for last, run in pairwise(runs):
        a, b = last.a + last.size, last.b + last.size
        if old[a : run.a] != new[b : run.b]:
            lead, tail = min(last.size, 2), min(run.size, 2)
            changes.append(f"{''.join(old[a - lead : run.a + tail])} → {''.join(new[b - lead : run.b + tail])}")
    return "; ".join(changes)


class Rows(QAbstractTableModel):
    edited = Signal(object)

    def __init__(self, tick_title: str, *, with_changes: bool, with_pages: bool) -> None:
        super().__init__()
        self._with_pages = with_pages
        self.rows: list[LineRow] = []
        self._titles = tick_title, tr("Picture"), tr("Text"), *([tr("What changes")] if with_changes else [])

    def fill(self, rows: Sequence[LineRow]) -> None:
        self.beginResetModel()
        self.rows = list(rows)
        self.endResetModel()

    def tick_all(self) -> None:
        for row in self.rows:
            row.ticked = True
        self.dataChanged.emit(self.index(0, TICK), self.index(len(self.rows) - 1, TICK))

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        return (
            self._titles[section]
            if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
            else None
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        own = {TICK: Qt.ItemFlag.ItemIsUserCheckable, TEXT: Qt.ItemFlag.ItemIsEditable}
        return super().flags(index) | own.get(index.column(), Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        row = self.rows[index.row()]
        if index.column() == TICK and role == Qt.ItemDataRole.CheckStateRole:
            return Qt.CheckState.Checked if row.ticked else Qt.CheckState.Unchecked
        if index.column() == TICK and role == Qt.ItemDataRole.DisplayRole and self._with_pages:
            return str(row.key.number + 1)
        if index.column() == CHANGE and role == Qt.ItemDataRole.DisplayRole:
            return change_between(row.line.text, row.text)
        return (
            row.text
            if index.column() == TEXT and role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole)
            else None
        )

    def setData(self, index: Index, value: object, role: int = Qt.ItemDataRole.EditRole) -> bool:
        row = self.rows[index.row()]
        if index.column() == TICK:
            row.ticked = Qt.CheckState(value) == Qt.CheckState.Checked
        else:
            row.text = str(value)
        self.dataChanged.emit(index, self.index(index.row(), self.columnCount() - 1))
        self.edited.emit(row)
        return True


class _PictureCell(QStyledItemDelegate):
    def __init__(self, table: QTableView, rows: Rows, pictures: Pictures) -> None:
        super().__init__(table)
        self._rows, self._pictures = rows, pictures

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        row = self._rows.rows[index.row()]
        if image := self._pictures.get(row.key, row.line.quad):
            draw_fitted(painter, image, option.rect.adjusted(2, 5, -8, -5))


class LineTable(QTableView):
    def __init__(
        self, pictures: Pictures, tick_title: str, *, with_changes: bool = False, with_pages: bool = False
    ) -> None:
        super().__init__(showGrid=False)
        self.setAlternatingRowColors(True)
        self.setFont(text_font(11))
        self.setAccessibleName(tr("Lines"))
        self.lines = Rows(tick_title, with_changes=with_changes, with_pages=with_pages)
        self.setModel(self.lines)
        self.setItemDelegateForColumn(PICTURE, _PictureCell(self, self.lines, pictures))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(54)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionResizeMode(TICK, QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().resizeSection(TICK, 72)
        listen(self, pictures.arrived, self._repaint)

    def _repaint(self) -> None:
        self.viewport().update()
