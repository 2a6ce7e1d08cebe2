"""The page and line in view, and the one way that a page is changed: saved, and with a step to undo."""

from collections.abc import Callable, Mapping

from netra_desktop.app.events import Event
from netra_desktop.app.history import Change, History
from netra_desktop.app.language import tr
from netra_desktop.app.repository import PageKey, Repository
from netra_desktop.app.settings import Settings
from netra_desktop.document import edits
from netra_desktop.document.model import Check, Line, Page
from netra_desktop.document.rereading import take_new_reading


class Editor:
    def __init__(self, repository: Repository, settings: Settings) -> None:
        self._repository, self._settings = repository, settings
        self.history = History()
        self.key: PageKey | None = None
        self.line_id: str | None = None
        self.page_turned: Event[[]] = Event()
        """Another page is in view, or none."""
        self.changed: Event[[]] = Event()
        """The page's lines have changed, or which of them is selected."""
        self.typed: Event[[]] = Event()
        """The selected line's text has changed by a keystroke. `changed` follows a moment later."""
        repository.page_changed.connect(self._on_page_changed)

    @property
    def page(self) -> Page | None:
        """The page in view, with all that has been typed. None until it has been read."""
        return self._repository.page(self.key) if self.key else None

    @property
    def line(self) -> Line | None:
        return page.line(self.line_id) if (page := self.page) else None

    def check_now(self) -> Check:
        """The mark that the clerk has checked something."""
        return edits.check_now(self._repository.clerk())

    def go_to(self, key: PageKey | None, line_id: str | None = None, *, afresh: bool = False) -> None:
        """With `afresh`, the page counts as another even under the same key, as it may be once pages have moved."""
        is_new, self.key, self.line_id = afresh or key != self.key, key, line_id
        if is_new:
            self._settings.place = f"{key.document} {key.number}" if key else ""
            self.page_turned.emit()
        self.changed.emit()

    def go_to_last_place(self) -> None:
        """Opens the page that was in view when the application was last closed."""
        place = [int(each) for each in self._settings.place.split() if each.isdecimal()]
        if self.key is None and len(place) == 2 and self._repository.summary(place[0]):
            self.go_to(PageKey(*place))

    def select(self, line_id: str | None) -> None:
        self.go_to(self.key, line_id)

    def _on_page_changed(self, key: PageKey) -> None:
        if key == self.key:
            self.line_id = self.line_id if self.line else None
            self.changed.emit()

    def change(
        self, title: str, pages: Mapping[PageKey, Page], merge_key: object = None, *, typing: bool = False
    ) -> None:
        """Replaces any pages of the library, as one step to undo."""
        before = {key: old for key, page in pages.items() if (old := self._repository.page(key)) and old != page}
        if before:
            after = {key: pages[key] for key in before}
            self.history.record(Change(title, before, after, merge_key))
            self._repository.save_pages(after, typing=typing)

    def type_text(self, text: str) -> None:
        """Gives the selected line `text`. The line is then doubtful until it is accepted."""
        if self.key and (page := self.page) and (line := self.line) and (typed := edits.half_typed(line, text)) != line:
            self.change(tr("Typing"), {self.key: edits.put_line(page, typed)}, (self.key, line.id), typing=True)
            self.typed.emit()

    def edit_page(self, title: str, edit: Callable[[Page], Page]) -> None:
        if self.key and (page := self.page):
            self.change(title, {self.key: edit(page)})

    def edit_line(self, title: str, edit: Callable[[Page, Line], Page]) -> None:
        if line := self.line:
            self.edit_page(title, lambda page: edit(page, line))

    def take_reading(self, key: PageKey, reading: Page, thumbnail: bytes | None = None) -> Page | None:
        """Joins a new reading to what people have done on the page. Returns the page, or None if it was not saved."""
        old = self._repository.page(key)
        page = take_new_reading(old, reading) if old else reading
        if not self._repository.save_reading(key, page, thumbnail):
            return None
        # Undoing an earlier edit would otherwise bring the old reading back with it.
        if old and old != page and (key == self.key or self.history.touches(key)):
            self.history.record(Change(tr("Read again"), {key: old}, {key: page}))
        return page

    def undo(self) -> None:
        step = self.history.step_back()
        if isinstance(step, Change):
            self._restore(step, step.before)
        elif step and not step.undo():
            self.history.step_forward()

    def redo(self) -> None:
        step = self.history.step_forward()
        if isinstance(step, Change):
            self._restore(step, step.after)
        elif step and not step.redo():
            self.history.step_back()

    def _restore(self, change: Change, pages: Mapping[PageKey, Page]) -> None:
        """Saves one side of a change, and goes to what differs, so that nothing is undone out of sight."""
        self._repository.save_pages(pages)
        key = next(iter(pages))
        differing = set(change.before[key].stops) ^ set(change.after[key].stops)
        staying = self.line_id if key == self.key and not differing else None
        self.go_to(key, next((line.id for line in pages[key].stops if line in differing), staying))
