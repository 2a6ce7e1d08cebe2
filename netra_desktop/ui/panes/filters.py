"""A button that opens the choices of which documents to show."""

from collections.abc import Iterable
from datetime import date, timedelta

from PySide6.QtCore import QDate, QEvent, QPoint, Qt, Signal
from PySide6.QtWidgets import QComboBox, QDateEdit, QFormLayout, QFrame, QToolButton, QWidget

from netra_desktop.app.filters import Filter, Order, cases_in, tags_in
from netra_desktop.app.language import tr, tr_title
from netra_desktop.app.repository import Repository
from netra_desktop.fields.kinds import load_kinds
from netra_desktop.library.summary import Stage
from netra_desktop.ui.look.theme import icon
from netra_desktop.ui.look.widgets import button, configured, row
from netra_desktop.ui.panes.stage import stage_title

CHOSEN_DAYS = -1


def fill(box: QComboBox, choices: Iterable[tuple[object, str]]) -> None:
    """Gives it these values with their titles, and keeps the one that was chosen."""
    chosen = box.currentData()
    box.blockSignals(True)
    box.clear()
    for value, title in choices:
        box.addItem(title, value)
    box.setCurrentIndex(max(box.findData(chosen), 0))
    box.blockSignals(False)


def kind_choices() -> list[tuple[object, str]]:
    return [("", tr("All kinds")), *((name, tr_title(kind.title)) for name, kind in load_kinds().items())]


def date_edit(name: str) -> QDateEdit:
    return configured(
        QDateEdit(QDate.currentDate()), calendarPopup=True, displayFormat="yyyy-MM-dd", accessibleName=name
    )


def day_in(edit: QDateEdit) -> date:
    return date(edit.date().year(), edit.date().month(), edit.date().day())


def _names_box() -> QComboBox:
    """For thousands of names: typing a part of one finds it."""
    box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, minimumContentsLength=18)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    if completer := box.completer():
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
    return box


class FilterButton(QToolButton):
    """It looks pressed while anything is left out."""

    changed = Signal()

    def __init__(self, repository: Repository, *, is_for_register: bool = False) -> None:
        """The register has its own choices of kind, state and order."""
        super().__init__()
        title = tr("Filter") if is_for_register else tr("Filter and sort")
        configured(self, checkable=True, icon=icon("filter"), toolTip=title, accessibleName=title)
        self._repository, self.popup = repository, QFrame(self, Qt.WindowType.Popup)
        self.popup.setFrameShape(QFrame.Shape.StyledPanel)
        self.case, self.tag = _names_box(), _names_box()
        self.kind, self.stage, self.days, self.order = (QComboBox(self.popup) for _ in range(4))
        self.first_day, self.last_day = date_edit(tr("From")), date_edit(tr("To"))
        fill(self.stage, [("", tr("Any")), *((each.value, stage_title(each)) for each in Stage)])
        days = {0: tr("Any"), 1: tr("Today"), 7: tr("The last 7 days"), 30: tr("The last 30 days")}
        fill(self.days, [*days.items(), (CHOSEN_DAYS, tr("Between these days"))])
        orders = tr("Oldest first"), tr("Newest first"), tr("Name"), tr("Case"), tr("State")
        fill(self.order, zip((each.value for each in Order), orders, strict=True))
        self._lay_out((self.kind, self.stage, self.order) if is_for_register else ())
        for box in (self.case, self.tag, self.kind, self.stage, self.days, self.order):
            box.currentIndexChanged.connect(self._on_changed)
        for edit in (self.first_day, self.last_day):
            edit.setEnabled(False)
            edit.dateChanged.connect(self._on_changed)
        self.clicked.connect(self.open)

    def _lay_out(self, hidden: Iterable[QWidget]) -> None:
        form = QFormLayout(self.popup)
        for title, box in (
            (tr("Case"), self.case),
            (tr("Tag"), self.tag),
            (tr("Kind"), self.kind),
            (tr("State"), self.stage),
            (tr("Added"), self.days),
        ):
            form.addRow(title, box)
        form.addRow("", row(self.first_day, self.last_day))
        form.addRow(tr("Sort by"), self.order)
        form.addRow("", button(tr("Show everything"), self.clear))
        for each in hidden:
            form.setRowVisible(each, False)

    @property
    def filter(self) -> Filter:
        days, stage, today = self.days.currentData(), self.stage.currentData(), date.today()
        added = (
            (day_in(self.first_day), day_in(self.last_day))
            if days == CHOSEN_DAYS
            else (today - timedelta(days - 1), today)
        )
        case, tag, kind = (each.currentData() or "" for each in (self.case, self.tag, self.kind))
        return Filter(case, tag, kind, Stage(stage) if stage else None, added if days else None)

    @property
    def chosen_order(self) -> Order:
        return Order(self.order.currentData())

    def open(self) -> None:
        summaries = self._repository.summaries()
        for box, names in ((self.case, cases_in(summaries)), (self.tag, tags_in(summaries))):
            # What is chosen stays on offer, or the list would stay filtered by a choice that is not shown.
            names = list(dict.fromkeys(filter(None, [*names, box.currentData()])))
            fill(box, [("", tr("Any")), *zip(names, names, strict=True)])
        fill(self.kind, kind_choices())
        self.setChecked(self.filter != Filter())
        self.popup.adjustSize()
        corner, screen = self.mapToGlobal(QPoint(0, self.height())), self.screen().availableGeometry()
        self.popup.move(
            min(corner.x(), screen.right() - self.popup.width()), min(corner.y(), screen.bottom() - self.popup.height())
        )
        self.popup.show()

    def clear(self) -> None:
        for box in (self.case, self.tag, self.kind, self.stage, self.days):
            box.setCurrentIndex(0)
        self.popup.hide()

    def _on_changed(self) -> None:
        for edit in (self.first_day, self.last_day):
            edit.setEnabled(self.days.currentData() == CHOSEN_DAYS)
        self.setChecked(self.filter != Filter())
        self.changed.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.setIcon(icon("filter"))
        super().changeEvent(event)
