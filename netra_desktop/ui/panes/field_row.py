"""One field as a clerk keys it in: its picture, its draft, and what else it may be."""

import re
from functools import cached_property

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit, QSizePolicy, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.records import Records
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.document.geometry import Box, Quad
from netra_desktop.document.model import Field, Record
from netra_desktop.document.sheet import Sheet
from netra_desktop.fields.checks import MRZ, OTHER_YEARS
from netra_desktop.fields.decoding import GAZETTEER, WEEKDAY
from netra_desktop.fields.key_entry import alternatives, completions
from netra_desktop.fields.kinds import ValueType
from netra_desktop.khmer.script import clean_text
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.look.language import field_title
from netra_desktop.ui.look.theme import text_font
from netra_desktop.ui.look.widgets import CropView, button, column, configured, label, set_style

PICTURE_HEIGHT, LARGE_PICTURE_HEIGHT = 36, 120


def widened(quad: Quad) -> Quad:
    """The quad with a margin: a hand strays over its rules, and a letter's place is known only roughly."""
    sheet = Sheet(quad)
    margin = min(sheet.width, sheet.height) / 6
    return sheet.source(Box(-2 * margin, -margin, sheet.width + 2 * margin, sheet.height + margin).quad)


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
    """Gives the page and the id of the line that the value was read from."""

    def __init__(
        self,
        repository: Repository,
        records: Records,
        pictures: Pictures,
        document: int,
        record: Record,
        name: str,
        value_type: ValueType,
    ) -> None:
        super().__init__()
        self._repository, self._records, self._pictures = repository, records, pictures
        self._document, self._record, self._name, self._type = document, record, name, value_type
        self.value = configured(QLineEdit(), font=text_font(12), accessibleName=field_title(name))
        self.verdict, self.picture = label(wrap=True), CropView(PICTURE_HEIGHT, tr("Picture of the value"))
        self.other = configured(button("", self.take_other), focusPolicy=Qt.FocusPolicy.NoFocus, visible=False)
        self.other.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._choices: list[str] = []
        """The value and its alternatives, kept while F4 goes round them."""
        self._completions = QStringListModel(self)
        self.completer = QCompleter(self._completions, self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.value.setCompleter(self.completer)
        title = label(field_title(name), "quiet", wrap=True)
        self.setLayout(column(title, self.picture, self.value, self.verdict, self.other, spacing=2))
        self.value.textEdited.connect(self._offer_completions)
        self.value.textEdited.connect(lambda: self._save(confirm=False))
        self.value.returnPressed.connect(self._accept)
        self.value.installEventFilter(self)
        listen(self, pictures.arrived, self._show_picture)

    @property
    def _field(self) -> Field:
        return self._record.fields[self._name]

    @cached_property
    def _known(self) -> list[str]:
        return self._records.known_values(self._type)

    def _offer_completions(self, typed: str) -> None:
        self._completions.setStringList(completions(typed, self._field, self._type, self._known))

    def _next_choice(self) -> str:
        typed = self._typed()
        at = self._choices.index(typed) + 1 if typed in self._choices else 0
        return self._choices[at % len(self._choices)] if len(self._choices) > 1 else ""

    def _show_other(self) -> None:
        other = self._next_choice() if self.value.hasFocus() and not self._field.check else ""
        self.other.setText(tr("Other reading (F4): {text}", text=other).replace("&", "&&"))
        self.other.setVisible(bool(other))

    def take_other(self) -> None:
        if other := self._next_choice():
            self.value.setText(other)
            self.value.setModified(True)
            self._save(confirm=False)
            self._show_other()

    def take_focus(self) -> None:
        """Typing then replaces the first digits that could not be read."""
        self.value.setFocus()
        self._show_line()
        if unread := re.search(r"\?+", self.value.text()):
            self.value.setSelection(unread.start(), len(unread[0]))

    def _typed(self) -> str:
        return clean_text(self.value.text())

    def _save(self, *, confirm: bool) -> bool:
        return self._records.set_value(self._document, self._record, self._name, self._typed(), confirm=confirm)

    def _accept(self) -> None:
        if self._save(confirm=True):
            self.accepted.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.picture.setFixedHeight(LARGE_PICTURE_HEIGHT if self.value.hasFocus() else PICTURE_HEIGHT)
            self._show_other()
        if event.type() == QEvent.Type.FocusIn:
            self._show_line()
        return False

    def _show_line(self) -> None:
        for page, line in self._field.lines[:1]:
            self.line_wanted.emit(PageKey(self._document, page), line)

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
        if not field.typed or not self._choices:
            self._choices = [*filter(None, [field.value]), *alternatives(field, self._type)]
        self._show_other()
        self._show_picture()

    def _show_picture(self) -> None:
        key, quad = PageKey(self._document, self._field.page), self._field.quad
        self.picture.setVisible(quad is not None)
        self.picture.show_image(quad and self._pictures.get(key, widened(quad), soon=self.value.hasFocus()))
