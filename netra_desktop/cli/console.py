"""Progress and complaints, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress

Item = TypeVar("Item")


def complain(message: str) -> None:
    print(message, file=sys.stderr)


class Bar:
    """Drawn only on a terminal."""

    def __init__(self, progress: "Progress | None") -> None:
        self._progress = progress
        self._task = progress.add_task("", total=None) if progress else None

    def show(self, title: str, done: float, total: float) -> None:
        if self._progress and self._task is not None:
            self._progress.update(self._task, description=title, completed=done, total=total or None)

    def passing(self, item: Item, title: str, done: float, total: float) -> Item:
        self.show(title, done, total)
        return item

    def downloading(self, done: int, total: int) -> None:
        self.show("Downloading the model", done, total)


@contextmanager
def progress_bar() -> Iterator[Bar]:
    if not sys.stderr.isatty():
        yield Bar(None)
        return
    from rich import console, progress

    columns = progress.TextColumn("{task.description}", markup=False), *progress.Progress.get_default_columns()[1:]
    with progress.Progress(
        *columns, console=console.Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    ) as shown:
        yield Bar(shown)
