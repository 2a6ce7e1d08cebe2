"""What the Line and Page menus do to the page in view."""

from collections.abc import Callable

from netra_desktop.app.editor import Editor
from netra_desktop.app.language import tr
from netra_desktop.app.notices import Notices
from netra_desktop.app.reading import ReadingQueue
from netra_desktop.document import edits
from netra_desktop.document.geometry import Box, Quad, turned
from netra_desktop.document.model import Line, Page, Region


def _merge_with_next(page: Page, line: Line) -> Page:
    pair = list(page.lines[page.lines.index(line) :][:2]) if line in page.lines else []
    return edits.merge_lines(page, pair) if len(pair) == 2 else page


class PageCommands:
    def __init__(self, editor: Editor, queue: ReadingQueue, notices: Notices) -> None:
        self._editor, self._queue, self._notices = editor, queue, notices

    def _replace_line(self, title: str, edit: Callable[[Page, Line], Page], then_select: int = 0) -> None:
        """Runs an edit that removes the selected line, and selects the one `then_select` places after its place."""
        editor = self._editor
        if (page := editor.page) and (line := editor.line):
            index = page.stops.index(line) + then_select
            editor.edit_line(title, edit)
            if (page := editor.page) and page.stops and editor.line is None:
                editor.select(page.stops[min(index, len(page.stops) - 1)].id)

    def split_line(self, cursor: int) -> None:
        self._replace_line(tr("Split at the cursor"), lambda page, line: edits.split_line(page, line, cursor), 1)

    def merge_with_next(self) -> None:
        self._replace_line(tr("Merge with the next line"), _merge_with_next)

    def delete_line(self) -> None:
        self._replace_line(tr("Delete the box"), edits.delete_line)

    def shift_line(self, places: int) -> None:
        self._editor.edit_line(tr("Reorder"), lambda page, line: edits.shift_line(page, line, places))

    def draw_box(self, box: Box) -> None:
        """Adds a line, and reads it. Here and below, a box is on the upright sheet."""
        if page := self._editor.page:
            line = edits.drawn_line(edits.quad_for(page, box))
            self._editor.edit_page(tr("Draw a box"), lambda page: edits.add_line(page, line))
            self._editor.select(line.id)
            self.read_line_again()

    def move_box(self, box: Box) -> None:
        self._editor.edit_line(
            tr("Move or resize a box"), lambda page, line: edits.move_line(page, line, edits.quad_for(page, box, line))
        )
        self.read_line_again()

    def turn_box(self) -> None:
        self._editor.edit_line(tr("Turn the box"), lambda page, line: edits.move_line(page, line, turned(line.quad, 1)))
        self.read_line_again()

    def region_to_line(self, region: Region | None) -> None:
        page = self._editor.page
        if page is None or region is None:
            self._notices.show("review", tr("First click a seal, a signature or another region of the page."))
            return
        known = edits.line_in(page, region)
        line = known or edits.drawn_line(region.quad)
        self._editor.edit_page(tr("Make the region a line"), lambda page: edits.region_to_line(page, region, line))
        self._editor.select(line.id)
        if not known:
            self.read_line_again()

    def read_line_again(self) -> None:
        if (key := self._editor.key) and (line := self._editor.line):
            self._queue.read_line(key, line)

    def read_page_again(self) -> None:
        if key := self._editor.key:
            self._queue.read_again(*key)

    def set_corners(self, corners: Quad) -> None:
        self._editor.edit_page(tr("Corners of the sheet"), lambda page: edits.with_corners(page, corners))
        self.read_page_again()
