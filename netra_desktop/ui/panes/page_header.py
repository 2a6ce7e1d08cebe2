"""Which page is in view, and anything about it that the clerk must know."""

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from netra_desktop.app.documents import Documents
from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.document.model import Flaw
from netra_desktop.errors import PasswordError
from netra_desktop.library.summary import State
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.look.widgets import button, configured, label, row


def flaw_words(flaw: Flaw) -> str:
    if flaw is Flaw.DAMAGED:
        return tr("This page is damaged, so it was not read. Copy or scan the file again.")
    if flaw is Flaw.BLURRED:
        return tr("This page is too blurred to read well. Photograph it again, holding the phone still.")
    return tr("The type on this page is too small to read well. Photograph it again from closer.")


class PageNumber(QWidget):
    def __init__(self, repository: Repository, editor: Editor) -> None:
        super().__init__()
        self._repository, self._editor, self._total = repository, editor, label(role="quiet")
        self.number = configured(
            QSpinBox(minimum=1),
            keyboardTracking=False,
            accessibleName=tr("Page number"),
            buttonSymbols=QSpinBox.ButtonSymbols.NoButtons,
        )
        self.setLayout(row(self.number, self._total, spacing=4))
        self.number.valueChanged.connect(self._go)
        listen(self, editor.page_turned, self._show)
        listen(self, repository.document_changed, lambda _: self._show())
        self._show()

    def _go(self, number: int) -> None:
        if key := self._editor.key:
            self._editor.go_to(PageKey(key.document, number - 1))

    def _show(self) -> None:
        key = self._editor.key
        summary = self._repository.summary(key.document) if key else None
        self._total.setText(f"/ {summary.page_count}" if summary else "")
        self.number.setEnabled(summary is not None)
        if not self.number.hasFocus():
            self.number.blockSignals(True)
            self.number.setMaximum(max(summary.page_count if summary else 1, 1))
            self.number.setValue(key.number + 1 if key else 1)
            self.number.blockSignals(False)


class PageAlert(QWidget):
    def __init__(self, repository: Repository, editor: Editor, documents: Documents, pictures: Pictures) -> None:
        super().__init__()
        self._repository, self._editor, self._documents, self._pictures = repository, editor, documents, pictures
        self.words = label(role="doubt", wrap=True)
        self.password = configured(
            QLineEdit(echoMode=QLineEdit.EchoMode.Password, placeholderText=tr("Password")),
            accessibleName=tr("Password"),
            maximumWidth=200,
        )
        self.retry = button(tr("Try again"), self._try_again)
        self.password.returnPressed.connect(self._try_again)
        layout = row(self.words, self.password, self.retry, margin=6)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        listen(self, editor.changed, self._show)
        listen(self, pictures.arrived, self._show)
        listen(self, repository.document_changed, lambda _: self._show())
        self.hide()

    def _try_again(self) -> None:
        if key := self._editor.key:
            password = self.password.text()
            self.password.clear()
            self._documents.unlock(key.document, password)

    def _show(self) -> None:
        key, page = self._editor.key, self._editor.page
        summary = self._repository.summary(key.document) if key else None
        if not (key and summary):
            self.hide()
            return
        problem = summary.problem if summary.needs_help else self._pictures.problems.get(key)
        notes = [tr_error(problem)] if problem else [flaw_words(flaw) for flaw in (page.flaws if page else ())]
        is_stopped = summary.state is State.CANCELLED
        if is_stopped:
            notes.append(tr("Reading was stopped."))
        if summary.signed:
            notes.append(tr("This PDF is signed. Its searchable copy will not be: keep the original."))
        notes += [tr("QR code, not verified: {text}", text=code) for code in (page.qr_codes if page else ())]
        self.words.setText(" ".join(notes))
        self.password.setVisible(summary.state is State.LOCKED or isinstance(problem, PasswordError))
        self.retry.setVisible((bool(problem) or is_stopped) and self._repository.source(key) is not None)
        self.setVisible(bool(notes))
