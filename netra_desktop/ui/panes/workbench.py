"""The main view: the library, the page with its review bar, and the text or form."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSplitter, QStackedWidget, QTabWidget, QToolBar, QWidget

from netra_desktop.document.model import Record
from netra_desktop.folders import bundled
from netra_desktop.ui.canvas.view import Canvas
from netra_desktop.ui.look.language import tr
from netra_desktop.ui.look.theme import drawn
from netra_desktop.ui.look.widgets import button, column, having, holding, label, row
from netra_desktop.ui.model.office import Office
from netra_desktop.ui.panes.form import FormPane
from netra_desktop.ui.panes.page_header import PageAlert
from netra_desktop.ui.panes.shelf import Shelf
from netra_desktop.ui.panes.text import TextPane
from netra_desktop.ui.review.bar import ReviewBar


class Welcome(QWidget):
    def __init__(self, add_files: Callable[[], None], add_sample: Callable[[], None]) -> None:
        super().__init__()
        mark = drawn(bundled("resources", "icons", "netra.svg").read_bytes(), 216)
        mark.setDevicePixelRatio(3)
        self.sample = button(tr("Try a sample page"), add_sample)
        parts = (
            QLabel(pixmap=mark),
            label(tr("Drop PDFs or photos here"), "heading"),
            label(tr("Netra reads them on this PC. Nothing is sent anywhere."), "quiet"),
        )
        buttons = row(None, button(tr("Add files…"), add_files, primary=True), self.sample, None)
        self.setLayout(column(None, *(row(None, part, None) for part in parts), buttons, None, spacing=14))


class Workbench(QSplitter):
    def __init__(self, office: Office, add_files: Callable[[], None]) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        self._desk = office.desk
        self.shelf, self.canvas, self.alert, self.bar = (
            Shelf(office),
            Canvas(office),
            PageAlert(office),
            ReviewBar(office),
        )
        self.text, self.form, self.welcome = (
            TextPane(office.desk),
            FormPane(office),
            Welcome(add_files, office.add_sample),
        )
        self.tools, self.side, self._middle = (
            QToolBar(tr("Page")),
            having(QTabWidget(), minimumWidth=220),
            QStackedWidget(),
        )
        self.side.addTab(self.text, tr("Text"))
        self.side.addTab(self.form, tr("Fields"))
        page = column(self.tools, self.alert, self.canvas, self.bar, spacing=0)
        page.setStretch(2, 1)
        self._middle.addWidget(self.welcome)
        self._middle.addWidget(holding(page))
        for pane in (self.shelf, self._middle, self.side):
            self.addWidget(pane)
        self.setStretchFactor(1, 1)
        self.setSizes([240, 780, 330])
        office.desk.turned.connect(self._show_desk)
        office.review.reached_field.connect(self._show_field)
        self.form.filled.connect(lambda has_fields: self.side.setCurrentWidget(self.form if has_fields else self.text))
        for source in (self.canvas, self.text):
            source.line_clicked.connect(self.bar.editor.setFocus)
        self._show_desk()

    def _show_desk(self) -> None:
        self._middle.setCurrentIndex(self._desk.key is not None)
        self.side.setVisible(self._desk.key is not None)

    def _show_field(self, record: Record, name: str) -> None:
        self.side.setCurrentWidget(self.form)
        self.form.focus_field(record, name)
