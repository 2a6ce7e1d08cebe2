"""The document's fields, each with its picture and its check."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QScrollArea, QWidget

from netra_desktop.document.geometry import Quad
from netra_desktop.document.model import Field
from netra_desktop.errors import NetraError
from netra_desktop.fields.extract import PLAIN
from netra_desktop.fields.kinds import load_kinds
from netra_desktop.khmer.script import normalise
from netra_desktop.ui.look.language import field_title, given_title, tr
from netra_desktop.ui.look.theme import text_font
from netra_desktop.ui.look.widgets import CropView, column, having, holding, label, row, set_style
from netra_desktop.ui.model.ledger import PageKey
from netra_desktop.ui.model.office import Office


def verdict_of(field: Field) -> tuple[str, str]:
    objections = [tr(each.wording, other=each.other) for each in field.objections]
    if field.check:
        return " ".join(
            [tr("Checked by {name} on {date}", name=field.check.by, date=field.check.local_time) + ".", *objections]
        ), "good"
    if objections:
        return " ".join(objections), "doubt"
    return (tr("The machine-readable zone agrees."), "good") if field.confirmed_by else ("", "quiet")


class FieldRow(QWidget):
    def __init__(self, office: Office, document: int, name: str) -> None:
        super().__init__()
        self._office, self._document, self._name, self._field = office, document, name, Field(None)
        self._quads: list[tuple[PageKey, Quad]] = []
        self.value = having(QLineEdit(), font=text_font(12), accessibleName=field_title(name))
        self.verdict, self._crops = label(wrap=True), [CropView(30, tr("Picture of the line")) for _ in range(3)]
        self.setLayout(column(label(field_title(name), "quiet"), *self._crops, self.value, self.verdict, spacing=2))
        self.value.textEdited.connect(lambda: self._keep(confirm=False))
        self.value.returnPressed.connect(self._accept)
        self.value.installEventFilter(self)
        office.pictures.arrived.connect(self._show_crops)

    def _typed(self) -> str:
        return normalise(" ".join(self.value.text().split()))

    def _keep(self, *, confirm: bool) -> None:
        self._office.forms.set_value(self._document, self._name, self._typed(), confirm=confirm)

    def _accept(self) -> None:
        self._keep(confirm=True)
        self._office.review.go_on()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and self._field.lines:
            page, line = self._field.lines[0]
            self._office.desk.go_to(PageKey(self._document, page), line)
        return False

    def show_field(self, field: Field) -> None:
        self._field = field
        own = self._office.ledger.choices(self._document).fields.get(self._name, field)
        if (own.value or "") != self._typed():
            self.value.setText(own.value or "")
            self.value.setCursorPosition(0)
        words, role = verdict_of(field)
        self.verdict.setText(words)
        self.verdict.setVisible(bool(words))
        set_style(self.verdict, "role", role)
        set_style(self.value, "doubtful", field.doubtful)
        self._quads = []
        for number, line_id in field.lines:
            page = self._office.ledger.page(key := PageKey(self._document, number))
            self._quads += [(key, line.quad)] if page and (line := page.line(line_id)) else []
        self._show_crops()

    def _show_crops(self) -> None:
        for index, crop in enumerate(self._crops):
            crop.setVisible(index < len(self._quads))
            crop.show_image(
                self._office.pictures.get(*self._quads[index], soon=False) if index < len(self._quads) else None
            )


class FormPane(QWidget):
    filled = Signal(bool)

    def __init__(self, office: Office) -> None:
        super().__init__()
        self._office = office
        self._shown: object = None
        self.rows: dict[str, FieldRow] = {}
        self.kind, self._scroll = (
            having(QComboBox(), accessibleName=tr("Kind of document")),
            QScrollArea(widgetResizable=True),
        )
        self.kind.activated.connect(self._choose_kind)
        self.setLayout(column(row(self.kind, margin=8), self._scroll, spacing=0))
        office.desk.turned.connect(self.refresh)
        office.ledger.fields_changed.connect(self._fields_changed)

    def _choose_kind(self) -> None:
        if key := self._office.desk.key:
            self._office.forms.set_kind(key.document, self.kind.currentData())

    def _fields_changed(self, document: int) -> None:
        if self._office.desk.key and self._office.desk.key.document == document:
            self.refresh()

    def _list_kinds(self, current: str | None) -> None:
        self.kind.clear()
        self.kind.addItem(tr("Plain document"), PLAIN)
        try:
            for kind in load_kinds().values():
                self.kind.addItem(given_title(kind.title), kind.name)
        except NetraError as problem:
            self._office.complain(problem)
        self.kind.setCurrentIndex(max(self.kind.findData(current), 0))

    def refresh(self) -> None:
        key = self._office.desk.key
        summary = self._office.library.summary(key.document) if key else None
        document, fields = (summary.id, self._office.library.fields(summary.id)) if summary else (0, {})
        if self._shown != (shown := (document, (summary.kind or "" if summary else "", *fields))):
            self._shown = shown
            self._list_kinds(summary and summary.kind)
            self.rows = {name: FieldRow(self._office, document, name) for name in fields}
            hint = label(
                tr("No fields were found. Choose the kind above, or define a new one from the Document menu."),
                "quiet",
                wrap=True,
            )
            if old := self._scroll.takeWidget():
                old.deleteLater()
            self._scroll.setWidget(holding(column(*(self.rows.values() or [hint]), None, margin=10, spacing=10)))
            self.filled.emit(bool(fields))
        for name, field in fields.items():
            self.rows[name].show_field(field)

    def focus_field(self, name: str) -> None:
        if found := self.rows.get(name):
            self._scroll.ensureWidgetVisible(found)
            found.value.setFocus()
