"""The main window: its three views, its menus, and what is dropped on it."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QSizePolicy, QStackedWidget, QToolBar, QToolButton, QWidget

from netra_desktop.ui import actions
from netra_desktop.ui.dialogs.preferences import Preferences
from netra_desktop.ui.filing import Filing, local_files
from netra_desktop.ui.look.language import tr
from netra_desktop.ui.look.notices import Notices
from netra_desktop.ui.look.theme import apply_theme, icon
from netra_desktop.ui.look.widgets import ask, column, holding
from netra_desktop.ui.model.ledger import PageKey
from netra_desktop.ui.model.office import Office
from netra_desktop.ui.page_tools import PageTools
from netra_desktop.ui.panes.page_header import PageNumber
from netra_desktop.ui.panes.register import Register
from netra_desktop.ui.panes.status import Status
from netra_desktop.ui.panes.workbench import Workbench
from netra_desktop.ui.review.replacing import Repeats
from netra_desktop.ui.tuning.panel import TuningPanel


class MainWindow(QMainWindow):
    def __init__(self, office: Office) -> None:
        super().__init__()
        self.setWindowTitle("Netra Desktop")
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.office, self.notices, self.status = office, Notices(), Status(office)
        self.bench, self.register, self.panel = (
            Workbench(office, lambda: self.filing.add_files()),
            Register(office),
            TuningPanel(office),
        )
        self.filing: Filing = Filing(self, office, self.bench.shelf, self.register)
        self.tools, self._repeats = PageTools(office, self.bench), Repeats(self, office)
        self._views, self._stack = (
            {"review": self.bench, "register": self.register, "tuning": self.panel},
            QStackedWidget(),
        )
        for view in self._views.values():
            self._stack.addWidget(view)
        layout = column(self.notices, self._stack, spacing=0)
        layout.setStretch(1, 1)
        self.setCentralWidget(holding(layout))
        self.setStatusBar(self.status)
        self.commands: dict[str, QAction] = {}
        self._table: list[actions.Command] = []
        self._add_commands()
        self._add_tools(self.addToolBar(tr("Tools")), actions.MAIN_TOOLS)
        self._add_tools(self.bench.tools, actions.PAGE_TOOLS)
        self._connect()
        self._restore_layout()
        # Not the search box, which would take a pasted file for text.
        self.bench.shelf.everything.setFocus()

    def _add_commands(self) -> None:
        for title, commands in actions.menus(self).items():
            menu = self.menuBar().addMenu(title)
            for command in commands:
                if command is None:
                    menu.addSeparator()
                    continue
                self.commands[command.name] = action = menu.addAction(command.title)
                action.setShortcuts([QKeySequence(each) for each in command.keys.split()])
                action.setToolTip(f"{command.title} ({command.keys.split()[0]})" if command.keys else command.title)
                action.triggered.connect(lambda _checked=False, run=command.run: run())
                self._table.append(command)
        for names in actions.CHOICES:
            group = QActionGroup(self)
            for name in names.split():
                group.addAction(self.commands[name]).setCheckable(True)
        self.commands["draw"].setCheckable(True)
        shelf, canvas = self.bench.shelf, self.bench.canvas
        for widget, names in (
            (shelf.everything, actions.LIST_MENU),
            (shelf.problems, actions.LIST_MENU),
            (canvas, actions.LINE_MENU),
        ):
            widget.addActions([self.commands[name] for name in names.split()])
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._draw_icons()

    def _draw_icons(self) -> None:
        for command in filter(lambda each: each.icon, self._table):
            self.commands[command.name].setIcon(icon(command.icon))

    def _add_tools(self, bar: QToolBar, names: str) -> None:
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        for name in names.split():
            if name == "|":
                bar.addSeparator()
            elif name == "#":
                bar.addWidget(PageNumber(self.office)).setText(tr("Page number"))
            elif name == ">":
                bar.addWidget(QWidget(sizePolicy=QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)))
            else:
                bar.addAction(self.commands[name])
                if name in actions.WORDED.split():
                    cast(QToolButton, bar.widgetForAction(self.commands[name])).setToolButtonStyle(
                        Qt.ToolButtonStyle.ToolButtonTextBesideIcon
                    )

    def _connect(self) -> None:
        office = self.office
        office.ledger.said.connect(self.notices.say)
        office.desk.changed.connect(self._enable_commands)
        office.importer.wanted.connect(lambda: self.show_view("review"))
        office.models.import_wanted.connect(self.panel.models.import_model)
        office.queue.flawed.connect(self.bench.alert.warn_of)
        self.register.opened.connect(self._open_document)
        self.register.export_wanted.connect(self.filing.export_register)
        self.bench.canvas.drawing_ended.connect(lambda: self.toggle_drawing(drawing=False))

    def _restore_layout(self) -> None:
        settings = self.office.settings
        if not (settings.recall("geometry") and self.restoreGeometry(settings.recall("geometry"))):
            self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)) - QSize(0, 30))
        if settings.recall("panes"):
            self.bench.restoreState(settings.recall("panes"))
        for name in (settings.view, "review"):
            self.commands[name].setChecked(True)
        self._enable_commands()

    def _enable_commands(self) -> None:
        desk = self.office.desk
        present = actions.LINE if desk.line else actions.PAGE if desk.page else actions.ALWAYS
        for command in self._table:
            self.commands[command.name].setEnabled(
                command.needs <= (present if self._stack.currentWidget() is self.bench else actions.ALWAYS)
            )

    def show_view(self, name: str) -> None:
        self.office.desk.keep_typing()
        self.commands[name].setChecked(True)
        self._stack.setCurrentWidget(self._views[name])
        self._enable_commands()

    def _open_document(self, key: PageKey, line: str | None) -> None:
        self.show_view("review")
        self.office.desk.go_to(key, line)

    def review_next(self) -> None:
        self.show_view("review")
        self.office.review.go_on()

    def start_search(self) -> None:
        self.show_view("review")
        self.bench.shelf.query.setFocus()
        self.bench.shelf.query.selectAll()

    def toggle_drawing(self, drawing: bool | None = None) -> None:
        self.bench.canvas.is_drawing = not self.bench.canvas.is_drawing if drawing is None else drawing
        self.commands["draw"].setChecked(self.bench.canvas.is_drawing)

    def show_settings(self) -> None:
        def restyle() -> None:
            apply_theme(cast(QApplication, QApplication.instance()), self.office.settings.theme)
            self._draw_icons()
            self.office.desk.changed.emit()

        dialog = Preferences(self, self.office)
        dialog.accepted.connect(restyle)
        dialog.open()

    def take_over(self, files: Sequence[Path]) -> None:
        """From a second launch."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.office.importer.add(files)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()) or event.mimeData().hasImage():
            # Never a move, which would have the file manager delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.filing.add_data(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        office = self.office
        if office.courier.is_closed:
            return
        QApplication.inputMethod().commit()
        office.desk.keep_typing()
        warning = tr("Some changes could not be saved, and will be lost.") if not office.ledger.flush() else ""
        if office.importer.is_busy or office.errands.is_busy:
            warning = warning or tr("Files are still being copied or exported.")
        if warning and ask(self, warning, tr("Quit anyway"), tr("Stay")) != 0:
            event.ignore()
            return
        office.settings.remember("geometry", self.saveGeometry())
        office.settings.remember("panes", self.bench.saveState())
        office.close()
