"""The register: a row for each person's certificate or ID."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.register import Column, Register, RowKey, View, Wanted
from netra_desktop.app.repository import Repository
from netra_desktop.app.searching import words_of
from netra_desktop.library.summary import Stage, Summary
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.language import field_title
from netra_desktop.ui.look.rows import TOP, Index, KeyedModel, KeyedTable
from netra_desktop.ui.look.theme import colours
from netra_desktop.ui.look.widgets import ShortLabel, button, column, configured, row
from netra_desktop.ui.panes.filters import FilterButton, fill, kind_choices
from netra_desktop.ui.panes.stage import progress_of, stage_title

ROW_HEIGHT, WIDEST_COLUMN, CELL_MARGIN = 32, 320, 28
ROWS_MEASURED = 12
"""A column is made as wide as its first few values."""
DOUBTFUL, REPEATED = "doubtful", "repeated"
_ROLES = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.BackgroundRole


class _Model(KeyedModel[RowKey]):
    def __init__(self, repository: Repository, register: Register) -> None:
        super().__init__()
        self._repository, self._register = repository, register
        self.columns: list[Column | str] = []
        self.titles: list[str] = []
        self.kind_titles: dict[object, str] = {}

    def set_columns(self, columns: list[Column | str]) -> None:
        titles = dict(zip(Column, (tr("Document"), tr("Case"), tr("Kind"), tr("State")), strict=True))
        self.columns = columns
        self.titles = [titles[each] if isinstance(each, Column) else field_title(each) for each in columns]

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        is_wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.titles[section] if is_wanted and section < len(self.titles) else None

    def cell(self, key: RowKey, which: Column | str) -> tuple[str, bool]:
        """A cell's text, and whether it needs a look."""
        cells = self._register.cells(key)
        if cells and isinstance(which, str):
            is_doubtful = which in cells.doubtful
            return cells.values.get(which, "") + (" ?" if is_doubtful else ""), is_doubtful
        if cells is None or (summary := self._repository.summary(key[0])) is None:
            return "", False
        if which is Column.DOCUMENT:
            return tr("{name}, page {page}", name=summary.name, page=key[1] + 1) if key[1] else summary.name, False
        if which is not Column.STAGE:
            return summary.case if which is Column.CASE else self.kind_titles.get(cells.kind, cells.kind), False
        words, is_repeated = progress_of(summary)[0], cells.number in self._register.rows.repeated
        return f"{words} · {tr('Repeated number')}" if is_repeated else words, is_repeated

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in _ROLES:
            return None
        text, needs_look = self.cell(self.keys[index.row()], self.columns[index.column()])
        return text if role == _ROLES[0] else QColor(colours().doubt_wash) if needs_look else None


class RegisterView(QWidget):
    opened = Signal(object, object)
    """A page, and the id of a line on it or None."""
    export_wanted = Signal()

    def __init__(self, repository: Repository, register: Register) -> None:
        super().__init__()
        self._repository, self._register, self._model = repository, register, _Model(repository, register)
        self._sorted_by: Column | str | None = None
        self._descending = False
        self.query = configured(
            QLineEdit(placeholderText=tr("Filter by any field"), clearButtonEnabled=True),
            accessibleName=tr("Filter by any field"),
        )
        self.kind, self.state = (configured(QComboBox(), accessibleName=each) for each in (tr("Kind"), tr("State")))
        self.kind.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.kind.setMinimumContentsLength(14)
        stages = ((each.value, stage_title(each)) for each in Stage)
        fill(
            self.state,
            [("", tr("All rows")), *stages, (DOUBTFUL, tr("With doubts")), (REPEATED, tr("Repeated number"))],
        )
        self.filters, self.count = FilterButton(repository, is_for_register=True), ShortLabel(role="quiet")
        self.table = KeyedTable(self._model, tr("Register"), ROW_HEIGHT)
        self.table.setAlternatingRowColors(True)
        self.table.activated.connect(self._open)
        self.table.horizontalHeader().sectionClicked.connect(self.sort_by)
        export = button(tr("Export the register…"), self.export_wanted.emit, primary=True)
        tools = row(self.query, self.kind, self.state, self.filters, self.count, None, export, margin=8)
        self.setLayout(column(tools, self.table, spacing=0))
        for signal in (self.query.textChanged, self.kind.currentIndexChanged, self.state.currentIndexChanged):
            signal.connect(self._ask)
        self.filters.changed.connect(self._ask)
        listen(self, register.found, self._show)
        listen(self, register.touched, self.table.viewport().update)

    @property
    def chosen(self) -> list[Summary]:
        """The documents of the selected rows."""
        return self._repository.summaries_of(dict.fromkeys(key[0] for key in self.table.selected))

    def sort_by(self, section: int) -> None:
        by = self._model.columns[section]
        self._sorted_by, self._descending = by, by == self._sorted_by and not self._descending
        self._ask()

    def _ask(self) -> None:
        state = self.state.currentData()
        records = Wanted(self.kind.currentData(), words_of(self.query.text()), state == DOUBTFUL, state == REPEATED)
        documents = replace(self.filters.filter, stage=Stage(state) if state in tuple(Stage) else None)
        self._register.show(View(records, documents, self._sorted_by, self._descending))

    def _show(self) -> None:
        columns, keys, header = self._register.columns, self._register.rows.keys, self.table.horizontalHeader()
        is_new = columns != self._model.columns or not self._model.keys
        self._model.set_columns(columns)
        self.table.show_keys(keys, afresh=is_new)
        if is_new:
            self._fit_columns()
        header.setSortIndicatorShown(self._sorted_by in columns)
        if self._sorted_by in columns:
            order = Qt.SortOrder.DescendingOrder if self._descending else Qt.SortOrder.AscendingOrder
            header.setSortIndicator(columns.index(self._sorted_by), order)
        self.count.setText(tr("Rows: {count}", count=len(keys)))

    def _fit_columns(self) -> None:
        model, measure = self._model, self.table.fontMetrics().horizontalAdvance
        for at, (which, title) in enumerate(zip(model.columns, model.titles, strict=True)):
            texts = {title, *(model.cell(key, which)[0] for key in model.keys[:ROWS_MEASURED])}
            self.table.setColumnWidth(at, min(max(map(measure, texts)) + CELL_MARGIN, WIDEST_COLUMN))

    def _open(self, index: QModelIndex) -> None:
        self.opened.emit(*self._register.place_of(self._model.keys[index.row()]))

    def showEvent(self, event: QShowEvent) -> None:
        fill(self.kind, choices := kind_choices())
        self._model.kind_titles = dict(choices)
        self._ask()

    def hideEvent(self, event: QHideEvent) -> None:
        self._register.show(None)
