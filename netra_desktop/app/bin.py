"""Deleted documents wait in the bin until it is emptied."""

from collections.abc import Iterator, Sequence

from netra_desktop.app.editor import Editor
from netra_desktop.app.events import Event
from netra_desktop.app.filing import Filing
from netra_desktop.app.language import tr
from netra_desktop.app.notices import Notices
from netra_desktop.app.repository import Repository
from netra_desktop.app.steps import Steps, in_batches
from netra_desktop.library.history import now
from netra_desktop.library.summary import Detail

ERASED_AT_ONCE = 20
"""Erasing overwrites each document's text, so a step holds fewer than for other changes."""


class Bin:
    def __init__(self, repository: Repository, editor: Editor, filing: Filing, steps: Steps, notices: Notices) -> None:
        self._repository, self._editor, self._filing = repository, editor, filing
        self._steps, self._notices = steps, notices
        self.erased: Event[[]] = Event()
        repository.document_changed.connect(self._close_if_gone)

    def _close_if_gone(self, document: int) -> None:
        if self._editor.key and self._editor.key.document == document and not self._repository.summary(document):
            self._editor.go_to(None)

    def put(self, documents: Sequence[int]) -> None:
        def tell() -> None:
            if count := len(self._repository.summaries_of(documents, binned=True)):
                self._notices.show(
                    "bin", tr("Documents moved to the bin: {count}. Ctrl+Z brings them back.", count=count)
                )
            else:
                self._notices.dismiss("bin")

        self._filing.change(tr("Delete"), {Detail.BIN: dict.fromkeys(documents, now())}, tell)

    def put_back(self, documents: Sequence[int]) -> None:
        self._notices.dismiss("bin")
        self._filing.change(tr("Put back"), {Detail.BIN: dict.fromkeys(documents, "")})

    def erase(self, documents: Sequence[int]) -> None:
        """For good. A document that has left the bin meanwhile is spared."""

        shared: set[str] = set()

        def erase(batch: Sequence[int]) -> bool:
            binned = [each.id for each in self._repository.summaries_of(batch, binned=True)]
            # Its steps hold the documents' text, and could bring back what is no longer there.
            self._editor.history.clear()
            staying = self._repository.erase(binned)
            shared.update(staying or ())
            return staying is not None

        def job() -> Iterator[None]:
            yield from in_batches(documents, ERASED_AT_ONCE, erase)
            self.erased.emit()
            if not self._repository.summaries_of(documents, binned=True):
                self._say_erased(sum(bool(self._repository.documents_with_file(each)) for each in shared))

        self._steps.start(job())

    def _say_erased(self, files_left: int) -> None:
        warning = tr("Scanned files that stay, since other documents use them: {count}.", count=files_left)
        self._notices.show(
            "bin", f"{tr('Erased.')} {warning}" if files_left else tr("Erased."), urgent=bool(files_left)
        )
