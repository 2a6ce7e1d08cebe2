"""Above the page: which page it is, and anything about it that the clerk must know."""

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from netra_desktop.document.model import Flaw
from netra_desktop.errors import PasswordError
from netra_desktop.library.summary import State
from netra_desktop.ui.look.language import tr, worded
from netra_desktop.ui.look.notices import Message
from netra_desktop.ui.look.widgets import button, having, label, row
from netra_desktop.ui.model.ledger import PageKey
from netra_desktop.ui.model.office import Office


def flaw_words(flaw: Flaw) -> str:
    if flaw is Flaw.DAMAGED:
        return tr("This page is damaged, so it was not read. Copy or scan the file again.")
    if flaw is Flaw.BLURRED:
        return tr("This page is too blurred to read well. Photograph it again, holding the phone still.")
    return tr("The type on this page is too small to read well. Photograph it again from closer.")


class PageNumber(QWidget):
    def __init__(self, office: Office) -> None:
        super().__init__()
        self._office, self._total = office, label(role="quiet")
        self.number = having(
            QSpinBox(minimum=1),
            keyboardTracking=False,
            accessibleName=tr("Page number"),
            buttonSymbols=QSpinBox.ButtonSymbols.NoButtons,
        )
        self.setLayout(row(self.number, self._total, spacing=4))
        self.number.valueChanged.connect(self._go)
        office.desk.turned.connect(self._show)
        office.ledger.document_changed.connect(self._show)

    def _go(self, number: int) -> None:
        if key := self._office.desk.key:
            self._office.desk.go_to(PageKey(key.document, number - 1))

    def _show(self) -> None:
        key = self._office.desk.key
        summary = self._office.library.summary(key.document) if key else None
        self._total.setText(f"/ {summary.page_count if summary else 0}")
        if not self.number.hasFocus():
            self.number.blockSignals(True)
            self.number.setMaximum(max(summary.page_count if summary else 1, 1))
            self.number.setValue(key.number + 1 if key else 1)
            self.number.blockSignals(False)


class PageAlert(QWidget):
    def __init__(self, office: Office) -> None:
        super().__init__()
        self._office, self.words = office, label(role="doubt", wrap=True)
        self.password = having(
            QLineEdit(echoMode=QLineEdit.EchoMode.Password, placeholderText=tr("Password")),
            accessibleName=tr("Password"),
            maximumWidth=200,
        )
        self.retry = button(tr("Try again"), self._try_again)
        self.password.returnPressed.connect(self._try_again)
        layout = row(self.words, self.password, self.retry, margin=8)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        for signal in (office.desk.changed, office.ledger.document_changed, office.pictures.arrived):
            signal.connect(self._show)
        self.hide()

    def warn_of(self, key: PageKey, flaw: Flaw) -> None:
        """At once, wherever the clerk is looking: the paper may still be on the desk."""
        if key != self._office.desk.key and (summary := self._office.library.summary(key.document)):
            text = tr("{name}, page {page}", name=summary.name, page=key.number + 1) + ": " + flaw_words(flaw)
            self._office.ledger.said.emit(Message("flaw", text, True, tr("Show"), lambda: self._office.desk.go_to(key)))

    def _try_again(self) -> None:
        if key := self._office.desk.key:
            password = self.password.text()
            self.password.clear()
            self._office.unlock(key.document, password or self._office.ledger.passwords.get(key.document, ""))

    def _show(self) -> None:
        key, page = self._office.desk.key, self._office.desk.page
        summary = self._office.library.summary(key.document) if key else None
        if not (key and summary):
            self.hide()
            return
        problem = summary.problem if summary.needs_help else self._office.pictures.problems.get(key)
        notes = [worded(problem)] if problem else [flaw_words(flaw) for flaw in (page.flaws if page else ())]
        is_stopped = summary.state is State.CANCELLED
        notes += [tr("Reading was stopped.")] * is_stopped + [
            tr("This PDF is signed. Its searchable copy will not be: keep the original.")
        ] * summary.signed
        notes += [tr("QR code, not verified: {text}", text=code) for code in (page.qr_codes if page else ())]
        self.words.setText(" ".join(notes))
        self.password.setVisible(summary.state is State.LOCKED or isinstance(problem, PasswordError))
        self.retry.setVisible((bool(problem) or is_stopped) and self._office.ledger.source(key) is not None)
        self.setVisible(bool(notes))
