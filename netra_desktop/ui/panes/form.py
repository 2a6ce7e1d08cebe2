"""The fields of the record in view, and the choice of its kind."""

from PySide6.QtCore import QCoreApplication, QEvent, Signal
from PySide6.QtWidgets import QComboBox, QScrollArea, QWidget

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr, tr_title
from netra_desktop.app.records import Records, types_of
from netra_desktop.app.repository import Repository
from netra_desktop.app.review import Review
from netra_desktop.document.geometry import Point, centre_of, encloses, size_of
from netra_desktop.document.model import Record
from netra_desktop.fields.kinds import ValueType, load_kinds
from netra_desktop.fields.people import PLAIN
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.look.widgets import column, configured, container, label
from netra_desktop.ui.panes.field_row import FieldRow


def title_of(record: Record) -> str:
    """The name or number that says whose it is."""
    names = (record.fields[key].value for key in ("name_km", "name_latin", "number") if key in record.fields)
    return next(filter(None, (*names, *(field.value for field in record.fields.values()))), "?")


class FormPane(QWidget):
    """Shows the record of the page in view, and on a sheet of cards that of the selected line."""

    filled = Signal(bool)

    def __init__(
        self,
        repository: Repository,
        editor: Editor,
        review: Review,
        records: Records,
        pictures: Pictures,
        stage: QWidget,
    ) -> None:
        super().__init__()
        self._repository, self._editor, self._review = repository, editor, review
        self._records, self._pictures = records, pictures
        self._on_page: list[Record] = []
        self._shown: object = None
        self._announced: tuple[int, bool] | None = None
        self.record: Record | None = None
        self.rows: dict[str, FieldRow] = {}
        self.person, self.kind, self._scroll = (
            configured(QComboBox(), accessibleName=tr("Person"), visible=False),
            configured(QComboBox(), accessibleName=tr("Kind of document")),
            QScrollArea(widgetResizable=True),
        )
        self.person.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.person.activated.connect(lambda index: self._show(self._on_page[index]))
        self.kind.activated.connect(self._choose_kind)
        self.setLayout(column(column(stage, self.person, self.kind, margin=6, spacing=4), self._scroll, spacing=0))
        listen(self, editor.page_turned, self.refresh)
        listen(self, editor.changed, self._follow_line)
        listen(self, review.reached_line, self._follow_line)
        listen(self, records.changed, self._fields_changed)

    def _row_for(self, document: int, record: Record, name: str, value_type: ValueType) -> FieldRow:
        made = FieldRow(self._repository, self._records, self._pictures, document, record, name, value_type)
        made.accepted.connect(lambda: self._review.move_on())
        made.line_wanted.connect(lambda key, line: self._editor.go_to(key, line))
        return made

    def _choose_kind(self) -> None:
        if key := self._editor.key:
            self._records.set_kind(key, self.record, self.kind.currentData(), self._point_on_card())

    def _fields_changed(self, document: int) -> None:
        if self._editor.key and self._editor.key.document == document:
            self.refresh()

    def _list_kinds(self, current: str | None) -> None:
        self.kind.clear()
        self.kind.addItem(tr("Plain document"), PLAIN)
        for kind in load_kinds().values():
            self.kind.addItem(tr_title(kind.title), kind.name)
        self.kind.setCurrentIndex(max(self.kind.findData(current), 0))

    def _same_as(self, record: Record | None) -> Record | None:
        """The same record, as it has been derived since."""
        place = record and (record.page, record.sides[0].quad)
        return next((each for each in self._on_page if (each.page, each.sides[0].quad) == place), None)

    def _point_on_card(self) -> Point | None:
        """The centre of the selected line, if it lies on one of several cards."""
        page, line = self._editor.page, self._editor.line
        point = centre_of(line.quad) if line else None
        return point if page and point and any(encloses(card, point) for card in page.cards) else None

    def _follow_line(self) -> None:
        key, page, line, is_on_card = (
            self._editor.key,
            self._editor.page,
            self._editor.line,
            bool(self._point_on_card()),
        )
        # Not while a value is being typed, which must stay with its own person.
        if not (key and page and line) or self.focused_row:
            return
        holders = [
            (size_of(side.quad), index)
            for index, record in enumerate(self._on_page)
            for side in record.sides
            if side.anchor.page == key.number and encloses(side.quad, centre_of(line.quad))
            if not (is_on_card and side.quad == page.corners)
        ]
        record = self._on_page[min(holders)[1]] if holders else None
        if record is not self.record and (record or is_on_card):
            self._show(record)

    def refresh(self) -> None:
        key = self._editor.key
        self._on_page = self._records.on_page(key) if key else []
        self.person.clear()
        self.person.addItems([title_of(each) for each in self._on_page])
        self.person.setVisible(len(self._on_page) > 1)
        same = self._same_as(self.record)
        self._show(same or next(iter(self._on_page), None))
        if not same:
            self._follow_line()
        # Turning the pages of a stack does not change the tab at each blank back.
        state = (key.document if key else 0, any(each.stops for each in self._on_page))
        if self._announced not in (state, (state[0], True)):
            self._announced = state
            self.filled.emit(state[1])

    def _show(self, record: Record | None) -> None:
        self.record, document = record, self._editor.key.document if self._editor.key else 0
        shown = document, record and (record.page, record.sides[0].quad, record.kind, *record.fields)
        if self._shown != shown:
            self._shown = shown
            self.rows = (
                {name: self._row_for(document, record, name, each) for name, each in types_of(record).items()}
                if record
                else {}
            )
            hint = label(
                tr("No fields were found. Choose the kind above, or define a new one from the Document menu."),
                "quiet",
                wrap=True,
            )
            if old := self._scroll.takeWidget():
                old.deleteLater()
            self._scroll.setWidget(container(column(*(self.rows.values() or [hint]), None, margin=10, spacing=10)))
            self._list_kinds(record.kind if record else None)
        self.person.setCurrentIndex(self._on_page.index(record) if record else -1)
        if record:
            for each in self.rows.values():
                each.show_record(record)

    def focus_field(self, record: Record, name: str) -> None:
        self._show(self._same_as(record))
        if found := self.rows.get(name):
            found.take_focus()
            # Its picture has just grown.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self._scroll.ensureWidgetVisible(found)

    @property
    def focused_row(self) -> FieldRow | None:
        return next((each for each in self.rows.values() if each.value.hasFocus()), None)
