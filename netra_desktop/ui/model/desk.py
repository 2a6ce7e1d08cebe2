"""What the clerk has in front of them: a page, a line on it, and the text being typed."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from netra_desktop.document import edits
from netra_desktop.document.model import Check, Line, Page
from netra_desktop.ui.look.language import tr
from netra_desktop.ui.model.history import Change, History
from netra_desktop.ui.model.ledger import Ledger, PageKey
from netra_desktop.ui.model.settings import Settings

TYPING_SAVED_MS = 250


class Desk(QObject):
    turned = Signal()
    """Another page, or none."""
    changed = Signal()
    """The page's lines, or which of them is selected."""

    def __init__(self, ledger: Ledger, settings: Settings) -> None:
        super().__init__()
        self.ledger, self.history, self._settings = ledger, History(ledger), settings
        self.key: PageKey | None = None
        self.page: Page | None = None
        """None until it has been read."""
        self.line_id: str | None = None
        self._typed: str | None = None
        self._saver = QTimer(self, singleShot=True, interval=TYPING_SAVED_MS)
        self._saver.timeout.connect(self.keep_typing)
        ledger.page_changed.connect(self._reload)

    @property
    def line(self) -> Line | None:
        return self.page.line(self.line_id) if self.page else None

    def signature(self) -> Check:
        return edits.check_now(self._settings.clerk)

    def go_to(self, key: PageKey | None, line_id: str | None = None) -> None:
        self.keep_typing()
        is_new, self.key, self.line_id = key != self.key, key, line_id
        if is_new:
            self.page = self.ledger.page(key) if key else None
            self._settings.place = f"{key.document} {key.number}" if key else ""
            self.turned.emit()
        self.changed.emit()

    def select(self, line_id: str | None) -> None:
        self.go_to(self.key, line_id)

    def _reload(self, key: PageKey) -> None:
        if key == self.key:
            self.page = self.ledger.page(key)
            self.line_id = self.line_id if self.line else None
            self.changed.emit()

    def type_text(self, text: str) -> None:
        self._typed = text
        if not self._saver.isActive():
            self._saver.start()

    def keep_typing(self) -> None:
        """Everything that changes or leaves the page calls this first, so that no keystroke is lost."""
        text, self._typed = self._typed, None
        if (
            text is not None
            and self.key
            and self.page
            and (line := self.line)
            and (typed := edits.half_typed(line, text)) != line
        ):
            self.history.change(tr("Typing"), {self.key: edits.put_line(self.page, typed)}, burst=(self.key, line.id))

    def edit_page(self, title: str, edit: Callable[[Page], Page]) -> None:
        self.keep_typing()
        if self.key and self.page:
            self.history.change(title, {self.key: edit(self.page)})

    def edit_line(self, title: str, edit: Callable[[Page, Line], Page]) -> None:
        self.edit_page(title, lambda page: edit(page, line) if (line := self.line) else page)

    def undo(self) -> None:
        self.keep_typing()
        self._show(self.history.index() - 1, self.history.undo)

    def redo(self) -> None:
        self.keep_typing()
        self._show(self.history.index(), self.history.redo)

    def _show(self, index: int, step: Callable[[], None]) -> None:
        """Goes to what a step changes, so that nothing is undone out of sight."""
        command = self.history.command(index) if index >= 0 else None
        step()
        if not isinstance(command, Change):
            return
        key = self.key if self.key and self.key in command.after else min(command.after)
        differing = set(command.before[key].stops) ^ set(command.after[key].stops)
        now, staying = self.ledger.page(key), self.line_id if key == self.key and not differing else None
        self.go_to(key, next((line.id for line in (now.stops if now else ()) if line in differing), staying))
