"""Defines a kind of paper by drawing on one example, and shows what it reads there and on the library's other pages."""

import html
from dataclasses import dataclass
from itertools import product

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QScrollArea,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)
from shiboken6 import isValid

from netra_desktop.app.kinds import Kinds, Trial
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.repository import PageKey
from netra_desktop.document.geometry import Quad
from netra_desktop.document.model import Page
from netra_desktop.errors import NetraError
from netra_desktop.fields.extract import try_kind
from netra_desktop.fields.kinds import FieldRule, Kind, ValueType, key_for
from netra_desktop.fields.new_kind import DrawnField, Example
from netra_desktop.ui.bridge import Pictures
from netra_desktop.ui.dialogs.place_view import PlaceView
from netra_desktop.ui.look.theme import LIGHT, text_font
from netra_desktop.ui.look.widgets import Dialog, button, column, configured, container, label, row
from netra_desktop.ui.panes.field_row import verdict_of

PAUSE_MS = 250
OWN_COLUMNS = 3


def type_titles() -> dict[ValueType, str]:
    return {
        ValueType.TEXT: tr("Text"),
        ValueType.NUMBER: tr("Number"),
        ValueType.AMOUNT: tr("Amount"),
        ValueType.DATE: tr("Date"),
        ValueType.SEX: tr("Sex"),
        ValueType.KHMER_NAME: tr("Name in Khmer"),
        ValueType.LATIN_NAME: tr("Name in Latin letters"),
        ValueType.NATIONALITY: tr("Nationality"),
        ValueType.PLACE: tr("Place"),
        ValueType.TICK: tr("Tick box"),
    }


@dataclass
class FieldDraft:
    name: QLineEdit
    type: QComboBox
    optional: QCheckBox
    quads: tuple[Quad, ...]
    earlier: FieldRule | None = None
    """The rule of a field that is being edited. It stands if the field has no place on this example."""

    @property
    def value_type(self) -> ValueType:
        return ValueType(self.type.currentData())


