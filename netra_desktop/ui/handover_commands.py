"""The questions of a hand-over: which file, and which side of each conflict."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from netra_desktop.app.handover import HANDOVER_SUFFIX, Handover, Question, handover_name
from netra_desktop.app.language import tr
from netra_desktop.library.summary import Summary
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.dialogs.conflicts import ConflictsDialog
from netra_desktop.ui.file_commands import FileCommands
from netra_desktop.ui.look.widgets import ask


class HandoverCommands(QObject):
    def __init__(
        self,
        window: QWidget,
        handover: Handover,
        files: FileCommands,
        pictures: Pictures,
        selected: Callable[[], list[Summary]],
    ) -> None:
        super().__init__(window)
        self._window, self._handover, self._files = window, handover, files
        self._pictures, self._selected = pictures, selected
        listen(self, handover.asked, self._ask)

    def send(self) -> None:
        if not (selected := self._selected()):
            ask(self._window, tr("First select the documents to send."), tr("Close"))
            return
        title = tr("Documents to send to another PC: {count}", count=len(selected))
        if target := self._files.ask_where_to_save(title, handover_name(), f"*{HANDOVER_SUFFIX}", (HANDOVER_SUFFIX,)):
            self._handover.send([each.id for each in selected], target)

    def receive(self) -> None:
        source, _ = QFileDialog.getOpenFileName(
            self._window, tr("Open work from another PC…"), "", f"*{HANDOVER_SUFFIX}"
        )
        if source:
            self._handover.receive(Path(source))

    def _ask(self, sender: str, questions: Sequence[Question]) -> None:
        dialog = ConflictsDialog(self._window, self._pictures, sender, questions)
        dialog.accepted.connect(lambda: self._handover.answer(dialog.answers))
        dialog.rejected.connect(self._handover.cancel)
        dialog.open()
