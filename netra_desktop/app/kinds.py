"""The office's own kinds of paper: trying, saving, deleting and sharing them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from netra_desktop.app.records import Records
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.document.model import Record
from netra_desktop.errors import NetraError, explain
from netra_desktop.fields.kinds import Kind, delete_kind, load_kinds, read_kind, save_kind
from netra_desktop.workers import viewing
from netra_desktop.workers.process import Worker

DOCUMENTS_TRIED, PAGES_TRIED = 10, 2
"""Of those that were added nearest in time to the example, and of each."""

Trial = list[tuple[str, Record | None]]
"""The example's record, and then that of each other page of the kind, with the name of its document."""


class Kinds:
    def __init__(self, repository: Repository, records: Records, worker: Worker) -> None:
        self._repository, self._records, self._worker = repository, records, worker

    def try_out(
        self, kind: Kind, example: PageKey, done: Callable[[Trial], object], failed: Callable[[NetraError], object]
    ) -> None:
        nearest = sorted(self._repository.summaries(), key=lambda each: abs(each.id - example.document))
        others = [
            (summary.name, page)
            for summary in nearest[:DOCUMENTS_TRIED]
            for start in [example.number + 1 if summary.id == example.document else 0]
            for page in self._repository.encoded_pages(summary.id, range(start, start + PAGES_TRIED))
        ]

        def on_tried(records: Sequence[Record | None]) -> None:
            named = [(name, record) for (name, _), record in zip(others, records[1:], strict=True) if record]
            done([("", records[0]), *named])

        for page in self._repository.encoded_pages(example.document, range(example.number, example.number + 1)):
            self._worker.submit(
                viewing.try_kind, kind, page, [each for _, each in others], done=on_tried, failed=failed
            )

    def _change(self, write: Callable[[], object]) -> None:
        try:
            write()
        except OSError as error:
            raise explain(error) from error
        self._records.resume()

    def save(self, kind: Kind, example: PageKey | None = None, *, replacing: bool = False) -> None:
        """Gives it to its example, and looks for it in the whole library. Like the rest, it raises if it cannot."""
        if not replacing and kind.name in load_kinds():
            raise NetraError("There is already a kind with that name.")
        self._change(lambda: save_kind(kind))
        if example:
            self._records.set_kind(example, None, kind.name)

    def delete(self, name: str) -> None:
        """The values that people typed stay with their pages, and come back if the kind does."""
        self._change(lambda: delete_kind(name))

    def share(self, kind: Kind, folder: Path) -> Path:
        """A file's name is its kind's, so only the folder is chosen."""
        self._change(lambda: save_kind(kind, folder / f"{kind.name}.json"))
        return folder / f"{kind.name}.json"

    def add_from(self, source: Path) -> None:
        kind = read_kind(source)
        if isinstance(kind, NetraError):
            raise kind
        self.save(kind)
