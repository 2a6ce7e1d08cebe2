"""Tables of tens of thousands of rows. Nothing here asks Qt about the rows one by one."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QItemSelection, QItemSelectionModel, QModelIndex, QPersistentModelIndex
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
Key = TypeVar("Key", bound=Hashable)


def selected_rows(view: QAbstractItemView) -> list[int]:
    spans = view.selectionModel().selection().toList()
    return sorted(set().union(*(range(each.top(), each.bottom() + 1) for each in spans)))


class KeyedModel(QAbstractTableModel, Generic[Key]):
    """It holds only a key for each row, and looks up the rest for the rows in view."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: Sequence[Key] = []

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.keys)

    def columnCount(self, parent: Index = TOP) -> int:
        return 1


class KeyedTable(QTableView, Generic[Key]):
    """Its selection and its place stay as they are while rows come, go and move."""

    def __init__(self, model: KeyedModel[Key], name: str, row_height: int, *, is_list: bool = False) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.rows, self.is_changing = model, False
        self.setModel(model)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(row_height)
        header = self.horizontalHeader()
        header.setVisible(not is_list)
        header.setStretchLastSection(True)
        header.setResizeContentsPrecision(0)
        # To paint a heading, Qt would otherwise ask of every row whether it is selected.
        header.setSelectionModel(QItemSelectionModel(model, header))

    @property
    def selected(self) -> list[Key]:
        return [self.rows.keys[row] for row in selected_rows(self)]

    def select(self, keys: Iterable[Key]) -> None:
        wanted, selection, last = set(keys), QItemSelection(), self.rows.columnCount() - 1
        rows = [row for row, key in enumerate(self.rows.keys) if key in wanted] if wanted else []
        for _, found in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            run = [row for _, row in found]
            selection.select(self.rows.index(run[0], 0), self.rows.index(run[-1], last))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def show_keys(self, keys: Sequence[Key], *, afresh: bool = False) -> None:
        """With `afresh`, the columns may have changed too. `is_changing` is true meanwhile."""
        old, model = self.rows.keys, self.rows
        if afresh or keys[: len(old)] != old:
            self._replace(keys)
        elif len(keys) > len(old):
            model.beginInsertRows(TOP, len(old), len(keys) - 1)
            model.keys = keys
            model.endInsertRows()
        self.viewport().update()

    def _replace(self, keys: Sequence[Key]) -> None:
        selected, place, row = self.selected, self.verticalScrollBar().value(), self.currentIndex().row()
        current, self.is_changing = self.rows.keys[row] if row >= 0 else None, True
        self.rows.beginResetModel()
        self.rows.keys = keys
        self.rows.endResetModel()
        if current in keys:
            index = self.rows.index(keys.index(current), 0)
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.select(selected)
        self.verticalScrollBar().setValue(place)
        self.is_changing = False
