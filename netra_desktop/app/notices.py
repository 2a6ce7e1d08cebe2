"""Messages for the clerk that, unlike a dialog, stop nothing."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from netra_desktop.app.events import Event
from netra_desktop.app.language import tr, tr_error
from netra_desktop.errors import NetraError


class Action(NamedTuple):
    """A button on a notice."""

    title: str
    run: Callable[[], object]


class Notice(NamedTuple):
    topic: str
    """A notice replaces the last one on its topic."""
    text: str
    urgent: bool = False
    action: Action | None = None


class Notices:
    def __init__(self) -> None:
        self.current: dict[str, Notice] = {}
        self.changed: Event[[str]] = Event()
        """A topic's notice has come, changed or gone."""
        self.folder_wanted: Event[[Path]] = Event()
        """The clerk wants to see a folder in the file manager."""

    def offer_folder(self, folder: Path) -> Action:
        return Action(tr("Open the folder"), lambda: self.folder_wanted.emit(folder))

    def show(self, topic: str, text: str, action: Action | None = None, *, urgent: bool = False) -> None:
        self.current[topic] = Notice(topic, text, urgent, action)
        self.changed.emit(topic)

    def warn(self, topic: str, text: str, action: Action | None = None) -> None:
        """Shows a notice that stays until it is dismissed."""
        self.show(topic, text, action, urgent=True)

    def report(self, problem: NetraError, topic: str = "problem") -> None:
        self.warn(topic, tr_error(problem))

    def dismiss(self, topic: str) -> None:
        if self.current.pop(topic, None):
            self.changed.emit(topic)
