"""The main view: the library, the page with its review bar, and the text or the fields."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSplitter, QStackedWidget, QTabWidget, QToolBar, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.session import Session
from netra_desktop.document.model import Proofing, Record
from netra_desktop.folders import bundled
from netra_desktop.ui.bridge import Pictures, listen
from netra_desktop.ui.canvas.view import Canvas
from netra_desktop.ui.look.theme import render_svg
from netra_desktop.ui.look.widgets import button, column, configured, container, label, row
from netra_desktop.ui.panes.form import FormPane
from netra_desktop.ui.panes.library import LibraryPane
from netra_desktop.ui.panes.outline import OutlinePane
from netra_desktop.ui.panes.page_header import PageAlert
from netra_desktop.ui.panes.stage import StageRow
from netra_desktop.ui.panes.text import TextPane
from netra_desktop.ui.review.bar import ReviewBar

SHARES = (3, 11, 4)
"""Shares of the width, for the library, the page and the text."""
FORM_WIDTH = 520
"""The fields' width while a form is keyed in, so that its handwriting is shown large."""


class Welcome(QWidget):
    """Stands in place of the page while none is open."""

    def __init__(self, add_files: Callable[[], None], add_sample: Callable[[], None]) -> None:
        super().__init__()
        mark = render_svg(bundled("resources", "icons", "netra.svg").read_bytes(), 216)
        mark.setDevicePixelRatio(3)
        self.sample = button(tr("Try a sample page"), add_sample)
        parts = (
            QLabel(pixmap=mark),
            label(tr("Drop PDFs or photos here"), "heading"),
            label(tr("Netra reads them on this PC. Nothing is sent anywhere."), "quiet"),
        )
        buttons = row(None, button(tr("Add files…"), add_files, primary=True), self.sample, None)
        self.setLayout(column(None, *(row(None, part, None) for part in parts), buttons, None, spacing=14))


class ReviewView(QSplitter):
    """The three panes. Each is handed only the parts of the session that it needs."""

    def __init__(self, session: Session, pictures: Pictures, add_files: Callable[[], None]) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        repository, editor, review = session.repository, session.editor, session.review
        self._editor = editor
        self.library = LibraryPane(repository, editor, session.lists, session.search, session.thumbnails)
        self.canvas = Canvas(repository, editor, review, session.page_commands, pictures, session.settings.view)
        self.alert = PageAlert(repository, editor, session.documents, pictures)
        self.bar = ReviewBar(editor, review, pictures)
        self.text = TextPane(editor)
        self.stage = StageRow(repository, editor, session.filing)
        self.form = FormPane(repository, editor, review, session.records, pictures, self.stage)
        self.outline = OutlinePane(session.outline, editor)
        self.welcome = Welcome(add_files, session.importer.add_sample)
        self.tools = QToolBar(tr("Page"), orientation=Qt.Orientation.Vertical)
        self.side, self._middle = configured(QTabWidget(), minimumWidth=200), QStackedWidget()
        self.side.addTab(self.text, tr("Text"))
        self.side.addTab(self.form, tr("Fields"))
        self.side.addTab(self.outline, tr("Outline"))
        # What comes and goes lies under the page, which therefore stays where it is.
        page = column(self.canvas, self.alert, self.bar, spacing=0)
        page.setStretch(0, 1)
        self._middle.addWidget(self.welcome)
        self._middle.addWidget(container(row(self.tools, page, spacing=0)))
        for pane in (self.library, self._middle, self.side):
            self.addWidget(pane)
        for index, share in enumerate(SHARES):
            self.setStretchFactor(index, share)
        self.setSizes([100 * share for share in SHARES])
        listen(self, editor.page_turned, self._show_page)
        listen(self, review.reached_field, self._show_field)
        self.form.filled.connect(self._choose_tab)
        for source in (self.canvas, self.text):
            source.line_clicked.connect(self.bar.take_focus)
        self._show_page()

    @property
    def cursor_place(self) -> int:
        """The code point before which the cursor stands, wherever the line is being typed."""
        return (self.canvas.line_edit if self.canvas.line_edit.isVisible() else self.bar.line_edit).cursor_place

    @property
    def page_area(self) -> QWidget:
        return self.canvas if self._editor.key else self.welcome

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.bar.fit_height(self.height())

    def _show_page(self) -> None:
        self._middle.setCurrentIndex(self._editor.key is not None)
        self.side.setVisible(self._editor.key is not None)

    def _choose_tab(self, has_fields: bool) -> None:
        # The outline stays while the clerk jumps about with it.
        if self.side.currentWidget() is not self.outline:
            self.side.setCurrentWidget(self.form if has_fields else self.text)

    def _show_field(self, record: Record, name: str) -> None:
        self.side.setCurrentWidget(self.form)
        library, middle, side = self.sizes()
        if record.proofing is Proofing.FIELDS and side < (wanted := min(FORM_WIDTH, (middle + side) // 2)):
            self.setSizes([library, middle + side - wanted, wanted])
        self.form.focus_field(record, name)

    def take_other_reading(self) -> None:
        if field := self.form.focused_row:
            field.take_other()
        else:
            self.bar.take_other_reading()
