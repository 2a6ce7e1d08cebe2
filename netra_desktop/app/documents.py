"""Starts and stops the reading of whole documents."""

from collections.abc import Iterable

from netra_desktop.app.editor import Editor
from netra_desktop.app.reading import ReadingQueue
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.library.summary import State, Summary


class Documents:
    def __init__(self, repository: Repository, editor: Editor, queue: ReadingQueue) -> None:
        self._repository, self._editor, self._queue = repository, editor, queue

    def retry(self, summaries: Iterable[Summary]) -> None:
        for summary in summaries:
            if summary.state is not State.READ and self._repository.originals(summary.id):
                self._queue.retry(summary.id)

    def unlock(self, document: int, password: str) -> None:
        """Tries a document again, with `password` or else the one that it was given before."""
        in_view = self._editor.key
        source = self._repository.source(in_view if in_view and in_view.document == document else PageKey(document, 0))
        if source:
            self._repository.set_password(source.original, password or source.original.password or "")
        self._queue.retry(document)

    def stop_reading(self, summaries: Iterable[Summary]) -> None:
        for summary in summaries:
            self._queue.cancel(summary.id)

    def read_again(self, summaries: Iterable[Summary]) -> None:
        for summary in summaries:
            if summary.page_count:
                self._queue.read_again(summary.id)
