"""What the Line and Page menus do."""

from PySide6.QtWidgets import QApplication

from netra_desktop.document import edits
from netra_desktop.document.geometry import Quad, turned
from netra_desktop.document.model import Line, Page
from netra_desktop.ui.canvas.corners import CornersDialog
from netra_desktop.ui.dialogs.new_kind import NewKind
from netra_desktop.ui.look.language import tr
from netra_desktop.ui.model.office import Office
from netra_desktop.ui.panes.workbench import Workbench
from netra_desktop.ui.review.replacing import ReplaceDialog


def _merge_with_next(page: Page, line: Line) -> Page:
    pair = list(page.lines[page.lines.index(line) :][:2]) if line in page.lines else []
    return edits.merge_lines(page, pair) if len(pair) == 2 else page


class PageTools:
    def __init__(self, office: Office, bench: Workbench) -> None:
        self._office, self._desk, self._bench = office, office.desk, bench

    def _keeping_place(self) -> int:
        self._desk.keep_typing()
        return self._desk.page.stops.index(line) if self._desk.page and (line := self._desk.line) else 0

    def _select_at(self, index: int) -> None:
        if self._desk.page and self._desk.page.stops and self._desk.line is None:
            self._desk.select(self._desk.page.stops[min(index, len(self._desk.page.stops) - 1)].id)

    def split(self) -> None:
        editor = self._bench.canvas.editor if self._bench.canvas.editor.isVisible() else self._bench.bar.editor
        cursor, index = editor.cursor_place, self._keeping_place()
        self._desk.edit_line(tr("Split at the cursor"), lambda page, line: edits.split_line(page, line, cursor))
        self._select_at(index + 1)

    def merge(self) -> None:
        index = self._keeping_place()
        self._desk.edit_line(tr("Merge with the next line"), _merge_with_next)
        self._select_at(index)

    def shift(self, places: int) -> None:
        self._desk.edit_line(tr("Reorder"), lambda page, line: edits.shift_line(page, line, places))

    def delete(self) -> None:
        index = self._keeping_place()
        self._desk.edit_line(tr("Delete the box"), edits.delete_line)
        self._select_at(index)

    def turn_box(self) -> None:
        self._desk.edit_line(tr("Turn the box"), lambda page, line: edits.move_line(page, line, turned(line.quad, 1)))
        self._office.read_line_again()

    def region_to_line(self) -> None:
        self._desk.keep_typing()
        page, region = self._desk.page, self._bench.canvas.region
        if page is None or region is None:
            self._office.say("review", tr("First click a seal, a signature or another region of the page."))
            return
        known = edits.line_in(page, region)
        line = known or edits.drawn_line(region.quad)
        self._desk.edit_page(tr("Make the region a line"), lambda now: edits.region_to_line(now, region, line))
        self._desk.select(line.id)
        self._bench.bar.editor.setFocus()
        if not known:
            self._office.read_line_again()

    def read_page_again(self) -> None:
        if key := self._desk.key:
            self._office.queue.read_again(*key)

    def turn(self, quarters: int) -> None:
        self._desk.edit_page(tr("Turn the page"), lambda page: edits.turn_page(page, quarters))
        self.read_page_again()

    def adjust_corners(self) -> None:
        def apply(corners: Quad) -> None:
            self._desk.edit_page(tr("Corners of the sheet"), lambda page: edits.with_corners(page, corners))
            self.read_page_again()

        if self._desk.key and self._desk.page:
            dialog = CornersDialog(self._bench, self._office.pictures, self._desk.key, self._desk.page)
            dialog.accepted.connect(lambda: apply(dialog.view.corners))
            dialog.open()

    def show_as(self, view: str) -> None:
        self._office.settings.view = view
        self._bench.canvas.refresh()

    def copy_text(self) -> None:
        self._desk.keep_typing()
        QApplication.clipboard().setText(self._bench.text.toPlainText())

    def find_and_replace(self) -> None:
        self._desk.keep_typing()
        if self._desk.key:
            ReplaceDialog(self._bench, self._office, self._desk.key.document).open()

    def define_kind(self) -> None:
        if self._desk.page:
            NewKind(self._bench, self._office, self._bench.canvas, self._desk.page).show()
