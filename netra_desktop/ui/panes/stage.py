"""How far a document has got, in the same words wherever it is shown."""

from datetime import datetime

from PySide6.QtWidgets import QToolButton, QWidget

from netra_desktop.app.editor import Editor
from netra_desktop.app.filing import Filing
from netra_desktop.app.language import tr, tr_error
from netra_desktop.app.repository import Repository
from netra_desktop.library.summary import Stage, State, Summary
from netra_desktop.ui.bridge import listen
from netra_desktop.ui.look.widgets import ShortLabel, configured, row, set_style


def stage_title(stage: Stage) -> str:
    titles = {
        Stage.TO_CHECK: tr("To check"),
        Stage.CHECKED: tr("Checked"),
        Stage.APPROVED: tr("Approved"),
        Stage.EXPORTED: tr("Exported"),
    }
    return titles[stage]


def progress_of(summary: Summary) -> tuple[str, str]:
    """Its reading, or once that is done its stage: the words, and the name of their colour."""
    if summary.binned_at:
        day = datetime.fromisoformat(summary.binned_at).astimezone().date()
        return tr("Pages: {count}. Deleted on {date}.", count=summary.page_count, date=day), "quiet"
    if summary.problem and summary.needs_help:
        return tr_error(summary.problem), "bad"
    if summary.state is State.CANCELLED:
        total = summary.page_count or "?"
        return tr("Stopped after {done} of {total} pages", done=summary.pages_read, total=total), "quiet"
    if summary.state is State.WAITING:
        reading = tr("Reading: {done} of {total} pages", done=summary.pages_read, total=summary.page_count)
        return reading if summary.pages_read else tr("Waiting"), "quiet"
    if summary.stops:
        return tr("To check: {count}", count=summary.stops), "doubt"
    if summary.stage is not Stage.TO_CHECK:
        return stage_title(summary.stage), "good"
    return (tr("To check: no doubts"), "quiet") if summary.lines else (tr("To check: no text found"), "doubt")


class StageRow(QWidget):
    """The stage of the document in view, and a button for the next one."""

    def __init__(self, repository: Repository, editor: Editor, filing: Filing) -> None:
        super().__init__()
        self._repository, self._editor, self._filing = repository, editor, filing
        self.words, self.advance = ShortLabel(), configured(QToolButton(), text=tr("Mark as checked"))
        self.advance.clicked.connect(self._advance)
        self.setLayout(row(self.words, None, self.advance, spacing=2))
        self.setFixedHeight(28)
        listen(self, editor.page_turned, self._show)
        for event in (repository.document_changed, repository.records_changed):
            listen(self, event, self._on_changed)
        self._show()

    @property
    def _summary(self) -> Summary | None:
        return self._repository.summary(self._editor.key.document) if self._editor.key else None

    def _advance(self) -> None:
        if summary := self._summary:
            self._filing.set_stage([summary], Stage.APPROVED if summary.stage is Stage.CHECKED else Stage.CHECKED)

    def _on_changed(self, document: int) -> None:
        if self._editor.key and self._editor.key.document == document:
            self._show()

    def _show(self) -> None:
        if summary := self._summary:
            words, colour = progress_of(summary)
            self.words.setText(words)
            set_style(self.words, "role", colour)
            self.advance.setText(tr("Approve") if summary.stage is Stage.CHECKED else tr("Mark as checked"))
            can_advance = summary.stage in (Stage.TO_CHECK, Stage.CHECKED)
            self.advance.setVisible(can_advance and summary.is_whole and not summary.stops)
