"""Defines a new kind of document by pointing at one example. It stays open beside the page."""

from dataclasses import dataclass

from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QWidget

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.records import Records
from netra_desktop.app.repository import PageKey
from netra_desktop.document.model import Line, Page
from netra_desktop.errors import NetraError
from netra_desktop.fields import new_kind
from netra_desktop.fields.kinds import ValueType, key_for
from netra_desktop.ui.look.widgets import Dialog, button, configured, label, row


@dataclass
class FieldDraft:
    name: QLineEdit
    label: QLineEdit
    type: QComboBox
    below: bool = False


class NewKind(Dialog):
    def __init__(self, parent: QWidget, editor: Editor, records: Records, key: PageKey, example: Page) -> None:
        super().__init__(parent, tr("Define a new kind"), tr("Save"))
        self._editor, self._records, self._key, self._example = editor, records, key, example
        self._pointing_at = "heading"
        self._label_line: Line | None = None
        self.drafts: list[FieldDraft] = []
        self.title = configured(
            QLineEdit(placeholderText=tr("Name of the kind")), accessibleName=tr("Name of the kind")
        )
        self.heading = configured(
            QLineEdit(placeholderText=tr("Its printed heading")), accessibleName=tr("Its printed heading")
        )
        self._hint, self._grid = label(role="doubt", wrap=True), QGridLayout()
        self.add = button(tr("Add a field"), lambda: self._point_at("label"))
        self.lay_out(self._hint, self.title, self.heading, self._grid, row(self.add, None), None)
        self.title.textChanged.connect(self._enable)
        self._point_at("heading")
        self.resize(520, 380)

    def _point_at(self, what: str) -> None:
        self._pointing_at = what
        hints = {
            "heading": tr("Click the document's heading on the page."),
            "label": tr("Click a field's label on the page, or save if there are no more."),
            "value": tr("Now click its value, even if that is in the same box."),
        }
        self._hint.setText(hints[what])
        self._enable()

    def take_selected_line(self) -> None:
        """Takes the line that was clicked as the heading, label or value that is being asked for."""
        if (line := self._editor.line) is None:
            return
        if self._pointing_at == "heading":
            self.heading.setText(line.text)
            self._point_at("label")
        elif self._pointing_at == "label" or self._label_line is None:
            self._label_line = line
            self._point_at("value")
        else:
            self._add_draft(self._label_line, line)
            self._point_at("label")

    def _add_draft(self, label_line: Line, value_line: Line) -> None:
        printed, value = new_kind.label_and_value(label_line, value_line)
        name, printed_label = (
            configured(QLineEdit(printed), accessibleName=tr("Name of the field")),
            configured(QLineEdit(printed), accessibleName=tr("Printed label")),
        )
        draft = FieldDraft(
            name,
            printed_label,
            configured(QComboBox(), accessibleName=tr("Type")),
            new_kind.stands_below(self._example, label_line, value_line),
        )
        types = (
            tr("Text"),
            tr("Number"),
            tr("Date"),
            tr("Sex"),
            tr("Name in Khmer"),
            tr("Name in Latin letters"),
            tr("Place"),
        )
        draft.type.addItems(types)
        draft.type.setCurrentIndex(list(ValueType).index(new_kind.guess_type(value)))
        for column, (title, widget) in enumerate(
            ((tr("Name of the field"), name), (tr("Printed label"), printed_label), (tr("Type"), draft.type))
        ):
            if not self.drafts:
                self._grid.addWidget(label(title, "quiet"), 0, column)
            self._grid.addWidget(widget, len(self.drafts) + 1, column)
        self.drafts.append(draft)
        for field in (name, printed_label):
            field.textChanged.connect(self._enable)

    def _fields(self) -> list[new_kind.ExampleField]:
        """A field whose name was rubbed out is left out."""
        pointed = (
            new_kind.ExampleField(
                each.name.text(), each.label.text().strip(), list(ValueType)[each.type.currentIndex()], each.below
            )
            for each in self.drafts
        )
        return [each for each in pointed if key_for(each.name) and each.label]

    def _enable(self) -> None:
        keys = [key_for(each.name) for each in self._fields()]
        self.go.setEnabled(bool(key_for(self.title.text()) and keys) and len(set(keys)) == len(keys))

    def accept(self) -> None:
        kind = new_kind.define_kind(
            self.title.text().strip(), self.heading.text().strip(), self._fields(), self._example
        )
        try:
            self._records.add_kind(kind, self._key)
        except NetraError as problem:
            self._hint.setText(tr_error(problem))
        else:
            super().accept()
