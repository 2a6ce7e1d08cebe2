"""The main window: its views, its menus, and what is dropped on it."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSize, Qt, QUrl, Signal
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QCloseEvent,
    QDesktopServices,
    QDragEnterEvent,
    QDropEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QSizePolicy, QStackedWidget, QToolBar, QWidget

from netra_desktop.app.language import tr
from netra_desktop.app.notices import Action
from netra_desktop.app.repository import PageKey
from netra_desktop.app.session import Session
from netra_desktop.app.support import support_details
from netra_desktop.document.model import Flaw
from netra_desktop.fields.kinds import Kind
from netra_desktop.library.summary import Summary
from netra_desktop.ui import actions
from netra_desktop.ui.bridge import Pictures, listen, to_qimage
from netra_desktop.ui.canvas.corners import CornersDialog
from netra_desktop.ui.dialogs.exporting import ExportDialog
from netra_desktop.ui.dialogs.kinds import KindsDialog
from netra_desktop.ui.dialogs.new_kind import NewKind
from netra_desktop.ui.dialogs.preferences import Preferences
from netra_desktop.ui.document_commands import ArrangingCommands, DocumentCommands, HistoryCommands
from netra_desktop.ui.file_commands import FileCommands, local_files
from netra_desktop.ui.handover_commands import HandoverCommands
from netra_desktop.ui.look.language import system_language
from netra_desktop.ui.look.notices import Banners
from netra_desktop.ui.look.theme import apply_theme, icon
from netra_desktop.ui.look.tool_bar import WordedToolBar
from netra_desktop.ui.look.widgets import ask, fit_to_screen
from netra_desktop.ui.panes.page_header import PageNumber, flaw_words
from netra_desktop.ui.panes.pages import PagesView
from netra_desktop.ui.panes.register import RegisterView
from netra_desktop.ui.panes.review_view import ReviewView
from netra_desktop.ui.panes.status import Status
from netra_desktop.ui.review.alike import AlikeCommands
from netra_desktop.ui.review.replacing import Repeats, ReplaceDialog
from netra_desktop.ui.tuning.models_list import ModelsList
from netra_desktop.ui.tuning.panel import TuningPanel


class MainWindow(QMainWindow):
    """Makes the widgets, and hands each the parts of the session that it needs."""

    settings_saved = Signal()

    def __init__(self, session: Session, pictures: Pictures | None = None) -> None:
        super().__init__()
        self.setWindowTitle("Netra Desktop")
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.session, self._editor = session, session.editor
        self.pictures = pictures or session.picture_cache(to_qimage)
        self.file_commands = FileCommands(self, session.importer, session.backups, session.settings)
        self.handover = HandoverCommands(
            self, session.handover, self.file_commands, self.pictures, self.selected_documents
        )
        self.notices = Banners(self, session.notices)
        self.status = Status(session.queue, session.editor, session.models)
        self.review_view = ReviewView(session, self.pictures, self.file_commands.add_files)
        self.register = RegisterView(session.repository, session.register)
        self.pages_view = PagesView(
            session.repository, session.editor, session.arranger, session.lists.documents, session.thumbnails
        )
        self._make_document_commands()
        models = ModelsList(session.models, session.settings)
        self.tuning_panel = TuningPanel(session.tuning, session.training_lines, models, self.pictures)
        self._repeats = Repeats(self, session.review, session.replacer, session.notices, self.pictures)
        self.alike = AlikeCommands(self, session.editor, session.review, session.alike, session.notices, self.pictures)
        self._views = {
            "review": self.review_view,
            "pages": self.pages_view,
            "register": self.register,
            "tuning": self.tuning_panel,
        }
        self._stack = QStackedWidget()
        for view in self._views.values():
            self._stack.addWidget(view)
        self.setCentralWidget(self._stack)
        self.setStatusBar(self.status)
        self.commands: dict[str, QAction] = {}
        self._table: list[actions.Command] = []
        self._add_commands()
        self.tools = WordedToolBar(tr("Tools"))
        self.addToolBar(self.tools)
        self._add_tools(self.tools, actions.MAIN_TOOLS)
        self.tools.show_words([self.commands[name] for name in actions.TOOLS_WITH_TEXT.split()])
        self._add_tools(self.review_view.tools, actions.PAGE_TOOLS)
        self._add_tools(self.pages_view.tools, actions.ARRANGING_TOOLS)
        self.pages_view.tools.show_words([self.commands[name] for name in actions.ARRANGING_WITH_TEXT.split()])
        self._connect()
        self._restore_layout()
        # Not the search box, which would take a pasted file for text.
        self.review_view.library.everything.setFocus()

    def _make_document_commands(self) -> None:
        session, repository, selected = self.session, self.session.repository, self.selected_documents
        self.document_commands = DocumentCommands(
            self, repository, session.documents, session.filing, session.bin, session.arranger, selected
        )
        self.history = HistoryCommands(
            self, repository, self._editor, session.days_work, self.review_view.form, selected, self.open_document
        )
        self.arranging = ArrangingCommands(self, self._editor, session.arranger, self.pages_view.grid, session.notices)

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
        for name in ("draw", "every_line"):
            self.commands[name].setCheckable(True)
        library, canvas = self.review_view.library, self.review_view.canvas
        for widget, names in (
            (library.everything, actions.LIST_MENU),
            (library.problems, actions.LIST_MENU),
            (library.results, actions.LIST_MENU),
            (self.register.table, actions.LIST_MENU),
            (self.pages_view.documents, actions.LIST_MENU),
            (self.pages_view.grid, actions.ARRANGING_TOOLS.replace("|", "")),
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
                bar.addWidget(PageNumber(self.session.repository, self._editor)).setText(tr("Page number"))
            elif name == ">":
                bar.addWidget(QWidget(sizePolicy=QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)))
            else:
                bar.addAction(self.commands[name])

    def _connect(self) -> None:
        session = self.session
        listen(self, session.editor.changed, self._enable_commands)
        listen(
            self,
            session.importer.open_requested,
            lambda _: self.show_view("pages" if self.view_name == "pages" else "review"),
        )
        listen(self, session.models.import_requested, self.tuning_panel.models.import_model)
        listen(self, session.queue.flaw_found, self._warn_of_flaw)
        listen(self, session.editor.page_turned, self._place_notices)
        listen(self, session.notices.folder_wanted, lambda path: QDesktopServices.openUrl(QUrl.fromLocalFile(path)))
        self.review_view.bar.every_line.toggled.connect(self.commands["every_line"].setChecked)
        self.register.opened.connect(self.open_document)
        self.pages_view.opened.connect(lambda key: self.open_document(key, None))
        listen(
            self,
            session.arranger.pages_wanted,
            lambda document: self.open_document(PageKey(document, 0), None, "pages"),
        )
        self.register.export_wanted.connect(self.export_register)
        self.review_view.canvas.drawing_ended.connect(lambda: self.toggle_drawing(drawing=False))

    def _restore_layout(self) -> None:
        settings = self.session.settings
        if not ((geometry := settings.store.value("geometry")) and self.restoreGeometry(geometry)):
            self.resize(1440, 870)
            fit_to_screen(self)
        if panes := settings.store.value("panes"):
            self.review_view.restoreState(panes)
        self.commands[settings.view].setChecked(True)
        self.commands["every_line"].setChecked(self.session.review.stops_at_every_line)
        self.show_view("review")

    def save_layout(self) -> None:
        self.session.settings.store.setValue("geometry", self.saveGeometry())
        self.session.settings.store.setValue("panes", self.review_view.saveState())

    def _enable_commands(self) -> None:
        editor, view = self._editor, self._stack.currentWidget()
        present = (
            actions.LINE
            if editor.line
            else actions.PAGE
            if editor.page
            else actions.DOCUMENT
            if editor.key
            else actions.ALWAYS
        )
        most = (
            actions.LINE
            if view is self.review_view
            else actions.DOCUMENT
            if view is self.pages_view
            else actions.ALWAYS
        )
        for command in self._table:
            self.commands[command.name].setEnabled(command.needs <= min(present, most))

    def show_view(self, name: str) -> None:
        self.commands[name].setChecked(True)
        self._stack.setCurrentWidget(self._views[name])
        self.view_name = name
        self._enable_commands()
        self._place_notices()

    def _place_notices(self) -> None:
        self.notices.float_over(self.review_view.page_area if self.view_name == "review" else self._stack)

    def open_document(self, key: PageKey, line: str | None, view: str = "review") -> None:
        if not self.session.repository.summary(key.document):
            return
        self.show_view(view)
        self._editor.go_to(key, line)

    def review_next(self) -> None:
        self.show_view("review")
        self.session.review.go_to_next()

    def start_search(self) -> None:
        self.show_view("review")
        self.review_view.library.query.setFocus()
        self.review_view.library.query.selectAll()

    def toggle_drawing(self, drawing: bool | None = None) -> None:
        self.review_view.canvas.is_drawing = not self.review_view.canvas.is_drawing if drawing is None else drawing
        self.commands["draw"].setChecked(self.review_view.canvas.is_drawing)

    def selected_documents(self) -> list[Summary]:
        """The documents selected in the view that is showing."""
        views = self.register, self.pages_view, self.review_view.library
        return next((view.chosen for view in views if view.isVisible()), [])

    def _warn_of_flaw(self, key: PageKey, flaw: Flaw) -> None:
        """Warns at once, wherever the clerk is looking: the paper may still be at hand."""
        if key != self._editor.key and (summary := self.session.repository.summary(key.document)):
            text = tr("{name}, page {page}", name=summary.name, page=key.number + 1) + ": " + flaw_words(flaw)
            self.session.notices.warn("flaw", text, Action(tr("Show"), lambda: self.open_document(key, None)))

    def export(self) -> None:
        session = self.session
        scopes = self.selected_documents(), session.repository.summaries()
        ExportDialog(self, session.exporter, session.settings, *scopes).open()

    def export_register(self) -> None:
        if target := self.file_commands.ask_for_register_file():
            self.session.register.export(target, self.session.settings.language or system_language())

    def find_and_replace(self) -> None:
        if key := self._editor.key:
            ReplaceDialog(self, self.session.replacer, self.pictures, key.document).open()

    def copy_page_text(self) -> None:
        if page := self._editor.page:
            QApplication.clipboard().setText("\n".join(line.text for line in page.lines))

    def region_to_line(self) -> None:
        self.session.page_commands.region_to_line(self.review_view.canvas.region)
        self.review_view.bar.take_focus()

    def adjust_corners(self) -> None:
        if (key := self._editor.key) and (page := self._editor.page):
            dialog = CornersDialog(self, self.pictures, key, page)
            dialog.accepted.connect(lambda: self.session.page_commands.set_corners(dialog.view.corners))
            dialog.open()

    def define_kind(self, edited: Kind | None = None) -> None:
        if (key := self._editor.key) and (page := self._editor.page):
            NewKind(self, self.session.kinds, self.pictures, key, page, edited).show()

    def show_kinds(self) -> None:
        KindsDialog(self, self.session.kinds, self.define_kind if self._editor.page else None).open()

    def show_page_as(self, view: str) -> None:
        self.session.settings.view = view
        self.review_view.canvas.show_as(view)

    def copy_support_details(self) -> None:
        QApplication.clipboard().setText(support_details(self.session.settings))
        text = tr("Copied. Paste it into your message. It holds no document's text or name.")
        self.session.notices.show("support", text)

    def show_settings(self) -> None:
        def apply() -> None:
            self.session.apply_settings()
            apply_theme(cast(QApplication, QApplication.instance()), self.session.settings.theme)
            self._draw_icons()
            self._editor.changed.emit()
            self.settings_saved.emit()

        dialog = Preferences(self, self.session.settings)
        dialog.accepted.connect(apply)
        dialog.open()

    def take_over(self, files: Sequence[Path]) -> None:
        """Comes to the front, and adds the files of a second launch."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.session.importer.add(files)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()) or event.mimeData().hasImage():
            # Never a move, which would have the file manager delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.file_commands.add_data(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        session = self.session
        if session.loop.is_closed:
            return
        QApplication.inputMethod().commit()
        warning = "" if session.repository.flush() else tr("Some changes could not be saved, and will be lost.")
        if session.is_copying:
            warning = warning or tr("Files are still being copied or exported.")
        if warning and ask(self, warning, tr("Quit anyway"), tr("Stay")) != 0:
            event.ignore()
            return
        self.save_layout()
        session.close()
