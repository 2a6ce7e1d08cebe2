"""Asks which side is right where two PCs changed the same thing, with the picture above both answers."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QRadioButton, QWidget

from netra_desktop.app.handover import Question
from netra_desktop.app.language import tr, tr_title
from netra_desktop.app.repository import PageKey
from netra_desktop.document.merging import Answer, Conflict, Subject
from netra_desktop.fields.kinds import load_kinds
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.look.language import field_title
from netra_desktop.ui.look.theme import text_font
from netra_desktop.ui.look.widgets import CropView, Dialog, column, configured, label
from netra_desktop.ui.review.line_table import change_between

PICTURE_HEIGHT = 56


def _heading(question: Question) -> str:
    conflict = question.conflict
    subjects = {
        Subject.LINE: tr("Line"),
        Subject.FIELD: field_title(conflict.key),
        Subject.KIND: tr("Kind of document"),
        Subject.NAME: tr("Name"),
        Subject.CASE: tr("Case"),
        Subject.ORDER: tr("Order of the pages"),
    }
    name = question.name
    place = name if question.page is None else tr("{name}, page {page}", name=name, page=question.page + 1)
    return f"{place}: {subjects[conflict.subject]}"


def _words(conflict: Conflict, answer: Answer) -> str:
    if conflict.subject is Subject.KIND:
        kind = load_kinds().get(answer.text)
        return tr_title(kind.title) if kind else answer.text or tr("Plain document")
    if conflict.subject is Subject.ORDER:
        return answer.text or tr("As they are now")
    return answer.text or (tr("(deleted)") if conflict.subject is Subject.LINE else tr("(empty)"))


class _Picture(CropView):
    """Asks for its pixels only when it is in sight, since there may be hundreds."""

    def __init__(self, pictures: Pictures, question: Question) -> None:
        super().__init__(PICTURE_HEIGHT, tr("Picture of the line"))
        self._pictures, self._question = pictures, question
        listen(self, pictures.arrived, self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        question = self._question
        self.image = self._pictures.get(PageKey(question.document, question.page or 0), question.conflict.quad)
        super().paintEvent(event)


class ConflictRow(QWidget):
    def __init__(self, pictures: Pictures, sender: str, question: Question) -> None:
        super().__init__()
        conflict, grid = question.conflict, QGridLayout()
        self.choice = QButtonGroup(self)
        self.mine, self.theirs = (QRadioButton(each.replace("&", "&&")) for each in (tr("This PC"), sender))
        for at, (choice, answer) in enumerate(((self.mine, conflict.mine), (self.theirs, conflict.theirs))):
            self.choice.addButton(choice)
            check = answer.check
            checked = tr("Checked by {name} on {date}", name=check.by, date=check.local_time) if check else ""
            grid.addWidget(choice, at, 0)
            grid.addWidget(configured(label(_words(conflict, answer), wrap=True), font=text_font(12)), at, 1)
            grid.addWidget(
                configured(label(checked, "quiet", wrap=True), alignment=Qt.AlignmentFlag.AlignVCenter), at, 2
            )
        grid.setColumnStretch(1, 2)
        grid.setColumnStretch(2, 1)
        grid.setHorizontalSpacing(14)
        parts: list[QWidget] = [label(_heading(question), "heading", wrap=True)]
        if conflict.quad:
            parts.append(_Picture(pictures, question))
        if conflict.quad and conflict.mine.text and conflict.theirs.text:
            change = change_between(conflict.mine.text, conflict.theirs.text)
            parts.append(configured(label(change, "doubt", wrap=True), font=text_font(11)))
        self.setLayout(column(*parts, grid, spacing=2))


class ConflictsDialog(Dialog):
    """No side is chosen beforehand, so that nobody's work is replaced by a press of Enter."""

    def __init__(self, parent: QWidget, pictures: Pictures, sender: str, questions: Sequence[Question]) -> None:
        super().__init__(parent, tr("Merge the work"), tr("Merge"))
        self.rows = {each: ConflictRow(pictures, sender, each) for each in questions}
        words = tr(
            "Both PCs changed these, in different ways: {count}. Choose what is right. All other work is kept.",
            count=len(self.rows),
        )
        self.lay_out(label(words, wrap=True), *self.rows.values(), None)
        for each in self.rows.values():
            each.choice.buttonClicked.connect(self._enable)
        self._enable()
        self.resize(820, min(120 + 220 * len(self.rows), 640))

    def _enable(self) -> None:
        self.go.setEnabled(all(each.choice.checkedButton() for each in self.rows.values()))

    @property
    def answers(self) -> dict[Question, bool]:
        return {question: row.theirs.isChecked() for question, row in self.rows.items()}
