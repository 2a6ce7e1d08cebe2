"""Noticing that the library is damaged, and repairing it while it is closed."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from netra_desktop.app.language import describe_faults, tr
from netra_desktop.app.main_loop import MainLoop
from netra_desktop.errors import DamagedLibraryError, NetraError, known_cause
from netra_desktop.folders import user_folder
from netra_desktop.library.health import check_database
from netra_desktop.library.repair import repair
from netra_desktop.library.store import Library

STEPS_BETWEEN_LOOKS = 10_000
"""How often SQLite asks whether the check is still wanted."""


def is_damage(error: BaseException) -> bool:
    return isinstance(known_cause(error), DamagedLibraryError)


@contextmanager
def check_in_background(loop: MainLoop, on_damage: Callable[[], None]) -> Iterator[None]:
    """Opening reads only a little of the database, and all of a large one takes a while. It stops with the block."""
    is_over = threading.Event()

    def check() -> None:
        try:
            with closing(Library(user_folder("library"))) as library:
                library.database.set_progress_handler(is_over.is_set, STEPS_BETWEEN_LOOKS)
                check_database(library)
        except (NetraError, OSError, sqlite3.Error) as error:
            if is_damage(error) and not is_over.is_set():
                loop.post(on_damage)

    (thread := threading.Thread(target=check)).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def repair_library(backup: Path | None) -> str:
    """Repairs it, with what `backup` can add, and returns an account for the clerk. Nothing may have it open."""
    repaired = repair(user_folder("library"), user_folder("kinds"), backup)
    summary = tr(
        "Documents in the repaired library: {count}. The damaged database is kept in {folder}. "
        "It holds personal data: delete it once nothing is found missing.",
        count=repaired.documents,
        folder=repaired.set_aside,
    )
    return "\n\n".join([summary, *describe_faults(repaired.faults)])
