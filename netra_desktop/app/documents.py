"""What the Document menu does: each command acts on whole documents."""

from collections.abc import Iterable, Sequence

from netra_desktop.app.editor import Editor
from netra_desktop.app.events import Event
from netra_desktop.app.notices import Notices
from netra_desktop.app.reading import ReadingQueue
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.errors import NetraError, explain
from netra_desktop.intake.files import is_pdf
from netra_desktop.library.summary import State, Summary


class Documents:
    def __init__(self, repository: Repository, editor: Editor, queue: ReadingQueue, notices: Notices) -> None:
        self._repository, self._editor, self._queue, self._notices = repository, editor, queue, notices
        self.deleted: Event[[]] = Event()

    def rename(self, document: int, name: str) -> None:
        if name.strip():
            self._repository.rename(document, name.strip())

    def record_count(self, documents: Iterable[int]) -> int:
        return sum(len(self._repository.records(document)) for document in documents)

    def retry(self, summaries: Iterable[Summary]) -> None:
        for summary in summaries:
            if summary.state is not State.READ and self._repository.originals(summary.id):
                self._queue.retry(summary.id)

    def unlock(self, document: int, password: str) -> None:
        """Tries a document again, with `password` or else the one that it was given before."""
        self._repository.set_password(document, password or self._repository.passwords.get(document, ""))
        self._queue.retry(document)

    def stop_reading(self, summaries: Iterable[Summary]) -> None:
        for summary in summaries:
            self._queue.cancel(summary.id)

    def read_again(self, summaries: Iterable[Summary]) -> None:
        for summary in summaries:
            if summary.page_count:
                self._queue.read_again(summary.id)

    def _close(self, documents: Sequence[int]) -> None:
        if self._editor.key and self._editor.key.document in documents:
            self._editor.go_to(None)

    def delete(self, documents: Sequence[int]) -> None:
        self._close(documents)
        for document in documents:
            self._queue.remove(document)
        if self._repository.delete(documents):
            # As their rows went, a list may have opened another of them.
            self._close(documents)
            # Its steps hold the documents' pages.
            self._editor.history.clear()
            self.deleted.emit()
        else:
            for document in documents:
                self._queue.enqueue(document)

    def _is_photos(self, summary: Summary) -> bool:
        originals = self._repository.originals(summary.id)
        return summary.state is State.READ and len(originals) == summary.page_count and not is_pdf(originals[0].path)

    def group(self, summaries: Sequence[Summary]) -> None:
        """Makes photos the pages of one document, in the order given."""
        try:
            if len(summaries) < 2 or not all(map(self._is_photos, summaries)):
                raise NetraError("Select two or more photos that have been read. Hold Ctrl to select several.")
        except (NetraError, OSError) as error:
            self._notices.report(explain(error))
            return
        self._close(documents := [each.id for each in summaries])
        if self._repository.group(documents):
            # Its steps hold the pages by their old numbers.
            self._editor.history.clear()
        self._editor.go_to(PageKey(documents[0], 0))
