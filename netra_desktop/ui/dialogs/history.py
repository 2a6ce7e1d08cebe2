"""Who changed what: in a line, a field or a document, and in one day's work."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QComboBox, QTableWidget, QTableWidgetItem, QWidget

from netra_desktop.app.audit import FIELD_ACTS, DaysWork, Work
from netra_desktop.app.language import tr
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.document.changes import Act, Difference, HistoryEntry
from netra_desktop.library.summary import Stage
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.dialogs.report import Report
from netra_desktop.ui.look.language import field_title
from netra_desktop.ui.look.rows import TOP, Index, KeyedModel, KeyedTable
from netra_desktop.ui.look.widgets import configured, label, row
from netra_desktop.ui.panes.filters import date_edit, day_in, kind_choices
from netra_desktop.ui.panes.stage import stage_title

WIDTH, ROW_HEIGHT = 890, 30
CLERKS_SHOWN = 4
COLUMN_WIDTHS = 126, 90, 130, 190, 150


def _act_titles() -> dict[Act, str]:
    return {
        Act.LINE_TYPED: tr("Line changed"),
        Act.LINE_ACCEPTED: tr("Line accepted"),
        Act.LINE_REOPENED: tr("Check undone"),
        Act.LINE_ADDED: tr("Box added"),
        Act.LINE_DELETED: tr("Box deleted"),
        Act.LINE_READ: tr("Read again"),
        Act.BOX_MOVED: tr("Box moved"),
        Act.LINES_REORDERED: tr("Lines reordered"),
        Act.MARK_PASSED: tr("Mark passed over"),
        Act.FIELD_TYPED: tr("Changed"),
        Act.FIELD_ACCEPTED: tr("Accepted"),
        Act.FIELD_REOPENED: tr("Check undone"),
        Act.KIND: tr("Kind"),
        Act.PAGE_TURNED: tr("Page turned"),
        Act.PAGE_FRAMED: tr("Corners of the sheet"),
        Act.PAGE_READ: tr("Read again"),
        Act.PAGE_MOVED: tr("Page moved"),
        Act.PAGE_TRANSFERRED: tr("Page from another document"),
        Act.ADDED: tr("Added"),
        Act.NAME: tr("Name"),
        Act.CASE: tr("Case"),
        Act.TAGS: tr("Tags"),
        Act.STAGE: tr("State"),
        Act.BIN: tr("Moved to the bin"),
        Act.EXPORTED: tr("Exported"),
        Act.SENT: tr("Sent to another PC"),
        Act.MERGED: tr("Merged from another PC"),
    }


class _Model(KeyedModel[HistoryEntry]):
    def __init__(self, repository: Repository | None) -> None:
        """With a `repository`, each row names its document."""
        super().__init__()
        self._repository, self._acts, self._kinds = repository, _act_titles(), dict(kind_choices()[1:])
        self._titles = tr("When"), tr("Who"), tr("Where"), tr("What"), tr("Before"), tr("After")

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        is_wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._titles[section] if is_wanted else None

    def _where(self, entry: HistoryEntry) -> str:
        if self._repository is None:
            return "" if entry.page is None else tr("Page {page}", page=entry.page + 1)
        summary = self._repository.summary(entry.document) or self._repository.summary(entry.document, binned=True)
        name = summary.name if summary else tr("Joined to another")
        return tr("{name}, page {page}", name=name, page=entry.page + 1) if entry.page else name

    def _what(self, difference: Difference) -> tuple[str, ...]:
        """What was done, and what stood before and after."""
        act, subject, *values = difference[:4]
        title = self._acts[difference.act]
        if act is Act.BIN:
            return title if difference.after else tr("Put back"), "", ""
        if act is Act.STAGE:
            return title, *(stage_title(Stage(each)) if each else "" for each in values)
        if act is Act.KIND:
            return title, *(self._kinds.get(each, each) for each in values)
        return f"{field_title(subject)}: {title}" if act in FIELD_ACTS else title, *values

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        entry = self.keys[index.row()]
        when = f"{datetime.fromisoformat(entry.at).astimezone():%Y-%m-%d %H:%M}"
        return (when, entry.by, self._where(entry), *self._what(entry.difference))[index.column()]


class _History(Report):
    """A table of entries, newest first. Below it, the selected one is shown in full."""

    opened = Signal(object, object)
    """A page, and the id of a line on it or None."""

    def __init__(self, parent: QWidget, title: str, repository: Repository | None) -> None:
        super().__init__(parent, title, WIDTH)
        self.table, self.whole = (
            KeyedTable(_Model(repository), tr("History"), ROW_HEIGHT),
            label(role="quiet", wrap=True),
        )
        self.whole.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.table.setSelectionMode(KeyedTable.SelectionMode.SingleSelection)
        for at, width in enumerate(COLUMN_WIDTHS):
            self.table.setColumnWidth(at, width)
        self.table.selectionModel().currentChanged.connect(self._show_whole)
        self.table.activated.connect(self._open)

    def show_entries(self, entries: Sequence[HistoryEntry]) -> None:
        self.table.show_keys(entries[::-1])
        self.whole.setText("" if entries else tr("Nothing has been changed."))

    def _show_whole(self, index: QModelIndex) -> None:
        texts = (index.siblingAtColumn(at).data() for at in (4, 5))
        self.whole.setText(" → ".join(filter(None, texts)))

    def _open(self, index: QModelIndex) -> None:
        entry = self.table.rows.keys[index.row()]
        self.opened.emit(PageKey(entry.document, entry.page or 0), entry.difference.subject or None)
        self.accept()


class HistoryDialog(_History):
    def __init__(self, parent: QWidget, name: str, scopes: Mapping[str, Sequence[HistoryEntry]]) -> None:
        """`scopes` holds the entries under each title. The first that has any is shown."""
        super().__init__(parent, tr("History"), None)
        self.scope = configured(QComboBox(), accessibleName=tr("History"))
        self.scope.addItems(list(scopes))
        self.scope.setCurrentText(next((title for title, entries in scopes.items() if entries), ""))
        self.scope.currentTextChanged.connect(lambda title: self.show_entries(scopes[title]))
        self.lay_out([row(self.scope, label(name, "quiet"), None), self.table, self.whole])
        self.show_entries(scopes[self.scope.currentText()])


class DaysWorkDialog(_History):
    def __init__(self, parent: QWidget, repository: Repository, days_work: DaysWork) -> None:
        super().__init__(parent, tr("The day's work"), repository)
        self._work: list[Work] = []
        self.day = date_edit(tr("Day"))
        titles = [tr("Who"), tr("Documents"), tr("Added"), tr("Lines"), tr("Fields"), tr("Corrected")]
        self.clerks = configured(QTableWidget(0, 8), accessibleName=tr("The day's work"), showGrid=False)
        self.clerks.setHorizontalHeaderLabels([*titles, tr("Approved"), tr("Exported")])
        self.clerks.horizontalHeader().setSectionResizeMode(self.clerks.horizontalHeader().ResizeMode.Stretch)
        self.clerks.verticalHeader().hide()
        self.clerks.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.clerks.horizontalHeader().setHighlightSections(False)
        self.clerks.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.clerks.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.clerks.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.clerks.currentCellChanged.connect(lambda at: self.show_entries(self._work[at].entries if at >= 0 else []))
        self.lay_out([row(label(tr("Day")), self.day, None), self.clerks, self.table, self.whole])
        listen(self, days_work.found, self._show)
        self.day.dateChanged.connect(lambda: days_work.ask(day_in(self.day)))
        days_work.ask(day_in(self.day))

    def _show(self, work: list[Work]) -> None:
        self.clerks.setRowCount(0)
        self._work = work
        self.clerks.setRowCount(len(work))
        for at, each in enumerate(work):
            for place, value in enumerate(each[:-1]):
                self.clerks.setItem(at, place, item := QTableWidgetItem(str(value)))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self.clerks.setFixedHeight(ROW_HEIGHT * (1 + min(len(work), CLERKS_SHOWN)) + 4)
        self.show_entries([])
        self.clerks.selectRow(0)
