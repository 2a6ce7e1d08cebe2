"""The register: a row for each certificate or ID."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSortFilterProxyModel, Qt, Signal
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QTableView, QWidget

from netra_desktop.export.register import Entry, field_keys, repeated_numbers
from netra_desktop.fields.kinds import load_kinds
from netra_desktop.khmer.search import fold_by_cluster, fold_for_search
from netra_desktop.ui.look.language import field_title, given_title, tr
from netra_desktop.ui.look.theme import colours
from netra_desktop.ui.look.widgets import button, column, having, label, row
from netra_desktop.ui.model.office import Office
from netra_desktop.ui.review.line_table import TOP, Index

LEADING_COLUMNS = 3


class Entries(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.documents: list[int] = []
        self.entries: list[Entry] = []
        self.keys: list[str] = []
        self.repeated: set[tuple[str, str]] = set()
        self.titles: dict[str, str] = {}

    def fill(self, entries: dict[int, Entry]) -> None:
        self.beginResetModel()
        self.documents, self.entries = list(entries), list(entries.values())
        self.keys, self.repeated = field_keys(self.entries), repeated_numbers(self.entries)
        self.titles = {kind.name: given_title(kind.title) for kind in load_kinds().values()}
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.entries)

    def columnCount(self, parent: Index = TOP) -> int:
        return LEADING_COLUMNS + len(self.keys)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role != Qt.ItemDataRole.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        return (
            (tr("Document"), tr("Kind"), tr("State"))[section]
            if section < LEADING_COLUMNS
            else field_title(self.keys[section - LEADING_COLUMNS])
        )

    def _cell(self, entry: Entry, column: int) -> tuple[str, bool]:
        """Its text, and whether it needs a look."""
        if column < 2:
            return (entry.name, self.titles.get(entry.kind, entry.kind))[column], False
        if column == 2:
            state = (
                tr("Checked")
                if entry.checked
                else tr("To check: {count}", count=len(entry.doubtful))
                if entry.doubtful
                else tr("No doubts")
            )
            is_repeated = entry.number in self.repeated
            return f"{tr('Repeated number')} · {state}" if is_repeated else state, is_repeated
        field = entry.fields.get(self.keys[column - LEADING_COLUMNS])
        return (f"{field.value or ''}{' ?' * field.doubtful}", field.doubtful) if field else ("", False)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.BackgroundRole):
            return None
        text, needs_look = self._cell(self.entries[index.row()], index.column())
        return text if role == Qt.ItemDataRole.DisplayRole else QColor(colours().doubt_wash) if needs_look else None


class _Filter(QSortFilterProxyModel):
    def __init__(self, entries: Entries) -> None:
        super().__init__()
        self._entries, self.words, self.kind, self.state = entries, "", "", ""
        self.setSourceModel(entries)

    def filterAcceptsRow(self, row: int, parent: Index) -> bool:
        entry = self._entries.entries[row]
        states = {
            "": True,
            "doubtful": entry.doubtful,
            "unchecked": not entry.checked,
            "repeated": entry.number in self._entries.repeated,
        }
        texts = [entry.name, *(field.value or "" for field in entry.fields.values())]
        return (
            bool(states[self.state])
            and self.kind in ("", entry.kind)
            and (not self.words or any(self.words in fold_by_cluster(each)[0] for each in texts))
        )


class Register(QWidget):
    opened = Signal(int)
    export_wanted = Signal()

    def __init__(self, office: Office) -> None:
        super().__init__()
        self._office, self.entries = office, Entries()
        self._filter = _Filter(self.entries)
        self.query = having(
            QLineEdit(placeholderText=tr("Filter by any field"), clearButtonEnabled=True),
            accessibleName=tr("Filter by any field"),
        )
        self.kind, self.state, self._count = (
            having(QComboBox(), accessibleName=tr("Kind")),
            having(QComboBox(), accessibleName=tr("State")),
            label(role="quiet"),
        )
        self.kind.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        for title, state in (
            (tr("All rows"), ""),
            (tr("With doubts"), "doubtful"),
            (tr("Not checked"), "unchecked"),
            (tr("Repeated number"), "repeated"),
        ):
            self.state.addItem(title, state)
        self.table = having(
            QTableView(sortingEnabled=True, showGrid=False), alternatingRowColors=True, accessibleName=tr("Register")
        )
        self.table.setModel(self._filter)
        self.table.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.horizontalHeader().setResizeContentsPrecision(30)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(36)
        self.table.activated.connect(self._open)
        export = button(tr("Export the register…"), self.export_wanted.emit, primary=True)
        self.setLayout(
            column(row(self.query, self.kind, self.state, self._count, None, export, margin=10), self.table, spacing=0)
        )
        for signal in (self.query.textChanged, self.kind.currentIndexChanged, self.state.currentIndexChanged):
            signal.connect(self._refilter)
        office.ledger.fields_changed.connect(self._fields_changed)

    @property
    def shown(self) -> list[Entry]:
        rows = (self._filter.mapToSource(self._filter.index(row, 0)).row() for row in range(self._filter.rowCount()))
        return [self.entries.entries[row] for row in rows]

    def _entry(self, document: int) -> Entry | None:
        summary = self._office.library.summary(document)
        return (
            Entry(summary.name, summary.kind, self._office.library.fields(document))
            if summary and summary.kind
            else None
        )

    def everything(self) -> dict[int, Entry]:
        return {each: entry for each in self._office.library.with_fields() if (entry := self._entry(each))}

    def reload(self) -> None:
        self.entries.fill(self.everything())
        chosen = self.kind.currentData()
        self.kind.clear()
        for name, title in {"": tr("All kinds"), **self.entries.titles}.items():
            self.kind.addItem(title, name)
        self.kind.setCurrentIndex(max(self.kind.findData(chosen), 0))
        self.table.resizeColumnsToContents()

    def _fields_changed(self, document: int) -> None:
        if self.isVisible():
            entries = dict(zip(self.entries.documents, self.entries.entries, strict=True)) | {
                document: self._entry(document)
            }
            self.entries.fill({each: entry for each, entry in entries.items() if entry})
            self._refilter()

    def _refilter(self) -> None:
        self._filter.words = fold_for_search(self.query.text())
        self._filter.kind, self._filter.state = self.kind.currentData() or "", self.state.currentData()
        self._filter.invalidate()
        self._count.setText(tr("Rows: {count}", count=self._filter.rowCount()))

    def _open(self, index: QModelIndex) -> None:
        self.opened.emit(self.entries.documents[self._filter.mapToSource(index).row()])

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()
