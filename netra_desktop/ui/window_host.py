"""Holds the main window. Widgets take their words when they are made, so a new language gets a new window."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from netra_desktop.app.session import Session
from netra_desktop.ui.bridge import to_qimage
from netra_desktop.ui.dialogs.first_run import FirstRun
from netra_desktop.ui.look.language import install_language, system_language
from netra_desktop.ui.window import MainWindow


class WindowHost:
    def __init__(self, session: Session) -> None:
        self._session, self._pictures = session, session.picture_cache(to_qimage)
        self._language = self._chosen_language
        self.window = self._new_window()

    @property
    def _chosen_language(self) -> str:
        return self._session.settings.language or system_language()

    def _new_window(self) -> MainWindow:
        window = MainWindow(self._session, self._pictures)
        window.settings_saved.connect(self._follow_language_soon)
        return window

    def show(self) -> None:
        self.window.show()
        if not self._session.settings.language:
            dialog = FirstRun(self.window, self._session.settings)
            dialog.finished.connect(self._follow_language_soon)
            dialog.open()

    def take_over(self, files: Sequence[Path]) -> None:
        self.window.take_over(files)

    def _follow_language_soon(self) -> None:
        """Waits for the dialog that asked, which is the old window's child, to close."""
        self._session.loop.post(self._follow_language)

    def _follow_language(self) -> None:
        session, old, application = self._session, self.window, QCoreApplication.instance()
        if self._language == self._chosen_language or application is None:
            return
        self._language = self._chosen_language
        install_language(application, self._language)
        old.save_layout()
        # Their buttons would act on the old window.
        for topic in [topic for topic, notice in session.notices.current.items() if notice.action]:
            session.notices.dismiss(topic)
        self.window = self._new_window()
        self.window.show_view(old.view_name)
        self.window.show()
        self.window.activateWindow()
        old.hide()
        old.deleteLater()
        session.editor.page_turned.emit()
        session.editor.changed.emit()
