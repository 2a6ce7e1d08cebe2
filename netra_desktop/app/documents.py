"""Starts and stops the reading of whole documents."""

from collections.abc import Iterable

from netra_desktop.app.editor import Editor
from netra_desktop.app.reading import ReadingQueue
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.steps import Steps
from netra_desktop.library.summary import State, Summary


class Documents:
    def __init__(self, repository: Repository, editor: Editor, queue: ReadingQueue, steps: Steps) -> None:
        self._repository, self._editor, self._queue, self._steps = repository, editor, queue, steps

    def retry(self, summaries: Iterable[Summary]) -> None:
        unread = (each.id for each in summaries if each.state is not State.READ)
        self._steps.each([each for each in unread if self._repository.originals(each)], self._queue.retry)

    def unlock(self, document: int, password: str) -> None:
        """Tries a document again, with `password` or else the one that it was given before."""
        in_view = self._editor.key
        source = self._repository.source(in_view if in_view and in_view.document == document else PageKey(document, 0))
        if source:
            self._repository.set_password(source.original, password or source.original.password or "")
        self._queue.retry(document)

    def stop_reading(self, summaries: Iterable[Summary]) -> None:
        self._queue.cancel([each.id for each in summaries])

    def read_again(self, summaries: Iterable[Summary]) -> None:
        self._steps.each([each.id for each in summaries if each.page_count], self._queue.read_again)
