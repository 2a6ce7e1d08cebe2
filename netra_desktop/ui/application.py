"""Starts the application, or hands the files to the one that is running."""

import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from netra_desktop.errors import explain
from netra_desktop.folders import user_folder
from netra_desktop.ui.look.language import install_language, tr, worded
from netra_desktop.ui.look.theme import apply_theme
from netra_desktop.ui.look.widgets import ask
from netra_desktop.ui.model.settings import Settings
from netra_desktop.ui.single_instance import SingleInstance


class Application(QApplication):
    opened_with = Signal(list)

    def event(self, event: QEvent) -> bool:
        # macOS sends "open with" as an event, not as arguments.
        if isinstance(event, QFileOpenEvent):
            self.opened_with.emit([Path(event.file())])
        return super().event(event)


def run(files: Sequence[Path]) -> int:
    application = Application(sys.argv[:1])
    application.setApplicationName("Netra Desktop")
    application.setDesktopFileName("netra-desktop")
    instance = SingleInstance(user_folder())
    if not instance.claim():
        instance.hand_over(files)
        return 0
    settings = Settings(user_folder() / "settings.ini")
    install_language(application, settings.language)
    apply_theme(application, settings.theme)
    from netra_desktop.ui.model.office import Office
    from netra_desktop.ui.window import MainWindow

    try:
        office = Office(settings)
    except Exception as error:
        ask(None, worded(explain(error)), tr("Close"))
        return 1
    try:
        window = MainWindow(office)
        instance.received.connect(window.take_over)
        application.opened_with.connect(window.take_over)
        window.show()
        office.importer.add(files)
        return application.exec()
    finally:
        office.close()
        instance.release()
