"""The register: a row for each person's certificate or ID."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSortFilterProxyModel, Qt, Signal
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QTableView, QWidget

from netra_desktop.app.language import tr, tr_title
from netra_desktop.app.records import Records
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.export.entries import Entry, field_keys, repeated_numbers
from netra_desktop.fields.kinds import load_kinds
from netra_desktop.khmer.search import fold_by_cluster, fold_for_search
from netra_desktop.library.summary import Summary
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.language import field_title
from netra_desktop.ui.look.theme import colours
from netra_desktop.ui.look.widgets import button, column, configured, label, row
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

    def fill(self, entries: Mapping[int, Sequence[Entry]]) -> None:
        self.beginResetModel()
        self.documents = [document for document, rows in entries.items() for _ in rows]
        self.entries = [entry for rows in entries.values() for entry in rows]
        self.keys, self.repeated = field_keys(self.entries), repeated_numbers(self.entries)
        self.titles = {kind.name: tr_title(kind.title) for kind in load_kinds().values()}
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
        """A cell's text, and whether it needs a look."""
        if column < 2:
            name = tr("{name}, page {page}", name=entry.name, page=entry.page + 1) if entry.page else entry.name
            return (name, self.titles.get(entry.kind, entry.kind))[column], False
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
        return ((field.value or "") + (" ?" if field.doubtful else ""), field.doubtful) if field else ("", False)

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
    opened = Signal(object, object)
    """A page, and the id of a line on it or None."""
    export_wanted = Signal()

    def __init__(self, repository: Repository, records: Records) -> None:
        super().__init__()
        self._repository, self._records, self.entries = repository, records, Entries()
        self._filter = _Filter(self.entries)
        self._by_document: dict[int, list[Entry]] = {}
        self.query = configured(
            QLineEdit(placeholderText=tr("Filter by any field"), clearButtonEnabled=True),
            accessibleName=tr("Filter by any field"),
        )
        self.kind, self.state, self._count = (
            configured(QComboBox(), accessibleName=tr("Kind")),
            configured(QComboBox(), accessibleName=tr("State")),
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
        self.table = configured(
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
        listen(self, records.changed, self._update)
        listen(self, repository.document_changed, self._update)

    @property
    def shown(self) -> list[Entry]:
        rows = (self._filter.mapToSource(self._filter.index(row, 0)).row() for row in range(self._filter.rowCount()))
        entries = (self.entries.entries[row] for row in rows)
        return [entry._replace(repeated=entry.number in self.entries.repeated) for entry in entries]

    @property
    def chosen(self) -> list[Summary]:
        """The documents of the selected rows."""
        rows = (self._filter.mapToSource(index).row() for index in sorted(self.table.selectionModel().selectedRows()))
        documents = dict.fromkeys(self.entries.documents[row] for row in rows)
        return [summary for document in documents if (summary := self._repository.summary(document))]

    def with_rows(self, take: Callable[[list[Entry]], object]) -> None:
        """Gives `take` the rows in view, or from another view all rows, once every change has reached them."""

        def rows() -> list[Entry]:
            if self.isVisible():
                return self.shown
            return [entry for entries in self._records.whole_register().values() for entry in entries]

        self._records.when_up_to_date(lambda: take(rows()))

    def reload(self) -> None:
        self._by_document = self._records.whole_register()
        self.entries.fill(self._by_document)
        chosen = self.kind.currentData()
        self.kind.clear()
        for name, title in {"": tr("All kinds"), **self.entries.titles}.items():
            self.kind.addItem(title, name)
        self.kind.setCurrentIndex(max(self.kind.findData(chosen), 0))
        self.table.resizeColumnsToContents()

    def _update(self, document: int) -> None:
        if self.isVisible() and (entries := self._records.register_rows(document)) != self._by_document.get(
            document, []
        ):
            self._by_document[document] = entries
            self.entries.fill(self._by_document)
            self._refilter()

    def _refilter(self) -> None:
        self._filter.words = fold_for_search(self.query.text())
        self._filter.kind, self._filter.state = self.kind.currentData() or "", self.state.currentData()
        self._filter.invalidate()
        self._count.setText(tr("Rows: {count}", count=self._filter.rowCount()))

    def _open(self, index: QModelIndex) -> None:
        at = self._filter.mapToSource(index).row()
        entry = self.entries.entries[at]
        page, line = next((each for field in entry.fields.values() for each in field.lines), (entry.page, None))
        self.opened.emit(PageKey(self.entries.documents[at], page), line)

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()