class NewKind(Dialog):
    def __init__(
        self, parent: QWidget, kinds: Kinds, pictures: Pictures, key: PageKey, page: Page, edited: Kind | None = None
    ) -> None:
        super().__init__(parent, tr("Edit a kind") if edited else tr("Define a new kind"), tr("Save"))
        self._kinds, self._key, self._page, self._edited = kinds, key, page, edited
        self._example, self._tried = Example(page), 0
        self._left_out: frozenset[str] = frozenset()
        self.drafts: list[FieldDraft] = []
        self.title, self.heading = (
            configured(QLineEdit(text, placeholderText=name), accessibleName=name, font=text_font(11))
            for text, name in (
                (edited.title if edited else "", tr("Name of the kind")),
                (next(iter(edited.headings), "") if edited else self._example.heading(), tr("Its printed heading")),
            )
        )
        self.view, self.table = PlaceView(pictures, key, page), QTableWidget(0, OWN_COLUMNS + 1)
        configured(self.table, accessibleName=tr("Fields"), font=text_font(10), wordWrap=False)
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.horizontalHeader().setDefaultSectionSize(150)
        self.words = configured(
            QListWidget(), accessibleName=tr("Printed words"), font=text_font(10), maximumHeight=110
        )
        self.problem, self._pause = label(role="doubt", wrap=True), QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._arrange()
        self._pause.timeout.connect(self._try_out)
        self.view.drawn.connect(self._take_place)
        self.table.currentCellChanged.connect(self._show_places)
        self.words.itemChanged.connect(self._leave_out)
        for text in (self.title, self.heading):
            text.textChanged.connect(self._changed)
        if edited:
            [record] = try_kind(edited, page, ())
            for name, rule in edited.fields.items():
                quad = record.fields[name].quad if record and name in record.fields else None
                self._add(DrawnField(name, rule.type, (quad,) if quad else (), rule.optional), rule)
        self._show_trial([("", None)])
        self._changed()

    def _arrange(self) -> None:
        scroll = QScrollArea(widgetResizable=True)
        scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        scroll.setWidget(self.view)
        hint = tr("Drag a box round the place of each value. Hold Shift to add the rest of a value that runs on.")
        kept = tr("The kind knows its paper by these printed words. Untick any that are one person's.")
        self.redraw = configured(button(tr("Draw it again"), lambda: None), checkable=True)
        tools = row(self.redraw, button(tr("Remove the field"), self.remove_field), None)
        self._words_part = configured(container(column(label(kept, "quiet", wrap=True), self.words)), visible=False)
        self.larger = QCheckBox(tr("Larger"))
        self.larger.toggled.connect(self.view.enlarge)
        above = row(label(hint, wrap=True), self.larger)
        above.setStretch(0, 1)
        side = column(
            self.title,
            row(label(tr("Its printed heading"), "quiet"), self.heading),
            *(self.table, tools, self._words_part, self.problem),
        )
        both = row(column(above, scroll), side, spacing=14)
        both.setStretch(0, 4)
        both.setStretch(1, 5)
        self.lay_out(both)
        self.resize(1260, 680)

    def _add(self, field: DrawnField, earlier: FieldRule | None = None) -> None:
        name = configured(QLineEdit(field.name), accessibleName=tr("Name of the field"), cursorPosition=0)
        optional = configured(QCheckBox(), accessibleName=tr("May be empty"), checked=field.optional)
        draft = FieldDraft(name, configured(QComboBox(), accessibleName=tr("Type")), optional, field.quads, earlier)
        for value_type, title in type_titles().items():
            draft.type.addItem(title, value_type.value)
        draft.type.setCurrentIndex(draft.type.findData(field.type.value))
        self.drafts.append(draft)
        self.table.setRowCount(len(self.drafts))
        for at, widget in enumerate((draft.name, draft.type, optional)):
            self.table.setCellWidget(len(self.drafts) - 1, at, widget)
        self.table.resizeRowsToContents()
        self.table.setCurrentCell(len(self.drafts) - 1, 0)
        optional.toggled.connect(self._changed)
        draft.name.textChanged.connect(self._changed)
        draft.type.currentIndexChanged.connect(self._changed)

    def _take_place(self, quad: Quad, goes_on: bool) -> None:
        if not self.drafts:
            self._example = Example(self._page, quad)
        if (goes_on or self.redraw.isChecked()) and self.table.currentRow() >= 0:
            draft = self.drafts[self.table.currentRow()]
            draft.quads = (*draft.quads, quad) if goes_on else (quad,)
        else:
            guess = self._example.guess(quad)
            if key_for(guess.name) in ("", *(key_for(each.name.text()) for each in self.drafts)):
                guess = guess._replace(name=f"{guess.name or tr('Field')} {len(self.drafts) + 1}")
            self._add(guess)
            self.drafts[-1].name.setFocus()
            self.drafts[-1].name.selectAll()
        self.redraw.setChecked(False)
        self._changed()

    def remove_field(self) -> None:
        if (at := self.table.currentRow()) >= 0:
            del self.drafts[at]
            self.table.removeRow(at)
            self._changed()

    def _leave_out(self, item: QListWidgetItem) -> None:
        is_kept = item.checkState() == Qt.CheckState.Checked
        self._left_out = self._left_out - {item.text()} if is_kept else self._left_out | {item.text()}
        self._changed()

    def _show_places(self) -> None:
        self.view.show_places([each.quads for each in self.drafts], self.table.currentRow())

    def _key_of(self, draft: FieldDraft) -> str:
        name = draft.name.text()
        return name if self._edited and name in self._edited.fields else key_for(name)

    def _has_fields(self) -> bool:
        keys = set(map(self._key_of, self.drafts)) - {""}
        return 0 < len(keys) == len(self.drafts)

    def _changed(self) -> None:
        self.go.setEnabled(self._has_fields() and bool(key_for(self.title.text())))
        is_unnamed = self.drafts and not self._has_fields()
        self.problem.setText(tr("Give each field a name of its own.") if is_unnamed else "")
        self._show_places()
        self._clear_trial()
        self._tried += 1
        self._pause.start()

    def _drawn(self) -> list[DrawnField]:
        return [
            DrawnField(self._key_of(each), each.value_type, each.quads, each.optional.isChecked())
            for each in self.drafts
            if each.quads
        ]

    def _kind(self) -> Kind:
        undrawn = {
            self._key_of(each): replace(each.earlier, type=each.value_type)
            for each in self.drafts
            if each.earlier and not each.quads
        }
        title, heading = self.title.text().strip() or tr("Field"), self.heading.text().strip()
        kind = self._example.define(title, heading, self._drawn(), self._left_out, undrawn)
        return replace(kind, name=self._edited.name) if self._edited else kind

    def _try_out(self) -> None:
        self.words.clear()
        for text in dict.fromkeys(each.text for each in self._example.labels(self._drawn())):
            item = QListWidgetItem(text)
            item.setCheckState(Qt.CheckState.Unchecked if text in self._left_out else Qt.CheckState.Checked)
            self.words.addItem(item)
        self._words_part.setVisible(self.words.count() > 0)
        asked = self._tried

        def done(trial: Trial) -> None:
            if isValid(self) and asked == self._tried:
                self._show_trial(trial)

        def failed(problem: NetraError) -> None:
            if isValid(self):
                self.problem.setText(tr_error(problem))

        if self._has_fields():
            self._kinds.try_out(self._kind(), self._key, done, failed)

    def _clear_trial(self) -> None:
        """What was read with the fields as they were says nothing of them now."""
        for number, at in product(range(self.table.rowCount()), range(OWN_COLUMNS, self.table.columnCount())):
            self.table.setItem(number, at, QTableWidgetItem("…"))

    def _show_trial(self, trial: Trial) -> None:
        self.table.setColumnCount(OWN_COLUMNS + len(trial))
        names = [tr("This page"), *(name for name, _ in trial[1:])]
        self.table.setHorizontalHeaderLabels([tr("Name of the field"), tr("Type"), tr("May be empty"), *names])
        self.table.resizeColumnToContents(OWN_COLUMNS - 1)
        self.table.setColumnWidth(0, 120)
        for at, (_, record) in enumerate(trial, OWN_COLUMNS):
            for number, draft in enumerate(self.drafts):
                field = record.fields.get(self._key_of(draft)) if record else None
                item = QTableWidgetItem((field.value or "") if field else "")
                if field and field.value and field.doubtful:
                    item.setText(f"{item.text()} (?)")
                    item.setForeground(QColor(LIGHT.doubt))
                    item.setToolTip(f"<p>{html.escape(verdict_of(field)[0])}</p>")
                self.table.setItem(number, at, item)

    def accept(self) -> None:
        try:
            self._kinds.save(self._kind(), self._key, replacing=self._edited is not None)
        except NetraError as problem:
            self.problem.setText(tr_error(problem))
        else:
            super().accept()
