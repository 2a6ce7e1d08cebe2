"""A record's fields, each with its picture and its check."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QScrollArea, QWidget

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr, tr_title
from netra_desktop.app.records import Records
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.review import Review
from netra_desktop.document.geometry import Point, Quad, centre_of, encloses, size_of
from netra_desktop.document.model import Field, Record
from netra_desktop.fields.checks import MRZ, OTHER_YEARS
from netra_desktop.fields.decoding import GAZETTEER, WEEKDAY
from netra_desktop.fields.kinds import load_kinds
from netra_desktop.fields.people import PLAIN
from netra_desktop.khmer.script import clean_text
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.look.language import field_title
from netra_desktop.ui.look.theme import text_font
from netra_desktop.ui.look.widgets import CropView, column, configured, container, label, set_style


def verdict_of(field: Field) -> tuple[str, str]:
    objections = [tr(each.wording, other=each.other) for each in field.objections]
    if field.check:
        return " ".join(
            [tr("Checked by {name} on {date}", name=field.check.by, date=field.check.local_time) + ".", *objections]
        ), "good"
    if objections:
        return " ".join(objections), "doubt"
    agreements = {
        MRZ: tr("The machine-readable zone agrees."),
        GAZETTEER: tr("The gazetteer agrees."),
        WEEKDAY: tr("The weekday agrees."),
        OTHER_YEARS: tr("The other years on the form agree."),
    }
    return (agreements[field.confirmed_by], "good") if field.confirmed_by in agreements else ("", "quiet")


class FieldRow(QWidget):
    """One field: its pictures, its value and what is known of it."""

    accepted = Signal()
    line_wanted = Signal(object, str)
    """With the page and the id of the line that the value was read from."""

    def __init__(
        self, repository: Repository, records: Records, pictures: Pictures, document: int, record: Record, name: str
    ) -> None:
        super().__init__()
        self._repository, self._records, self._pictures = repository, records, pictures
        self._document, self._record, self._name = document, record, name
        self._quads: list[tuple[PageKey, Quad]] = []
        self.value = configured(QLineEdit(), font=text_font(12), accessibleName=field_title(name))
        self.verdict, self._crops = label(wrap=True), [CropView(30, tr("Picture of the line")) for _ in range(3)]
        self.setLayout(column(label(field_title(name), "quiet"), *self._crops, self.value, self.verdict, spacing=2))
        self.value.textEdited.connect(lambda: self._save(confirm=False))
        self.value.returnPressed.connect(self._accept)
        self.value.installEventFilter(self)
        listen(self, pictures.arrived, self._show_crops)

    @property
    def _field(self) -> Field:
        return self._record.fields[self._name]

    def _typed(self) -> str:
        return clean_text(self.value.text())

    def _save(self, *, confirm: bool) -> bool:
        return self._records.set_value(self._document, self._record, self._name, self._typed(), confirm=confirm)

    def _accept(self) -> None:
        if self._save(confirm=True):
            self.accepted.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and self._field.lines:
            page, line = self._field.lines[0]
            self.line_wanted.emit(PageKey(self._document, page), line)
        return False

    def show_record(self, record: Record) -> None:
        self._record, field = record, record.fields[self._name]
        # A stored record lags behind what is being typed.
        is_behind = self.value.isModified() and self._repository.has_stale_records(self._document)
        if (field.value or "") != self._typed() and not is_behind:
            self.value.setText(field.value or "")
            self.value.setCursorPosition(0)
        words, role = verdict_of(field)
        self.verdict.setText(words)
        self.verdict.setVisible(bool(words))
        set_style(self.verdict, "role", role)
        set_style(self.value, "doubtful", field.doubtful)
        self._quads = []
        for number, line_id in field.lines:
            page = self._repository.page(key := PageKey(self._document, number))
            self._quads += [(key, line.quad)] if page and (line := page.line(line_id)) else []
        self._show_crops()

    def _show_crops(self) -> None:
        for index, crop in enumerate(self._crops):
            crop.setVisible(index < len(self._quads))
            crop.show_image(self._pictures.get(*self._quads[index], soon=False) if index < len(self._quads) else None)


def title_of(record: Record) -> str:
    """The name or number that says whose it is."""
    names = (record.fields[key].value for key in ("name_km", "name_latin", "number") if key in record.fields)
    return next(filter(None, (*names, *(field.value for field in record.fields.values()))), "?")


class FormPane(QWidget):
    """Shows the record of the page in view, and on a sheet of cards that of the selected line."""

    filled = Signal(bool)

    def __init__(
        self, repository: Repository, editor: Editor, review: Review, records: Records, pictures: Pictures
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
        self.setLayout(column(column(self.person, self.kind, margin=8), self._scroll, spacing=0))
        listen(self, editor.page_turned, self.refresh)
        listen(self, editor.changed, self._follow_line)
        listen(self, review.reached_line, self._follow_line)
        listen(self, records.changed, self._fields_changed)

    def _row_for(self, document: int, record: Record, name: str) -> FieldRow:
        made = FieldRow(self._repository, self._records, self._pictures, document, record, name)
        made.accepted.connect(lambda: self._review.go_to_next())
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
        if not (key and page and line) or any(each.value.hasFocus() for each in self.rows.values()):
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
        state = (key.document if key else 0, bool(self._on_page))
        if self._announced not in (state, (state[0], True)):
            self._announced = state
            self.filled.emit(state[1])

    def _show(self, record: Record | None) -> None:
        self.record, document = record, self._editor.key.document if self._editor.key else 0
        shown = document, record and (record.page, record.sides[0].quad, record.kind, *record.fields)
        if self._shown != shown:
            self._shown = shown
            self.rows = {name: self._row_for(document, record, name) for name in record.fields} if record else {}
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
            self._scroll.ensureWidgetVisible(found)
            found.value.setFocus()
